//! The benchmark programs. `programs/README.md` describes their folders.

use std::fs;
use std::path::PathBuf;

use crate::support::{Outcome, first_difference, repository};

pub struct Benchmark {
    pub name: String,
    pub folder: PathBuf,
    /// Its one argument.
    pub size: String,
    expected: Vec<u8>,
}

impl Benchmark {
    /// Every program, at the size that is called `small` or `full`.
    pub fn all(size_name: &str) -> Vec<Benchmark> {
        let entries = fs::read_dir(repository("benches/programs")).unwrap().map(|entry| entry.unwrap().path());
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

    /// A time counts only if the output is right.
    pub fn check(&self, outcome: &Outcome) -> Result<(), String> {
        if outcome.status != Some(0) {
            return Err(format!("exit status {:?}: {}", outcome.status, outcome.first_error_line()));
        }
        first_difference(&self.expected, &outcome.stdout).map_or(Ok(()), Err)
    }
}
