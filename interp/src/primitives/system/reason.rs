//! Why the system refused, as the negative ints that `std/system.patlang` puts into words.

use std::io;
use std::string::FromUtf8Error;

use crate::error::Result;
use crate::value::Value;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reason {
    Other = -1,
    NotFound = -2,
    Denied = -3,
    Exists = -4,
    NotFolder = -5,
    IsFolder = -6,
    NotEmpty = -7,
    NoSpace = -8,
    Closed = -9,
    Refused = -10,
    InUse = -11,
    TimedOut = -12,
    BadName = -13,
    TooMany = -14,
    TooLarge = -15,
    UnknownHost = -16,
    NotText = -18,
    OtherDevice = -19,
    SameFile = -20,
    NotProgram = -21,
    Unreachable = -22,
}

pub type Attempt<T> = std::result::Result<T, Reason>;

/// The most bytes in a string or a buffer.
pub const MAX_SIZE: u64 = i32::MAX as u64;

/// The primitive's result: a value, or the reason for there being none.
pub fn give(attempt: Attempt<impl Into<Value>>) -> Result<Value> {
    Ok(attempt.map_or_else(|reason| Value::Int(reason as i64), Into::into))
}

/// For a primitive that gives 0 on success.
pub fn give_done<T>(attempt: std::result::Result<T, impl Into<Reason>>) -> Result<Value> {
    give(attempt.map(|_| 0_i64).map_err(Into::into))
}

impl From<io::Error> for Reason {
    fn from(error: io::Error) -> Reason {
        match error.raw_os_error() {
            Some(libc::ENOENT) => Reason::NotFound,
            Some(libc::EROFS | libc::EPERM | libc::EACCES) => Reason::Denied,
            Some(libc::EEXIST) => Reason::Exists,
            Some(libc::ENOTDIR) => Reason::NotFolder,
            Some(libc::EISDIR) => Reason::IsFolder,
            Some(libc::ENOTEMPTY) => Reason::NotEmpty,
            Some(libc::EDQUOT | libc::ENOSPC) => Reason::NoSpace,
            Some(libc::ECONNRESET | libc::ECONNABORTED | libc::ENOTCONN | libc::EPIPE) => Reason::Closed,
            Some(libc::ECONNREFUSED) => Reason::Refused,
            Some(libc::EADDRINUSE) => Reason::InUse,
            Some(libc::ETIMEDOUT) => Reason::TimedOut,
            Some(libc::ELOOP | libc::ENAMETOOLONG) => Reason::BadName,
            Some(libc::EAGAIN | libc::ENOMEM | libc::ENFILE | libc::EMFILE) => Reason::TooMany,
            Some(libc::E2BIG | libc::EFBIG) => Reason::TooLarge,
            Some(libc::EXDEV) => Reason::OtherDevice,
            Some(libc::ENOEXEC) => Reason::NotProgram,
            Some(libc::ENETUNREACH | libc::EHOSTUNREACH) => Reason::Unreachable,
            // A name with a NUL in it never reaches the system.
            None if error.kind() == io::ErrorKind::InvalidInput => Reason::BadName,
            _ => Reason::Other,
        }
    }
}

impl From<FromUtf8Error> for Reason {
    fn from(_: FromUtf8Error) -> Reason {
        Reason::NotText
    }
}
