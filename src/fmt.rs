//! `patc fmt`: formats source files in place.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use patc_frontend::source::Sources;

use crate::cli::Reporter;
use crate::error::{Error, Result};
use crate::{load, output, walk};

const STANDARD_INPUT: &str = "-";

/// Gives the exit status. A file that fails does not stop the others.
pub fn run(paths: &[PathBuf], check: bool, reporter: Reporter) -> u8 {
    let mut status = 0;
    for file in paths.iter().flat_map(|path| walk::source_files(path)) {
        match file.and_then(|file| format_file(&file, check)) {
            Ok(true) => {}
            Ok(false) => status = 1,
            Err(error) => {
                reporter.error(&error);
                status = 1;
            }
        }
    }
    status
}

/// The formatted text of `bytes`, whose includes are relative to `path`.
pub fn format(path: &Path, bytes: &[u8], read: impl Fn(&Path) -> io::Result<Vec<u8>>) -> Result<String> {
    let mut sources = Sources::default();
    let mut loader = |path: &Path| read(path).map_err(|error| error.to_string());
    let formatted = patc_frontend::format::format(&mut sources, path, bytes, &mut loader);
    formatted.map_err(|diagnostics| Error::Program { diagnostics, sources })
}

/// Whether the file is formatted afterwards.
fn format_file(path: &Path, check: bool) -> Result<bool> {
    let is_input = path == Path::new(STANDARD_INPUT);
    let name = if is_input { Path::new("<stdin>") } else { path };
    let bytes = if is_input { load::read_bounded(io::stdin()) } else { load::read_source(path) };
    let bytes = bytes.map_err(|error| Error::file("read", name, error))?;
    let formatted = format(name, &bytes, load::read_source)?.into_bytes();
    let print = |bytes: &[u8]| output::write(Path::new(output::STANDARD_OUTPUT), bytes, false);
    match (check, formatted == bytes) {
        (true, false) => return print(format!("{}\n", name.display()).as_bytes()).map(|()| false),
        (false, _) if is_input => print(&formatted)?,
        (false, false) => rewrite(path, &formatted).map_err(|error| Error::file("write", path, error))?,
        (_, true) => {}
    }
    Ok(true)
}

/// Replaces a file in one step. It keeps its permissions and its owner, and a link to it stays a link.
fn rewrite(path: &Path, bytes: &[u8]) -> io::Result<()> {
    use std::os::unix::fs::{MetadataExt, fchown};

    let path = fs::canonicalize(path)?;
    let original = fs::metadata(&path)?;
    if original.permissions().readonly() {
        return Err(io::Error::other("it is read-only"));
    }
    let mut draft = tempfile::NamedTempFile::new_in(path.parent().unwrap_or(&path)).map_err(|error| error.kind())?;
    draft.write_all(bytes)?;
    // Only root may give a file away. For anyone else it becomes their own, as after an editor's save.
    _ = fchown(draft.as_file(), Some(original.uid()), Some(original.gid()));
    draft.as_file().set_permissions(original.permissions())?;
    draft.as_file().sync_all()?;
    draft.persist(&path).map(drop).map_err(|failure| failure.error)
}
