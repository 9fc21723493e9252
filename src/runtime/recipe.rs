//! How the C runtime is compiled. `build.rs` follows it for the builds that patc embeds, and patc for checking builds.

use std::fs;
use std::io;
use std::path::Path;
use std::process::Command;

use rayon::prelude::*;

pub const CLANG: &str = "clang-22";
pub const ARCHIVE: &str = "libpatrt.a";
pub const HOT_BITCODE: &str = "hot.bc";
const HOT_PATHS: &str = "hot.h";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum System {
    Linux,
    Windows,
    Wasi,
}

impl System {
    /// How the system's files in `os/` start.
    pub fn name(self) -> &'static str {
        match self {
            System::Linux => "linux",
            System::Windows => "windows",
            System::Wasi => "wasi",
        }
    }

    /// What clang needs to compile for the system, from the folder that holds the runtime's sources.
    pub fn clang_flags(self) -> &'static [&'static str] {
        match self {
            System::Linux => &[
                "--target=x86_64-unknown-linux-gnu",
                "-march=x86-64-v2",
                "-mtune=generic",
                "-fPIC",
                "-fvisibility=hidden",
            ],
            System::Windows => &[
                "--target=x86_64-pc-windows-msvc",
                "-march=x86-64-v2",
                "-mtune=generic",
                "-nostdlibinc",
                "-isystem",
                "os/windows/include",
                "-mno-incremental-linker-compatible",
                "-fdebug-compilation-dir=.",
            ],
            // Debian keeps wasi-libc under the triple's older name.
            System::Wasi => &["--target=wasm32-wasi", "-Wno-deprecated"],
        }
    }

    /// Whether the file at this path in the runtime's folder is compiled for the system.
    pub fn compiles(self, path: &str) -> bool {
        path.ends_with(".c") && (!path.contains('/') || path.starts_with(&format!("os/{}", self.name())))
    }
}

pub struct Recipe {
    pub system: System,
    pub threads: bool,
    pub more_flags: &'static [&'static str],
}

impl Recipe {
    pub fn flags(&self) -> Vec<&'static str> {
        let common = ["-std=c11", "-O2", "-I.", "-ffp-contract=off", "-fno-math-errno", "-fno-ident"];
        let sections = ["-ffunction-sections", "-fdata-sections"];
        let threads: &[&'static str] = if self.threads { &["-DPAT_THREADS"] } else { &[] };
        [&common, &sections[..], self.system.clang_flags(), threads, self.more_flags].concat()
    }

    /// Writes [`ARCHIVE`] and [`HOT_BITCODE`] in `out` from these `files` of `root`, redoing only what is out of date.
    pub fn build(&self, root: &Path, files: &[&str], out: &Path) -> io::Result<()> {
        fs::create_dir_all(out)?;
        let sources: Vec<&str> =
            files.iter().copied().filter(|path| *path == HOT_PATHS || self.system.compiles(path)).collect();
        let object = |source: &&str| out.join(source.replace('/', "-")).with_added_extension("o");
        // The archive's code is called and not inlined, so type-based aliasing would gain it little.
        let compile = |source: &&str| self.compile(root, source, "-fno-strict-aliasing", &object(source));
        // Every thread of the global pool may be waiting for this build.
        let workers = rayon::ThreadPoolBuilder::new().build().map_err(io::Error::other)?;
        workers.install(|| sources.par_iter().try_for_each(compile))?;
        self.compile(root, HOT_PATHS, "-emit-llvm", &out.join(HOT_BITCODE))?;

        // llvm-ar would keep the members of an older archive.
        let archive = out.join(ARCHIVE);
        fs::write(&archive, "!<arch>\n")?;
        run(Command::new("llvm-ar-22").arg("qsD").arg(archive).args(sources.iter().map(object)))?;
        Ok(())
    }

    fn compile(&self, root: &Path, source: &str, flag: &str, product: &Path) -> io::Result<()> {
        let (headers, command) = (product.with_added_extension("d"), product.with_added_extension("flags"));
        let flags = [self.flags(), vec![flag, "-xc", "-c", source]].concat();
        if fs::read_to_string(&command).is_ok_and(|old| old == flags.join(" ")) && is_fresh(root, product, &headers) {
            return Ok(());
        }
        let mut clang = Command::new(CLANG);
        clang.args((source == HOT_PATHS).then_some("-DPAT_HOT="));
        clang.current_dir(root).args(&flags).args(["-MMD", "-MT", "product", "-MF"]).arg(headers);
        run(clang.arg("-o").arg(product))?;
        fs::write(command, flags.join(" "))
    }
}

/// Whether `product` is newer than each file in the list that clang wrote with it.
fn is_fresh(root: &Path, product: &Path, list: &Path) -> bool {
    let modified = |path: &Path| fs::metadata(path).and_then(|metadata| metadata.modified());
    let (Ok(built), Ok(list)) = (modified(product), fs::read_to_string(list)) else { return false };
    let mut inputs = list.split_whitespace().skip(1).filter(|word| *word != "\\");
    inputs.all(|input| modified(&root.join(input)).is_ok_and(|changed| changed < built))
}

/// Runs a tool and returns what it printed.
pub fn run(command: &mut Command) -> io::Result<String> {
    let tool = command.get_program().display().to_string();
    let output =
        command.output().map_err(|error| io::Error::new(error.kind(), format!("cannot run `{tool}`: {error}")))?;
    if !output.status.success() {
        return Err(io::Error::other(format!("`{tool}` failed:\n{}", String::from_utf8_lossy(&output.stderr))));
    }
    Ok(String::from_utf8_lossy(&output.stdout).trim_end().to_owned())
}
