//! Files and folders.

use std::fs::{self, File};
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::os::unix::ffi::OsStringExt;
use std::os::unix::fs::{MetadataExt, OpenOptionsExt};

use super::data;
use super::reason::{Attempt, MAX_SIZE, Reason, give, give_done};
use crate::primitives::Primitive;
use crate::value::Value;

pub fn find(name: &str) -> Option<Primitive> {
    Some(match name {
        "__file_read" => |_, args| give(read(args.str(0), 0, u64::MAX).and_then(|bytes| Ok(String::from_utf8(bytes)?))),
        "__file_read_bytes" => {
            |_, args| give(read(args.str(0), args.int(1) as u64, args.int(2) as u64).map(Value::bytes))
        }
        "__file_write" => |_, args| give_done(write(args.str(0), &data(&args[1]), args.bool(2))),
        "__path_kind" => |_, args| give(kind(args.str(0))),
        "__path_resolve" => |_, args| give(resolve(args.str(0))),
        "__path_rename" => |_, args| give_done(fs::rename(args.str(0), args.str(1))),
        "__path_copy" => |_, args| give_done(copy(args.str(0), args.str(1))),
        "__path_remove" => |_, args| give_done(remove(args.str(0))),
        "__folder_make" => |_, args| give_done(fs::create_dir(args.str(0))),
        "__folder_enter" => |_, args| give_done(std::env::set_current_dir(args.str(0))),
        "__folder_list" => |_, args| give(list(args.str(0))),
        _ => return None,
    })
}

fn read(path: &str, offset: u64, count: u64) -> Attempt<Vec<u8>> {
    let mut file = File::open(path)?;
    if offset > 0 {
        file.seek(SeekFrom::Start(offset))?;
    }
    let expected = file.metadata()?.len().saturating_sub(offset).min(count);
    if expected > MAX_SIZE {
        return Err(Reason::TooLarge);
    }
    let mut bytes = Vec::with_capacity(expected as usize);
    if file.take(count.min(MAX_SIZE + 1)).read_to_end(&mut bytes)? as u64 > MAX_SIZE {
        return Err(Reason::TooLarge);
    }
    Ok(bytes)
}

fn write(path: &str, bytes: &[u8], append: bool) -> io::Result<()> {
    // The file may be standard output.
    super::flush();
    File::options().write(true).create(true).append(append).truncate(!append).open(path)?.write_all(bytes)
}

fn kind(path: &str) -> Attempt<i64> {
    Ok(fs::metadata(path)?.is_dir().into())
}

fn resolve(path: &str) -> Attempt<String> {
    Ok(String::from_utf8(fs::canonicalize(path)?.into_os_string().into_vec())?)
}

fn copy(from: &str, to: &str) -> Attempt<u64> {
    let mut source = File::open(from)?;
    let about = source.metadata()?;
    if about.is_dir() {
        return Err(Reason::IsFolder);
    }
    if fs::metadata(to).is_ok_and(|other| (other.dev(), other.ino()) == (about.dev(), about.ino())) {
        return Err(Reason::SameFile);
    }
    let mut copy = File::options().write(true).create(true).truncate(true).mode(about.mode() & 0o777).open(to)?;
    if copy.metadata()?.is_file() {
        // Some file systems have no permissions, and the copy is still worth having.
        let _ = copy.set_permissions(about.permissions());
    }
    Ok(io::copy(&mut source, &mut copy)?)
}

fn remove(path: &str) -> io::Result<()> {
    if fs::symlink_metadata(path)?.is_dir() { fs::remove_dir(path) } else { fs::remove_file(path) }
}

fn list(path: &str) -> Attempt<Value> {
    let name = |entry: io::Result<fs::DirEntry>| {
        let entry = entry?;
        let slash = if entry.file_type()?.is_dir() { "/" } else { "" };
        Ok(Value::from(format!("{}{slash}", entry.file_name().to_string_lossy())))
    };
    fs::read_dir(path)?.map(name).collect()
}
