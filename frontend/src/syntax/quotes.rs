//! Finds the string that lacks a quote.
//!
//! Strings may span lines, so one missing quote flips the rest of the file: code is read as text, and text as code.
//! The parser notices only later. The flip began at the first of a row of strings that hold code.

use std::ops::Range;

use super::scan;

/// Where the flip began, if one explains the error at `at`. `long_strings` are those that span lines.
pub(super) fn cause_of(text: &str, long_strings: &[Range<usize>], at: usize) -> Option<usize> {
    let line = scan::line_start(text, at)..scan::line_end(text, at);
    let touches = |string: &&Range<usize>| string.start < line.end && string.end > line.start;
    let string = long_strings.iter().filter(touches).find(|string| holds_code(text, string))?;
    Some(first_flipped(text, long_strings, string.start).unwrap_or(string.start))
}

/// The start of the row of strings that hold code and lead up to `at`.
pub(super) fn first_flipped(text: &str, long_strings: &[Range<usize>], at: usize) -> Option<usize> {
    let earlier = long_strings.iter().rev().skip_while(|string| string.start >= at);
    earlier.take_while(|string| holds_code(text, string)).last().map(|string| string.start)
}

/// Whether the string's closing quote stands where a string would open.
fn holds_code(text: &str, string: &Range<usize>) -> bool {
    let (content, after) = (&text[string.start + 1..string.end - 1], &text[string.end..]);
    let last_line = content.rsplit('\n').next().unwrap_or_default().trim_start();
    let leads_to_a_value = ["(", "[", ",", "+", "=", "return", "print", "case", "include"];
    leads_to_a_value.iter().any(|lead| last_line.trim_end().ends_with(lead))
        || last_line.starts_with('#')
        || after.bytes().next().is_some_and(scan::is_word_byte)
}
