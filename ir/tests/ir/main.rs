//! The tests of the IR. `README.md` beside this folder has the format of the file tests.

mod files;
mod programs;

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use libtest_mimic::{Arguments, Trial};
use walkdir::WalkDir;

/// The front end recurses on a program's expressions.
const STACK: usize = 1 << 28;

fn main() -> ExitCode {
    let mut trials = trials_in("tests/files", "ir", "", files::check);
    trials.extend(trials_in("../tests/cases", "patlang", "programs/", programs::check));
    libtest_mimic::run(&Arguments::from_args(), trials).exit_code()
}

fn trials_in(folder: &str, extension: &str, prefix: &str, check: fn(&Path) -> Result<(), String>) -> Vec<Trial> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join(folder);
    let entries = WalkDir::new(&root).sort_by_file_name().into_iter().filter_entry(|entry| entry.file_name() != "lib");
    let paths = entries.map(|entry| entry.unwrap().into_path());
    let trial = |path: PathBuf| {
        let name = format!("{prefix}{}", path.strip_prefix(&root).unwrap().with_extension("").display());
        Trial::test(name, move || {
            let thread = std::thread::Builder::new().stack_size(STACK).spawn(move || check(&path))?;
            Ok(thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))?)
        })
    };
    paths.filter(|path| path.extension().is_some_and(|found| found == extension)).map(trial).collect()
}
