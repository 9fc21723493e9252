//! `docs/builtins.md` is written from the builtin table, and each row's example prints what the row says.

use std::fmt::Write;

use patc_frontend::builtins::{self, Builtin, Capability, Param, Presence, Takes};
use patc_frontend::kinds::Kinds;

use crate::support::{Engine, first_difference, repository};

const PAGE: &str = "docs/builtins.md";
const INTRODUCTION: &str = include_str!("reference_introduction.md");

#[test]
fn the_page_is_current() {
    let page = page();
    if std::env::var_os("UPDATE_DOCS").is_some() {
        std::fs::write(repository(PAGE), &page).unwrap();
    }
    if let Some(difference) = first_difference(page.as_bytes(), &std::fs::read(repository(PAGE)).unwrap()) {
        panic!("{PAGE} is out of date at {difference}\nRewrite it with `UPDATE_DOCS=1 cargo test --test library page`");
    }
}

#[test]
fn every_public_row_has_a_doc_and_an_example() {
    let lacking: Vec<_> =
        public_rows().filter(|row| row.doc.is_empty() || row.example.is_none()).map(|row| row.name).collect();
    assert!(lacking.is_empty(), "{lacking:?}");
}

#[test]
fn each_example_stands_alone() {
    for row in public_rows() {
        let example = row.example.unwrap();
        assert_eq!(Engine::Interp.run(example.source, &[]).printed(), example.prints, "{}", row.name);
    }
}

macro_rules! on_engines {
    ($($name:ident: $engine:ident),*) => {$(
        #[test]
        fn $name() {
            run_examples_together(Engine::$engine);
        }
    )*};
}

on_engines!(examples_at_o0: O0, examples_at_o2: O2, examples_through_c: C, examples_on_wasm32: Wasm32);
on_engines!(examples_on_windows: Windows);

/// Many rows to a program, because a compile costs far more than a run. `run_ir` alone would cost more than the rest
/// together, and the conformance cases run it on every engine.
fn run_examples_together(engine: Engine) {
    let is_possible = |row: &&Builtin| !row.needs.is_some_and(|need| engine.lacks(need.name()));
    let mut rows: Vec<_> = public_rows().filter(is_possible).filter(|row| row.name != "run_ir").collect();
    rows.sort_by_key(|row| row.name == "exit");
    for rows in rows.chunks(50) {
        // The other targets differ in their runtimes, not in the optimiser.
        let printed = engine.run(&joined(rows), if engine == Engine::O2 { &[] } else { &["-O0"] }).printed();
        let outputs: Vec<_> = printed.split("<next>\n").skip(1).collect();
        assert_eq!(outputs.len(), rows.len());
        for (row, output) in rows.iter().zip(outputs) {
            assert_eq!(output, row.example.unwrap().prints, "{}", row.name);
        }
    }
}

/// Each example that uses files has a folder to itself.
fn joined(rows: &[&Builtin]) -> String {
    let mut program = String::from("let start_folder = cwd()\n");
    for row in rows {
        if row.needs == Some(Capability::Files) {
            writeln!(program, "set_cwd(start_folder); make_directory({0:?}); set_cwd({0:?})", row.name).unwrap();
        }
        writeln!(program, "print(\"<next>\")\n{}", row.example.unwrap().source).unwrap();
    }
    program
}

fn public_rows() -> impl Iterator<Item = &'static Builtin> {
    builtins::all().map(|id| id.row()).filter(|row| !row.is_private())
}

fn page() -> String {
    let mut sections: Vec<(&str, Vec<&Builtin>)> = Vec::new();
    for section in builtins::sections() {
        let rows = section.rows.iter().filter(|row| !row.is_private());
        match sections.iter_mut().find(|(title, _)| *title == section.title) {
            Some((_, known)) => known.extend(rows),
            None => sections.push((section.title, rows.collect())),
        }
    }
    sections.retain(|(_, rows)| !rows.is_empty());

    let mut page = format!("{INTRODUCTION}\n| Section | Builtins |\n|---|---|\n");
    for (title, rows) in &sections {
        let links: Vec<_> = rows.iter().map(|row| format!("[`{0}`](#{0})", row.name)).collect();
        writeln!(page, "| {title} | {} |", links.join(" ")).unwrap();
    }
    for (title, rows) in &sections {
        writeln!(page, "\n## {title}").unwrap();
        page.extend(rows.iter().map(|row| entry(row)));
    }
    page
}

fn entry(row: &Builtin) -> String {
    let params: Vec<_> = row.params.iter().map(parameter).collect();
    let mut entry = format!("\n### {0}\n\n`{0}({1})`\n\n{2}", row.name, params.join(", "), row.doc);
    if let Some(capability) = row.needs {
        write!(entry, " Needs `{}`.", capability.name()).unwrap();
    }
    let example = row.example.unwrap_or_else(|| panic!("`{}` has no example", row.name));
    let ending = if example.prints.is_empty() || example.prints.ends_with('\n') { "" } else { "\n" };
    writeln!(entry, "\n\n```patlang\n{}\n```\n```output\n{}{ending}```", example.source.trim_end(), example.prints)
        .unwrap();
    entry
}

fn parameter(param: &Param) -> String {
    let typed = match accepted(param) {
        Some(accepted) if accepted != param.name => format!("{}: {accepted}", param.name),
        _ => param.name.to_owned(),
    };
    match param.presence {
        Presence::Required => typed,
        // The greatest length stands for the end.
        Presence::OrUnit | Presence::OrInt(0x7FFF_FFFF) => format!("[{typed}]"),
        Presence::OrInt(default) => format!("[{typed} = {default}]"),
        Presence::OrString(default) => format!("[{typed} = {default:?}]"),
        Presence::Rest => format!("{}...", param.name),
    }
}

fn accepted(param: &Param) -> Option<String> {
    let conversion = match param.takes {
        Takes::Only(Kinds::ANY) => return None,
        Takes::Only(kinds) => {
            let mut names: Vec<_> = (kinds - Kinds::UNIT).iter().map(|kind| kind.type_name()).collect();
            names.sort_unstable();
            names.dedup();
            return Some(names.join(" | "));
        }
        Takes::Text => "text",
        Takes::Real => "real",
        Takes::Num => "num",
        Takes::Pos => "pos",
        Takes::Index => "index",
        Takes::I64 => "i64",
        Takes::Callable => "function",
    };
    Some(conversion.to_owned())
}
