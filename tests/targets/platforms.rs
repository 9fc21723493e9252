//! What Windows and WASI programs ask of the systems that run them.

use std::fs;

use crate::support::{capture, repository};
use crate::{assert_fails, command, folder_with, shell};

const ECHO: &str = r#"write_file(argv()[0], read_line() + "\n" + argv()[1] + "\r\n")
print_inline(read_file(argv()[0]))
"#;
const ARGUMENTS: &str = r#"'né 日本😀.txt' 'a "b" \ *'"#;
const ECHOED: &str = "Ωμέγα\na \"b\" \\ *\r\n";

fn assert_echoes(folder: &std::path::Path, start: &str, more: &str) {
    let mut run = command(folder, &format!("{start} {ARGUMENTS}"));
    assert_eq!(capture(run.env("GREETING", "привет"), "Ωμέγα\n".as_bytes()).printed(), format!("{ECHOED}{more}"));
    assert_eq!(fs::read_to_string(folder.join("né 日本😀.txt")).unwrap(), ECHOED);
}

#[test]
fn a_windows_program_speaks_unicode_and_keeps_line_ends() {
    let folder = folder_with(&[("main.patlang", &format!("{ECHO}print(getenv(\"GREETING\"))"))]);
    shell(folder.path(), "patc --target x86_64-pc-windows-msvc main.patlang").printed();
    assert_echoes(folder.path(), "wine main.exe", "привет\n");
}

#[test]
fn a_windows_program_imports_only_windows_own_dlls() {
    let source = "print(parallel_map([1], |x| { sin(x) }))\nif argv().length > 0 { tcp_listen(0) }";
    let folder = folder_with(&[("main.patlang", source)]);
    shell(folder.path(), "patc --target x86_64-pc-windows-msvc main.patlang").printed();
    let imports = shell(folder.path(), "llvm-readobj-22 --coff-imports main.exe").printed();
    let dlls: Vec<&str> = imports.lines().filter_map(|line| line.trim().strip_prefix("Name: ")).collect();
    let own = ["kernel32", "ntdll", "ucrtbase", "ws2_32", "bcrypt", "api-ms-win-core-synch-l1-2-0"];
    assert!(dlls.contains(&"kernel32.dll"), "{imports}");
    assert!(dlls.iter().all(|dll| own.contains(&dll.trim_end_matches(".dll"))), "{dlls:?}");
}

#[test]
fn wasmtime_runs_a_program_with_files_fibers_and_errors() {
    let more = r#"fn count(n) { return fiber_yield(pow(2, n)) }
print(fiber_resume(fiber_new("count"), 70))
"#;
    let folder = folder_with(&[("main.patlang", &format!("{ECHO}{more}")), ("bad.patlang", "\nfail(\"no\")")]);
    let [python, host] = ["target/python/bin/python", "tests/targets/hosts/wasmtime_host.py"].map(repository);
    let wasmtime = format!("'{}' '{}'", python.display(), host.display());
    for name in ["main", "bad"] {
        shell(folder.path(), &format!("patc --target wasm32 {name}.patlang")).printed();
    }
    assert_echoes(folder.path(), &format!("{wasmtime} main.wasm"), "1180591620717411303424\n");
    assert_fails(&shell(folder.path(), &format!("{wasmtime} bad.wasm")), 1, &["bad.patlang:2:1: error: no"]);
}
