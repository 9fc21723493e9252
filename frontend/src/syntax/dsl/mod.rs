//! `syntax` blocks: removes each definition, and replaces each block that a trigger starts, line by line.

mod definition;
mod pattern;

use std::ops::Range;

use rustc_hash::FxHashMap;

use self::definition::{Definition, LineRule, Matcher, Part};
use super::spliced::Spliced;
use super::{Parsed, ast, codes, decode, limits, scan};
use crate::diagnostic::Diagnostic;

/// By trigger.
type Definitions<'t> = FxHashMap<&'t str, Definition<'t>>;

/// The expanded text, or `None` if there is no definition, in the program or in `earlier`. The program's come first.
pub(super) fn expand(source: &Spliced, earlier: &Spliced, parsed: &mut Parsed) -> Option<Spliced> {
    let mut definitions = Definitions::default();
    let ranges = read_definitions(source, &mut definitions, parsed);
    read_definitions(earlier, &mut definitions, &mut Parsed::default());
    if ranges.is_empty() && definitions.is_empty() {
        return None;
    }
    let output = Spliced::starting_at(source.span(0..0));
    let mut expander = Expander { source, parsed, output, steps: 0, gave_up: false };
    let mut copied = 0;
    for range in ranges {
        expander.code(copied..range.start, &definitions);
        expander.parsed.replaced.push(source.span(range.clone()));
        expander.parsed.definitions.push(source.span(range.clone()));
        copied = range.end;
    }
    expander.code(copied..source.text.len(), &definitions);
    Some(expander.output)
}

/// Gives the places of the definitions. Of two with one trigger, the first is kept.
fn read_definitions<'t>(
    source: &'t Spliced,
    definitions: &mut Definitions<'t>,
    parsed: &mut Parsed,
) -> Vec<Range<usize>> {
    let text = &source.text;
    let mut ranges = Vec::new();
    if !text.contains("syntax") {
        return ranges;
    }
    let (mut at, mut patterns) = (0, 0);
    while let Some((name, brace)) = next_definition(text, &mut at) {
        let start = at - "syntax".len();
        let end = closing_brace(source, name.clone(), brace, code_token_end, parsed);
        at = end.map_or(text.len(), |end| end + 1);
        ranges.push(start..at);
        let name = ast::Name { text: text[name.clone()].to_owned(), span: source.span(name) };
        parsed.program.syntax_definitions.push(name);
        match end.map(|_| definition::read(source, start..at, &mut patterns)) {
            Some(Ok(definition)) => drop(definitions.entry(definition.trigger).or_insert(definition)),
            Some(Err(diagnostic)) => parsed.diagnostics.push(diagnostic),
            None => {}
        }
    }
    ranges
}

/// The name and the opening brace of the next definition. Leaves `at` after its word `syntax`.
fn next_definition(text: &str, at: &mut usize) -> Option<(Range<usize>, usize)> {
    loop {
        let word = scan::next_word(text, *at)?;
        *at = word.end;
        if &text[word] != "syntax" {
            continue;
        }
        let start = scan::skip_spaces(text, *at);
        if text[start..].starts_with(|first: char| first.is_ascii_alphabetic() || first == '_') {
            let name = start..scan::token_end(text, start);
            let brace = scan::skip_gap(text, name.end);
            if text[brace..].starts_with('{') {
                return Some((name, brace));
            }
        }
    }
}

/// The brace that balances the one at `open`, which follows `word`. Reports it if there is none.
fn closing_brace(
    source: &Spliced,
    word: Range<usize>,
    open: usize,
    token_end: fn(&str, usize) -> usize,
    parsed: &mut Parsed,
) -> Option<usize> {
    let (mut at, mut depth) = (open, 0);
    while let Some(byte) = source.text.as_bytes().get(at) {
        match byte {
            b'{' if depth == limits::NESTING => {
                parsed.diagnostics.push(super::recovery::too_deep().at(source.span(at..at + 1)));
                return None;
            }
            b'{' => depth += 1,
            b'}' if depth == 1 => return Some(at),
            b'}' => depth -= 1,
            _ => {}
        }
        at = token_end(&source.text, at);
    }
    let message = format!("the block of `{}` has no `}}`", &source.text[word]);
    parsed.unfinished = true;
    let error = Diagnostic::error(codes::UNCLOSED, message).at(source.span(open..open + 1));
    parsed.diagnostics.push(error.help("add `}` after its last line"));
    None
}

/// As `definition.pest` reads it, where `$` means nothing.
fn code_token_end(text: &str, at: usize) -> usize {
    if text[at..].starts_with('$') { at + 1 } else { scan::token_end(text, at) }
}

/// A trigger's lines are not PatLang: a quote may have no partner, and `#` may start a word such as `#fff`.
fn line_token_end(text: &str, at: usize) -> usize {
    match text.as_bytes()[at..] {
        [b'"', ..] => {
            let mut end = at + 1;
            loop {
                match text.as_bytes()[end..] {
                    [] | [b'\n', ..] => return end,
                    [b'"', ..] => return end + 1,
                    [b'}', ..] if is_last_on_line(text, end + 1) => return end,
                    [b'\\', b'"' | b'\\', ..] => end += 2,
                    _ => end += 1,
                }
            }
        }
        [b'#', next, ..] if next != b' ' && !scan::starts_line(text, at) => at + 1,
        _ => code_token_end(text, at),
    }
}

