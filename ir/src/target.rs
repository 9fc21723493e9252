//! The target table: what the capability check, `patc targets` and the docs all read.

use crate::Capability;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Target {
    Linux,
    Windows,
    Wasm32,
}

impl Target {
    pub const ALL: [Target; 3] = [Target::Linux, Target::Windows, Target::Wasm32];

    /// As `--target` spells it.
    pub const fn name(self) -> &'static str {
        match self {
            Target::Linux => "x86_64-unknown-linux-gnu",
            Target::Windows => "x86_64-pc-windows-msvc",
            Target::Wasm32 => "wasm32",
        }
    }

    pub const fn pointer_bits(self) -> u32 {
        match self {
            Target::Linux | Target::Windows => 64,
            Target::Wasm32 => 32,
        }
    }

    pub const fn capabilities(self) -> &'static [Capability] {
        match self {
            Target::Linux | Target::Windows => &Capability::ALL,
            Target::Wasm32 => &[Capability::Files, Capability::Fibers, Capability::Ffi],
        }
    }

    /// Whether the host optimises a busy function only for its next call, so that one which is called once stays slow.
    pub const fn optimises_between_calls(self) -> bool {
        matches!(self, Target::Wasm32)
    }

    pub fn has(self, capability: Capability) -> bool {
        self.capabilities().contains(&capability)
    }
}
