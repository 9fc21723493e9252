//! An X server with a Wine of its own, and a user's hands and eyes on it.

use std::io::{BufRead, BufReader, Write};
use std::path::Path;
use std::process::{Command, Stdio};

use crate::support::capture;
use crate::{Running, eventually, kept};

const WIDTH: usize = 1000;

pub type Colour = [u8; 3];

pub struct Desktop {
    display: String,
    _server: Running,
}

/// The pixels of the whole screen.
pub struct Sight(Vec<u8>);

pub struct Window<'a> {
    desktop: &'a Desktop,
    id: String,
    pub title: String,
    pub process: Running,
}

impl Desktop {
    pub fn start() -> Desktop {
        let mut xvfb = Command::new("Xvfb");
        xvfb.args(["-displayfd", "1", "-nolisten", "tcp", "-noreset", "-screen", "0", &format!("{WIDTH}x800x24")]);
        let mut server = Running::start(xvfb.stdout(Stdio::piped()));
        let number = BufReader::new(server.0.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        let desktop = Desktop { display: format!(":{number}"), _server: server };
        capture(desktop.command("wine").args(["cmd", "/c", "exit"]), b"").printed();
        desktop
    }

    /// A Wine prefix keeps to the display that it first met, so the other tests' one will not do.
    pub fn command(&self, program: &str) -> Command {
        let mut command = Command::new(program);
        command.env("DISPLAY", &self.display).env("LC_ALL", "C.UTF-8").env("WINEPREFIX", kept("wine"));
        command.env("WINEDEBUG", "-all").env("WINEDLLOVERRIDES", "mscoree,mshtml=");
        command
    }

    fn output(&self, program: &str, args: &[&str]) -> Result<String, String> {
        let outcome = capture(self.command(program).args(args), b"");
        if outcome.status == Some(0) { Ok(outcome.printed()) } else { Err(outcome.stderr) }
    }

    /// Starts the program, and waits for a window whose title matches the pattern.
    pub fn open(&self, wine: &mut Command, pattern: &str) -> Window<'_> {
        let process = Running::start(wine.stdin(Stdio::null()));
        let found = eventually("a window", || self.output("xdotool", &["search", "--onlyvisible", "--name", pattern]));
        let id = found.trim().to_owned();
        let title = self.output("xdotool", &["getwindowname", &id]).unwrap().trim().to_owned();
        let window = Window { desktop: self, id, title, process };
        window.act("windowmove", &["0", "0"]);
        window.click();
        window
    }

    pub fn clipboard(&self) -> String {
        self.output("xclip", &["-selection", "clipboard", "-out"]).unwrap_or_default()
    }

    /// The text is on the clipboard until the result is dropped, or another program copies.
    pub fn offer(&self, text: &str) -> Running {
        let mut xclip = self.command("xclip");
        let mut owner = Running::start(
            xclip.args(["-quiet", "-selection", "clipboard"]).stdin(Stdio::piped()).stderr(Stdio::null()),
        );
        owner.0.stdin.take().unwrap().write_all(text.as_bytes()).unwrap();
        eventually("xclip", || {
            (self.clipboard() == text || owner.0.try_wait().unwrap().is_some()).then_some(()).ok_or(())
        });
        owner
    }

    #[track_caller]
    pub fn await_sight(&self, wanted: &str, holds: impl Fn(&Sight) -> bool) {
        eventually(wanted, || {
            let pixels =
                capture(self.command("import-im6").args(["-silent", "-window", "root", "-depth", "8", "rgb:-"]), b"");
            holds(&Sight(pixels.stdout)).then_some(()).ok_or(pixels.stderr)
        });
    }
}

impl Drop for Desktop {
    fn drop(&mut self) {
        let _ = self.command("wineserver").arg("--kill").status();
    }
}

impl Sight {
    pub fn at(&self, x: usize, y: usize) -> Colour {
        self.0.as_chunks().0[y * WIDTH + x]
    }

    pub fn count(&self, colour: Colour) -> usize {
        self.0.as_chunks().0.iter().filter(|&&pixel| pixel == colour).count()
    }
}

impl Window<'_> {
    pub fn act(&self, action: &str, args: &[&str]) {
        self.desktop.output("xdotool", &[&[action, &self.id], args].concat()).unwrap();
    }

    pub fn click(&self) {
        self.act("windowfocus", &["mousemove", "400", "250", "click", "1"]);
    }

    pub fn press(&self, keys: &str) {
        self.desktop.output("xdotool", &["key"].into_iter().chain(keys.split(' ')).collect::<Vec<_>>()).unwrap();
    }

    pub fn type_text(&self, text: &str) {
        self.desktop.output("xdotool", &["type", text]).unwrap();
    }

    pub fn enter(&self, line: &str) {
        self.type_text(line);
        self.press("Return");
    }

    /// Copies the window's lines until they hold the text, and gives them.
    #[track_caller]
    pub fn await_text(&self, wanted: &str) -> String {
        eventually(&format!("{wanted:?}"), || {
            self.press("ctrl+Insert");
            let lines = self.desktop.clipboard();
            if lines.contains(wanted) { Ok(lines) } else { Err(lines) }
        })
    }

    pub fn photograph(&self, path: &Path) {
        self.desktop.output("import-im6", &["-silent", "-window", &self.id, path.to_str().unwrap()]).unwrap();
    }
}

impl Drop for Window<'_> {
    fn drop(&mut self) {
        if std::thread::panicking() {
            let mut import = self.desktop.command("import-im6");
            let _ = import.args(["-silent", "-window", "root"]).arg(kept(&format!("failure-{}.png", self.id))).status();
        }
    }
}
