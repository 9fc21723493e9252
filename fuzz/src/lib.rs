//! What the fuzz targets share.

use std::io;
use std::path::Path;

use patc_frontend::Options;
use patc_frontend::diagnostic::Style;
use patc_frontend::source::Sources;

pub const ROOT: &str = "main.patlang";

/// Runs `work` with a stack like the compiler's.
pub fn with_large_stack(work: impl FnOnce() + Send) {
    std::thread::scope(|scope| {
        drop(std::thread::Builder::new().stack_size(1 << 30).spawn_scoped(scope, work).unwrap())
    });
}

/// Takes a program through the front end. It includes `other` under any name.
pub fn check(root: &[u8], other: &[u8]) {
    let loader = |path: &Path| io::Result::Ok(if path == Path::new(ROOT) { root } else { other }.to_vec());
    let options = Options::default();
    let compilation = patc_frontend::compile(Path::new(ROOT), &options, &loader);
    assert_eq!(compilation.program.is_none(), compilation.diagnostics.iter().any(|each| each.is_error()));
    for diagnostic in &compilation.diagnostics {
        assert!(diagnostic.span().is_some(), "{diagnostic:?}");
        diagnostic.render(&compilation.sources, Style::Coloured);
        diagnostic.to_json(&compilation.sources);
    }

    // The language server resolves names even in a text that does not parse.
    let mut sources = Sources::default();
    let parsed = patc_frontend::parse(&mut sources, Path::new(ROOT), &options, &loader);
    for occurrence in patc_frontend::analyse(&parsed.program, &options).occurrences {
        sources.text(occurrence.span);
    }
}
