//! A document's diagnostics, in the protocol's form.

use lsp_types::{DiagnosticRelatedInformation, DiagnosticSeverity, NumberOrString, Url};
use patc_frontend::diagnostic::{Diagnostic, Label};
use patc_frontend::source::{FileId, Span};

use super::program::Program;
use super::workspace::{FileKey, Workspace};

/// Those of the document itself, and each error of a file that it includes, shown on the `include` line.
pub fn of(workspace: &mut Workspace, uri: &Url) -> Vec<lsp_types::Diagnostic> {
    let key = FileKey::of_uri(uri);
    let program = workspace.program(&key);
    let convert = |diagnostic: &Diagnostic| {
        let is_here = diagnostic.span().is_none_or(|span| *program.key(span.file) == key);
        if !is_here && !diagnostic.is_error() {
            return None;
        }
        let span = if is_here { diagnostic.span() } else { include_line(&program, &key, diagnostic.span()?.file) };
        let related = diagnostic.labels.iter().skip(usize::from(is_here)).filter_map(|Label { span, message }| {
            let message = if message.is_empty() { &diagnostic.message } else { message }.clone();
            Some(DiagnosticRelatedInformation { location: workspace.location(&program, *span)?, message })
        });
        let origin = if is_here { "" } else { "in an included file: " };
        let help = diagnostic.help.as_ref().map(|help| format!("\nhelp: {help}")).unwrap_or_default();
        Some(lsp_types::Diagnostic {
            range: span.map(|span| program.range(span)).unwrap_or_default(),
            severity: Some(if diagnostic.is_error() { DiagnosticSeverity::ERROR } else { DiagnosticSeverity::WARNING }),
            code: Some(NumberOrString::String(diagnostic.code.to_owned())),
            source: Some("patc".to_owned()),
            message: format!("{origin}{}{help}", diagnostic.message),
            related_information: Some(related.collect()),
            ..lsp_types::Diagnostic::default()
        })
    };
    program.diagnostics().filter_map(convert).collect()
}

/// The line of the document through which `file` was first reached.
fn include_line(program: &Program, document: &FileKey, file: FileId) -> Option<Span> {
    let includes = &program.parsed.program.includes;
    let reached = includes.iter().position(|include| include.file == file)?;
    includes[..=reached].iter().map(|include| include.span).rfind(|line| program.key(line.file) == document)
}
