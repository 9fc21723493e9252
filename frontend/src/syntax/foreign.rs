//! Spellings from other languages, and characters that word processors put in, each with its repair.

use super::problems::{Problems, short};
use super::{codes, scan};
use crate::diagnostic::Diagnostic;

const OPERATORS: &[(&str, &str)] = &[
    ("&&", "write `and`"),
    ("||", "write `or`"),
    ("**", "for a power, write `pow(a, b)`"),
    ("<<", "write `shl`"),
    (">>", "write `shr`"),
    ("++", "write `x += 1`"),
    ("&", "write `band` for bits, or `and` for conditions"),
    ("^", "for a power, write `pow(a, b)`; for exclusive or, write `bxor`"),
    ("~", "write `bnot`"),
    ("?", "choose between values with an `if` statement"),
];

/// Operators that the grammar reads as one of its own and the start of another.
const SPLIT_OPERATORS: &[(&str, &str)] = &[
    ("===", "write `==`"),
    ("!==", "write `!=`"),
    ("<>", "write `!=`"),
    ("=>", "write `>=` to compare, or `|x| { ... }` for a closure"),
    ("=<", "write `<=`"),
    ("%=", "write `x = x % n`"),
    ("->", "a closure is written `|x| { ... }`"),
];

/// The message for the text at `at`, where parsing stopped, if that text is a known mistake.
pub(super) fn explain(problems: &Problems, at: usize) -> Option<Diagnostic> {
    let text = problems.text();
    let rest = &text[at..];
    let error =
        |message: &str, length: usize| Diagnostic::error(codes::FOREIGN, message).at(problems.span(at..at + length));
    let not_an_operator = |start: usize, symbol: &str, help: &str| {
        Diagnostic::error(codes::FOREIGN, format!("`{symbol}` is not an operator"))
            .at(problems.span(start..start + symbol.len()))
            .help(help)
    };
    if let Some((symbol, help)) = OPERATORS.iter().find(|(symbol, _)| rest.starts_with(symbol)) {
        return Some(not_an_operator(at, symbol, help));
    }
    for (symbol, help) in SPLIT_OPERATORS {
        let (head, tail) = symbol.split_at(symbol.len() - 1);
        if text[..at].ends_with(head) && rest.starts_with(tail) {
            return Some(not_an_operator(at - head.len(), symbol, help));
        }
    }
    let first = rest.chars().next()?;
    Some(match first {
        '/' if rest.starts_with("//") && follows_operand(text, at) => error("`//` is not an operator or a comment", 2)
            .help("to divide and round down, write `floor(a / b)`; comments start with `#`"),
        '/' if rest.starts_with("//") => error("comments start with `#`", 2).help("replace `//` with `#`"),
        '/' if rest.starts_with("/*") => error("comments start with `#`", 2).help("put `#` before each line of it"),
        '|' if follows_operand(text, at) => not_an_operator(at, "|", "write `bor` for bits, or `or` for conditions"),
        '\'' | '`' | '\u{2018}' | '\u{2019}' | '\u{201C}' | '\u{201D}' => {
            let closers: &[char] = if first.is_ascii() { &[first] } else { &['\u{2019}', '\u{201D}', '"'] };
            let line = &text[at + first.len_utf8()..scan::line_end(text, at)];
            let content = line.split_once(closers).and_then(|(content, _)| short(content)).unwrap_or("...");
            let message =
                if first.is_ascii() { "strings take double quotes" } else { "strings take straight double quotes" };
            error(message, first.len_utf8()).help(format!("write `\"{}\"`", content.replace('"', "\\\"")))
        }
        '.' if rest.starts_with("..") => not_an_operator(at, "..", "for a range, write `list_range(from, to)`"),
        'i' if scan::token_end(text, at) == at + 2 && rest.starts_with("in") && follows_operand(text, at) => {
            not_an_operator(at, "in", "write `list_contains(xs, x)`, `str_contains(text, part)` or `map_has(m, key)`")
        }
        '"' if ends_with_word(&text[..at], "f") => {
            error("a string has no prefix `f`", 1).help("to put values in a text, write `$\"total {n}\"`")
        }
        '.' if rest[1..].starts_with(|next: char| next.is_ascii_digit()) => {
            let digits = short(&text[at..scan::token_end(text, at + 1)])?;
            error("a number cannot start with a point", digits.len()).help(format!("write `0{digits}`"))
        }
        '$' if !rest.starts_with("$\"") => error("`$` must be followed by a string", 1)
            .help("names have no `$`; to join texts, write `$\"total {n}\"`"),
        '\\' => error("`\\` means nothing outside a string", 1)
            .help("an expression goes on to the next line after an operator, a comma or an opening bracket"),
        '\r' => {
            error("this line ends with a bare carriage return (CR)", 1).help("save the file with LF or CRLF line ends")
        }
        '\n' | '\t' | ' '..='~' => return None,
        other if other.is_alphanumeric() => error(&format!("`{other}` cannot be part of a name"), other.len_utf8())
            .help("outside strings and comments, use only ASCII letters, digits and `_`"),
        other => {
            let (what, help) = match other {
                '\u{A0}' => ("a no-break space".to_owned(), "replace it with an ordinary space"),
                '\u{FEFF}' => ("a byte-order mark".to_owned(), "remove it: only the start of a file may have one"),
                '\u{2013}' | '\u{2014}' | '\u{2212}' => ("a long dash".to_owned(), "write `-`"),
                _ if other.is_whitespace() || other.is_control() || other.escape_debug().len() > 1 => {
                    ("an invisible character".to_owned(), "remove it")
                }
                _ => (format!("`{other}`"), "outside strings and comments, use only ASCII"),
            };
            error(&format!("{what} (U+{:04X}) cannot stand in code", u32::from(other)), other.len_utf8()).help(help)
        }
    })
}

fn ends_with_word(text: &str, word: &str) -> bool {
    text.strip_suffix(word).is_some_and(|before| !before.bytes().next_back().is_some_and(scan::is_word_byte))
}

/// Whether the end of an operand comes before `at` on its line.
pub(super) fn follows_operand(text: &str, at: usize) -> bool {
    let before = text[..at].trim_end_matches([' ', '\t']);
    let word = &before[before.bytes().rposition(|byte| !scan::is_word_byte(byte)).map_or(0, |last| last + 1)..];
    before.ends_with([')', ']', '"']) || !matches!(word, "" | "then" | "do" | "else" | "return")
}
