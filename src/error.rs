//! Why a command failed.

use std::fmt;
use std::path::Path;

use patc_frontend::diagnostic::{Diagnostic, Style};
use patc_frontend::source::Sources;

pub type Result<T, E = Error> = std::result::Result<T, E>;

pub enum Error {
    /// The program is wrong. Its warnings are among the diagnostics.
    Program { diagnostics: Vec<Diagnostic>, sources: Sources },
    /// An embedded program's top level failed, with this first line.
    Run(String),
    /// The options make no sense.
    Usage(String),
    /// A file or a tool let us down.
    System(String),
    /// A fault in patc.
    Internal(String),
}

impl Error {
    pub const INTERNAL_STATUS: u8 = 70;

    /// Such as "cannot write `out`: Permission denied".
    pub fn file(verb: &str, path: &Path, cause: impl fmt::Display) -> Error {
        Error::System(format!("cannot {verb} `{}`: {cause}", path.display()))
    }

    pub fn exit_status(&self) -> u8 {
        match self {
            Error::Program { .. } | Error::Run(_) | Error::System(_) => 1,
            Error::Usage(_) => 2,
            Error::Internal(_) => Error::INTERNAL_STATUS,
        }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Error::Program { diagnostics, sources } => {
                let rendered: Vec<String> = diagnostics.iter().map(|each| each.render(sources, Style::Plain)).collect();
                f.write_str(&rendered.join("\n\n"))
            }
            Error::Run(message) | Error::Usage(message) | Error::System(message) => f.write_str(message),
            Error::Internal(message) => write!(f, "internal error in patc: {message}"),
        }
    }
}

impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl std::error::Error for Error {}

impl From<std::io::Error> for Error {
    fn from(error: std::io::Error) -> Error {
        Error::System(error.to_string())
    }
}
