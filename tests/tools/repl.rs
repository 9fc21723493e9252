use std::fs::File;
use std::io::{Read, Write};
use std::os::fd::FromRawFd;
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::Child;
use std::ptr;
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use crate::support::{Outcome, capture, patc, scratch};

fn piped(entries: &str) -> Outcome {
    capture(patc().arg("repl"), entries.as_bytes())
}

#[test]
fn definitions_persist_and_values_are_shown() {
    let entries = "let n = 20\nfn double(x) {\n  return 2 * x\n}\n[double(n) + 2, \"s\"]\nnull\nlet xs = [\n1]\nxs";
    assert_eq!(piped(entries).printed(), "[42, \"s\"]\n[1]\n");
}

#[test]
fn earlier_code_calls_later_definitions() {
    let entries = r#"
        let call = |n| { [later(n), apply("lat" + "er", n)] }
        fn later(n) { n + 1 }
        call(1)
        fn later(n, other) { [other] }
        call(1)
        fn wait_then_emit() { fiber_yield(); emit("tick") }
        let fiber = fiber_new("wait_then_emit")
        fiber_resume(fiber)
        when tick { "handled" }
        fiber_resume(fiber)
    "#;
    assert_eq!(piped(entries).printed(), "[2, 2]\n[[null], [null]]\n\"handled\"\n");
}

#[test]
fn a_syntax_definition_lasts_until_another_takes_its_trigger() {
    let define = |verb: &str| {
        format!("syntax S {{ trigger: Keyword(\"say\"); rule R {{ let w = expect Identifier; return {verb}; }} }}")
    };
    let entries = [&define("print(w)"), "say {\nhello\n}", &define("print(w + w)"), "say { again }"].join("\n");
    assert_eq!(piped(&entries).printed(), "hello\nagainagain\n");
}

#[test]
fn errors_lose_nothing() {
    let entries = r#"
        let mut xs = [1]; "o".items = [1]
        let ys = 2; while true { xs = list_push(xs, 1 / 0) }
        "o".items = list_set("o".items, 9, 0)
        let xs = typo
        let xs = )
        extern fn no_such_c_function()
        extern fn abs(n: int) -> int
        [xs, ys, "o".items, abs(-3)]
    "#;
    let outcome = piped(entries);
    assert_eq!((outcome.status, &*outcome.stdout), (Some(1), &b"[[1], 2, [1], 3]\n"[..]), "{}", outcome.stderr);
    assert!(outcome.stderr.starts_with("<entry 2>:1:"), "{}", outcome.stderr);
}

/// A REPL on a pseudo-terminal.
struct Terminal {
    repl: Child,
    keyboard: File,
    screen: Receiver<u8>,
}

impl Terminal {
    fn open(state: &Path) -> Terminal {
        let (mut ours, mut theirs) = (0, 0);
        let size = libc::winsize { ws_row: 24, ws_col: 200, ws_xpixel: 0, ws_ypixel: 0 };
        // SAFETY: the pointers are to live values, and each new descriptor gets one owner.
        let (keyboard, theirs) = unsafe {
            assert_eq!(libc::openpty(&mut ours, &mut theirs, ptr::null_mut(), ptr::null(), &size), 0);
            (File::from_raw_fd(ours), File::from_raw_fd(theirs))
        };
        let mut command = patc();
        command.arg("repl").env("TERM", "xterm").env("NO_COLOR", "1").env("XDG_STATE_HOME", state);
        command.stdin(theirs.try_clone().unwrap()).stdout(theirs.try_clone().unwrap()).stderr(theirs);
        // SAFETY: both are bare system calls. They make it the controlling terminal, where Ctrl+C is a signal.
        unsafe {
            command.pre_exec(|| {
                libc::setsid();
                libc::ioctl(0, libc::TIOCSCTTY, 0);
                Ok(())
            })
        };
        let (sender, screen) = mpsc::channel();
        let output = std::io::BufReader::new(keyboard.try_clone().unwrap());
        std::thread::spawn(move || output.bytes().map_while(Result::ok).try_for_each(|byte| sender.send(byte)));
        let mut terminal = Terminal { repl: command.spawn().unwrap(), keyboard, screen };
        terminal.press("", &["> "]);
        terminal
    }

    /// Types the keys, and waits for each text in turn.
    #[track_caller]
    fn press(&mut self, keys: &str, wanted: &[&str]) {
        self.keyboard.write_all(keys.as_bytes()).unwrap();
        let mut seen = Vec::new();
        for text in wanted {
            while !seen.ends_with(text.as_bytes()) {
                match self.screen.recv_timeout(Duration::from_secs(60)) {
                    Ok(byte) => seen.push(byte),
                    Err(_) => panic!("after {keys:?}, wanted {text:?} and saw {}", seen.escape_ascii()),
                }
            }
        }
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        _ = self.repl.kill();
        _ = self.repl.wait();
    }
}

#[test]
fn a_terminal_has_editing_completion_history_and_interruption() {
    const LEFT: &str = "\x1b[D";
    const UP: &str = "\x1b[A";
    /// Turns on bracketed paste: the line editor has the terminal again.
    const EDITING: &str = "\x1b[?2004h";
    const CTRL_C: &str = "\x03";
    let state = scratch();
    let mut terminal = Terminal::open(state.path());
    terminal.press(&format!("let quantity = 13{LEFT}2\r"), &["\n", "> "]);
    terminal.press("fn spin(n) {\r", &["\n", ". "]);
    terminal.press("return spin(n) }\r", &["\n", "> "]);
    terminal.press("str_repe\t(\"\" + quant\t, 2)\r", &["\"123123\"", "> "]);

    for endless in ["spin(1)", "while true { try_call({ while true { } }) }"] {
        terminal.press(&format!("print(\"run\" + \"ning\"); {endless}\r"), &["running"]);
        terminal.press(CTRL_C, &["interrupted", EDITING, "> "]);
    }
    terminal.press("let quantity = [\r", &["\n", ". "]);
    terminal.press(CTRL_C, &["\n", "> "]);
    terminal.press("quantity * 1000\r", &["123000", "> "]);
    terminal.press("111 * 7\r", &["777", "> "]);
    terminal.press("\x04", &[]);
    assert!(terminal.repl.wait().unwrap().success());

    Terminal::open(state.path()).press(&format!("{UP}\r"), &["777"]);
}
