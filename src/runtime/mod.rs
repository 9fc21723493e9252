//! The C runtime that programs are linked with: its sources, the builds that patc embeds, and checking builds.

mod recipe;

use std::borrow::Cow;
use std::fs;
use std::path::Path;

use patc_ir::Target;
pub(crate) use recipe::{ARCHIVE, CLANG};
use recipe::{Recipe, System};

use crate::cache::Cache;
use crate::error::{Error, Result};
use crate::options::{Options, RuntimeChecks};
use crate::{timings, tool};

include!(concat!(env!("OUT_DIR"), "/embedded.rs"));

struct Embedded {
    system: System,
    threads: bool,
    archive: &'static [u8],
    hot_paths: &'static [u8],
    libraries: &'static [(&'static str, &'static [u8])],
}

/// One build of the runtime.
pub struct Runtime {
    pub archive: Cow<'static, [u8]>,
    /// `hot.h` as LLVM bitcode. A checking build has none, so that every path runs its checked copy.
    pub hot_paths: Option<&'static [u8]>,
    /// The files that the linker needs after the archive, by name.
    pub libraries: &'static [(&'static str, &'static [u8])],
}

impl Runtime {
    /// The build for these options, for a program with threads or without.
    pub fn select(options: &Options, threaded: bool) -> Result<Runtime> {
        let recipe = recipe(options, threaded);
        let embedded = EMBEDDED.iter().find(|build| (build.system, build.threads) == (recipe.system, recipe.threads));
        let Some(&Embedded { archive, hot_paths, libraries, .. }) = embedded else {
            return Err(Error::System(format!("this patc was built without a runtime for {}", options.target.name())));
        };
        if options.checks == RuntimeChecks::None {
            return Ok(Runtime { archive: archive.into(), hot_paths: Some(hot_paths), libraries });
        }
        let archive = timings::time("checking runtime", || checking_archive(&recipe, options.cache))?;
        Ok(Runtime { archive: archive.into(), hot_paths: None, libraries })
    }

    /// Writes the archive and the libraries in `folder`, and returns their names in the order to link them.
    pub fn write_libraries(&self, folder: &Path) -> Result<Vec<&'static str>> {
        let files = std::iter::once((ARCHIVE, &*self.archive)).chain(self.libraries.iter().copied());
        files.map(|(name, bytes)| write(&folder.join(name), bytes).map(|()| name)).collect()
    }
}

/// Writes the runtime's headers and C files under `folder`.
pub fn write_sources(folder: &Path) -> Result<()> {
    SOURCES.iter().try_for_each(|(path, text)| write(&folder.join(path), text.as_bytes()))
}

/// The flags with which clang compiles the runtime, from the folder that holds its sources.
pub fn clang_flags(options: &Options, threaded: bool) -> Vec<&'static str> {
    recipe(options, threaded).flags()
}

/// The flag that makes clang instrument code, and link what that needs.
pub fn sanitizer_flag(checks: RuntimeChecks) -> Option<&'static str> {
    checking_flags(checks).iter().copied().find(|flag| flag.starts_with("-fsanitize="))
}

fn recipe(options: &Options, threaded: bool) -> Recipe {
    let system = match options.target {
        Target::Linux => System::Linux,
        Target::Windows => System::Windows,
        Target::Wasm32 => System::Wasi,
    };
    Recipe { system, threads: threaded && system != System::Wasi, more_flags: checking_flags(options.checks) }
}

fn checking_flags(checks: RuntimeChecks) -> &'static [&'static str] {
    match checks {
        RuntimeChecks::None => &[],
        RuntimeChecks::Counts => &["-DPAT_CHECKED", "-O1"],
        RuntimeChecks::Address => &[
            "-DPAT_CHECKED",
            "-O1",
            "-gline-tables-only",
            "-fdebug-compilation-dir=.",
            "-fno-omit-frame-pointer",
            "-fsanitize=address,undefined",
            "-fno-sanitize-recover=all",
            // ASan would clean the stack before each such call, and complain of a deep one. Nothing here unwinds.
            "-D_Noreturn=",
        ],
        RuntimeChecks::Thread => {
            &["-DPAT_CHECKED", "-O1", "-gline-tables-only", "-fdebug-compilation-dir=.", "-fsanitize=thread"]
        }
    }
}

fn checking_archive(recipe: &Recipe, use_cache: bool) -> Result<Vec<u8>> {
    let Some(cache) = (if use_cache { Cache::open()? } else { None }) else { return compile(recipe) };
    let mut hasher = blake3::Hasher::new();
    for part in recipe.flags().into_iter().chain(SOURCES.iter().flat_map(|(path, text)| [*path, *text])) {
        hasher.update(part.as_bytes()).update(&[0]);
    }
    let key = hasher.finalize();
    if let Some(archive) = cache.get(key) {
        return Ok(archive);
    }
    let _lock = cache.lock();
    cache.get(key).map_or_else(|| compile(recipe).inspect(|archive| cache.put(key, archive)), Ok)
}

fn compile(recipe: &Recipe) -> Result<Vec<u8>> {
    tool::CLANG.command()?;
    let folder = tempfile::tempdir()?;
    write_sources(folder.path())?;
    let files: Vec<&str> = SOURCES.iter().map(|(path, _)| *path).collect();
    recipe.build(folder.path(), &files, folder.path())?;
    Ok(fs::read(folder.path().join(ARCHIVE))?)
}

fn write(path: &Path, bytes: &[u8]) -> Result<()> {
    let folder = path.parent().unwrap_or(path);
    fs::create_dir_all(folder).and_then(|()| fs::write(path, bytes)).map_err(|error| Error::file("write", path, error))
}