fn is_last_on_line(text: &str, at: usize) -> bool {
    matches!(text.as_bytes().get(scan::skip_spaces(text, at)), None | Some(b'\n'))
}

struct Expander<'a> {
    source: &'a Spliced,
    parsed: &'a mut Parsed,
    output: Spliced,
    steps: usize,
    /// Set at a limit, after which lines expand to nothing.
    gave_up: bool,
}

impl Expander<'_> {
    /// Copies a stretch of the program that holds no definition, expanding its blocks.
    fn code(&mut self, range: Range<usize>, definitions: &Definitions) {
        let text = &self.source.text[..range.end];
        let (mut copied, mut at) = (range.start, range.start);
        while let Some(word) = scan::next_word(text, at) {
            at = word.end;
            let Some(definition) = definitions.get(&text[word.clone()]) else { continue };
            let open = scan::skip_gap(text, word.end);
            if !text[open..].starts_with('{') {
                continue;
            }
            self.output.copy(self.source, copied..word.start);
            let close = closing_brace(self.source, word.clone(), open, line_token_end, self.parsed);
            let Some(close) = close.filter(|&close| close < range.end) else {
                if close.is_some() {
                    let message = "a `syntax` definition cannot stand inside this block";
                    self.parsed
                        .diagnostics
                        .push(Diagnostic::error(codes::SYNTAX_BLOCK, message).at(self.source.span(word)));
                }
                return;
            };
            let mut start = open + 1;
            for line in text[start..close].split_inclusive('\n') {
                let indent = line.len() - line.trim_start().len();
                self.line(start + indent..start + indent + line.trim().len(), definition);
                start += line.len();
            }
            at = close + 1;
            copied = at;
            self.parsed.replaced.push(self.source.span(word.start..at));
        }
        self.output.copy(self.source, copied..range.end);
    }

    fn line(&mut self, range: Range<usize>, definition: &Definition) {
        let line = &self.source.text[range.clone()];
        if line.is_empty() || self.gave_up {
            return;
        }
        let span = self.source.span(range.clone());
        let found = definition.rules.iter().find_map(|rule| Some((rule, self.apply(rule, line)?)));
        if self.steps > limits::MATCHING_STEPS {
            let message = format!("matching `syntax` rules takes more than {} steps", limits::MATCHING_STEPS);
            return self.give_up(Diagnostic::error(codes::LIMIT, message).at(span).help("use fewer rules or lines"));
        }
        let Some((rule, (matched, rest))) = found else {
            if !line.starts_with('#') {
                let message = format!("no rule of the syntax `{}` matches this line", definition.name);
                let error = Diagnostic::error(codes::SYNTAX_BLOCK, message).at(span);
                self.report(error.label(definition.span, "its rules are here"));
            }
            return;
        };
        if !rest.is_empty() && !rest.starts_with('#') {
            self.report(
                Diagnostic::warning(codes::LEFT_OVER, "the rule that matches this line ignores the rest of it")
                    .at(self.source.span(range.end - rest.len()..range.end))
                    .help("remove this text, or start it with `#`"),
            );
        }
        let mut code = String::new();
        for part in &rule.template {
            match *part {
                Part::Code(text) => code.push_str(text),
                Part::Matched(step) => {
                    code.extend(["\"", &matched[step].replace('\\', r"\\").replace('"', "\\\""), "\""])
                }
            }
            if self.output.text.len() + code.len() > limits::SOURCE_BYTES {
                return self.give_up(decode::too_large().at(span));
            }
        }
        // The line break ends any comment in the template.
        code.push_str("\n;");
        self.output.push_generated(&code, span);
    }

    /// What each step matched and the rest of the line, if every step matches.
    fn apply<'l>(&mut self, rule: &LineRule, mut rest: &'l str) -> Option<(Vec<&'l str>, &'l str)> {
        let mut matched = Vec::new();
        self.steps += 1;
        for step in &rule.steps {
            self.steps += 1 + rest.len();
            if self.steps > limits::MATCHING_STEPS {
                return None;
            }
            let length = match step {
                Matcher::Text(text) => rest.starts_with(text).then_some(text.len())?,
                Matcher::Pattern(pattern) => pattern.find(rest).filter(|found| !found.is_empty())?.end(),
                Matcher::Identifier => {
                    rest.bytes().next().filter(|first| first.is_ascii_alphabetic() || *first == b'_')?;
                    rest.bytes().take_while(|byte| byte.is_ascii_alphanumeric() || *byte == b'_').count()
                }
            };
            matched.push(&rest[..length]);
            rest = rest[length..].trim_start();
        }
        Some((matched, rest))
    }

    fn report(&mut self, diagnostic: Diagnostic) {
        // Warnings must not crowd out the error that stops the program.
        if self.parsed.diagnostics.len() < limits::MESSAGES * (1 + usize::from(diagnostic.is_error())) {
            self.parsed.diagnostics.push(diagnostic);
        }
    }

    fn give_up(&mut self, diagnostic: Diagnostic) {
        self.parsed.diagnostics.push(diagnostic);
        self.gave_up = true;
    }
}
