//! The parser and the formatter: text in, text out.

mod format;
mod formatting_promises;
mod limits;
mod messages;
mod tree;

use std::path::Path;

use patc_frontend::diagnostic::Style;
use patc_frontend::source::Sources;
use patc_frontend::syntax::{self, Parsed};

/// Parses the first of these files, which may include the others.
fn parse_files(files: &[(&str, &[u8])]) -> (Parsed, Sources) {
    let mut loader = |path: &Path| {
        let file = files.iter().find(|(name, _)| Path::new(name) == path);
        file.map(|(_, bytes)| bytes.to_vec()).ok_or_else(|| "there is no such file".to_owned())
    };
    let mut sources = Sources::default();
    (syntax::parse_program(&mut sources, Path::new(files[0].0), &mut loader), sources)
}

fn parse(text: &str) -> (Parsed, Sources) {
    parse_files(&[("main.patlang", text.as_bytes())])
}

fn render((parsed, sources): &(Parsed, Sources)) -> String {
    parsed.diagnostics.iter().map(|diagnostic| diagnostic.render(sources, Style::Plain) + "\n").collect()
}

/// The tree of a text that has no errors, without its spans.
fn shape(text: &str) -> String {
    let result = parse(text);
    assert!(!result.0.has_errors(), "{text}\n{}", render(&result));
    formatting_promises::without_spans(&result.0)
}
