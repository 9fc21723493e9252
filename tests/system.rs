//! What the conformance cases cannot set up: broken streams, terminals, variables, real children and ThreadSanitizer.

mod support;

use std::fs::{self, File};
use std::io::{BufRead, BufReader, Read, Write};
use std::process::{Command, Stdio};

use support::{Engine, Program, capture, repository, scratch};
use tempfile::TempDir;

/// One engine for each implementation of the system layer.
const LINUX: [Engine; 2] = [Engine::Interp, Engine::O0];
const ALL: [Engine; 4] = [Engine::Interp, Engine::O0, Engine::Windows, Engine::Wasm32];

fn compile(engine: Engine, text: &str) -> (TempDir, Program) {
    let folder = scratch();
    let source = folder.path().join("main.patlang");
    fs::write(&source, text).unwrap();
    let program = engine.compile(&source, &[] as &[&str]).unwrap_or_else(|refusal| panic!("{}", refusal.stderr));
    (folder, program)
}

#[test]
fn a_failed_write_is_an_error() {
    for engine in LINUX {
        let (_folder, program) = compile(engine, "print(\"lost\")");
        let output = program.command().stdout(File::create("/dev/full").unwrap()).output().unwrap();
        assert_eq!(output.status.code(), Some(1));
        assert_eq!(output.stderr, b"error: cannot write to standard output: the disk is full\n");

        let outcome = engine.run("write_file(\"/dev/full\", \"lost\")", &[]);
        assert!(outcome.first_error_line().ends_with("1:1: error: cannot write \"/dev/full\": the disk is full"));
    }
}

#[test]
fn a_closed_pipe_ends_the_program_quietly() {
    for engine in [Engine::Interp, Engine::O0, Engine::Wasm32] {
        let (_folder, program) = compile(engine, "while true { print(\"again\") }");
        let mut child = program.command().stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        child.stdout.take().unwrap().read_exact(&mut [0; 6]).unwrap();
        let output = child.wait_with_output().unwrap();
        assert_eq!((output.status.code(), &*output.stderr), (Some(0), &b""[..]), "{engine:?}");
    }
}

#[test]
fn output_and_errors_keep_their_order() {
    for engine in LINUX {
        let (folder, program) = compile(engine, "print(1)\nprint_error(2)\nprint_inline(3)\nexit(42)");
        let path = folder.path().join("both");
        let both = File::create(&path).unwrap();
        let status = program.command().stdout(both.try_clone().unwrap()).stderr(both).status().unwrap();
        assert_eq!((status.code(), &*fs::read_to_string(path).unwrap()), (Some(42), "1\n2\n3"));
    }
}

#[test]
fn a_prompt_is_written_before_its_answer_is_read() {
    for engine in LINUX {
        let (_folder, program) = compile(engine, "print(\"name?\")\nprint(\"hello \" + read_line())");
        let mut child = program.command().stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let mut lines = BufReader::new(child.stdout.take().unwrap()).lines();
        assert_eq!(lines.next().unwrap().unwrap(), "name?");
        child.stdin.take().unwrap().write_all(b"Pat\n").unwrap();
        assert_eq!(lines.next().unwrap().unwrap(), "hello Pat");
        assert!(child.wait().unwrap().success());
    }
}

/// `script` gives the program a terminal. The file `seen` appears only if the first line came while the program spun.
#[test]
fn a_terminal_gets_each_line_at_once_and_its_mode_back() {
    let text = "print(console_raw_enable() >= 0)\nwhile file_exists(\"seen\") == \"0\" {}\n\
                print([console_read_raw_byte(), console_read_raw_byte()])";
    for engine in LINUX {
        let (folder, program) = compile(engine, text);
        let inner = program.command();
        let words: Vec<_> =
            [inner.get_program()].into_iter().chain(inner.get_args()).map(|w| format!("{w:?}")).collect();
        let line = format!("before=$(stty -g); {}; test $before = $(stty -g)", words.join(" "));
        let mut script = Command::new("script");
        script.args(["--quiet", "--return", "--command", &line, "/dev/null"]).env("SHELL", "/bin/sh");
        let mut child = script.current_dir(&folder).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let mut lines = BufReader::new(child.stdout.take().unwrap()).lines();
        assert_eq!(lines.next().unwrap().unwrap(), "true");
        File::create(folder.path().join("seen")).unwrap();
        child.stdin.as_mut().unwrap().write_all(b"\x03\r").unwrap();
        assert_eq!(lines.next().unwrap().unwrap(), "[3, 13]");
        assert!(child.wait().unwrap().success());
    }
}

