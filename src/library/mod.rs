//! What makes compiled code usable by a host: public names, and the files that describe them.

mod header;
mod javascript;

use std::fs;
use std::path::{Path, PathBuf};

use patc_frontend::diagnostic::Diagnostic;
use patc_frontend::tree::{CType, Export, Program};
use patc_ir::{Capability, Target};

use crate::error::{Error, Result};
use crate::options::{Emit, Options};
use crate::output;

/// On the first line of each file that is written beside the output. No file without it is replaced.
const MARK: &str = "Written by patc. Changes will be lost.";

/// Words that C, C++ or TypeScript keeps for itself.
const RESERVED: &str = "alignas alignof and arguments asm auto await bool break case catch char class concept const \
    constexpr continue debugger decltype default delete do double else enum eval explicit export extends extern false \
    finally float for friend function goto if implements import in inline instanceof int interface let long main mutable \
    namespace new noexcept not null nullptr operator or package private protected public register requires restrict \
    return short signed sizeof static struct super switch template this throw true try typedef typeid typename typeof \
    union unsigned using var virtual void volatile while with xor yield";

/// A program's face to its host.
pub struct Interface<'a> {
    program: &'a Program,
    options: &'a Options,
    output: &'a Path,
    /// The output's stem as an identifier, with which the names of `init` and `error` start.
    pub name: String,
}

impl<'a> Interface<'a> {
    /// `None` unless the options ask for something that a host loads.
    pub fn of(program: &'a Program, options: &'a Options, output: &'a Path) -> Result<Option<Interface<'a>>> {
        if !options.emit.is_library() && options.emit != Emit::Js {
            return Ok(None);
        }
        if output == Path::new(output::STANDARD_OUTPUT) {
            return Err(Error::Usage(
                "this kind of output is several files, so it cannot go to standard output".into(),
            ));
        }
        let stem = output.file_prefix().unwrap_or_default().to_string_lossy();
        let stem = stem
            .strip_prefix("lib")
            .filter(|rest| options.target == Target::Linux && !rest.is_empty())
            .unwrap_or(&stem);
        let name: String = stem.chars().map(|c| if c.is_ascii_alphanumeric() { c } else { '_' }).collect();
        let name = if name.starts_with(|c: char| c.is_ascii_alphabetic()) { name } else { format!("lib{name}") };
        let interface = Interface { program, options, output, name };
        interface.check()?;
        Ok(Some(interface))
    }

    /// Each function that a host can call: its public name, and its symbol in the objects.
    pub fn symbols(&self) -> Vec<(String, String)> {
        let own = ["init", "error"].map(|each| (format!("{}_{each}", self.name), format!("pat_library_{each}")));
        let exports = self.program.exports.iter().map(|export| (export.name.clone(), export.symbol()));
        let named = |(public, inner): (String, String)| {
            (if self.options.private_exports { inner.clone() } else { public }, inner)
        };
        own.into_iter().chain(exports).map(named).collect()
    }

    /// Writes the C header, or the ES module and its types.
    pub fn describe(&self) -> Result<()> {
        self.descriptions().into_iter().try_for_each(|(path, text)| output::write(&path, text.as_bytes(), false))
    }

    fn descriptions(&self) -> Vec<(PathBuf, String)> {
        if self.options.target != Target::Wasm32 {
            return vec![(self.output.with_file_name(format!("{}.h", self.name)), header::write(self))];
        }
        let beside = |extension| self.output.with_extension(extension);
        vec![(beside("mjs"), javascript::module(self)), (beside("d.mts"), javascript::types(self))]
    }

    fn check(&self) -> Result<()> {
        for (path, _) in self.descriptions() {
            let is_ours =
                |text: Vec<u8>| String::from_utf8_lossy(&text).lines().next().is_some_and(|line| line.contains(MARK));
            if path == self.output || fs::read(&path).is_ok_and(|text| !is_ours(text)) {
                let path = path.display();
                return Err(Error::Usage(format!("patc would write over `{path}`; name another output with `-o`")));
            }
        }
        let mut diagnostics: Vec<_> =
            self.program.exports.iter().filter_map(|export| self.unusable_name(export)).collect();
        if self.options.target == Target::Wasm32 && self.options.emit.is_library() {
            let fibers = self.program.needs.iter().filter(|need| need.capability == Capability::Fibers);
            diagnostics.extend(fibers.map(|need| {
                let message = format!("`{}` needs the capability `fibers`, which a wasm32 library lacks", need.name);
                Diagnostic::error("E0301", message).at(need.span)
            }));
        }
        if diagnostics.is_empty() {
            Ok(())
        } else {
            Err(Error::Program { diagnostics, sources: self.program.sources.clone() })
        }
    }

    fn unusable_name(&self, export: &Export) -> Option<Diagnostic> {
        let name = &export.name;
        let reason = if self.options.private_exports || self.options.emit == Emit::Js {
            return None;
        } else if self.options.target == Target::Wasm32 {
            (name == "then").then_some("JavaScript would take the library for a promise")?
        } else if !is_identifier(name) {
            "C, C++ or TypeScript cannot spell it as a name"
        } else if name.starts_with("pat_") || self.symbols()[..2].iter().any(|(own, _)| own == name) {
            "the library needs that name for itself"
        } else if patc_interp::is_in_c_library(name) {
            "it would take the place of the C library's own in the host"
        } else {
            return None;
        };
        let error = Diagnostic::error("E0312", format!("`{name}` cannot be exported: {reason}"));
        Some(error.at(export.span).help("give the function another name"))
    }
}

fn is_identifier(name: &str) -> bool {
    name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_') && !RESERVED.split(' ').any(|word| word == name)
}

/// As the program declared it, but for `int`, which is `i32`.
pub fn declared(name: &str, params: impl IntoIterator<Item = String>, result: Option<CType>) -> String {
    let arrow = result.map(|ty| format!(" -> {ty}")).unwrap_or_default();
    format!("{name}({}){arrow}", params.into_iter().collect::<Vec<_>>().join(", "))
}

pub fn declaration(export: &Export) -> String {
    let params = export.signature.params.iter().map(|(name, ty)| format!("{name}: {ty}"));
    declared(&export.name, params, export.signature.result)
}
