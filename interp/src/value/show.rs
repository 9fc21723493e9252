//! Values as text, by a loop so that depth does not matter.

use std::fmt;

use super::Value;
use crate::primitives::numbers;

/// How many characters of a value a message shows.
const SHOWN_LENGTH: usize = 60;

#[derive(Clone, Copy, PartialEq)]
enum Style {
    Printed,
    AsInSource,
}

enum Piece<'a> {
    Value(&'a Value),
    Punctuation(&'static str),
}

impl Value {
    /// Appends what `print` shows.
    pub fn write_text(&self, out: &mut String) {
        write(out, self, Style::Printed, usize::MAX);
    }

    /// The value as source would spell it.
    pub fn inspect(&self) -> String {
        let mut out = String::new();
        write(&mut out, self, Style::AsInSource, usize::MAX);
        out
    }

    /// The value as messages show it: `the string "41"`, `unit`, `a closure`.
    pub fn shown(&self) -> String {
        let kind = self.kind().type_name();
        match self {
            Value::Unit => return kind.into(),
            Value::Bytes(_) => return "a byte buffer".into(),
            Value::Closure(_) | Value::Vec(_) | Value::Builder(_) | Value::Store(_) => return format!("a {kind}"),
            Value::Bool(_) | Value::Int(_) | Value::Float(_) | Value::Word32(_) | Value::Word64(_) => {}
            Value::Number(_) | Value::String(_) | Value::List(_) | Value::Map(_) => {}
        }
        let mut text = String::new();
        write(&mut text, self, Style::AsInSource, SHOWN_LENGTH * size_of::<char>());
        match text.char_indices().nth(SHOWN_LENGTH) {
            Some((cut, _)) => format!("the {kind} {}...", &text[..cut]),
            None => format!("the {kind} {text}"),
        }
    }
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut text = String::new();
        self.write_text(&mut text);
        f.write_str(&text)
    }
}

/// May stop once `out` holds more than `enough` bytes.
fn write(out: &mut String, value: &Value, style: Style, enough: usize) {
    let mut pending = Vec::new();
    write_top(out, value, style, &mut pending);
    while out.len() <= enough
        && let Some(piece) = pending.pop()
    {
        match piece {
            Piece::Value(value) => write_top(out, value, style, &mut pending),
            Piece::Punctuation(text) => out.push_str(text),
        }
    }
}

/// Writes the start of `value`, and leaves the rest in `pending`, last piece first.
fn write_top<'a>(out: &mut String, value: &'a Value, style: Style, pending: &mut Vec<Piece<'a>>) {
    match value {
        Value::Unit if style == Style::Printed => {}
        Value::Unit => out.push_str("null"),
        Value::Bool(value) => out.push_str(if *value { "true" } else { "false" }),
        Value::Float(number) => {
            if style == Style::AsInSource && *number == 0.0 && number.is_sign_negative() {
                out.push('-');
            }
            numbers::write_text(out, value);
            if style == Style::AsInSource && number.fract() == 0.0 {
                out.push_str(".0");
            }
        }
        Value::Int(_) | Value::Word32(_) | Value::Word64(_) | Value::Number(_) => numbers::write_text(out, value),
        Value::String(text) if style == Style::Printed => {
            crate::memory::check_text_size(out.len() + text.len());
            out.push_str(text);
        }
        Value::String(text) => write_quoted(out, text),
        Value::List(list) => {
            out.push('[');
            pending.push(Piece::Punctuation("]"));
            for (index, item) in list.iter().enumerate().rev() {
                pending.extend([Piece::Value(item), separator(index)]);
            }
        }
        Value::Map(map) => {
            out.push_str(if map.is_empty() { "[:" } else { "[" });
            pending.push(Piece::Punctuation("]"));
            for (index, (key, value)) in map.in_order().enumerate().rev() {
                let colon = Piece::Punctuation(": ");
                pending.extend([Piece::Value(value), colon, Piece::Value(key.value()), separator(index)]);
            }
        }
        Value::Closure(_) | Value::Vec(_) | Value::Builder(_) | Value::Bytes(_) | Value::Store(_) => {
            out.extend(["<", value.kind().type_name(), ">"]);
        }
    }
}

fn separator<'a>(index: usize) -> Piece<'a> {
    Piece::Punctuation(if index == 0 { "" } else { ", " })
}

fn write_quoted(out: &mut String, text: &str) {
    out.push('"');
    for character in text.chars() {
        match character {
            '\n' => out.push_str("\\n"),
            '\t' => out.push_str("\\t"),
            '\r' => out.push_str("\\r"),
            '"' | '\\' => out.extend(['\\', character]),
            _ => out.push(character),
        }
    }
    out.push('"');
}
