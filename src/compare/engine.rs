//! The ways to compile a program.

use std::path::Path;

use patc_frontend::tree::Program;

use crate::{BackendKind, Error, OptLevel, Options, Result, RuntimeChecks, Target, tool};

#[derive(Clone, Copy)]
pub struct Engine {
    backend: BackendKind,
    target: Target,
    level: OptLevel,
}

impl Engine {
    /// Those whose name has each part of some filter, or all if there are no filters.
    pub fn matching(filters: &[String]) -> Result<Vec<Engine>> {
        let mut all = Vec::new();
        for backend in [BackendKind::Llvm, BackendKind::C] {
            for target in Target::ALL {
                all.extend([OptLevel::O0, OptLevel::O1, OptLevel::O2].map(|level| Engine { backend, target, level }));
            }
        }
        if let Some(filter) = filters.iter().find(|filter| !all.iter().any(|engine| engine.matches(filter))) {
            let parts = "`llvm` or `c`, then `linux`, `windows` or `wasm32`, then `O0`, `O1` or `O2`, with `/` between";
            return Err(Error::Usage(format!("no engine matches `{filter}`; a name is {parts}")));
        }
        all.retain(|engine| filters.is_empty() || filters.iter().any(|filter| engine.matches(filter)));
        Ok(all)
    }

    fn matches(self, filter: &str) -> bool {
        filter.split('/').all(|wanted| self.name().split('/').any(|part| part == wanted))
    }

    pub fn name(self) -> String {
        let backend = if self.backend == BackendKind::C { "c" } else { "llvm" };
        let target = match self.target {
            Target::Linux => "linux",
            Target::Windows => "windows",
            Target::Wasm32 => "wasm32",
        };
        format!("{backend}/{target}/{:?}", self.level)
    }

    pub fn options(self, shared: &Options) -> Options {
        let checks = if self.target == Target::Linux { shared.checks } else { RuntimeChecks::None };
        Options { backend: self.backend, target: self.target, opt_level: self.level, checks, ..shared.clone() }
    }

    /// Why it cannot run this program here, if it cannot.
    pub fn obstacle(self, program: &Program) -> Option<String> {
        if let Some(need) = program.needs.iter().find(|need| !self.target.has(need.capability)) {
            return Some(format!("`{}` needs the capability `{}`", need.name, need.capability.name()));
        }
        let is_cross = self.target != Target::Linux;
        if let Some(library) = program.externs.values().find_map(|each| each.other_library()).filter(|_| is_cross) {
            return Some(format!("the library `{library}` is this machine's"));
        }
        let compiler = (self.backend == BackendKind::C && is_cross).then(|| tool::CLANG.command());
        let mut tools = compiler.into_iter().chain([crate::launch(self.target, Path::new("program"))]);
        tools.find_map(|tool| Some(tool.err()?.to_string()))
    }
}
