//! Writing what patc made, whole or not at all, and never over a source file.

use std::fs::{self, Permissions};
use std::io::{self, Write};
use std::os::unix::fs::{MetadataExt, PermissionsExt};
use std::path::{Path, PathBuf};

use crate::error::{Error, Result};

/// The output that stands for standard output.
pub const STANDARD_OUTPUT: &str = "-";

/// Refuses an output that is one of `sources` under any name, or that looks like another program's source.
pub fn protect_sources(output: &Path, sources: &[PathBuf]) -> Result<()> {
    let identity = |path: &Path| fs::metadata(path).ok().map(|metadata| (metadata.dev(), metadata.ino()));
    let is_source = identity(output).is_some_and(|file| sources.iter().any(|source| identity(source) == Some(file)));
    if is_source || output.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("patlang")) {
        return Err(Error::Usage(format!(
            "the output `{}` is a source file; name another with `-o`",
            output.display()
        )));
    }
    Ok(())
}

/// Replaces the file in one step, so that a failure leaves the old one and a running copy is undisturbed.
pub fn write(path: &Path, bytes: &[u8], executable: bool) -> Result<()> {
    replace(path, bytes, executable).map_err(|error| Error::file("write", path, error))
}

fn replace(path: &Path, bytes: &[u8], executable: bool) -> io::Result<()> {
    if path == Path::new(STANDARD_OUTPUT) {
        let written = io::stdout().write_all(bytes).and_then(|()| io::stdout().flush());
        return written.or_else(|error| if error.kind() == io::ErrorKind::BrokenPipe { Ok(()) } else { Err(error) });
    }
    // A device or a pipe must stay what it is, and a link must keep pointing where it did.
    if fs::metadata(path).is_ok_and(|metadata| !metadata.is_file()) {
        return fs::write(path, bytes);
    }
    let path = fs::canonicalize(path).or_else(|_| std::path::absolute(path))?;
    let permissions = Permissions::from_mode(if executable { 0o777 } else { 0o666 });
    let folder = path.parent().unwrap_or(&path);
    // A failure to make the draft would name the draft, and its kind alone says too little of a missing folder.
    fs::metadata(folder)?;
    let draft = tempfile::Builder::new().prefix(".patc").permissions(permissions).tempfile_in(folder);
    let mut draft = draft.map_err(|error| io::Error::from(error.kind()))?;
    draft.as_file_mut().write_all(bytes)?;
    draft.into_temp_path().persist(path).map_err(|failure| failure.error)
}
