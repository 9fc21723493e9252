//! Reading an entry, of one line or several, with editing, history and completion.

use std::io::{self, IsTerminal};
use std::path::PathBuf;
use std::{env, fs};

use patc_frontend::syntax::RESERVED_WORDS;
use patc_frontend::{Session, builtins};
use rustyline::completion::{Completer, extract_word};
use rustyline::error::ReadlineError;
use rustyline::history::FileHistory;
use rustyline::{CompletionType, Config, Context};

use crate::{Error, Result};

const HISTORY_SIZE: usize = 1000;

pub struct Editor {
    lines: rustyline::Editor<Names, FileHistory>,
    is_interactive: bool,
    history: Option<PathBuf>,
}

impl Editor {
    pub fn new() -> Result<Editor> {
        let config = Config::builder().completion_type(CompletionType::List).max_history_size(HISTORY_SIZE);
        let mut lines = config.and_then(|config| rustyline::Editor::with_config(config.build())).map_err(unusable)?;
        let is_interactive = io::stdin().is_terminal();
        let history = history_file().filter(|_| is_interactive);
        if let Some(file) = &history {
            // There is none before the first session.
            _ = lines.load_history(file);
        }
        if is_interactive {
            println!(
                "PatLang, by patc {}. Tab completes a name, Ctrl+C interrupts and Ctrl+D leaves.",
                env!("CARGO_PKG_VERSION")
            );
        }
        Ok(Editor { lines, is_interactive, history })
    }

    pub fn is_interactive(&self) -> bool {
        self.is_interactive
    }

    /// Reads lines until they make an entry. `None` at the end of the input.
    pub fn read_entry(&mut self, session: &Session) -> Result<Option<String>> {
        self.lines.set_helper(Some(Names(session.names().map(str::to_owned).collect())));
        let mut entry = String::new();
        loop {
            let prompt = if entry.is_empty() { "> " } else { ". " };
            match self.lines.readline(if self.is_interactive { prompt } else { "" }) {
                Ok(line) if entry.is_empty() && line.trim().is_empty() => {}
                Ok(line) => {
                    entry = entry + &line + "\n";
                    if !session.is_unfinished(&entry) {
                        break;
                    }
                }
                Err(ReadlineError::Interrupted) => entry.clear(),
                Err(ReadlineError::Eof) if entry.is_empty() => return Ok(None),
                // The entry's error will say what is still open.
                Err(ReadlineError::Eof) => break,
                Err(error) => return Err(unusable(error)),
            }
        }
        self.remember(entry.trim_end());
        Ok(Some(entry))
    }

    /// Each entry is saved at once, since it may call `exit`. A session works without its history.
    fn remember(&mut self, entry: &str) {
        _ = self.lines.add_history_entry(entry);
        if let Some(file) = &self.history {
            _ = file.parent().map(fs::create_dir_all);
            _ = self.lines.append_history(file);
        }
    }
}

fn history_file() -> Option<PathBuf> {
    let named = env::var_os("XDG_STATE_HOME").filter(|folder| !folder.is_empty()).map(PathBuf::from);
    Some(named.or_else(|| Some(env::home_dir()?.join(".local/state")))?.join("patc/history"))
}

fn unusable(error: ReadlineError) -> Error {
    Error::System(format!("cannot read an entry: {error}"))
}

/// The session's variables and functions.
struct Names(Vec<String>);

impl Completer for Names {
    type Candidate = String;

    fn complete(&self, line: &str, cursor: usize, _: &Context) -> rustyline::Result<(usize, Vec<String>)> {
        let (start, word) = extract_word(line, cursor, None, |c| !c.is_ascii_alphanumeric() && c != '_' && c != '?');
        if word.is_empty() {
            return Ok((start, vec!["  ".to_owned()]));
        }
        let fixed = builtins::public().map(|builtin| builtin.row().name).chain(RESERVED_WORDS.iter().copied());
        let names = fixed.map(str::to_owned).chain(self.0.iter().cloned());
        let mut found: Vec<String> = names.filter(|name| name.starts_with(word)).collect();
        found.sort();
        found.dedup();
        Ok((start, found))
    }
}

impl rustyline::Helper for Names {}
impl rustyline::highlight::Highlighter for Names {}
impl rustyline::validate::Validator for Names {}
impl rustyline::hint::Hinter for Names {
    type Hint = String;
}
