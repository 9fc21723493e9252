//! A document's diagnostics, in the protocol's form.

use lsp_types::{DiagnosticRelatedInformation, DiagnosticSeverity, NumberOrString, Uri};
use patc_frontend::diagnostic::{Diagnostic, Label};
use patc_frontend::source::{FileId, Span};

use super::program::Program;
use super::workspace::{FileKey, Workspace};

/// The codes of a variable and a function that nothing defines.
const UNKNOWN_NAME: [&str; 2] = ["E0201", "W0201"];
/// Each costs an analysis at every edit.
const MOST_INCLUDERS: usize = 3;

/// Those of the document itself, and each error of a file that it includes, shown on the `include` line.
pub fn of(workspace: &mut Workspace, uri: &Uri) -> Vec<lsp_types::Diagnostic> {
    let key = FileKey::of_uri(uri);
    let program = workspace.program(&key);
    let mut found: Vec<&Diagnostic> = program.diagnostics().collect();
    drop_what_includers_define(workspace, &key, &program, &mut found);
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
    found.into_iter().filter_map(convert).collect()
}

/// A file that is written to be included may use its includer's names.
fn drop_what_includers_define(workspace: &mut Workspace, key: &FileKey, own: &Program, found: &mut Vec<&Diagnostic>) {
    let unknown_name = |diagnostic: &Diagnostic| {
        diagnostic.span().filter(|_| UNKNOWN_NAME.contains(&diagnostic.code)).map(|span| own.place(span))
    };
    let any_unknown = |found: &[&Diagnostic]| found.iter().any(|diagnostic| unknown_name(diagnostic).is_some());
    let includers = if any_unknown(found) { workspace.includers(key) } else { Vec::new() };
    for root in includers.iter().take(MOST_INCLUDERS) {
        let includer = workspace.program(root);
        let is_known = |place| includer.analysis.occurrences.iter().any(|name| includer.is_at(name.span, &place));
        found.retain(|diagnostic| !unknown_name(diagnostic).is_some_and(is_known));
        if !any_unknown(found) {
            break;
        }
    }
}

/// The line of the document through which `file` was first reached.
fn include_line(program: &Program, document: &FileKey, file: FileId) -> Option<Span> {
    let includes = &program.parsed.program.includes;
    let reached = includes.iter().position(|include| include.file == file)?;
    includes[..=reached].iter().map(|include| include.span).rfind(|line| program.key(line.file) == document)
}
