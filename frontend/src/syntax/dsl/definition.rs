//! Reads one `syntax NAME { ... }`.

use std::ops::Range;
use std::rc::Rc;

use pest::Parser;
use regex::Regex;
use rustc_hash::FxHashMap;

use super::pattern;
use crate::diagnostic::Diagnostic;
use crate::source::Span;
use crate::syntax::spliced::Spliced;
use crate::syntax::{codes, limits, scan};

#[derive(pest_derive::Parser)]
#[grammar = "syntax/dsl/definition.pest"]
struct Grammar;

type Pair<'t> = pest::iterators::Pair<'t, Rule>;

pub(super) struct Definition<'t> {
    pub name: &'t str,
    pub span: Span,
    pub trigger: &'t str,
    pub rules: Vec<LineRule<'t>>,
}

pub(super) struct LineRule<'t> {
    pub steps: Vec<Matcher<'t>>,
    pub template: Vec<Part<'t>>,
}

#[derive(Clone)]
pub(super) enum Matcher<'t> {
    Identifier,
    Text(&'t str),
    Pattern(Rc<Regex>),
}

pub(super) enum Part<'t> {
    Code(&'t str),
    /// What the step with this index matched.
    Matched(usize),
}

/// Reads the definition at `range`. `patterns` counts those of the whole program.
pub(super) fn read<'t>(
    source: &'t Spliced,
    range: Range<usize>,
    patterns: &mut usize,
) -> Result<Definition<'t>, Diagnostic> {
    let reader = Reader { source, offset: range.start };
    let Some(definition) =
        Grammar::parse(Rule::definition, &source.text[range.clone()]).ok().and_then(|mut p| p.next())
    else {
        return Err(
            Diagnostic::error(codes::SYNTAX_BLOCK, "cannot read this `syntax` definition").at(source.span(range))
        );
    };
    definition.clone().into_inner().flatten().try_for_each(|pair| reader.check(&pair))?;

    let parts = |rule| definition.clone().into_inner().filter(move |part| part.as_rule() == rule);
    let name = first(definition.clone());
    let lacks = |what: &str, help: &str| {
        reader.error(&name, format!("the syntax `{}` has no {what}", name.as_str())).help(help)
    };
    let trigger = parts(Rule::trigger).next_back().map(first);
    let trigger = trigger.ok_or_else(|| lacks("trigger", "add `trigger: Keyword(\"word\");`"))?;
    if unquote(&trigger).is_empty() || !unquote(&trigger).bytes().all(scan::is_word_byte) {
        return Err(reader.error(&trigger, "a trigger must be one word").help("use letters, digits and `_`"));
    }
    let mut tokens = FxHashMap::from_iter([("Identifier", Matcher::Identifier)]);
    for token in parts(Rule::tokens).flat_map(Pair::into_inner) {
        tokens.insert(first(token.clone()).as_str(), reader.token(last(token), patterns)?);
    }
    let rules = parts(Rule::line_rule).map(|rule| reader.rule(rule, &tokens)).collect::<Result<Vec<_>, _>>()?;
    if rules.is_empty() {
        return Err(lacks("rule", "add `rule Line { let word = expect Identifier; return print(word); }`"));
    }
    Ok(Definition { name: name.as_str(), span: reader.span(&name), trigger: unquote(&trigger), rules })
}

struct Reader<'t> {
    source: &'t Spliced,
    offset: usize,
}

impl<'t> Reader<'t> {
    fn check(&self, pair: &Pair) -> Result<(), Diagnostic> {
        let (message, help) = match pair.as_rule() {
            Rule::wrong_part => ("expected `trigger`, `tokens` or `rule`", "a rule is written `rule Name { ... }`"),
            Rule::wrong_trigger => ("expected the trigger's word", "write `trigger: Keyword(\"word\");`"),
            Rule::wrong_token => ("expected a token", "write `Name = \"text\";` or `Name = regex(\"pattern\");`"),
            Rule::wrong_step => (
                "expected a step or `return`",
                "a rule has steps such as `let word = expect Identifier;`, and then `return` and a statement",
            ),
            _ => return Ok(()),
        };
        let start = self.offset + pair.as_span().start();
        let span = self.source.span(start..scan::token_end(&self.source.text, start));
        Err(Diagnostic::error(codes::SYNTAX_BLOCK, message).at(span).help(help))
    }

    fn token(&self, value: Pair<'t>, patterns: &mut usize) -> Result<Matcher<'t>, Diagnostic> {
        if value.as_rule() == Rule::quoted {
            return Ok(Matcher::Text(unquote(&value)));
        }
        let quoted = first(value);
        *patterns += 1;
        if *patterns > limits::PATTERNS || unquote(&quoted).len() > limits::PATTERN_BYTES {
            let message =
                format!("a program may have {} patterns, of {} bytes each", limits::PATTERNS, limits::PATTERN_BYTES);
            return Err(Diagnostic::error(codes::LIMIT, message).at(self.span(&quoted)));
        }
        let regex = pattern::compile(unquote(&quoted)).ok_or_else(|| {
            self.error(&quoted, "this pattern is malformed")
                .help("close each `(` and `[`, and put `\\` before a symbol that stands for itself")
        })?;
        Ok(Matcher::Pattern(Rc::new(regex)))
    }

    fn rule(&self, rule: Pair<'t>, tokens: &FxHashMap<&str, Matcher<'t>>) -> Result<LineRule<'t>, Diagnostic> {
        let mut steps = Vec::new();
        let mut bound = FxHashMap::default();
        for step in rule.clone().into_inner().filter(|part| part.as_rule() == Rule::step) {
            let binding = first(step.clone());
            if binding.as_rule() == Rule::binding {
                bound.insert(first(binding).as_str(), steps.len());
            }
            let expected = last(step);
            steps.push(match expected.as_rule() {
                Rule::symbol => Matcher::Text(unquote(&first(expected))),
                _ => tokens.get(expected.as_str()).cloned().ok_or_else(|| {
                    self.error(&expected, format!("no token is named `{}`", expected.as_str()))
                        .help("define it under `tokens`, or expect `Identifier` or `Symbol(\"text\")`")
                })?,
            });
        }
        let code = last(rule).as_str();
        let mut template = Vec::new();
        let (mut copied, mut at) = (0, 0);
        while let Some(word) = scan::next_word(code, at) {
            at = word.end;
            if let Some(&step) = bound.get(&code[word.clone()]) {
                template.extend([Part::Code(&code[copied..word.start]), Part::Matched(step)]);
                copied = at;
            }
        }
        template.push(Part::Code(&code[copied..]));
        Ok(LineRule { steps, template })
    }

    fn error(&self, pair: &Pair, message: impl Into<String>) -> Diagnostic {
        Diagnostic::error(codes::SYNTAX_BLOCK, message).at(self.span(pair))
    }

    fn span(&self, pair: &Pair) -> Span {
        self.source.span(self.offset + pair.as_span().start()..self.offset + pair.as_span().end())
    }
}

fn first(pair: Pair) -> Pair {
    pair.into_inner().next().expect("the grammar gives this rule parts")
}

fn last(pair: Pair) -> Pair {
    pair.into_inner().next_back().expect("the grammar gives this rule parts")
}

fn unquote<'t>(quoted: &Pair<'t>) -> &'t str {
    let text = quoted.as_str();
    &text[1..text.len() - 1]
}
