//! Windows: a PE executable that needs no SDK to link, as its import libraries are made from lists of names.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::fs;

use patc_frontend::diagnostic::Diagnostic;

use super::{Job, LINKED};
use crate::error::Result;
use crate::options::Subsystem;
use crate::{output, tool};

const C_LIBRARY: &str = "ucrtbase.dll";
const DEBUG_INFO: &str = "linked.pdb";

pub(super) fn link(job: &Job) -> Result<()> {
    let mut linker = tool::PE_LINKER.command()?;
    linker.args(["/nodefaultlib", "/machine:x64", "/entry:mainCRTStartup", "/opt:ref", "/Brepro"]);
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
    linker.arg(format!("/out:{LINKED}")).args(&job.objects).args(&job.runtime).args(import_libraries(job)?);
    job.run(&mut linker)?;
    if job.options.debug {
        output::write(&debug_info, &fs::read(job.folder.join(DEBUG_INFO))?, false)?;
    }
    Ok(())
}

/// Makes a library for each DLL that `extern` names, and returns their names.
fn import_libraries(job: &Job) -> Result<Vec<String>> {
    let mut lists: BTreeMap<String, String> = BTreeMap::new();
    for declaration in job.program.externs.values() {
        let dll = dll_name(declaration.library.as_deref());
        if dll.contains(|character: char| character == '"' || character.is_control()) {
            let error = Diagnostic::error("E0310", format!("{dll:?} cannot be the name of a DLL"));
            return Err(job.refuse(vec![error.at(declaration.span)]));
        }
        let list = lists.entry(dll).or_insert_with_key(|dll| format!("LIBRARY \"{dll}\"\nEXPORTS\n"));
        *list += &format!("\"{}\"\n", declaration.name);
    }
    let make = |(number, list): (usize, &String)| {
        let (names, library) = (format!("extern{number}.def"), format!("extern{number}.lib"));
        fs::write(job.folder.join(&names), list)?;
        let arguments = ["/lib", "/machine:x64", &format!("/def:{names}"), &format!("/out:{library}")];
        job.run(tool::PE_LINKER.command()?.args(arguments))?;
        Ok(library)
    };
    lists.values().enumerate().map(make).collect()
}

fn dll_name(library: Option<&str>) -> String {
    match library {
        // Windows keeps the maths functions in its C library.
        None | Some("c" | "m") => C_LIBRARY.into(),
        Some(name) if name.contains('.') => name.into(),
        Some(name) => format!("{name}.dll"),
    }
}