#[test]
fn arguments_and_variables_are_unicode() {
    for engine in ALL {
        let (_folder, program) = compile(engine, "print(inspect(argv()))\nprint(getenv(\"GREETING\"))");
        let outcome = capture(program.command().args(["日本 😀", "", "*"]).env("GREETING", "é 😀"), b"");
        assert_eq!(outcome.printed(), "[\"日本 😀\", \"\", \"*\"]\né 😀\n", "{engine:?}");
    }
}

/// The program is its own child, so that this runs on Windows too.
const PARENT_AND_CHILD: &str = r#"
let role = argv()[0]
if role == "echo" { print(json_encode(list_slice(argv(), 1))) }
if role == "flood" {
  print_error(str_repeat("e", 300000))
  print(str_repeat("o", 300000))
  print(read_all().length)
  exit(3)
}
if role == "sleep" { sleep_ms(60000) }
if role { exit(0) }

let words = ["", "a b", "\"", "a\"b c", "\\", "end \\", "\\\"", "a\\\\\" b\\\\", "%PATH% ^&|<>", "tab\tline\n", "é😀", "*"]
print(try_exec(program_path(), list_concat(["echo"], words))[1][1] == json_encode(words) + "\n")
let flooded = try_exec(program_path(), ["flood"], str_repeat("i", 300000))[1]
print([flooded[0], str_lines(flooded[1])[0].length, str_lines(flooded[1])[1], flooded[2].length])
let sleeper = spawn(program_path(), "sleep")
let waiter = thread_spawn(|| { return try_call(|| { wait(sleeper) }) != ["Ok", 0] })
print([is_alive(sleeper), kill(sleeper), is_alive(sleeper), thread_result(waiter)])
print(wait(spawn(program_path(), "echo", "unseen")))
"#;

#[test]
fn a_child_gets_each_argument_whole_and_cannot_block_on_a_pipe() {
    for engine in [Engine::O0, Engine::Windows] {
        let printed = engine.run(PARENT_AND_CHILD, &[]).printed();
        assert_eq!(printed, "true\n[3, 300000, 300000, 300001]\n[true, true, false, true]\n0\n", "{engine:?}");
    }
}

#[test]
fn a_batch_file_gets_no_argument_that_would_run_a_command() {
    let text = "write_file(\"say.bat\", \"@echo %1\\r\\n\")\n\
                print(str_trim(exec_capture(\"./say.bat\", \"plain\")))\n\
                print(try_exec(\"./say.bat\", [\"a&echo b\"])[0])";
    assert_eq!(Engine::Windows.run(text, &[]).printed(), "plain\nErr\n");
}

#[test]
fn thread_sanitizer_finds_no_race() {
    let threads = fs::read_dir(repository("tests/cases/threads")).unwrap().map(|entry| entry.unwrap().path());
    // ThreadSanitizer's own record of the calls cannot follow a recursion to the end of the stack.
    let cases =
        threads.filter(|path| path.extension().unwrap() == "patlang" && !path.ends_with("endless_recursion.patlang"));
    for source in cases.chain([repository("tests/cases/net/between_threads.patlang")]) {
        let program = Engine::O0.compile(&source, &["--sanitize", "thread"]).unwrap_or_else(|o| panic!("{}", o.stderr));
        let outcome = program.run(&[] as &[&str], b"");
        assert!(!outcome.stderr.contains("Sanitizer"), "{source:?}: {}", outcome.stderr);
        assert_eq!(outcome.stdout, fs::read(source.with_extension("out")).unwrap(), "{source:?}");
    }
}

#[test]
fn hello_world_links_no_other_part_of_the_system() {
    let parts = ["fiber", "pthread_create", "pat_thread_start", "socket", "posix_spawn", "opendir"];
    let linked = |text: &str| {
        let (_folder, program) = compile(Engine::O2, text);
        let symbols = capture(Command::new("nm").arg(program.command().get_program()), b"").printed();
        parts.map(|part| symbols.contains(part))
    };
    assert_eq!(linked("print(\"hello\")"), [false; 6]);
    let everything =
        "fiber_resume(fiber_new(|_| { 1 }))\nthread_spawn(|| { 1 })\ntcp_listen(0)\nspawn(\"true\")\nlist_dir(\".\")";
    assert_eq!(linked(everything), [true; 6]);
}
