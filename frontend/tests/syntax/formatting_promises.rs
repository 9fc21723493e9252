//! What must hold of the formatter on every file. The tests and the fuzzer both check it.

use std::path::Path;

use patc_frontend::source::Sources;
use patc_frontend::syntax::{self, Parsed};

/// Formats a file that parses. Asserts that only white space changed, that the tree did not, and that it is settled.
pub fn format_checked(path: &Path, bytes: &[u8], mut read: fn(&Path) -> Result<Vec<u8>, String>) -> Option<String> {
    let tree = move |bytes: &[u8]| {
        let mut loader = |wanted: &Path| if wanted == path { Ok(bytes.to_vec()) } else { read(wanted) };
        let parsed = syntax::parse_program(&mut Sources::default(), path, &mut loader);
        (!parsed.has_errors()).then(|| without_spans(&parsed))
    };
    let mut format = |bytes: &[u8]| patc_frontend::format::format(&mut Sources::default(), path, bytes, &mut read).ok();
    let ink = |bytes: &[u8]| bytes.iter().copied().filter(|byte| !byte.is_ascii_whitespace()).collect::<Vec<_>>();
    let formatted = format(bytes);
    let before = tree(bytes)?;
    let name = path.display();
    let formatted = formatted.unwrap_or_else(|| panic!("{name} parses, but is not formatted"));
    assert!(ink(formatted.as_bytes()) == ink(bytes), "{name} lost text");
    assert!(tree(formatted.as_bytes()) == Some(before), "{name} changed its meaning");
    assert!(format(formatted.as_bytes()).as_ref() == Some(&formatted), "{name} changes a second time");
    Some(formatted)
}

pub fn without_spans(parsed: &Parsed) -> String {
    let tree = format!("{:?}", parsed.program.statements);
    let pieces = tree.split("span: Span { file: file").enumerate();
    pieces.map(|(index, piece)| piece.split_once('}').filter(|_| index > 0).map_or(piece, |(_, rest)| rest)).collect()
}
