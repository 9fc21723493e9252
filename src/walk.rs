//! Finding the source files under a folder.

use std::path::{Path, PathBuf};

use walkdir::{DirEntry, WalkDir};

use crate::error::{Error, Result};

/// The `.patlang` files under `path` in order, or `path` itself if it is not a folder.
/// Hidden files and folders are passed over, and links are not followed.
pub fn source_files(path: &Path) -> Vec<Result<PathBuf>> {
    if !path.is_dir() {
        return vec![Ok(path.to_owned())];
    }
    let is_shown = |entry: &DirEntry| entry.depth() == 0 || !entry.file_name().as_encoded_bytes().starts_with(b".");
    let is_source = |entry: &DirEntry| {
        entry.file_type().is_file() && entry.path().extension().is_some_and(|extension| extension == "patlang")
    };
    let entries = WalkDir::new(path).sort_by_file_name().into_iter().filter_entry(is_shown);
    entries
        .filter_map(|entry| match entry {
            Ok(entry) => is_source(&entry).then(|| Ok(entry.into_path())),
            Err(error) => Some(Err(Error::System(error.to_string()))),
        })
        .collect()
}
