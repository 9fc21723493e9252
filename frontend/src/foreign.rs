//! What every engine needs to know about a declared C function.

use crate::tree::{CType, Extern};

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
