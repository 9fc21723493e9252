//! The commands, through the terminal host on Linux.

use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::net::TcpStream;
use std::path::PathBuf;
use std::process::{Command, Stdio};
use std::sync::LazyLock;
use std::thread;

use serde_json::json;

use crate::ollama::{Ollama, STREAMED, chunk, ending, piece};
use crate::support::{Engine, capture, scratch};
use crate::{Running, TOKEN, build};

static HOST: LazyLock<PathBuf> = LazyLock::new(|| build(Engine::O2, &[], "terminal_host.patlang"));

fn host() -> Command {
    let mut command = Command::new(&*HOST);
    command.env("CANVAS_HOST_TOKEN", TOKEN);
    command
}

fn typed(command: &mut Command, lines: &str) -> String {
    capture(command, lines.as_bytes()).printed()
}

#[test]
#[ignore = "make canvas-test"]
fn files_and_folders() {
    let folder = scratch();
    let inner = folder.path().canonicalize().unwrap().join("two  words");
    fs::create_dir_all(inner.join("below")).unwrap();
    fs::write(inner.join("é.txt"), "\u{feff}one\r\n\ttwo \x1b[2J\r\n").unwrap();
    let lines = "\u{feff}cd \"two  words\"\r\nls\r\ncat é.txt\ncat absent\nimg é.txt\nstatus\nexit\npwd\n";
    let expected = format!(
        "{inner}\n[ok] cd completed\nbelow/\né.txt\n[ok] ls completed\none\n        two \u{fffd}[2J\n[ok] cat completed\n\
         [error] cat failed -- cannot read \"absent\": there is no such file or folder\n\
         [error] img failed -- cannot show \"é.txt\": it is neither a PNG nor a BMP file\n\
         folder: {inner}\ncommand port: off\npending: 0\n[ok] status completed\n",
        inner = inner.display()
    );
    assert_eq!(typed(host().current_dir(&folder), lines), expected);
}

#[test]
#[ignore = "make canvas-test"]
fn wc_counts_as_gnu_wc_does() {
    let spaces =
        "a\u{a0}b\u{85}c\u{2003}d\u{2007}e\u{200b}f\u{2028}g\u{202f}h\u{2060}i\u{3000}j \u{2029} \u{feff} 日本語";
    let samples =
        [b"", &b"no line end"[..], b" a\tb\x0bc\x0cd\r\n\n", b"\x01 a\0b \x7f \xff \xc3 x\xe2\x82", spaces.as_bytes()];
    let folder = scratch();
    for sample in samples {
        fs::write(folder.path().join("sample"), sample).unwrap();
        let counts = typed(Command::new("wc").arg("sample").env("LC_ALL", "C.UTF-8").current_dir(&folder), "");
        let expected = counts.split_whitespace().collect::<Vec<_>>().join(" ") + "\n[ok] wc completed\n";
        assert_eq!(typed(host().current_dir(&folder), "wc sample\n"), expected, "{}", sample.escape_ascii());
    }
}

#[test]
#[ignore = "make canvas-test"]
fn the_command_port_runs_only_what_comes_with_its_token() {
    let mut listening = host();
    listening.args(["--listen", "0"]).env_remove("CANVAS_HOST_TOKEN").stdin(Stdio::piped()).stdout(Stdio::piped());
    let mut listener = Running::start(&mut listening);
    let mut said = BufReader::new(listener.0.stdout.take().unwrap()).lines().map(Result::unwrap);
    let [port, token] = [(); 2].map(|()| said.next().unwrap().rsplit(' ').next().unwrap().to_owned());
    // A caller that says nothing holds up nobody.
    let _silent = TcpStream::connect(format!("127.0.0.1:{port}")).unwrap();

    let refused = typed(&mut host(), &format!("send {port} exit\n"));
    assert_eq!(refused, "[ok] send completed\n[error] send failed -- the other console refused the token\n");
    let accepted = typed(host().env("CANVAS_HOST_TOKEN", token), &format!("send {port} cat\nsend {port} exit\n"));
    assert_eq!(accepted, "[ok] send completed\nsend: [error] cat failed -- write `cat PATH`\n[ok] send completed\n");
    assert_eq!(said.collect::<Vec<_>>(), ["remote> cat", "[error] cat failed -- write `cat PATH`", "remote> exit"]);

    let short = capture(host().args(["--listen", "0"]).env("CANVAS_HOST_TOKEN", "short"), b"");
    assert_eq!((short.status, short.stderr.contains("at least 16")), (Some(2), true));
}

