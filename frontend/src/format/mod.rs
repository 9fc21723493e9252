//! The formatter. It keeps the author's tokens and line breaks, and sets the indentation and the spaces.

mod layout;
mod print;

use std::ops::Range;
use std::path::Path;

use crate::diagnostic::Diagnostic;
use crate::source::{Sources, Span};
use crate::syntax::spliced::Spliced;
use crate::syntax::{self, Loader, Parsed, codes, decode, limits};

/// The formatted text of the file at `path`, which holds `bytes`, or the errors that stop it from parsing.
/// `loader` gives the files that it includes, which may define the triggers that it uses.
pub fn format(
    sources: &mut Sources,
    path: &Path,
    bytes: &[u8],
    loader: &mut dyn Loader,
) -> Result<String, Vec<Diagnostic>> {
    let file = decode::add_file(sources, path.display().to_string(), bytes).map_err(|error| vec![error])?;
    let mut parsed = Parsed::default();
    syntax::preprocess(&[], sources, file, path, loader, &mut parsed);
    // What is wrong with another file, even that it is missing, does not stop this one.
    parsed.diagnostics.retain(|error| error.code != codes::INCLUDE && error.span().is_some_and(|at| at.file == file));

    let text = &sources.file(file).text;
    let kept = outermost(parsed.replaced.iter().filter(|span| span.file == file));
    let whole = Span { file, start: 0, end: text.len() as u32 };
    let mut masked = Spliced::starting_at(whole);
    masked.push_source(&mask(text, &kept), whole);
    let tree = syntax::parse_spliced(&masked, &mut parsed).filter(|_| !parsed.has_errors());
    let Some(tree) = tree else {
        return Err(parsed.diagnostics.into_iter().filter(Diagnostic::is_error).take(limits::MESSAGES).collect());
    };
    let formatted = print::print(text, &layout::lay_out(tree, kept));
    let formatted = formatted.ok_or_else(|| vec![decode::too_large().at(Span { end: 0, ..whole })])?;
    Ok(encode_like(bytes, &formatted))
}

/// In order, without those that lie inside another.
fn outermost<'a>(spans: impl Iterator<Item = &'a Span>) -> Vec<Range<usize>> {
    let mut ranges: Vec<_> = spans.map(|span| span.start as usize..span.end as usize).collect();
    ranges.sort_by_key(|range| range.start);
    ranges.dedup_by(|later, earlier| later.start < earlier.end);
    ranges
}

/// The text with each `include` line and `syntax` definition blanked, and each trigger's block made a string.
fn mask(text: &str, kept: &[Range<usize>]) -> String {
    let mut masked = String::with_capacity(text.len());
    for range in kept {
        masked.push_str(&text[masked.len()..range.start]);
        let first_word = &text[range.start..syntax::scan::token_end(text, range.start)];
        let quote = if matches!(first_word, "include" | "syntax") { " " } else { "\"" };
        masked.extend([quote, &" ".repeat(range.len() - 2), quote]);
    }
    masked.push_str(&text[masked.len()..]);
    masked
}

/// Gives `text` the byte-order mark of `original`, and CRLF if all its lines had that.
fn encode_like(original: &[u8], text: &str) -> String {
    let mark = if original.starts_with("\u{FEFF}".as_bytes()) { "\u{FEFF}" } else { "" };
    let mut lines = original.split_inclusive(|&byte| byte == b'\n').filter(|line| line.ends_with(b"\n")).peekable();
    let crlf = lines.peek().is_some() && lines.all(|line| line.ends_with(b"\r\n"));
    // A carriage return that a string holds before a line break must outlast the next reading.
    mark.to_owned() + &if crlf { text.replace('\n', "\r\n") } else { text.replace("\r\n", "\r\r\n") }
}
