//! A diagnostic as a tool reads it.

use serde_json::{Value, json};

use super::{Diagnostic, Label, Severity, Style};
use crate::source::{Sources, Span};

impl Diagnostic {
    /// One JSON object on one line, without a line break.
    pub fn to_json(&self, sources: &Sources) -> String {
        let labels: Vec<Value> = self.labels.iter().map(|label| label_to_json(label, sources)).collect();
        json!({
            "severity": match self.severity {
                Severity::Error => "error",
                Severity::Warning => "warning",
            },
            "code": self.code,
            "message": self.message,
            "labels": labels,
            "help": self.help,
            "rendered": self.render(sources, Style::Plain),
        })
        .to_string()
    }
}

fn label_to_json(label: &Label, sources: &Sources) -> Value {
    let start = sources.position(label.span);
    let end = sources.position(Span { start: label.span.end, ..label.span });
    json!({
        "file": sources.file(label.span.file).name,
        "line": start.line,
        "column": start.column,
        "end_line": end.line,
        "end_column": end.column,
        "message": label.message,
    })
}
