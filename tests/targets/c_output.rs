//! `--emit c` and `$CC`. The conformance cases check the program's own part for warnings.

use crate::support::capture;
use crate::{assert_fails, command, folder_with, shell};

/// Its names and strings would each mean something to C, were they not kept as text.
const AWKWARD: &str = r#"fn main(int) { return int + 1 }
fn empty?(NULL) { return NULL == "" }
fn empty_(errno) { return "*/ " + errno }
fn pat_program_main() { return "??/ \" \\ %n é" + chr(0) + "1" }
fn say(x) { print(x); return x }
print([main(1), empty?(""), empty_("/*"), pat_program_main().length])
print(say(1) - say(2) * say(pow(2, 70)))
"#;
const PRINTS: &str = "[2, true, */ /*, 14]\n1\n2\n1180591620717411303424\n-2361183241434822606847\n";

#[test]
fn emitted_c_stands_alone_without_warnings() {
    let folder = folder_with(&[("a *.patlang", AWKWARD)]);
    let run = |line: &str| shell(folder.path(), line).printed();
    run("patc -g --emit c 'a *.patlang' -o program.c");
    for compiler in ["gcc -O1", "clang-22 -O0 -fsanitize=undefined -fno-sanitize-recover=all"] {
        run(&format!("{compiler} -std=c11 -Wall -Wextra -Werror program.c -o program -lm -pthread"));
        assert_eq!(run("./program"), PRINTS, "{compiler}");
    }
}

#[test]
fn emitted_c_holds_the_runtime_of_its_target() {
    let folder =
        folder_with(&[("main.patlang", "print(parallel_map([1, 2], |x| { x + 1 }))"), ("one.patlang", "print(1)")]);
    let run = |line: &str| shell(folder.path(), line).printed();
    let check = "clang-22 -std=c11 -Wall -Wextra -Werror -fsyntax-only";
    run("patc --emit c main.patlang");
    run(&format!("{check} main.c"));
    run("patc --emit c --target wasm32 one.patlang");
    run(&format!("{check} --target=wasm32-wasi -Wno-deprecated one.c"));
    run("patc --emit c --target x86_64-pc-windows-msvc main.patlang");
    let headers = crate::support::repository("runtime-c/os/windows/include");
    run(&format!("{check} --target=x86_64-pc-windows-msvc -nostdlibinc -isystem '{}' main.c", headers.display()));
}

#[test]
fn a_missing_compiler_is_named() {
    let folder = folder_with(&[("main.patlang", "print(1)")]);
    let outcome = capture(command(folder.path(), "patc --backend c main.patlang").env("CC", "no-such-cc -g"), b"");
    assert_fails(&outcome, 1, &["`no-such-cc`"]);
    assert!(!folder.path().join("main").exists());
}
