use crate::support::capture;
use crate::{Project, WINDOWS, assert_has};

const SHAPES: &str = "\
fn area(width, height) {
    let product = width * height
    return product
}
";

const MAIN: &str = "\
include \"shapes.patlang\"
fn report(name) {
    let size = area(6, 7)
    print(name + size)
    return 0
}
report(\"room \")
print(\"done\")
";

fn project() -> Project {
    let project = Project::new(MAIN);
    project.write("shapes.patlang", SHAPES);
    project
}

/// Each part must come after the one before.
#[track_caller]
fn assert_in_order(text: &str, parts: &[&str]) {
    let mut rest = text;
    for part in parts {
        rest = rest.split_once(part).unwrap_or_else(|| panic!("no {part:?} in its place in:\n{text}")).1;
    }
}

#[test]
fn gdb_breaks_steps_and_shows_calls() {
    let project = project();
    project.run("patc -O0 -g main.patlang").printed();
    let commands = "break report\nrun\nstep\nnext\nbacktrace\nfinish\nnext\nnext\ncontinue\n";
    project.write("commands", commands);
    project.write("trust", "set auto-load safe-path /\nfile main\n");
    let session = project.run("gdb --batch --nx -x trust -x commands").printed();
    let expected = [
        "report (name=\"room \") at main.patlang:3",
        "area (width=6, height=7) at shapes.patlang:2",
        "3\t    return product",
        "#0  area (width=6, height=7) at shapes.patlang:3",
        "in report (name=\"room \") at main.patlang:3",
        "at main.patlang:7",
        "4\t    print(name + size)",
        "5\t    return 0",
        "room 42\ndone\n",
    ];
    assert_in_order(&session, &expected);
}

#[test]
fn gdb_stops_at_each_statement_that_runs() {
    let source =
        "let mut n = 0\nwhile true {\nif n == 0 {\nn = 1\ncontinue\n}\nbreak\n}\nlet f = || { 1 }\nprint(f())\n";
    let commands = format!("break main.patlang:1\nrun\n{}", "next\n".repeat(12));
    let session = capture(&mut Project::new(source).command("patc debug main.patlang"), commands.as_bytes()).printed();
    let shown = session.lines().filter_map(|line| line.trim_start_matches("(gdb) ").split_once('\t')?.0.parse().ok());
    assert_eq!(shown.take(9).collect::<Vec<u32>>(), [1, 2, 3, 4, 5, 3, 7, 9, 10], "{session}");
}

#[test]
fn gdb_finds_an_optimised_function_by_name() {
    let project = Project::new(
        "fn fib(n) {\nif n < 2 { return n }\nreturn fib(n - 1) + fib(n - 2)\n}\nprint(fib(to_num(argv()[0])))\n",
    );
    project.run("patc -O2 -g main.patlang").printed();
    project.write("commands", "break fib\nrun 10\nbacktrace\n");
    let session = project.run("gdb --batch --nx -x commands main").printed();
    assert_in_order(&session, &["fib () at main.patlang:", "at main.patlang:5"]);
    assert_has(&project.run("llvm-nm-22 main").printed(), " pat.fib");
}

#[test]
fn gdb_prints_values_as_inspect_does() {
    let values = [
        "null",
        "true",
        "-7",
        "2.0",
        "0.1",
        "\"é \\\"quoted\\\"\\n\"",
        "[]",
        "[1, 2]",
        "[1.5]",
        "[true, false]",
        "[1, [\"two\", null], 3.5]",
        "[\"a\": 1, 2: [\"b\": true]]",
        "[:]",
        "-pow(2, 200)",
        "1 / 3",
        "pow(10, 30) / 7",
    ];
    let lets: String = values.iter().enumerate().map(|(index, value)| format!("let v{index} = {value}\n")).collect();
    let prints: String =
        (0..values.len()).map(|index| format!("print(\"v{index} = \" + inspect(v{index}))\n")).collect();
    let project =
        Project::new(&format!("fn show(given) {{\n{lets}{prints}print(\"end\")\n}}\nshow(\"it\" + argv().length)\n"));
    let expected = project.run("patc run --backend interp main.patlang").printed();

    // By this line nothing is going to be read again.
    let commands = format!("break main.patlang:{}\nrun > /dev/null\ninfo args\ninfo locals\n", 2 * values.len() + 2);
    let mut gdb = project.command("patc debug main.patlang");
    let session = capture(gdb.env("LC_ALL", "C.UTF-8"), commands.as_bytes()).printed();
    for line in expected.lines().take(values.len()).chain(["given = \"it0\""]) {
        assert_has(&session, &format!("{line}\n"));
    }
}

#[test]
fn windows_gets_a_pdb() {
    let project = project();
    project.run(&format!("patc -O0 -g --target {WINDOWS} main.patlang")).printed();
    assert_has(&project.run("llvm-readobj-22 --coff-debug-directory main.exe").printed(), "PDBFileName: main.pdb");
    let dump = project.run("llvm-pdbutil-22 dump --symbols -l main.pdb").printed();
    for part in ["`area`", "`report`", "`product`", "shapes.patlang", "line/addr entries"] {
        assert_has(&dump, part);
    }
}
