//! Splices in the files that `include` lines name.

use std::ops::Range;
use std::path::{Component, Path, PathBuf};

use rustc_hash::FxHashMap;

use super::spliced::Spliced;
use super::{Loader, Parsed, ast, codes, decode, limits, scan};
use crate::diagnostic::Diagnostic;
use crate::source::{FileId, Sources, Span};

/// The text of `root`, which is at `path`, with its includes. A line that fails is reported and left out.
pub(super) fn splice(
    sources: &mut Sources,
    root: FileId,
    path: &Path,
    loader: &mut dyn Loader,
    parsed: &mut Parsed,
) -> Spliced {
    let spliced = Spliced::starting_at(Span { file: root, start: 0, end: 0 });
    let size = sources.file(root).text.len();
    let loaded = FxHashMap::from_iter([(path.to_owned(), Some(root))]);
    let mut splicer = Splicer { sources, loader, parsed, loaded, spliced, size, gave_up: false };
    splicer.file(root, path, 0);
    splicer.spliced
}

struct Splicer<'a> {
    sources: &'a mut Sources,
    loader: &'a mut dyn Loader,
    parsed: &'a mut Parsed,
    /// `None` for a file that has been reported.
    loaded: FxHashMap<PathBuf, Option<FileId>>,
    spliced: Spliced,
    /// The bytes of every file so far, once for each time it is included.
    size: usize,
    /// Set at a limit, after which nothing more is included.
    gave_up: bool,
}

impl Splicer<'_> {
    fn file(&mut self, file: FileId, path: &Path, depth: usize) {
        let span = |range: Range<usize>| Span { file, start: range.start as u32, end: range.end as u32 };
        let mut copied = 0;
        while let Some((line, target)) = next_include(&self.sources.file(file).text, copied) {
            let target = beside(path, target);
            self.copy(span(copied..line.start));
            copied = line.end;
            self.parsed.replaced.push(span(line.clone()));
            self.include(&target, span(line), depth + 1);
        }
        self.copy(span(copied..self.sources.file(file).text.len()));
    }

    fn copy(&mut self, span: Span) {
        self.spliced.push_source(self.sources.text(span), span);
    }

    fn include(&mut self, path: &Path, line: Span, depth: usize) {
        if self.gave_up {
            return;
        }
        if depth > limits::INCLUDE_DEPTH {
            let message = format!("includes are nested more than {} deep", limits::INCLUDE_DEPTH);
            let help = "check whether this file includes itself, directly or through another";
            return self.give_up(Diagnostic::error(codes::INCLUDE, message).at(line).help(help));
        }
        let Some(file) = self.load(path, line) else { return };
        self.size += self.sources.file(file).text.len();
        if self.size > limits::SOURCE_BYTES {
            return self.give_up(decode::too_large().at(line));
        }
        self.parsed.program.includes.push(ast::Include { file, span: line });
        self.file(file, path, depth);
    }

    fn load(&mut self, path: &Path, line: Span) -> Option<FileId> {
        if let Some(&known) = self.loaded.get(path) {
            return known;
        }
        let name = path.display().to_string();
        let file = match self.loader.load(path) {
            Ok(bytes) => decode::add_file(self.sources, name, &bytes),
            Err(why) => Err(Diagnostic::error(codes::INCLUDE, format!("cannot include `{name}`: {why}"))
                .at(line)
                .help("the path is relative to the file that holds this line")),
        };
        let file = file.map_err(|diagnostic| self.parsed.diagnostics.push(diagnostic)).ok();
        self.loaded.insert(path.to_owned(), file);
        file
    }

    fn give_up(&mut self, diagnostic: Diagnostic) {
        self.parsed.diagnostics.push(diagnostic);
        self.gave_up = true;
    }
}

/// The files that `text`, which is at `path`, includes directly.
pub fn included_paths(path: &Path, text: &str) -> Vec<PathBuf> {
    let lines = std::iter::successors(next_include(text, 0), |(line, _)| next_include(text, line.end));
    lines.map(|(_, target)| beside(path, target)).collect()
}

fn beside(path: &Path, target: &str) -> PathBuf {
    let joined = path.parent().unwrap_or(Path::new("")).join(target);
    joined.components().filter(|&part| part != Component::CurDir).collect()
}

/// The next `include "path"` that has a line to itself, and its path.
fn next_include(text: &str, mut at: usize) -> Option<(Range<usize>, &str)> {
    loop {
        let word = scan::next_word(text, at)?;
        at = word.end;
        if &text[word.clone()] != "include" || !scan::starts_line(text, word.start) {
            continue;
        }
        let quote = scan::skip_spaces(text, word.end);
        if let Some(quoted) = text[quote..scan::line_end(text, quote)].strip_prefix('"')
            && let Some((path, rest)) = quoted.split_once('"')
            && matches!(rest.trim_start_matches([' ', '\t', ';']).bytes().next(), None | Some(b'#'))
        {
            return Some((word.start..quote + path.len() + 2, path));
        }
    }
}
