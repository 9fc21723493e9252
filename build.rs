//! Compiles the C runtime for every target and lists what `src/runtime/` embeds, so that patc needs no checkout.
//!
//! `PATC_BUILD_TARGETS`, such as `linux,wasi`, leaves the other systems out.

#[path = "src/runtime/recipe.rs"]
mod recipe;

use std::fmt::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode};
use std::{env, fs, io};

use recipe::{ARCHIVE, CLANG, HOT_BITCODE, Recipe, System, run};

fn main() -> ExitCode {
    println!("cargo::rerun-if-changed=runtime-c");
    println!("cargo::rerun-if-env-changed=PATC_BUILD_TARGETS");
    match embed() {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("{error}\n`make run` installs the packages that the build needs.");
            ExitCode::FAILURE
        }
    }
}

fn embed() -> io::Result<()> {
    let root = env::current_dir()?.join("runtime-c");
    let out = PathBuf::from(env::var_os("OUT_DIR").expect("cargo sets OUT_DIR"));
    let files = files_under(&root)?;
    let files: Vec<&str> = files.iter().map(String::as_str).collect();

    let mut code = String::from("/// Each file of the runtime by its path in `runtime-c/`.\n");
    code += "pub static SOURCES: &[(&str, &str)] = &[\n";
    for file in &files {
        writeln!(code, "({file:?}, include_str!({:?})),", root.join(file)).unwrap();
    }
    code += "];\nstatic EMBEDDED: &[Embedded] = &[\n";
    let wanted = env::var("PATC_BUILD_TARGETS").ok();
    for system in [System::Linux, System::Windows, System::Wasi] {
        if wanted.as_ref().is_none_or(|names| names.split(',').any(|name| name == system.name())) {
            code += &embed_system(system, &root, &files, &out)?;
        }
    }
    fs::write(out.join("embedded.rs"), code + "];\n")
}

fn embed_system(system: System, root: &Path, files: &[&str], out: &Path) -> io::Result<String> {
    let mut libraries = String::new();
    for path in system_libraries(system, root, files, out)? {
        write!(libraries, "({:?}, include_bytes!({path:?})),", path.file_name().unwrap()).unwrap();
    }
    let mut entries = String::new();
    for threads in [false, true].into_iter().filter(|threads| !threads || system != System::Wasi) {
        let folder = out.join(format!("{}{}", system.name(), if threads { "-threads" } else { "" }));
        Recipe { system, threads, more_flags: &[] }.build(root, files, &folder)?;
        writeln!(
            entries,
            "Embedded {{ system: System::{system:?}, threads: {threads}, archive: include_bytes!({:?}), \
             hot_paths: include_bytes!({:?}), libraries: &[{libraries}] }},",
            folder.join(ARCHIVE),
            folder.join(HOT_BITCODE),
        )
        .unwrap();
    }
    Ok(entries)
}

/// What the linker needs after the runtime, and a user's machine may lack.
fn system_libraries(system: System, root: &Path, files: &[&str], out: &Path) -> io::Result<Vec<PathBuf>> {
    let locate = |query: &str| {
        let path =
            PathBuf::from(run(Command::new(CLANG).args(system.clang_flags()).args(["-rtlib=compiler-rt", query]))?);
        if path.is_file() { Ok(path) } else { Err(io::Error::other(format!("cannot find {}", path.display()))) }
    };
    let import_library = |names: &&str| {
        let library = out.join(Path::new(names).with_extension("lib").file_name().unwrap());
        run(Command::new("llvm-dlltool-22")
            .args(["-m", "i386:x86-64", "-d"])
            .arg(root.join(names))
            .arg("-l")
            .arg(&library))?;
        Ok(library)
    };
    match system {
        System::Linux => Ok(vec![locate("-print-libgcc-file-name")?]),
        System::Windows => files.iter().filter(|file| file.ends_with(".def")).map(import_library).collect(),
        System::Wasi => ["-print-file-name=crt1-command.o", "-print-file-name=libc.a", "-print-libgcc-file-name"]
            .into_iter()
            .map(locate)
            .collect(),
    }
}

/// The runtime's files as relative paths, in an order that is the same on every machine.
fn files_under(folder: &Path) -> io::Result<Vec<String>> {
    let mut files = Vec::new();
    for entry in fs::read_dir(folder)? {
        let path = entry?.path();
        let name = path.file_name().unwrap().to_string_lossy();
        if path.is_dir() {
            files.extend(files_under(&path)?.iter().map(|file| format!("{name}/{file}")));
        } else if path.extension().is_some_and(|extension| ["c", "h", "def"].iter().any(|known| extension == *known)) {
            files.push(name.into_owned());
        }
    }
    files.sort();
    Ok(files)
}
