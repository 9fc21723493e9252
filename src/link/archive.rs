//! A static library: the program, and a copy of the runtime under names of its own, so that a host can link several.

use std::collections::BTreeSet;
use std::fs;

use super::{Job, LINKED};
use crate::error::Result;
use crate::library::Interface;
use crate::{Target, runtime, tool};

/// The runtime's member that starts an executable.
const ENTRY_POINT: &str = "start.c.o";
const RENAMES: &str = "renames";

pub(super) fn link(job: &Job, interface: &Interface) -> Result<()> {
    let archiver =
        |action: &str, members: &[&str]| job.run(tool::ARCHIVER.command()?.args([action, LINKED]).args(members));
    archiver("qcsLD", &job.objects.iter().map(String::as_str).chain([runtime::ARCHIVE]).collect::<Vec<_>>())?;
    archiver("dD", &[ENTRY_POINT])?;

    let defined = job.run(tool::SYMBOL_LISTER.command()?.args(["--extern-only", "--defined-only", "-j", LINKED]))?;
    let public = interface.symbols();
    let rename = |symbol: &str| match public.iter().find(|(_, inner)| inner == symbol) {
        Some((name, _)) => format!("{symbol} {name}\n"),
        None => format!("{symbol} {symbol}.{}\n", interface.name),
    };
    let ours: BTreeSet<&str> = defined.lines().filter(|symbol| symbol.contains("pat_")).collect();
    fs::write(job.folder.join(RENAMES), ours.into_iter().map(rename).collect::<String>())?;
    job.run(tool::OBJECT_EDITOR.command()?.args(["--redefine-syms", RENAMES, LINKED]))?;

    // With the import libraries inside, a Windows host has none to name.
    if job.options.target == Target::Windows {
        archiver("qsLD", &job.runtime[1..])?;
    }
    Ok(())
}
