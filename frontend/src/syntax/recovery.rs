//! Turns what the grammar's recovery rules matched into messages, one for each mistake.

use std::ops::Range;

use super::grammar::{Pair, Rule, range};
use super::problems::{Problems, short};
use super::unclosed::Block;
use super::{codes, foreign, limits, scan};
use crate::diagnostic::Diagnostic;

pub(super) fn report(tree: Pair, problems: &Problems, blocks_unknown: bool) {
    let text = problems.text();
    let mut walker =
        Walker { problems, text, blocks_unknown, derailed: None, suspects: Vec::new(), unclosed: Vec::new() };
    walker.walk(&tree, 0);
}

pub(super) fn too_deep() -> Diagnostic {
    Diagnostic::error(codes::LIMIT, format!("brackets and blocks are nested more than {} deep", limits::NESTING))
        .help("move the inner part to a variable or a function")
}

struct Walker<'a> {
    problems: &'a Problems<'a>,
    text: &'a str,
    blocks_unknown: bool,
    /// The last error that may have cost a bracket or a block its opener or closer.
    derailed: Option<usize>,
    /// Closed blocks that may have taken another's closer, in the order that they closed.
    suspects: Vec<Block>,
    /// The blocks reported as unclosed: where parsing stopped, and the message.
    unclosed: Vec<(usize, Diagnostic)>,
}

