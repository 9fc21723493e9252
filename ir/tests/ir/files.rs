//! Modules written as text, with comments that say what to do with them and what must come of it.

use std::path::Path;

use patc_ir::verify::{Rules, Stage, verify};
use patc_ir::{Intrinsic, Module, OptLevel, Options, Passes, Target};

pub fn check(path: &Path) -> Result<(), String> {
    let text = std::fs::read_to_string(path).unwrap();
    text.split("\n; ---\n").try_for_each(|part| check_module(part).map_err(|fault| format!("{fault}\nfrom\n{part}")))
}

/// The text after each `; NAME:`.
fn directives<'t>(text: &'t str, name: &str) -> Vec<&'t str> {
    let mark = format!("; {name}:");
    text.lines().filter_map(|line| Some(line.split_once(&mark)?.1.trim())).collect()
}

fn words<'t>(text: &'t str, name: &str) -> Vec<&'t str> {
    directives(text, name).into_iter().flat_map(str::split_whitespace).collect()
}

fn check_module(text: &str) -> Result<(), String> {
    match (transform(text), directives(text, "fault").first()) {
        (Err(fault), Some(expected)) if fault.contains(expected) => Ok(()),
        (Err(fault), _) => Err(fault),
        (Ok(_), Some(_)) => Err("no fault was found".into()),
        (Ok([before, after]), None) => judge(text, &before, &after).map_err(|fault| format!("{fault} in\n{after}")),
    }
}

/// Parses the module and runs its passes, verifying it at each step. Gives its text before and after.
fn transform(text: &str) -> Result<[String; 2], String> {
    let (lacking, settings) = (words(text, "lacks"), words(text, "options"));
    let intrinsics: Vec<_> = Intrinsic::ALL.into_iter().filter(|each| !lacking.contains(&each.name())).collect();
    let stage = words(text, "after").into_iter().fold(Stage::Lowered, Stage::after);
    let mut rules = Rules { stage, intrinsics: &intrinsics, catches: settings.contains(&"catches") };
    let level = if settings.contains(&"O0") { OptLevel::O0 } else { OptLevel::O2 };
    let target = if settings.contains(&"wasm32") { Target::Wasm32 } else { Target::Linux };
    let mut passes = Passes::new(Options { target, level, debug: false }, &intrinsics, rules.catches);

    let mut module = text.parse::<Module>().map_err(|error| error.to_string())?;
    verify(&module, rules).map_err(|fault| fault.in_module(&module))?;
    let before = module.to_string();
    for pass in words(text, "passes") {
        passes.run(pass, &mut module)?;
        rules.stage = rules.stage.after(pass);
        verify(&module, rules).map_err(|fault| format!("after `{pass}`, {} in\n{module}", fault.in_module(&module)))?;
    }
    Ok([before, module.to_string()])
}

/// What comes before the first function is about the whole module.
fn judge(text: &str, before: &str, after: &str) -> Result<(), String> {
    let mut sections = text.split("\nfn ");
    judge_section(sections.next().unwrap_or_default(), [before, after])?;
    for section in sections {
        let symbol = section.split_inclusive(' ').next().unwrap_or_default();
        let versions = [before, after].map(|module| module.split("\nfn ").find(|each| each.starts_with(symbol)));
        judge_section(section, versions.map(Option::unwrap_or_default)).map_err(|fault| format!("{symbol}{fault}"))?;
    }
    Ok(())
}

fn judge_section(section: &str, versions: [&str; 2]) -> Result<(), String> {
    let [before, printed] = versions.map(|text| without_numbers(text.trim_end()));
    if section.contains("; unchanged") && printed != before {
        return Err("has changed".into());
    }
    let mut rest = &printed[..];
    for wanted in directives(section, "check") {
        rest = rest.split_once(wanted).ok_or_else(|| format!("lacks `{wanted}`, or has it too early,"))?.1;
    }
    let found = directives(section, "not").into_iter().find(|&unwanted| printed.contains(unwanted));
    found.map_or(Ok(()), |unwanted| Err(format!("has `{unwanted}`")))
}

/// With `v` for every value and `b` for every block.
fn without_numbers(text: &str) -> String {
    let is_separator = |character: char| " (),:\n".contains(character);
    let anonymous = |piece: &str| {
        let word = piece.trim_end_matches(is_separator);
        let is_numbered = word.strip_prefix(['v', 'b']).is_some_and(|digits| digits.parse::<u32>().is_ok());
        if is_numbered { [&word[..1], &piece[word.len()..]].concat() } else { piece.to_owned() }
    };
    text.split_inclusive(is_separator).map(anonymous).collect()
}
