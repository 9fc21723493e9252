//! What the editor shows for the name under the pointer.

use lsp_types::{Hover, HoverContents, HoverParams, MarkupContent, MarkupKind};
use patc_frontend::Target;
use patc_frontend::builtins::{Builtin, Presence};
use patc_frontend::source::Span;
use patc_frontend::syntax::ast::Function;

use super::program::Program;
use super::workspace::Workspace;
use super::{Answer, navigation};

pub fn hover(workspace: &mut Workspace, params: HoverParams) -> Answer<Hover> {
    let Some((program, name)) = navigation::find(workspace, &params.text_document_position_params) else {
        return Ok(None);
    };
    let value = match name.target {
        Target::Builtin(builtin) => describe_builtin(builtin.row()),
        Target::Function(definition) | Target::Variable(definition) => {
            let function = program.functions().find(|function| function.name.span == definition);
            let heading = function.map_or_else(|| line_of(&program, definition).trim().to_owned(), signature);
            format!("{}\n{}", code_block(&heading), comment_above(&program, definition))
        }
    };
    Ok(Some(Hover { contents: HoverContents::Markup(markdown(value)), range: Some(program.range(name.span)) }))
}

pub fn markdown(value: String) -> MarkupContent {
    MarkupContent { kind: MarkupKind::Markdown, value }
}

pub fn signature(function: &Function) -> String {
    let params: Vec<&str> = function.params.iter().map(|param| param.text.as_str()).collect();
    format!("fn {}({})", function.name.text, params.join(", "))
}

pub fn builtin_signature(row: &Builtin) -> String {
    let params = row.params.iter().map(|param| match param.presence {
        Presence::Required => param.name.to_owned(),
        Presence::OrUnit | Presence::OrInt(_) | Presence::OrString(_) => format!("[{}]", param.name),
        Presence::Rest => format!("{}...", param.name),
    });
    format!("{}({})", row.name, params.collect::<Vec<_>>().join(", "))
}

fn describe_builtin(row: &Builtin) -> String {
    let needs = row.needs.map(|capability| format!(" Needs `{}`.", capability.name())).unwrap_or_default();
    let example = row.example.map(|example| format!("\n\n{}", code_block(example.source))).unwrap_or_default();
    format!("{}\n{}{needs}{example}", code_block(&builtin_signature(row)), row.doc)
}

/// The fence is longer than any run of backticks in the code, which so stays code.
fn code_block(code: &str) -> String {
    let longest = code.split(|character| character != '`').map(str::len).max().unwrap_or(0);
    let fence = "`".repeat(3.max(longest + 1));
    format!("{fence}patlang\n{}\n{fence}", code.trim_end())
}

fn line_of(program: &Program, span: Span) -> &str {
    let file = program.sources.file(span.file);
    &file.text[file.line_range(file.line_of(span.start))]
}

/// The comment lines directly above a definition, without their `#`.
pub fn comment_above(program: &Program, definition: Span) -> String {
    let file = program.sources.file(definition.file);
    let above = (0..file.line_of(definition.start)).rev().map(|line| file.text[file.line_range(line)].trim());
    let comments = above.map_while(|line| line.strip_prefix('#').filter(|comment| !comment.starts_with('!')));
    let mut lines: Vec<&str> = comments.map(|comment| comment.strip_prefix(' ').unwrap_or(comment)).collect();
    lines.reverse();
    lines.join("\n")
}
