//! Writing errors and warnings on standard error, for a person or for a tool.

use std::io::{self, IsTerminal, Write};
use std::{env, panic};

use clap::ValueEnum;
use patc_frontend::diagnostic::{Diagnostic, Style};
use patc_frontend::source::Sources;

use crate::{Error, progress};

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum MessageFormat {
    /// With the source lines, in colour on a terminal unless NO_COLOR is set
    Human,
    /// One JSON object a line
    Json,
}

#[derive(Clone, Copy)]
pub struct Reporter {
    format: MessageFormat,
    style: Style,
}

impl Reporter {
    pub fn new(format: MessageFormat) -> Reporter {
        let terminal = io::stderr().is_terminal() && env::var_os("TERM").is_none_or(|name| name != "dumb");
        if terminal && format == MessageFormat::Human {
            progress::enable();
        }
        let colour = terminal && env::var_os("NO_COLOR").is_none_or(|value| value.is_empty());
        Reporter { format, style: if colour { Style::Coloured } else { Style::Plain } }
    }

    pub fn diagnostics(self, diagnostics: &[Diagnostic], sources: &Sources) {
        write(&self.render(diagnostics, sources));
    }

    pub fn error(self, error: &Error) {
        write(&self.render_error(error));
    }

    pub fn render_error(self, error: &Error) -> String {
        let diagnostic = match error {
            Error::Program { diagnostics, sources } => return self.render(diagnostics, sources),
            Error::Run(_) | Error::Usage(_) | Error::System(_) => Diagnostic::error("", error.to_string()),
            Error::Internal(_) => Diagnostic::error("", error.to_string())
                .help("the fault is patc's and not the program's; please report it, with the program"),
        };
        self.render(&[diagnostic], &Sources::default())
    }

    fn render(self, diagnostics: &[Diagnostic], sources: &Sources) -> String {
        let render = |diagnostic: &Diagnostic| match self.format {
            MessageFormat::Human if diagnostic.labels.is_empty() => diagnostic.render(sources, self.style) + "\n",
            MessageFormat::Human => diagnostic.render(sources, self.style) + "\n\n",
            MessageFormat::Json => diagnostic.to_json(sources) + "\n",
        };
        diagnostics.iter().map(render).collect()
    }

    /// Has a panic on any thread reported as an internal error.
    pub fn report_panics(self) {
        let show_backtrace = panic::take_hook();
        panic::set_hook(Box::new(move |panic| {
            let message = panic.payload_as_str().unwrap_or("a panic");
            let place = panic.location().map(|place| format!(" (at {place})")).unwrap_or_default();
            self.error(&Error::Internal(format!("{message}{place}")));
            if env::var_os("RUST_BACKTRACE").is_some() {
                show_backtrace(panic);
            }
        }));
    }
}

fn write(text: &str) {
    progress::clear();
    _ = io::stderr().write_all(text.as_bytes());
}
