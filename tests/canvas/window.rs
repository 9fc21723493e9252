//! The real window, under Wine. The steps share one test, as they share one keyboard.

use std::fs;
use std::path::Path;
use std::process::Command;
use std::thread::sleep;
use std::time::Duration;

use crate::desktop::{Colour, Desktop, Window};
use crate::ollama::{Ollama, STREAMED, ending, piece};
use crate::support::{Engine, capture, scratch};
use crate::{TOKEN, build, eventually, kept};

const BACKGROUND: Colour = [16, 20, 28];
const CURSOR: Colour = [255, 200, 80];

#[test]
#[ignore = "make canvas-test"]
fn a_user_works_in_the_window() {
    let executable = build(Engine::Windows, &["--subsystem", "windows"], "canvas_host.patlang");
    let resizing = build(Engine::Windows, &[], "tests/resizing.patlang");
    let desktop = Desktop::start();
    assert_eq!(capture(desktop.command("wine").arg(resizing), b"").printed(), "200 seen, 0 left\n");

    let folder = scratch();
    let ollama = Ollama::start();
    let host = || {
        let mut wine = desktop.command("wine");
        wine.arg(&executable)
            .args(["--ollama", &ollama.address()])
            .env("CANVAS_HOST_TOKEN", TOKEN)
            .current_dir(&folder);
        wine
    };
    // With no window manager, Wine gives the keyboard to the newest window for as long as that lasts.
    let other = desktop.open(host().args(["--listen", "0"]), "^canvas_host, port");
    let mut window = desktop.open(&mut host(), "^canvas_host$");
    desktop.await_sight("the prompt", |sight| sight.at(790, 490) == BACKGROUND && sight.count(CURSOR) == 32);
    sleeps_when_idle(&window);
    edits_and_recalls(&window);
    copies_and_pastes(&desktop, &window);
    shows_a_picture_and_resizes(&desktop, &window, folder.path());
    scrolls(&desktop, &window, folder.path());
    hosts_programs(&desktop, &window);

    window.enter(&format!("send {} wc numbers.txt", other.title.rsplit(' ').next().unwrap()));
    window.await_text("send: 100 100 290 numbers.txt\nsend: [ok] wc completed");

    works_while_asking(&window, &ollama, folder.path());
    window.enter("exit");
    assert!(eventually("the end", || window.process.0.try_wait().unwrap().ok_or("it runs")).success());
    other.click();
    other.await_text("remote> wc numbers.txt");
}

fn sleeps_when_idle(window: &Window) {
    let wakings = || {
        let status = fs::read_to_string(format!("/proc/{}/status", window.process.0.id())).unwrap();
        assert!(status.contains("canvas_host"));
        let counts = status.lines().filter(|line| line.contains("ctxt_switches") || line.starts_with("State"));
        counts.collect::<String>()
    };
    eventually("a second's sleep", || {
        let before = wakings();
        sleep(Duration::from_secs(1));
        (before.contains("sleeping") && wakings() == before).then_some(()).ok_or(before)
    });
}

fn edits_and_recalls(window: &Window) {
    window.type_text("xsttus!");
    window.press("BackSpace Home Delete Right Right a Return");
    window.await_text("> status\nfolder: ");
    window.enter("pwd");
    window.press("Up Up Return");
    window.await_text("[ok] pwd completed\n> status\n");
}

fn copies_and_pastes(desktop: &Desktop, window: &Window) {
    let text = "Grüße-Привет-日本語-😀";
    // Wine learns of a new owner of the clipboard in its own time, and until then pastes the old text.
    let mut patience = Duration::from_millis(200);
    eventually("the pasted text", || {
        let _owner = desktop.offer(&format!("{text}\r\n"));
        sleep(patience);
        patience *= 2;
        window.enter("cls");
        window.press("ctrl+v Return ctrl+c");
        let copied = eventually("a copy", || Some(desktop.clipboard()).filter(|all| all.contains("[ok]")).ok_or(()));
        copied.contains(&format!("> {text}\n[error] unknown command: {text} --")).then_some(()).ok_or(copied)
    });
}

fn draw(folder: &Path, arguments: &str) {
    capture(Command::new("convert-im6").args(arguments.split(' ')).current_dir(folder), b"").printed();
}

fn shows_a_picture_and_resizes(desktop: &Desktop, window: &Window, folder: &Path) {
    draw(folder, "-size 100x20 xc:#ff8000 xc:#0040ff -append flag.png");
    window.enter("img flag.png");
    for (width, height) in [(800, 500), (950, 700), (600, 300), (800, 500)] {
        window.act("windowsize", &[&width.to_string(), &height.to_string()]);
        let (left, prompt) = (width - 280, 10 + 16 * ((height - 20) / 16 - 1));
        desktop.await_sight(&format!("the picture and prompt at {width} by {height}"), |sight| {
            let corners = [sight.at(left, 40), sight.at(left + 99, 79), sight.at(width - 1, height - 1)];
            corners == [[255, 128, 0], [0, 64, 255], BACKGROUND]
                && sight.count([255, 128, 0]) == 2000
                && (10..40).any(|x| sight.at(x, prompt) == CURSOR)
        });
    }
}

fn scrolls(desktop: &Desktop, window: &Window, folder: &Path) {
    fs::write(folder.join("numbers.txt"), (0..100).map(|n| format!("{n}\n")).collect::<String>()).unwrap();
    window.enter("cls");
    window.enter("cat numbers.txt");
    window.await_text("99\n[ok] cat completed");
    // Only the lines at the very start are long enough to reach these pixels.
    for (keys, at_start) in [("Prior Prior Prior Prior", true), ("Next", false)] {
        window.press(keys);
        desktop.await_sight(keys, |sight| (60..120).any(|x| sight.at(x, 18) != BACKGROUND) == at_start);
    }
}

fn hosts_programs(desktop: &Desktop, window: &Window) {
    window.enter("run cmd /c echo hello");
    window.await_text("\nhello\n[run] the program ended with status 0");
    window.enter("run no-such-program");
    window.await_text("[error] run failed -- there is no such program");

    window.enter("run cmd /k prompt ready$g");
    window.await_text("\nready>");
    window.enter("color 1f");
    desktop.await_sight("a blue background", |sight| sight.count([0, 0, 205]) > 500);
    window.enter("exit 7");
    window.await_text("[run] the program ended with status 7");
}

/// It leaves the screenshot that the manual shows.
fn works_while_asking(window: &Window, ollama: &Ollama, folder: &Path) {
    fs::write(folder.join("hello.txt"), "Grüß dich\nΓειά σου\nПривет\nשלום עולם\nمرحبا بالعالم\n你好，世界\n").unwrap();
    draw(folder, "-size 520x400 -seed 3 plasma:orange-navy -swirl 300 swirl.png");
    for line in ["cls", "img swirl.png", "ask tiny Why is the sky blue?"] {
        window.enter(line);
    }
    let mut chat = ollama.accept();
    chat.send(&[STREAMED, &piece("Air scatters blue light")].concat());
    window.enter("cat hello.txt");
    window.await_text("你好，世界\n[ok] cat completed\nask: Air scatters blue light");
    chat.send(&[piece(" more than red."), ending()].concat());
    window.await_text("ask: Air scatters blue light more than red.");
    window.enter("run cmd /c echo hello");
    window.await_text("[run] the program ended");
    window.photograph(&kept("window.png"));
}
