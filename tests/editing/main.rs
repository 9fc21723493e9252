//! `patc fmt` and `patc lsp`, through the command line.

mod client;
mod fmt;
mod lsp;
#[path = "../support/mod.rs"]
mod support;

use std::fs;

/// A scratch folder that holds these files.
fn folder_with(files: &[(&str, &str)]) -> tempfile::TempDir {
    let folder = support::scratch();
    for (name, text) in files {
        let path = folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }
    folder
}
