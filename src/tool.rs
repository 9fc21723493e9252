//! The programs that patc runs, and the packages that have them.

use std::io;
use std::process::Command;

use crate::error::{Error, Result};

#[derive(Clone, Copy)]
pub struct Tool {
    pub program: &'static str,
    /// Debian's name for it.
    pub package: &'static str,
}

pub const ELF_LINKER: Tool = Tool { program: "ld.lld-22", package: "lld-22" };
pub const PE_LINKER: Tool = Tool { program: "lld-link-22", package: "lld-22" };
pub const WASM_LINKER: Tool = Tool { program: "wasm-ld-22", package: "lld-22" };
pub const ARCHIVER: Tool = Tool { program: "llvm-ar-22", package: "llvm-22" };
pub const SYMBOL_LISTER: Tool = Tool { program: "llvm-nm-22", package: "llvm-22" };
pub const OBJECT_EDITOR: Tool = Tool { program: "llvm-objcopy-22", package: "llvm-22" };
pub const CLANG: Tool = Tool { program: crate::runtime::CLANG, package: "clang-22" };
pub const WINE: Tool = Tool { program: "wine", package: "wine wine64" };
pub const GDB: Tool = Tool { program: "gdb", package: "gdb" };
pub const NODE: Tool = Tool { program: "node", package: "nodejs" };

impl Tool {
    /// A command that runs the tool, or an error that says how to install it.
    pub fn command(self) -> Result<Command> {
        let path = std::env::var_os("PATH").unwrap_or_default();
        if std::env::split_paths(&path).any(|folder| folder.join(self.program).is_file()) {
            return Ok(Command::new(self.program));
        }
        Err(Error::System(format!(
            "cannot find `{}` on the PATH; on Debian, install it with `apt-get install {}`",
            self.program, self.package
        )))
    }
}

pub fn cannot_run(command: &Command, cause: io::Error) -> Error {
    Error::file("run", command.get_program().as_ref(), cause)
}
