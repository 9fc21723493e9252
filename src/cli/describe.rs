//! The commands that print what patc can do.

use clap::CommandFactory;
use clap_complete::Shell;
use clap_mangen::Man;
use patc_ir::Capability;

use super::arguments::Cli;
use crate::{Result, Target, output};

pub fn targets() -> Result<()> {
    let compiled = ["llvm", "c"].into_iter().flat_map(|backend| Target::ALL.map(|target| (backend, target)));
    let row = |backend: &str, target: &str, widths: &str, capabilities: &str| {
        format!("{backend:<9} {target:<25} {widths:<14} {capabilities}\n")
    };
    let mut table = row("BACK END", "TARGET", "INTEGERS", "CAPABILITIES");
    for (backend, target) in compiled.chain([("interp", Target::Linux)]) {
        let capabilities: Vec<&str> = target.capabilities().iter().copied().map(Capability::name).collect();
        table += &row(backend, target.name(), "big, i64, i32", &capabilities.join(", "));
    }
    print(table.as_bytes())
}

pub fn completions(shell: Shell) -> Result<()> {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Cli::command(), "patc", &mut script);
    print(&script)
}

pub fn man_page() -> Result<()> {
    let mut page = Vec::new();
    Man::new(Cli::command()).render(&mut page)?;
    print(&page)
}

pub fn print(text: &[u8]) -> Result<()> {
    output::write(output::STANDARD_OUTPUT.as_ref(), text, false)
}
