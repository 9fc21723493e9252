//! The benchmark programs. `programs/README.md` describes their folders.

// Each benchmark uses its own part of this.
#![allow(dead_code, unused_imports)]

pub mod chart;
mod timing;

use std::fs;
use std::path::{Path, PathBuf};

pub use timing::{Cost, Settings, geometric_mean};

use crate::support::{Engine, Outcome, Program, first_difference, repository};

pub struct Benchmark {
    pub name: String,
    pub folder: PathBuf,
    /// Its one argument.
    pub size: String,
    expected: Vec<u8>,
}

impl Benchmark {
    /// Every program in this folder of `benches/`, at the size that is called `small` or `full`.
    pub fn all(folder: &str, size_name: &str) -> Vec<Benchmark> {
        let entries = fs::read_dir(repository("benches").join(folder)).unwrap().map(|entry| entry.unwrap().path());
        let mut folders: Vec<PathBuf> = entries.filter(|path| path.is_dir()).collect();
        folders.sort();
        let read = |folder: PathBuf| {
            let sizes = fs::read_to_string(folder.join("sizes")).unwrap();
            Benchmark {
                name: folder.file_name().unwrap().to_string_lossy().into_owned(),
                size: sizes.lines().find_map(|line| line.strip_prefix(size_name)).unwrap().trim().to_owned(),
                expected: fs::read(folder.join(size_name).with_extension("out")).unwrap(),
                folder,
            }
        };
        folders.into_iter().map(read).collect()
    }

    /// The program in `folder`, which prints nothing.
    pub fn silent(folder: &Path) -> Benchmark {
        Benchmark { name: "start-up".into(), folder: folder.into(), size: "0".into(), expected: Vec::new() }
    }

    /// For the interpreter, this is the front end alone.
    pub fn compile(&self, engine: Engine) -> Result<Program, String> {
        engine.compile(&self.folder.join("main.patlang"), &["--no-cache"]).map_err(|refusal| refusal.stderr)
    }

    /// A time counts only if the output is right.
    pub fn check(&self, outcome: &Outcome) -> Result<(), String> {
        if outcome.status != Some(0) {
            return Err(format!("exit status {:?}: {}", outcome.status, outcome.first_error_line()));
        }
        first_difference(&self.expected, &outcome.stdout).map_or(Ok(()), Err)
    }
}
