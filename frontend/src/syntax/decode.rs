//! A file's bytes to source text.

use super::{codes, limits, scan};
use crate::diagnostic::Diagnostic;
use crate::source::{FileId, Sources, Span};

/// Adds the file to `sources`, without its byte-order mark and with LF for CRLF.
/// A file that is refused is added too, as far as the message needs it.
pub(crate) fn add_file(sources: &mut Sources, name: String, bytes: &[u8]) -> Result<FileId, Diagnostic> {
    let mut refuse = |diagnostic: Diagnostic| {
        let file = sources.add(name.clone(), String::new());
        Err(diagnostic.at(Span { file, start: 0, end: 0 }))
    };
    if bytes.len() > limits::SOURCE_BYTES {
        return refuse(too_large());
    }
    if matches!(bytes, [0xFF, 0xFE, ..] | [0xFE, 0xFF, ..]) {
        return refuse(Diagnostic::error(codes::UNREADABLE, "this file is UTF-16 text").help("save it as UTF-8"));
    }
    if bytes.contains(&0) && has_nul_in_code(&String::from_utf8_lossy(bytes)) {
        let error = Diagnostic::error(codes::UNREADABLE, "this file holds NUL bytes, so it is UTF-16 or is not text");
        return refuse(error.help("save it as UTF-8"));
    }
    match std::str::from_utf8(bytes) {
        Ok(text) => Ok(sources.add(name, normalise(text))),
        Err(error) => {
            let at = error.valid_up_to();
            let start = normalise(&String::from_utf8_lossy(&bytes[..at])).len() as u32;
            let file = sources.add(name, normalise(&String::from_utf8_lossy(bytes)));
            let span = Span { file, start, end: start + char::REPLACEMENT_CHARACTER.len_utf8() as u32 };
            Err(Diagnostic::error(codes::UNREADABLE, format!("the byte 0x{:02X} is not valid UTF-8", bytes[at]))
                .at(span)
                .help("the file is in another encoding, such as Latin-1: save it as UTF-8"))
        }
    }
}

/// A string or a comment may hold any character.
fn has_nul_in_code(text: &str) -> bool {
    let mut tokens = std::iter::successors(Some(0), |&at| (at < text.len()).then(|| scan::token_end(text, at)));
    tokens.any(|at| text[at..].starts_with('\0'))
}

fn normalise(text: &str) -> String {
    text.strip_prefix('\u{FEFF}').unwrap_or(text).replace("\r\n", "\n")
}

pub(crate) fn too_large() -> Diagnostic {
    let message = format!("the program is larger than the limit of {} MiB", limits::SOURCE_BYTES >> 20);
    Diagnostic::error(codes::LIMIT, message).help("keep data in a file of its own, and load it with `read_file`")
}
