//! Compiled objects, kept by the hash of all that went into them.
//!
//! An entry is a checksum and then its bytes. It appears by a rename, so builds need no lock and a killed one leaves
//! no partial entry. The cache only saves time: an entry that is damaged, or cannot be read or written, is missing.

use std::fs::{self, File};
use std::io::{self, Write};
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};
use std::time::SystemTime;
use std::{cmp, env};

use crate::error::{Error, Result};

pub type Key = blake3::Hash;

const DEFAULT_MEGABYTES: u64 = 1024;
/// Each shard keeps to its share of the size, so that no build has to list the whole cache.
const SHARDS: u8 = 64;

pub struct Cache {
    /// A folder that holds nothing but entries, even if `PATC_CACHE_DIR` holds the user's files.
    entries: PathBuf,
    shard_size: u64,
}

impl Cache {
    /// The user's cache, unless there is no home folder to hold it.
    pub fn open() -> Result<Option<Cache>> {
        let variable = |name| env::var_os(name).filter(|value| !value.is_empty());
        let megabytes = match variable("PATC_CACHE_MB") {
            None => DEFAULT_MEGABYTES,
            Some(value) => value.to_str().and_then(|text| text.parse().ok()).ok_or_else(|| {
                Error::Usage(format!("PATC_CACHE_MB must be a whole number of megabytes, not `{}`", value.display()))
            })?,
        };
        let user_caches =
            variable("XDG_CACHE_HOME").map(PathBuf::from).or_else(|| Some(env::home_dir()?.join(".cache")));
        let folder = variable("PATC_CACHE_DIR").map(PathBuf::from).or_else(|| Some(user_caches?.join("patc")));
        let shard_size = megabytes.saturating_mul(1 << 20) / u64::from(SHARDS);
        Ok(folder.map(|folder| Cache { entries: folder.join("patc-objects"), shard_size }))
    }

    pub fn folder(&self) -> &Path {
        &self.entries
    }

    pub fn get(&self, key: Key) -> Option<Vec<u8>> {
        let path = self.shard(key).join(key.to_string());
        let entry = fs::read(&path).ok()?;
        let (stored, bytes) = entry.split_first_chunk()?;
        if checksum(key, bytes) != *stored {
            return None;
        }
        _ = File::open(path).and_then(|file| file.set_modified(SystemTime::now()));
        Some(bytes.to_vec())
    }

    pub fn put(&self, key: Key, bytes: &[u8]) {
        _ = self.write(key, bytes).and_then(|()| self.evict(&self.shard(key)));
    }

    /// Waits until no other build holds the lock, for work too slow to do twice. Dropping the file releases it.
    pub fn lock(&self) -> Option<File> {
        fs::create_dir_all(&self.entries).ok()?;
        File::create(self.entries.join("lock")).ok().filter(|file| file.lock().is_ok())
    }

    pub fn clean(&self) -> Result<()> {
        match fs::remove_dir_all(&self.entries) {
            Err(error) if error.kind() != io::ErrorKind::NotFound => Err(Error::file("remove", &self.entries, error)),
            _ => Ok(()),
        }
    }

    fn shard(&self, key: Key) -> PathBuf {
        self.entries.join(format!("{:02x}", key.as_bytes()[0] % SHARDS))
    }

    fn write(&self, key: Key, bytes: &[u8]) -> io::Result<()> {
        let shard = self.shard(key);
        fs::create_dir_all(&shard)?;
        let mut draft = tempfile::NamedTempFile::new_in(&shard)?;
        draft.write_all(checksum(key, bytes).as_bytes())?;
        draft.write_all(bytes)?;
        draft.persist(shard.join(key.to_string()))?;
        Ok(())
    }

    /// Removes the files used longest ago, a killed build's drafts among them, until the rest fit.
    fn evict(&self, shard: &Path) -> io::Result<()> {
        let describe = |entry: fs::DirEntry| {
            let metadata = entry.metadata().ok()?;
            Some((metadata.modified().ok()?, metadata.len().max(metadata.blocks() * 512), entry.path()))
        };
        let mut files: Vec<_> = fs::read_dir(shard)?.flatten().filter_map(describe).collect();
        files.sort_by_key(|(used, ..)| cmp::Reverse(*used));
        let mut total = 0;
        for (_, size, path) in files {
            total += size;
            if total > self.shard_size {
                _ = fs::remove_file(path);
            }
        }
        Ok(())
    }
}

/// Depends on the key too, so that an entry under another's name counts as damaged.
fn checksum(key: Key, bytes: &[u8]) -> blake3::Hash {
    blake3::keyed_hash(key.as_bytes(), bytes)
}
