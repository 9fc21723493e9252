//! Windows: a PE executable or DLL that needs no SDK to link, as its import libraries are made from lists of names.

use std::ffi::OsString;
use std::fs;
use std::path::Path;
use std::process::Command;

use super::{Job, LINKED};
use crate::error::Result;
use crate::library::Interface;
use crate::options::Subsystem;
use crate::{output, tool};

const IMPORT_LIBRARY: &str = "linked.lib";
const DEBUG_INFO: &str = "linked.pdb";

pub(super) fn link(job: &Job) -> Result<()> {
    let mut linker = tool::PE_LINKER.command()?;
    linker.args(["/nodefaultlib", "/machine:x64", "/opt:ref", "/Brepro"]);
    linker.arg(match job.options.subsystem {
        Subsystem::Console => "/subsystem:console",
        Subsystem::Windows => "/subsystem:windows",
    });
    let debug_info = job.output.with_extension("pdb");
    if job.options.debug {
        let mut name = OsString::from("/pdbaltpath:");
        name.push(debug_info.file_name().unwrap_or_default());
        linker.args(["/debug", &format!("/pdb:{DEBUG_INFO}"), "/pdbsourcepath:."]).arg(name);
    }
    linker.args(&job.objects).args(&job.runtime);
    match job.interface {
        None => drop(job.run(linker.args(["/entry:mainCRTStartup", &format!("/out:{LINKED}")]))?),
        Some(interface) => link_dll(job, interface, &mut linker)?,
    }
    if job.options.debug {
        output::write(&debug_info, &fs::read(job.folder.join(DEBUG_INFO))?, false)?;
    }
    Ok(())
}

/// Also writes the import library, with which a host links.
fn link_dll(job: &Job, interface: &Interface, linker: &mut Command) -> Result<()> {
    // Both files hold the DLL's name, so it is linked under that.
    let dll = Path::new("dll").join(job.output.file_name().unwrap_or_default());
    fs::create_dir(job.folder.join("dll"))?;
    let mut out = OsString::from("/out:");
    out.push(&dll);
    linker.args(["/dll", "/noentry", &format!("/implib:{IMPORT_LIBRARY}")]).arg(out);
    job.run(linker.args(interface.symbols().iter().map(|(public, inner)| format!("/export:{public}={inner}"))))?;
    fs::rename(job.folder.join(dll), job.folder.join(LINKED))?;
    output::write(&job.output.with_added_extension("lib"), &fs::read(job.folder.join(IMPORT_LIBRARY))?, false)
}
