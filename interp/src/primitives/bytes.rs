//! Primitives on byte buffers.

use parking_lot::MutexGuard;

use super::args::unconverted;
use super::lists::{checked_length, no_such_item};
use super::{Args, Primitive};
use crate::error::{Error, Result};
use crate::machine::Machine;
use crate::value::Value;

const BUFFER: &str = "a byte buffer";

pub fn find(name: &str) -> Option<Primitive> {
    Some(match name {
        "bytes_new" => |_, args| Ok(Value::bytes(vec![0; checked_length(args.int(0), BUFFER)?])),
        "bytes_len" => |_, args| Ok(buffer(&args[0]).len().into()),
        "bytes_get" => |_, args| Ok(Value::Int((*place(&mut buffer(&args[0]), args.int(1))?).into())),
        "bytes_set" => |_, args| {
            *place(&mut buffer(&args[0]), args.int(1))? = byte(args.int(2))?;
            Ok(Value::Unit)
        },
        "bytes_push" => |_, args| {
            buffer(&args[0]).push(byte(args.int(1))?);
            Ok(Value::Unit)
        },
        // The two may be one buffer, so only one is locked at a time.
        "bytes_extend" => |_, args| {
            let more = buffer(&args[1]).clone();
            buffer(&args[0]).extend(more);
            Ok(Value::Unit)
        },
        "bytes_eq" => |_, args| {
            let other = buffer(&args[1]).clone();
            Ok((*buffer(&args[0]) == other).into())
        },
        "bytes_slice" => slice,
        "bytes_from_str" => |_, args| Ok(Value::bytes(args.str(0).into())),
        "bytes_to_str" => |_, args| match str::from_utf8(&buffer(&args[0])) {
            Ok(text) => Ok(text.into()),
            Err(error) => Err(Error::new(format!("the bytes are not UTF-8 at position {}", error.valid_up_to()))),
        },
        _ => return None,
    })
}

pub(super) fn buffer(value: &Value) -> MutexGuard<'_, Vec<u8>> {
    let Value::Bytes(bytes) = value else { unconverted() };
    bytes.lock()
}

fn byte(number: i64) -> Result<u8> {
    number.try_into().map_err(|_| Error::new(format!("a byte must be from 0 to 255, not {number}")))
}

fn place(bytes: &mut [u8], position: i64) -> Result<&mut u8> {
    let length = bytes.len();
    bytes.get_mut(position as usize).ok_or_else(|| no_such_item(BUFFER, length, &position.into()))
}

fn slice(_: &mut Machine, args: &mut Args) -> Result<Value> {
    let (bytes, start, count) = (buffer(&args[0]), args.int(1), args.int(2));
    match bytes.get(start as usize..).and_then(|rest| rest.get(..count as usize)) {
        Some(part) => Ok(Value::bytes(part.to_vec())),
        None => Err(Error::new(format!("{BUFFER} of length {} has no {count} bytes from {start}", bytes.len()))),
    }
}