impl Walker<'_> {
    fn walk(&mut self, pair: &Pair, parent_start: usize) {
        for part in pair.clone().into_inner() {
            match part.as_rule() {
                Rule::no_end => {}
                rule if rule.is_recovery() => self.recover(&part, pair),
                _ => self.walk(&part, range(pair).start),
            }
        }
        match Block::of(self.text, pair, parent_start) {
            Some((block, true)) if block.is_suspect(self.text) => self.suspects.push(block),
            Some((block, false)) => self.unclosed_block(block, range(pair).end),
            _ => {}
        }
    }

    fn unclosed_block(&mut self, block: Block, at: usize) {
        self.note_end_of_text(at);
        let inside = self.suspects.iter().rposition(|suspect| suspect.start < block.start).map_or(0, |last| last + 1);
        let culprit = self.suspects.drain(inside..).next().unwrap_or(block);
        if self.derailed.is_none_or(|derailed| derailed < block.start) && self.problems.wants(culprit.start) {
            let (place, error) = culprit.blame(self.problems);
            self.unclosed.push((at, error.clone()));
            self.problems.error(place, error);
        }
    }

    fn recover(&mut self, pair: &Pair, parent: &Pair) {
        let Range { start, end } = range(pair);
        let problems = self.problems;
        match pair.as_rule() {
            Rule::too_deep => {
                let opener = self.text[..start].trim_end();
                let last = opener.char_indices().next_back().map_or(0, |(at, _)| at);
                problems.fatal(start, too_deep().at(problems.span(last..opener.len())));
                return;
            }
            Rule::no_quote if problems.is_fatal() => return,
            Rule::no_quote => return problems.unclosed_string(range(parent).start),
            Rule::stray_end => {
                let warning = Diagnostic::warning(codes::STRAY_END, "this `end` closes nothing");
                return problems.warning(warning.at(problems.span(start..end)).help("remove it"));
            }
            Rule::junk => return self.junk(start, pair.as_str()),
            Rule::stray_block if self.blocks_unknown => return,
            Rule::no_value | Rule::no_closer | Rule::no_returns | Rule::no_dot | Rule::no_goal_term => {
                self.note_end_of_text(start);
            }
            _ => {}
        }
        if !matches!(pair.as_rule(), Rule::no_value | Rule::no_name | Rule::no_equals | Rule::no_type) {
            self.derailed = Some(start);
        }
        if problems.is_fatal() || !problems.wants(start) {
            return;
        }
        let may_leave_line = matches!(pair.as_rule(), Rule::no_value | Rule::no_closer | Rule::no_goal_term);
        let next = if may_leave_line { scan::skip_gap(self.text, start) } else { scan::skip_spaces(self.text, start) };
        let known = match pair.as_rule() {
            Rule::no_closure_body => Some(range(parent).start).filter(|&bar| foreign::follows_operand(self.text, bar)),
            Rule::lone_brace | Rule::no_hole_end => None,
            _ => Some(next),
        };
        match known.and_then(|at| Some((at, foreign::explain(problems, at)?))) {
            Some((at, error)) => problems.error(at, error),
            None => problems.error(start, self.message(pair, parent, next)),
        }
    }

    /// A token that can start no statement.
    fn junk(&mut self, at: usize, token: &str) {
        let problems = self.problems;
        let closes = matches!(token, ")" | "]" | "}" | "else" | "elif");
        let follows_from_another = closes && self.derailed.is_some();
        if closes || token.starts_with('/') {
            self.derailed = Some(at);
        }
        if closes && self.unclosed.last().is_some_and(|&(stopped, _)| stopped == at) {
            // No block around them wanted this token, so it is the mistake, and they were not unclosed after all.
            problems.retain(|error| !self.unclosed.iter().any(|(stopped, other)| *stopped == at && other == error));
            self.unclosed.clear();
        }
        if follows_from_another || !problems.wants(at) {
            return;
        }
        let stray = |message: String| Diagnostic::error(codes::STRAY, message).at(problems.token(at));
        let error = foreign::explain(problems, at).unwrap_or_else(|| match token {
            ")" | "]" | "}" => {
                stray(format!("this `{token}` closes nothing")).help("remove it, or add what it should close")
            }
            "else" | "elif" if self.text[..at].trim_end().ends_with('}') => {
                stray(format!("this `{token}` has no block in braces"))
                    .help("one `if` keeps to one style: `} else { ... }`")
            }
            "else" | "elif" => stray(format!("this `{token}` belongs to no `if`"))
                .help("an `if` has at most one `else`, after any `elif` and before its `end`"),
            ":" => stray("`:` cannot stand here".to_owned())
                .help("a block starts with `then`, `do` or `{`, and a map is written `[\"key\": value]`"),
            _ => stray(format!("a statement cannot start with `{}`", short(token).unwrap_or("this"))),
        });
        problems.error(at, error);
    }

    /// The message for a recovery rule. `next` is where the next token is.
    fn message(&self, pair: &Pair, parent: &Pair, next: usize) -> Diagnostic {
        let problems = self.problems;
        let start = range(pair).start;
        let found = &self.text[next..scan::token_end(self.text, next)];
        let on_this_line =
            next == scan::skip_spaces(self.text, start) && !matches!(found.bytes().next(), None | Some(b'\n' | b'#'));
        let place = if on_this_line { problems.token(next) } else { problems.span(start..start) };
        let expected = |what: &str| Diagnostic::error(codes::EXPECTED, format!("expected {what}")).at(place);
        let opener = range(parent).start;
        let keyword = &self.text[opener..scan::token_end(self.text, opener)];
        match pair.as_rule() {
            Rule::no_name => expected("a name").help("a name starts with a letter or `_`"),
            Rule::no_equals => expected("`=` and a value").help(match found {
                "." => "a field is set without `let`: `object.field = value`",
                ":" => "variables have no declared types: `let total = 0`",
                "," => "each `let` binds one name",
                "+" | "-" | "*" | "/" => "leave out `let` to change a variable that was declared with `let mut`",
                _ if keyword == "field" => "a field needs a default: `field total = 0`",
                _ => "a variable needs a value: `let total = 0`",
            }),
            Rule::no_value => {
                let error = expected(&format!("a value after `{}`", token_before(self.text, start)));
                match found {
                    "if" if on_this_line => error.help("`if` gives no value: set a variable in each of its branches"),
                    "fn" if on_this_line => error.help("a function without a name is a closure: `|x| { ... }`"),
                    "class" | "rule" | "goal" if on_this_line => error.help(format!("`{found}` is a reserved word")),
                    _ => error,
                }
            }
            Rule::no_closer => {
                let closer = if keyword == "(" { ")" } else { "]" };
                let separated = !matches!(parent.as_rule(), Rule::group | Rule::index);
                let what = if separated { format!("`,` or `{closer}`") } else { format!("`{closer}`") };
                let error = expected(&what).label(problems.token(opener), format!("this `{keyword}` is still open"));
                match (parent.as_rule(), found) {
                    (Rule::parameters, ":" | "=") => error.help("a parameter is only a name, with no type or default"),
                    (Rule::index, ":") => error.help("for a part of a list, write `list_slice(xs, from, to)`"),
                    (Rule::group, ",") => error.help("a list is written in square brackets: `[a, b]`"),
                    _ => error,
                }
            }
            Rule::no_then => expected("`then` or `{` after the condition")
                .help("write `if condition then ... end` or `if condition { ... }`"),
            Rule::no_block => expected("`do` or `{`").help(match keyword {
                "when" | "class" => format!("the block of `{keyword}` starts on the same line"),
                _ => format!("write `{keyword} ... do ... end` or `{keyword} ... {{ ... }}`"),
            }),
            Rule::no_brace => expected("`{`").help("the body goes in braces, which open on this line"),
            Rule::no_do => expected("`do` after the subject").help("write `match subject do`, the cases, and `end`"),
            Rule::no_case_then => expected("`then` after the pattern").help("write `case pattern then ...`"),
            Rule::no_pattern if found == "-" => expected("a pattern").help("compare with a negative number: `== -1`"),
            Rule::no_pattern => expected("a pattern")
                .help("a pattern is `_`, a name, a literal, a comparison, a glob or a list of patterns"),
            Rule::no_parameters => expected("`(` and the parameters").help("write `()` if there are none"),
            Rule::no_type => {
                expected("a C type").help("write `name: i64` for a parameter, and `-> i64` for the result")
            }
            Rule::no_as => expected("`as logic` after the store").help("write `using store as logic do ... end`"),
            Rule::no_function => expected("`function` after `make a`").help("write `make a function called name ...`"),
            Rule::no_returns => {
                Diagnostic::error(codes::EXPECTED, "the parameters must be followed by `returns` and a name")
                    .at(place)
                    .help("add `returns result`, even if there is no result; the parameters are names without brackets")
            }
            Rule::no_term => expected("a name with arguments").help("write `rule parent(ann, bob).`"),
            Rule::no_dot => {
                expected("`.` at the end of the rule").help("write `rule p(X).` or `rule p(X) :- q(X), r(X).`")
            }
            Rule::no_goal_term => {
                expected("a name with arguments, or `}`").help("write `goal ready { built(app), ok() }`")
            }
            Rule::no_closure_body => {
                expected("the closure's body in `{ }`").help("write `|x| { x + 1 }` or `|x| do ... end`")
            }
            Rule::no_hole_end => expected("`}` after the value")
                .label(problems.token(opener), "this `{` is still open")
                .help("a brace that is only text is written `{{`"),
            Rule::lone_brace => Diagnostic::error(codes::STRAY, "this `}` closes nothing")
                .at(place)
                .help("a brace that is only text is written `}}`"),
            Rule::not_a_member => expected("`field`, `traits` or a method")
                .help("write `field name = value` or `make a function called name takes self returns result ... end`"),
            Rule::stray_include => Diagnostic::error(codes::INCLUDE, "`include` must have a line to itself")
                .at(place)
                .help("move it to a new line"),
            _ => self.stray_block(start),
        }
    }

    fn stray_block(&self, at: usize) -> Diagnostic {
        let error = Diagnostic::error(codes::STRAY, "a block cannot stand here").at(self.problems.token(at));
        let word = if scan::starts_line(self.text, at) { "" } else { token_before(self.text, at) };
        let line = self.text[scan::line_start(self.text, at)..at].trim_start();
        error.help(match word {
            "try" => "there is no `try` statement: call `try_call(|| { ... })`".to_owned(),
            _ if matches!(word, "else" | "then" | "do") || line.starts_with("elif") => {
                "keep to one style: either braces, or words with `end`".to_owned()
            }
            _ if word == line.trim_end() && word.bytes().next().is_some_and(scan::is_word_byte) => {
                format!("no `syntax` definition has the trigger `{word}`")
            }
            _ => "a block follows a header such as `if`, `while` or `fn`, or a call on the same line".to_owned(),
        })
    }

    fn note_end_of_text(&self, at: usize) {
        if !self.problems.unfinished.get() && scan::skip_gap(self.text, at) == self.text.len() {
            self.problems.unfinished.set(true);
        }
    }
}

/// The word or the run of symbols that ends at `at` or before the spaces there.
fn token_before(text: &str, at: usize) -> &str {
    let before = text[..at].trim_end();
    let word = before.trim_end_matches(|last: char| last.is_ascii() && scan::is_word_byte(last as u8));
    let symbol = before.trim_end_matches(['+', '-', '*', '/', '%', '=', '!', '<', '>', '|']);
    let last = before.char_indices().next_back().map_or(0, |(start, _)| start);
    short(&before[word.len().min(symbol.len()).min(last)..]).unwrap_or(&before[last..])
}
