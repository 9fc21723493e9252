//! Other ways to write a command: the first PatLang implementation's, and a script's `#!` line.

use std::ffi::{OsStr, OsString};
use std::fs::File;
use std::io::Read;
use std::path::Path;

/// Rewrites the arguments, the program's name first, as patc's own spelling of the same command.
pub fn normalise(mut arguments: Vec<OsString>) -> Vec<OsString> {
    let replacement: &[&str] = match arguments.get(1).and_then(|first| first.to_str()) {
        Some("--ir-run") => &["run", "--backend", "interp"],
        Some("--build-run") => &["run"],
        Some("--compare") => &["compare"],
        Some("--patc") => &[],
        Some("run") => {
            let mut ours = arguments.iter().enumerate().skip(2).take_while(|(_, argument)| *argument != "--");
            if let Some((script, _)) = ours.find(|(_, argument)| is_script(argument)) {
                end_options_after(script, &mut arguments);
            }
            return arguments;
        }
        _ => return arguments,
    };
    if !replacement.is_empty() && arguments.get(2).is_some_and(|file| !file.as_encoded_bytes().starts_with(b"-")) {
        end_options_after(2, &mut arguments);
    }
    arguments.splice(1..2, replacement.iter().map(OsString::from));
    arguments
}

/// Makes all that follows the file the program's, even `--help`.
fn end_options_after(file: usize, arguments: &mut Vec<OsString>) {
    if arguments.get(file + 1).is_some_and(|next| next != "--") {
        arguments.insert(file + 1, "--".into());
    }
}

fn is_script(argument: &OsStr) -> bool {
    let mut start = [0; 2];
    // Reading from a pipe would take away the start of the program.
    Path::new(argument).is_file()
        && File::open(argument).and_then(|mut file| file.read_exact(&mut start)).is_ok()
        && start == *b"#!"
}
