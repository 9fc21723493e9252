//! Linux: a position-independent executable that needs only the system's C library.

use std::collections::BTreeSet;
use std::path::Path;

use super::{Job, LINKED};
use crate::error::{Error, Result};
use crate::{runtime, tool};

/// Where distributions keep 64-bit libraries. lld runs directly, as a C compiler in front of it would double the time.
const SYSTEM_DIRS: [&str; 4] = ["/usr/local/lib", "/usr/lib/x86_64-linux-gnu", "/usr/lib64", "/usr/lib"];
const START_FILE: &str = "Scrt1.o";

pub(super) fn link(job: &Job) -> Result<()> {
    let mut linker = match runtime::sanitizer_flag(job.options.checks) {
        // Only clang knows what a sanitizer needs.
        Some(flag) => {
            let mut clang = tool::CLANG.command()?;
            clang.args([flag, &format!("--ld-path={}", tool::ELF_LINKER.program), "-Wl,--gc-sections"]);
            clang
        }
        None => {
            if !SYSTEM_DIRS.iter().any(|folder| Path::new(folder).join(START_FILE).exists()) {
                let advice = "on Debian, install it with `apt-get install libc6-dev`";
                return Err(Error::System(format!("cannot find the C library's `{START_FILE}`; {advice}")));
            }
            let mut lld = tool::ELF_LINKER.command()?;
            lld.args(["-pie", "--dynamic-linker=/lib64/ld-linux-x86-64.so.2", "-znow", "--hash-style=gnu"]);
            lld.args(["--gc-sections", "--eh-frame-hdr", "--build-id", "--as-needed", &format!("-l:{START_FILE}")]);
            lld
        }
    };
    linker.args(["-o", LINKED]).args(&job.objects).args(&job.runtime);
    for folder in job.library_dirs()? {
        linker.arg("-L").arg(&folder).arg("-rpath").arg(&folder);
    }
    linker.args(SYSTEM_DIRS.map(|folder| format!("-L{folder}")));
    let libraries: BTreeSet<&str> = job.program.externs.values().filter_map(|each| each.library.as_deref()).collect();
    job.run(linker.args(libraries.into_iter().map(library_flag)).args(["-lm", "-lc"]))
}

/// `m` is looked for as `libm.so` or `libm.a`, and a name with such an ending as it stands.
pub(super) fn library_flag(name: &str) -> String {
    let is_file_name = name.ends_with(".a") || name.ends_with(".so") || name.contains(".so.");
    if is_file_name || name.is_empty() { format!("-l:{name}") } else { format!("-l{name}") }
}
