//! What every engine needs to know about a declared C function.

use std::fmt;

use crate::tree::{CType, Export, Extern};

impl CType {
    /// In bytes, where a pointer has `pointer_size`.
    pub fn size(self, pointer_size: usize) -> usize {
        match self {
            CType::Signed { bits } | CType::Unsigned { bits } => usize::from(bits / 8),
            CType::F32 => 4,
            CType::F64 => 8,
            CType::Bool => 1,
            CType::Cstr | CType::Ptr | CType::Bytes => pointer_size,
        }
    }

    /// As C spells it, with `void *` for every pointer.
    pub fn c_name(self) -> String {
        match self {
            CType::Signed { bits } => format!("int{bits}_t"),
            CType::Unsigned { bits } => format!("uint{bits}_t"),
            CType::F32 => "float".into(),
            CType::F64 => "double".into(),
            CType::Bool => "bool".into(),
            CType::Cstr | CType::Ptr | CType::Bytes => "void *".into(),
        }
    }
}

/// As PatLang spells it.
impl fmt::Display for CType {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            CType::Signed { bits } => write!(f, "i{bits}"),
            CType::Unsigned { bits } => write!(f, "u{bits}"),
            CType::F32 => f.write_str("f32"),
            CType::F64 => f.write_str("f64"),
            CType::Bool => f.write_str("bool"),
            CType::Cstr => f.write_str("cstr"),
            CType::Ptr => f.write_str("ptr"),
            CType::Bytes => f.write_str("bytes"),
        }
    }
}

impl Export {
    /// What a library's objects call it. The linker gives it its public name.
    pub fn symbol(&self) -> String {
        format!("pat_export_{}", self.name)
    }
}

impl Extern {
    /// The library that it names, unless that is a part of the C library, which every program has.
    pub fn other_library(&self) -> Option<&str> {
        self.library.as_deref().filter(|name| !["c", "m", "dl", "pthread", "rt"].contains(name))
    }

    /// The name or path of that library's file on Linux.
    pub fn library_file(&self) -> Option<String> {
        let is_file = |name: &str| name.contains('/') || name.ends_with(".so") || name.contains(".so.");
        self.other_library().map(|name| if is_file(name) { name.into() } else { format!("lib{name}.so") })
    }

    pub fn missing_library(&self) -> String {
        let library = self.library.as_deref().unwrap_or("c");
        format!("cannot load the library `{library}`, which `{}` is declared to be in", self.name)
    }

    pub fn missing_symbol(&self) -> String {
        match self.other_library() {
            Some(library) => format!("the library `{library}` has no function `{}`", self.name),
            None => format!(
                "the C library has no function `{0}`; if another has it, write `extern \"LIBRARY\" fn {0}`",
                self.name
            ),
        }
    }
}