/// What `ask` shows, after the line that says that it has started.
fn asked(address: &str, options: &[&str]) -> String {
    let shown = typed(host().args(["--ollama", address]).args(options), "ask tiny Why  \"blue\" \\ é?\n");
    shown.strip_prefix("[ok] ask completed\n").unwrap().to_owned()
}

#[test]
#[ignore = "make canvas-test"]
fn ask_shows_each_kind_of_reply() {
    let failed = |why| format!("[error] ask failed -- {why}\n");
    let replies = [
        (
            [STREAMED, &piece("Light "), &piece("scatters.\nÉ"), &ending()].concat(),
            "ask: Light scatters.\nask: É\n".into(),
        ),
        ("HTTP/1.0 200 OK\r\n\r\n{\"message\":{\"content\":\"Whole\"},\"done\":true}".into(), "ask: Whole\n".into()),
        (
            "HTTP/1.1 404 Not Found\r\nContent-Length: 27\r\n\r\n{\"error\":\"model not found\"}".into(),
            failed("the server said: model not found"),
        ),
        (
            [STREAMED, &piece("Li"), &chunk(&json!({"error": "out of memory"}))].concat(),
            "ask: Li\n".to_owned() + &failed("the server said: out of memory"),
        ),
        ("HTTP/1.1 502 Bad Gateway\r\nContent-Length: 0\r\n\r\n".into(), failed("the server answered with status 502")),
        ("HTTP/1.1 200 OK\r\n\r\n<html>".into(), failed("the reply is not Ollama's: \"<html>\"")),
        ([STREAMED, "0\r\n\r\n"].concat(), failed("the reply ended before the answer did")),
        ([STREAMED, "20\r\n{"].concat(), failed("the reply was cut short")),
        ([STREAMED, "zz\r\n"].concat(), failed("the reply has a malformed chunk")),
        ("hello\n".into(), failed("the reply is not HTTP")),
        (String::new(), failed("the server closed the connection without a reply")),
    ];
    LazyLock::force(&HOST);
    let server = Ollama::start();
    let question = json!([{"role": "user", "content": "Why  \"blue\" \\ é?"}]);
    for (reply, expected) in replies {
        thread::scope(|scope| {
            let shown = scope.spawn(|| asked(&server.address(), &[]));
            let mut chat = server.accept();
            assert_eq!(chat.request, json!({"model": "tiny", "messages": question, "stream": true}));
            chat.send(&reply);
            drop(chat);
            assert_eq!(shown.join().unwrap(), expected);
        });
    }
    assert_eq!(asked(&server.address(), &["--timeout", "0.2"]), failed("nothing came for 0.2 s"));

    // The near end of a connection has a port that nothing else can be listening on.
    let connection = TcpStream::connect(server.address()).unwrap();
    let closed = connection.local_addr().unwrap().to_string();
    assert_eq!(asked(&closed, &[]), format!("[error] ask failed -- nothing is listening at {closed}\n"));
}

/// `script` gives the host a terminal.
#[test]
#[ignore = "make canvas-test"]
fn a_terminal_has_cursor_keys_and_history() {
    let mut script = Command::new("script");
    script.args(["--quiet", "--return", "--command", "\"$HOST\"", "/dev/null"]).env("HOST", &*HOST);
    let mut running = Running::start(script.env("SHELL", "/bin/sh").stdin(Stdio::piped()).stdout(Stdio::piped()));
    let mut screen = BufReader::new(running.0.stdout.take().unwrap());
    screen.skip_until(b'>').unwrap();
    running.0.stdin.as_mut().unwrap().write_all("pdé\x7f\x1b[Dw\r\x1b[A\r\x04".as_bytes()).unwrap();
    assert_eq!(std::io::read_to_string(screen).unwrap().matches("[ok] pwd completed").count(), 2);
    assert!(running.0.wait().unwrap().success());
}
