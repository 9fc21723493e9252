//! Name resolution, from source text to diagnostics and to the facts of the resolved program.

mod dialects;
mod messages;
mod programs;

use std::io;
use std::path::Path;

use patc_frontend::diagnostic::Style;
use patc_frontend::tree::Program;
use patc_frontend::{Compilation, Options};

const FILE: &str = "test.patlang";

fn compile(source: &str, options: &Options) -> Compilation {
    let loader =
        |path: &Path| if path == Path::new(FILE) { Ok(source.into()) } else { Err(io::ErrorKind::NotFound.into()) };
    patc_frontend::compile(Path::new(FILE), options, &loader)
}

fn rendered(source: &str, options: &Options) -> String {
    let Compilation { diagnostics, sources, .. } = compile(source, options);
    diagnostics.iter().map(|diagnostic| diagnostic.render(&sources, Style::Plain) + "\n").collect()
}

fn program(source: &str) -> Program {
    let options = Options::default();
    compile(source, &options).program.unwrap_or_else(|| panic!("{}", rendered(source, &options)))
}

#[test]
fn std_resolves_without_a_warning_and_agrees_with_its_rows() {
    let (diagnostics, sources) = patc_frontend::check_std();
    let report: Vec<String> = diagnostics.iter().map(|diagnostic| diagnostic.render(&sources, Style::Plain)).collect();
    assert!(report.is_empty(), "{}", report.join("\n"));
}
