//! Rough tokens, for the steps that work on text: enough to tell code from strings and comments.

use std::ops::Range;

pub fn is_word_byte(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || byte == b'_' || byte == b'?'
}

/// The end of the string, comment, word or single character that starts at `at`.
pub(crate) fn token_end(text: &str, at: usize) -> usize {
    let bytes = text.as_bytes();
    match bytes[at..] {
        [] => at,
        [b'"', ..] => string_end(bytes, at).unwrap_or(bytes.len()),
        [b'$', b'"', ..] => interpolation_end(text, at),
        [b'#', ..] => line_end(text, at),
        [first, ..] if is_word_byte(first) => at + bytes[at..].iter().take_while(|&&byte| is_word_byte(byte)).count(),
        _ => at + text[at..].chars().next().map_or(0, char::len_utf8),
    }
}

/// The first word from `at` on that is outside strings and comments.
pub(crate) fn next_word(text: &str, mut at: usize) -> Option<Range<usize>> {
    while let Some(&byte) = text.as_bytes().get(at) {
        let end = if byte == b' ' { at + 1 } else { token_end(text, at) };
        if is_word_byte(byte) {
            return Some(at..end);
        }
        at = end;
    }
    None
}

/// The end of the string whose opening quote is at `at`, if it has one.
pub(crate) fn string_end(bytes: &[u8], mut at: usize) -> Option<usize> {
    loop {
        at += 1;
        match bytes.get(at)? {
            b'"' => return Some(at + 1),
            b'\\' => at += 1,
            _ => {}
        }
    }
}

fn interpolation_end(text: &str, start: usize) -> usize {
    #[derive(Clone, Copy)]
    enum Within {
        Text,
        Code,
    }
    let bytes = text.as_bytes();
    let mut open = vec![Within::Text];
    let mut at = start + 2;
    while let (Some(&within), Some(rest @ [_, ..])) = (open.last(), bytes.get(at..)) {
        match (within, rest) {
            (Within::Text, [b'\\', ..] | [b'{', b'{', ..]) => at += 1,
            (Within::Text, [b'"', ..]) | (Within::Code, [b'}', ..]) => drop(open.pop()),
            (_, [b'{', ..]) => open.push(Within::Code),
            (Within::Code, [b'$', b'"', ..]) => {
                open.push(Within::Text);
                at += 1;
            }
            (Within::Code, [b'"' | b'#', ..]) => at = token_end(text, at) - 1,
            _ => {}
        }
        at += 1;
    }
    at.min(bytes.len())
}

/// Where the line's break is, or the end of the text.
pub(crate) fn line_end(text: &str, at: usize) -> usize {
    text[at..].find('\n').map_or(text.len(), |length| at + length)
}

pub(crate) fn line_start(text: &str, at: usize) -> usize {
    text[..at].rfind('\n').map_or(0, |line_break| line_break + 1)
}

/// Whether only spaces come before `at` on its line.
pub(crate) fn starts_line(text: &str, at: usize) -> bool {
    let before = text[..at].trim_end_matches([' ', '\t']);
    before.is_empty() || before.ends_with('\n')
}

pub(crate) fn skip_spaces(text: &str, at: usize) -> usize {
    text.len() - text[at..].trim_start_matches([' ', '\t']).len()
}

/// Passes spaces, line breaks and comments.
pub(crate) fn skip_gap(text: &str, mut at: usize) -> usize {
    loop {
        match text.as_bytes().get(at) {
            Some(b' ' | b'\t' | b'\n') => at += 1,
            Some(b'#') => at = line_end(text, at),
            _ => return at,
        }
    }
}
