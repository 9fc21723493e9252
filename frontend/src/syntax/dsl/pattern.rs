//! The patterns of `regex("...")` tokens, translated for the `regex` crate, which matches in linear time.

use regex::{Regex, RegexBuilder};

/// A matcher for the start of a text, or `None` if the pattern is malformed.
pub(super) fn compile(pattern: &str) -> Option<Regex> {
    let mut translated = String::new();
    let mut open_groups = 0_usize;
    let mut characters = pattern.chars();
    while let Some(character) = characters.next() {
        match character {
            '\\' => match characters.next()? {
                'd' => translated.push_str("[0-9]"),
                'w' => translated.push_str("[0-9A-Za-z_]"),
                's' => translated.push_str(r"[ \t\n\r]"),
                'b' => translated.push_str(r"(?-u:\b)"),
                'n' => translated.push('\n'),
                't' => translated.push('\t'),
                other => push_literal(&mut translated, other),
            },
            '[' => translate_set(&mut characters, &mut translated)?,
            '(' => {
                open_groups += 1;
                translated.push_str("(?:");
            }
            ')' => {
                open_groups = open_groups.checked_sub(1)?;
                translated.push(')');
            }
            '.' | '|' | '*' | '+' | '?' | '^' | '$' => translated.push(character),
            other => push_literal(&mut translated, other),
        }
    }
    RegexBuilder::new(&format!("^(?:{translated})")).build().ok()
}

/// Translates from after a `[` through its `]`.
fn translate_set(characters: &mut std::str::Chars, translated: &mut String) -> Option<()> {
    translated.push('[');
    if characters.as_str().starts_with('^') {
        translated.extend(characters.next());
    }
    let member = |characters: &mut std::str::Chars| match characters.next()? {
        '\\' => characters.next(),
        other => Some(other),
    };
    if characters.as_str().starts_with(']') {
        return None;
    }
    while !characters.as_str().starts_with(']') {
        push_literal(translated, member(characters)?);
        if characters.as_str().starts_with('-') && !characters.as_str().starts_with("-]") {
            translated.extend(characters.next());
            push_literal(translated, member(characters)?);
        }
    }
    translated.extend(characters.next());
    Some(())
}

fn push_literal(translated: &mut String, character: char) {
    translated.push_str(&regex::escape(character.encode_utf8(&mut [0; 4])));
}
