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
    let mut patc = Cli::command().disable_help_subcommand(true);
    patc.build();
    let (man, mut page) = (Man::new(patc.clone()), Vec::new());
    man.render_title(&mut page)?;
    man.render_name_section(&mut page)?;
    man.render_synopsis_section(&mut page)?;
    man.render_options_section(&mut page)?;
    // The stock page only points at one page for each command.
    for command in patc.get_subcommands() {
        let mut options = Vec::new();
        Man::new(command.clone()).render_options_section(&mut options)?;
        let (name, about) = (command.get_name().to_uppercase(), command.get_about().cloned().unwrap_or_default());
        let options = String::from_utf8_lossy(&options).replace("\n.SH ", "\n.SS ");
        page.extend(format!(".SH \"PATC {name}\"\n{about}\n{options}").bytes());
    }
    print(&page)
}

pub fn print(text: &[u8]) -> Result<()> {
    output::write(output::STANDARD_OUTPUT.as_ref(), text, false)
}
