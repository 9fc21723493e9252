//! Embeds `std/` as a sorted table of functions, so that a compilation parses only those that it reaches.

use std::collections::BTreeMap;
use std::fmt::Write;
use std::path::{Path, PathBuf};
use std::{env, fs};

fn main() {
    let root = Path::new(&env::var("CARGO_MANIFEST_DIR").expect("cargo sets it")).join("../std");
    println!("cargo::rerun-if-changed=../std");

    let mut functions = BTreeMap::new();
    for path in files_under(&root) {
        let file = path.strip_prefix(&root).expect("it was found there").to_string_lossy().replace('\\', "/");
        let text = fs::read_to_string(&path).unwrap_or_else(|error| panic!("std/{file}: {error}"));
        for (name, source) in split(&file, &text) {
            if let Some((other, _)) = functions.insert(name.clone(), (file.clone(), source)) {
                panic!("`{name}` is defined in both std/{other} and std/{file}");
            }
        }
    }

    let mut table = String::from("&[\n");
    for (name, (file, text)) in functions {
        writeln!(table, "Entry {{ name: {name:?}, file: {file:?}, text: {text:?} }},").expect("a string takes it");
    }
    table.push(']');
    let out = PathBuf::from(env::var("OUT_DIR").expect("cargo sets it")).join("std.rs");
    fs::write(out, table).expect("the build folder is writable");
}

fn files_under(folder: &Path) -> Vec<PathBuf> {
    let mut files = Vec::new();
    for entry in fs::read_dir(folder).expect("std/ is readable") {
        let path = entry.expect("std/ is readable").path();
        if path.is_dir() {
            files.extend(files_under(&path));
        } else if path.extension().is_some_and(|extension| extension == "patlang") {
            files.push(path);
        }
    }
    files
}

/// Each function's name and text. A function starts in the first column, and comments there are dropped.
fn split(file: &str, text: &str) -> Vec<(String, String)> {
    let mut functions: Vec<(String, String)> = Vec::new();
    for line in text.lines().filter(|line| !line.starts_with('#') && !line.trim().is_empty()) {
        if let Some(rest) = ["fn ", "make a function called "].iter().find_map(|start| line.strip_prefix(start)) {
            let name = rest.split(['(', ' ']).next().expect("a split is never empty");
            functions.push((name.to_owned(), String::new()));
        }
        let (_, source) = functions.last_mut().unwrap_or_else(|| panic!("std/{file}: `{line}` is in no function"));
        source.push_str(line);
        source.push('\n');
    }
    functions
}
