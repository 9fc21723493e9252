//! The Rust types that stand for C's in an exported function's signature.

use std::ffi::{CStr, CString, c_char, c_void};

use patc_frontend::tree::CType;

/// `i8` to `i64`, `u8` to `u64`, `f32`, `f64`, `bool`, `*mut c_void` for `ptr`, and `&str` or `String` for `cstr`.
///
/// # Safety
/// `Raw` must be what C passes for `TYPE`.
pub unsafe trait Argument {
    const TYPE: CType;
    /// What must stay alive during the call.
    type Held;
    type Raw: Copy;
    /// `None` if the C type cannot hold it.
    fn hold(self) -> Option<Self::Held>;
    fn raw(held: &Self::Held) -> Self::Raw;
}

/// The same as for [`Argument`] but `&str`, and `()` for no result.
///
/// # Safety
/// `Raw` must be what C stores for `TYPE`.
pub unsafe trait Output {
    const TYPE: Option<CType>;
    type Raw: Copy;
    /// # Safety
    /// `raw` must be the result of the thread's last call.
    unsafe fn from_raw(raw: Self::Raw) -> Self;
}

/// A tuple of up to twelve [`Argument`]s.
///
/// # Safety
/// `call` and `words` must pass values of `TYPES`.
pub unsafe trait Arguments {
    const TYPES: &[CType];
    type Held;
    fn hold(self) -> Option<Self::Held>;
    /// # Safety
    /// `code` must take these arguments and then, if it has one, the place of its result.
    unsafe fn call(held: &Self::Held, code: unsafe extern "C" fn(), result: *mut c_void) -> i32;
    /// Each argument as the first bytes of a word.
    fn words(held: &Self::Held) -> Vec<u64>;
}

macro_rules! scalars {
    ($($rust:ty => $c:expr,)*) => {$(
        unsafe impl Argument for $rust {
            const TYPE: CType = $c;
            type Held = Self;
            type Raw = Self;
            #[inline]
            fn hold(self) -> Option<Self> {
                Some(self)
            }
            #[inline]
            fn raw(held: &Self) -> Self {
                *held
            }
        }

        unsafe impl Output for $rust {
            const TYPE: Option<CType> = Some($c);
            type Raw = Self;
            #[inline]
            unsafe fn from_raw(raw: Self) -> Self {
                raw
            }
        }
    )*};
}

scalars! {
    i8 => CType::Signed { bits: 8 },
    i16 => CType::Signed { bits: 16 },
    i32 => CType::Signed { bits: 32 },
    i64 => CType::Signed { bits: 64 },
    u8 => CType::Unsigned { bits: 8 },
    u16 => CType::Unsigned { bits: 16 },
    u32 => CType::Unsigned { bits: 32 },
    u64 => CType::Unsigned { bits: 64 },
    f32 => CType::F32,
    f64 => CType::F64,
    bool => CType::Bool,
    *mut c_void => CType::Ptr,
}

macro_rules! texts {
    ($($rust:ty),*) => {$(
        unsafe impl Argument for $rust {
            const TYPE: CType = CType::Cstr;
            type Held = CString;
            type Raw = *const c_char;
            fn hold(self) -> Option<CString> {
                CString::new(self).ok()
            }
            fn raw(held: &CString) -> *const c_char {
                held.as_ptr()
            }
        }
    )*};
}

texts!(&str, String);

unsafe impl Output for String {
    const TYPE: Option<CType> = Some(CType::Cstr);
    type Raw = *const c_char;
    unsafe fn from_raw(raw: *const c_char) -> String {
        unsafe { CStr::from_ptr(raw) }.to_string_lossy().into_owned()
    }
}

unsafe impl Output for () {
    const TYPE: Option<CType> = None;
    type Raw = ();
    unsafe fn from_raw((): ()) {}
}

fn word<T: Copy>(raw: T) -> u64 {
    const { assert!(size_of::<T>() <= size_of::<u64>()) };
    let mut word = 0u64;
    // SAFETY: it fits, as was just asserted.
    unsafe { (&raw mut word).cast::<T>().write_unaligned(raw) };
    word
}

macro_rules! tuples {
    (@one $($name:ident)*) => {
        // Each type's name is also its variable's.
        #[allow(non_snake_case)]
        unsafe impl<$($name: Argument),*> Arguments for ($($name,)*) {
            const TYPES: &[CType] = &[$($name::TYPE),*];
            type Held = ($($name::Held,)*);
            #[inline]
            fn hold(self) -> Option<Self::Held> {
                let ($($name,)*) = self;
                Some(($($name.hold()?,)*))
            }
            #[inline]
            unsafe fn call(($($name,)*): &Self::Held, code: unsafe extern "C" fn(), result: *mut c_void) -> i32 {
                type Untyped = unsafe extern "C" fn();
                unsafe {
                    let code = std::mem::transmute::<Untyped, unsafe extern "C" fn($($name::Raw,)* *mut c_void) -> i32>(code);
                    code($($name::raw($name),)* result)
                }
            }
            fn words(($($name,)*): &Self::Held) -> Vec<u64> {
                vec![$(word($name::raw($name))),*]
            }
        }
    };
    () => {
        tuples!(@one);
    };
    ($first:ident $($rest:ident)*) => {
        tuples!(@one $first $($rest)*);
        tuples!($($rest)*);
    };
}

tuples!(A B C D E F G H I J K L);
