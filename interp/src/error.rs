//! Run-time errors, and their reports.

use std::fmt::Write;

use patc_frontend::source::Span;
use patc_frontend::tree::{FunctionId, Program};

pub type Result<T> = std::result::Result<T, Error>;

/// How many calls a report lists before it only counts them.
const LISTED_CALLS: usize = 16;

/// A primitive gives only the message. The place and the calls are added as the error leaves the program's code.
#[derive(Clone, Debug)]
pub struct Error(Box<Details>);

#[derive(Clone, Debug)]
struct Details {
    message: String,
    /// The place reached in each function that was left, innermost first.
    calls: Vec<(FunctionId, Span)>,
    unlisted_calls: usize,
}

impl Error {
    #[cold]
    pub fn new(message: impl Into<String>) -> Error {
        Error(Box::new(Details { message: message.into(), calls: Vec::new(), unlisted_calls: 0 }))
    }

    pub fn message(&self) -> &str {
        &self.0.message
    }

    /// Records that the error passed through `span` in `function`. The first such place is the error's own.
    pub(crate) fn through(mut self, function: FunctionId, span: Span) -> Error {
        if self.0.calls.len() < LISTED_CALLS {
            self.0.calls.push((function, span));
        } else {
            self.0.unlisted_calls += 1;
        }
        self
    }

    /// The place and the message.
    pub fn headline(&self, program: &Program) -> String {
        let place = self.0.calls.first().map(|&(_, span)| place(program, span) + ": ").unwrap_or_default();
        format!("{place}error: {}", self.0.message)
    }

    /// The whole report: the place and the message, the marked source line, and the calls that led there.
    pub fn report(&self, program: &Program) -> String {
        let Details { calls, unlisted_calls, .. } = &*self.0;
        let mut report = self.headline(program) + "\n";
        report.extend(calls.first().map(|&(_, span)| marked_line(program, span)));
        if calls.len() > 1 {
            for &(function, span) in calls {
                let _ = writeln!(report, "  in {} at {}", program.functions[function].name, place(program, span));
            }
        }
        if *unlisted_calls > 0 {
            let _ = writeln!(report, "  and {unlisted_calls} more calls");
        }
        report
    }
}

fn place(program: &Program, span: Span) -> String {
    let position = program.sources.position(span);
    format!("{}:{}:{}", program.sources.file(span.file).name, position.line, position.column)
}

fn marked_line(program: &Program, span: Span) -> String {
    let text = &program.sources.file(span.file).text;
    let (before, after) = text.split_at(span.start as usize);
    let before = before.rsplit('\n').next().unwrap_or_default();
    let after = after.lines().next().unwrap_or_default();
    let indent: String = before.chars().map(|c| if c == '\t' { c } else { ' ' }).collect();
    let width = after.char_indices().take_while(|&(at, _)| at < (span.end - span.start) as usize).count();
    let number = program.sources.position(span).line.to_string();
    let margin = " ".repeat(number.len());
    format!("{margin} |\n{number} | {before}{after}\n{margin} | {indent}{}\n", "^".repeat(width.max(1)))
}
