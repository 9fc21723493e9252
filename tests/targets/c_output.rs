//! `--emit c` and `$CC`. The conformance cases check the program's own part for warnings.

use crate::support::{capture, repository};
use crate::{assert_fails, command, folder_with, shell};

/// Its names and strings would each mean something to C, were they not kept as text.
const AWKWARD: &str = r#"fn printf(int) { return int + 1 }
fn empty?(NULL) { return NULL == "" }
fn empty_(errno) { return "*/ " + errno }
fn pat_program_main() { return "??/ \" \\ %n é" + chr(0) + "1" }
fn say(x) { print(x); return x }
print([printf(1), empty?(""), empty_("/*"), pat_program_main().length])
print(say(1) - say(2) * say(pow(2, 70)))
"#;
const PRINTS: &str = "[2, true, */ /*, 14]\n1\n2\n1180591620717411303424\n-2361183241434822606847\n";

#[test]
fn emitted_c_stands_alone_without_warnings() {
    let folder = folder_with(&[("a *.patlang", AWKWARD)]);
    let run = |line: &str| shell(folder.path(), line).printed();
    run("patc -g --emit c 'a *.patlang' -o program.c");
    for compiler in ["gcc -O0", "clang-22 -O0 -fsanitize=undefined -fno-sanitize-recover=all"] {
        run(&format!("{compiler} -std=c11 -Wall -Wextra -Werror program.c -o program -lm -pthread"));
        assert_eq!(run("./program"), PRINTS, "{compiler}");
    }
}

#[test]
fn emitted_c_for_another_target_builds_as_its_first_lines_say() {
    let threaded = "print(parallel_map([1, 2], |x| { x + 1 }))";
    let recursive = "fn depth(n) { if n == 0 { return 0 } return 1 + depth(n - 1) }\nprint([2, depth(3)])";
    let node = format!("node --no-warnings '{}' program.wasm", repository("tests/support/wasi.mjs").display());
    for (target, source, start) in
        [("x86_64-pc-windows-msvc", threaded, "wine program.exe"), ("wasm32", recursive, &node)]
    {
        let folder = folder_with(&[("program.patlang", source)]);
        let run = |line: &str| shell(folder.path(), line).printed();
        run(&format!("patc --emit c --target {target} program.patlang"));
        let text = std::fs::read_to_string(folder.path().join("program.c")).unwrap();
        for line in text.lines().skip(2).map_while(|line| line.strip_prefix(" *   ")) {
            run(&line.replace("-O2", "-O0 -std=c11 -Wall -Wextra -Werror"));
        }
        assert_eq!(run(start), "[2, 3]\n", "{target}");
    }
}

#[test]
fn a_missing_compiler_is_named() {
    let folder = folder_with(&[("main.patlang", "print(1)")]);
    let outcome = capture(command(folder.path(), "patc --backend c main.patlang").env("CC", "no-such-cc -g"), b"");
    assert_fails(&outcome, 1, &["`no-such-cc`"]);
    assert!(!folder.path().join("main").exists());
}
