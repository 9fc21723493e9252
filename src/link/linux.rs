//! Linux: a position-independent executable or a shared library, which needs only the system's C library.

use std::collections::BTreeSet;
use std::ffi::OsString;
use std::fs;
use std::path::Path;

use patc_frontend::tree::Extern;

use super::{Job, LINKED};
use crate::error::{Error, Result};
use crate::library::Interface;
use crate::{runtime, tool};

/// Where distributions keep 64-bit libraries. lld runs directly, as a C compiler in front of it would double the time.
const SYSTEM_DIRS: [&str; 4] = ["/usr/local/lib", "/usr/lib/x86_64-linux-gnu", "/usr/lib64", "/usr/lib"];
const START_FILE: &str = "Scrt1.o";
const PUBLIC_NAMES: &str = "public.ld";
const VERSIONS: &str = "versions";

pub(super) fn link(job: &Job) -> Result<()> {
    let mut linker = match runtime::sanitizer_flag(job.options.checks) {
        // Only clang knows what a sanitizer needs.
        Some(flag) => {
            let mut clang = tool::CLANG.command()?;
            clang.args([flag, &format!("--ld-path={}", tool::ELF_LINKER.program), "-Wl,--gc-sections"]);
            clang.args(job.interface.map(|_| "-shared"));
            clang
        }
        None => {
            if !SYSTEM_DIRS.iter().any(|folder| Path::new(folder).join(START_FILE).exists()) {
                let advice = "on Debian, install it with `apt-get install libc6-dev`";
                return Err(Error::System(format!("cannot find the C library's `{START_FILE}`; {advice}")));
            }
            let mut lld = tool::ELF_LINKER.command()?;
            lld.args(["-znow", "--hash-style=gnu", "--gc-sections", "--eh-frame-hdr", "--build-id", "--as-needed"]);
            match job.interface {
                Some(_) => lld.args(["-shared", "-zdefs"]),
                None => lld.args(["-pie", "--dynamic-linker=/lib64/ld-linux-x86-64.so.2", &format!("-l:{START_FILE}")]),
            };
            lld
        }
    };
    linker.args(["-o", LINKED]).args(&job.objects).args(&job.runtime);
    if let Some(interface) = job.interface {
        fs::write(job.folder.join(PUBLIC_NAMES), public_names(interface))?;
        fs::write(job.folder.join(VERSIONS), versions(interface))?;
        // Threads that have called it run its code as they end, so it must outlive `dlclose`.
        linker.args([PUBLIC_NAMES, "-z", "nodelete"]);
        let mut name = OsString::from("--soname=");
        name.push(job.output.file_name().unwrap_or_default());
        for flag in [name, format!("--version-script={VERSIONS}").into()] {
            linker.args(runtime::sanitizer_flag(job.options.checks).map(|_| "-Xlinker")).arg(flag);
        }
    }
    for folder in job.library_dirs()? {
        linker.arg("-L").arg(&folder).arg("-rpath").arg(&folder);
    }
    linker.args(SYSTEM_DIRS.map(|folder| format!("-L{folder}")));
    let libraries: BTreeSet<&str> = job.program.externs.values().filter_map(Extern::other_library).collect();
    job.run(linker.args(libraries.into_iter().map(library_flag)).args(["-lm", "-lc"])).map(drop)
}

/// A linker script that gives each public function its public name.
fn public_names(interface: &Interface) -> String {
    let line = |(public, inner): (String, String)| {
        if public == inner { format!("EXTERN(\"{inner}\")\n") } else { format!("\"{public}\" = \"{inner}\";\n") }
    };
    interface.symbols().into_iter().map(line).collect()
}

/// A version script that hides all else.
fn versions(interface: &Interface) -> String {
    let public: String = interface.symbols().iter().map(|(public, _)| format!("\"{public}\"; ")).collect();
    format!("{{ global: {public}local: *; }};\n")
}

/// `m` is looked for as `libm.so` or `libm.a`, a name with such an ending as it stands, and a path not at all.
pub(super) fn library_flag(name: &str) -> String {
    if name.starts_with('/') {
        return name.into();
    }
    let is_file_name = name.ends_with(".a") || name.ends_with(".so") || name.contains(".so.");
    if is_file_name || name.is_empty() { format!("-l:{name}") } else { format!("-l{name}") }
}
