use std::fs::{self, Permissions};
use std::os::unix::fs::PermissionsExt;
use std::path::Path;

use crate::support::{self, capture};
use crate::{HELLO, Project, WINDOWS, assert_fails, assert_has};

const ECHO: &str = "print(argv())\n";

#[test]
fn run_passes_on_arguments_input_and_status() {
    let project = Project::new("print(argv())\nprint(read_line())\nexit(7)\n");
    for flags in ["-O0", "--backend interp", "--backend c", "--target wasm32", &format!("--target {WINDOWS}")] {
        let mut command = project.command(&format!("patc run {flags} main.patlang -- a --help"));
        if flags.contains(WINDOWS) {
            command.envs(support::wine().get_envs().filter_map(|(name, value)| Some((name, value?))));
        }
        let outcome = capture(&mut command, b"typed\n");
        assert_eq!(String::from_utf8_lossy(&outcome.stdout), "[a, --help]\ntyped\n", "{flags}: {}", outcome.stderr);
        assert_eq!(outcome.status, Some(7), "{flags}");
    }
}

#[test]
fn run_leaves_no_file_behind() {
    let project = Project::new(HELLO);
    fs::create_dir(project.path("temporary")).unwrap();
    for flags in ["-O2", "--target wasm32"] {
        let mut command = project.command(&format!("patc run main.patlang {flags}"));
        assert_eq!(capture(command.env("TMPDIR", project.path("temporary")), b"").printed(), "hello\n");
        assert_eq!(fs::read_dir(project.path("temporary")).unwrap().count(), 0);
    }
}

#[test]
fn wasm_recurses_deeply_under_run() {
    let count =
        "fn depth(n) { if n == 0 { return 0 }\nreturn 1 + depth(n - 1) }\nprint(depth(100000))\nprint(depth(-1))\n";
    let outcome = Project::new(count).run("patc run --target wasm32 main.patlang");
    assert_eq!(outcome.stdout, b"100000\n");
    assert_fails(&outcome, 1, "main.patlang:1:");
}

#[test]
fn the_first_implementations_spellings_work() {
    let project = Project::new(ECHO);
    assert_eq!(project.run("patc --ir-run main.patlang a -O0").printed(), "[a, -O0]\n");
    assert_eq!(project.run("patc --build-run main.patlang").printed(), "[]\n");
    project.run("patc --patc main.patlang --out built").printed();
    assert_eq!(project.run("./built b").printed(), "[b]\n");
}

#[test]
fn a_script_gets_every_argument() {
    let project = Project::new("");
    project.write("script", &format!("#!/usr/bin/env -S patc run\n{ECHO}"));
    fs::set_permissions(project.path("script"), Permissions::from_mode(0o755)).unwrap();
    let folder = Path::new(env!("CARGO_BIN_EXE_patc")).parent().unwrap();
    let path = format!("{}:{}", folder.display(), std::env::var("PATH").unwrap());
    let outcome = capture(project.command("env ./script --help -g x").env("PATH", path), b"");
    assert_eq!(outcome.printed(), "[--help, -g, x]\n");
}

#[test]
fn wrong_usage_has_status_2() {
    let project = Project::new(HELLO);
    for (words, says) in [
        ("patc", "Usage"),
        ("patc -O7 main.patlang", "0, 1, 2"),
        ("patc --target aarch64-apple-darwin main.patlang", "x86_64-unknown-linux-gnu, x86_64-pc-windows-msvc, wasm32"),
        ("patc --target x86_64-pc-windows-gnu main.patlang", "the supported targets are"),
        ("patc --target nonsense main.patlang", "the supported targets are"),
        ("patc --backend interp main.patlang", "patc run"),
        ("patc --subsystem windows main.patlang", WINDOWS),
        ("patc --backend c --emit llvm-ir main.patlang", "--backend llvm"),
        ("patc check --dialect absent.toml main.patlang", "absent.toml"),
    ] {
        assert_fails(&project.run(words), 2, says);
    }
}

#[test]
fn a_target_has_several_spellings() {
    let project = Project::new("let port = tcp_listen(0)\n");
    project.run("patc check --target x86_64-linux-gnu main.patlang").printed();
    for spelling in ["wasm32", "wasm32-wasi", "wasm32-wasip1"] {
        let outcome = project.run(&format!("patc check --target {spelling} main.patlang"));
        assert_fails(&outcome, 1, "`tcp_listen` needs the capability `net`, which wasm32 lacks");
        assert_has(&outcome.stderr, "main.patlang:1:12");
    }
}

#[test]
fn a_missing_tool_is_named_with_its_package() {
    let project = Project::new(HELLO);
    for (words, tool, package) in [
        ("patc main.patlang", "`ld.lld-22`", "lld-22"),
        ("patc run --target wasm32 main.patlang", "`node`", "nodejs"),
        (&format!("patc run --target {WINDOWS} main.patlang"), "`wine`", "wine64"),
    ] {
        let outcome = capture(project.command(words).env("PATH", project.path("")), b"");
        assert_fails(&outcome, 1, tool);
        assert_has(&outcome.stderr, package);
    }
}

#[test]
fn json_messages_are_one_object_a_line() {
    let project = Project::new("let total = 1\nprint(totl)\nprint(tota)\n");
    let outcome = project.run("patc check --message-format json main.patlang");
    let parse = |line| serde_json::from_str::<serde_json::Value>(line).unwrap();
    let lines: Vec<_> = outcome.stderr.lines().map(|line| parse(line)["labels"][0]["line"].clone()).collect();
    assert_eq!(lines, [2, 3]);
    let usage = project.run("patc --message-format json --backend interp -o out main.patlang");
    assert_eq!(parse(usage.stderr.lines().next().unwrap())["severity"], "error");
}

#[test]
fn colour_is_for_terminals_that_want_it() {
    let project = Project::new("print(totl)\n");
    assert!(!project.run("patc check main.patlang").stderr.contains('\x1b'));
    for (no_color, coloured) in [("", true), ("1", false)] {
        let shown = project.on_terminal("\"$PATC\" check main.patlang", no_color);
        assert_has(&shown, "totl");
        assert_eq!(shown.contains('\x1b'), coloured);
    }
}

#[test]
fn the_docs_show_the_table_of_targets() {
    let table = Project::new("").run("patc targets").printed();
    assert_has(&table, "wasm32                    big, i64, i32  files, fibers, ffi\n");
    assert_has(&fs::read_to_string(support::repository("docs/command-line.md")).unwrap(), &table);
}

#[test]
fn completions_and_the_man_page_know_the_options() {
    let project = Project::new("");
    project.write("patc.bash", &project.run("patc completions bash").printed());
    let complete = b". ./patc.bash; COMP_WORDS=(patc run --back); COMP_CWORD=2; _patc patc --back run; echo $COMPREPLY";
    assert_eq!(capture(&mut project.command("bash"), complete).printed(), "--backend\n");
    let page = project.run("patc man").printed();
    assert_has(&page, r"\-\-no\-cache");
    assert_has(page.split_once("PATC FMT").unwrap().1, r"\fB\-\-check\fR");
}

#[test]
fn timings_name_the_passes_that_can_be_dumped() {
    let project = Project::new(HELLO);
    let outcome = project.run("patc --timings --dump-ir lower main.patlang");
    outcome.printed();
    for part in ["; after lower", "fn @main.top", "ms  front end", "ms  IR: lower", "ms  link", "ms  total"] {
        assert_has(&outcome.stderr, part);
    }
    assert_fails(&project.run("patc --dump-ir lowr main.patlang"), 2, "lower, ");
}
