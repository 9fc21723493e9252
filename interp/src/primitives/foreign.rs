//! Primitives on C's data. The program is trusted with the addresses that it gives, as a C program is.

use std::cell::RefCell;
use std::ffi::{CStr, CString, c_char};

use super::Primitive;
use super::bytes::buffer;
use crate::error::{Error, Result};
use crate::value::Value;

thread_local! {
    static KEPT: RefCell<CString> = RefCell::default();
}

pub fn find(name: &str) -> Option<Primitive> {
    Some(match name {
        "__export_address" => |machine, args| Ok(machine.export_address(args.str(0)).into()),
        "__c_keep" => |_, args| {
            KEPT.set(CString::new(args.str(0)).expect("the front end refuses a NUL"));
            Ok(KEPT.with_borrow(|text| text.as_ptr() as i64).into())
        },
        "__c_of_cstr" => |_, args| copy_string(args.int(0) as *const c_char),
        "__bytes_load" => |_, args| Ok(load(&buffer(&args[0])[args.int(1) as usize..][..args.int(2) as usize])),
        "__bytes_store" => {
            |_, args| Ok(store(&mut buffer(&args[0])[args.int(1) as usize..][..args.int(2) as usize], args.int(3)))
        }
        "__memory_load" => |_, args| Ok(load(memory(args.int(0), args.int(1) as usize))),
        "__memory_store" => |_, args| Ok(store(memory(args.int(0), args.int(1) as usize), args.int(2))),
        "__memory_read" => |_, args| {
            let bytes = &mut buffer(&args[1])[..];
            bytes.copy_from_slice(memory(args.int(0), bytes.len()));
            Ok(Value::Unit)
        },
        "__memory_write" => |_, args| {
            let bytes = buffer(&args[1]);
            memory(args.int(0), bytes.len()).copy_from_slice(&bytes);
            Ok(Value::Unit)
        },
        "__pointer_size" => |_, _| Ok(size_of::<usize>().into()),
        "__f32_bits" => |_, args| Ok(Value::Int((args.float(0) as f32).to_bits().into())),
        "__f32_from_bits" => |_, args| Ok(Value::Float(f32::from_bits(args.int(0) as u32).into())),
        _ => return None,
    })
}

fn memory<'a>(address: i64, size: usize) -> &'a mut [u8] {
    // SAFETY: see the top of the file.
    unsafe { std::slice::from_raw_parts_mut(address as *mut u8, size) }
}

fn load(field: &[u8]) -> Value {
    let mut bytes = [0; 8];
    bytes[..field.len()].copy_from_slice(field);
    i64::from_le_bytes(bytes).into()
}

fn store(field: &mut [u8], bits: i64) -> Value {
    field.copy_from_slice(&bits.to_le_bytes()[..field.len()]);
    Value::Unit
}

pub fn copy_string(address: *const c_char) -> Result<Value> {
    if address.is_null() {
        return Ok(Value::Unit);
    }
    // SAFETY: see the top of the file.
    let text = unsafe { CStr::from_ptr(address) }.to_str();
    text.map(Value::from)
        .map_err(|error| Error::new(format!("the text from C is not UTF-8 at byte {}", error.valid_up_to())))
}
