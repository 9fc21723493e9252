//! Gathers the messages about one text, and drops those that only follow from another.

use std::cell::{Cell, RefCell};
use std::ops::Range;

use super::spliced::Spliced;
use super::{Parsed, codes, limits, quotes, scan};
use crate::diagnostic::Diagnostic;
use crate::source::Span;

/// Shared by reference, as the closures of pest's Pratt parser all report through it.
pub(super) struct Problems<'t> {
    pub source: &'t Spliced,
    /// Each with the offset that orders it.
    errors: RefCell<Vec<(usize, Diagnostic)>>,
    warnings: RefCell<Vec<Diagnostic>>,
    /// The error after which the text cannot be trusted.
    fatal: RefCell<Option<(usize, Diagnostic)>>,
    /// From the last error to the end of its line.
    reported: RefCell<Range<usize>>,
    /// The strings that span lines, in order.
    long_strings: RefCell<Vec<Range<usize>>>,
    pub unfinished: Cell<bool>,
}

impl<'t> Problems<'t> {
    pub fn new(source: &'t Spliced) -> Self {
        Self {
            source,
            errors: RefCell::default(),
            warnings: RefCell::default(),
            fatal: RefCell::default(),
            reported: RefCell::default(),
            long_strings: RefCell::default(),
            unfinished: Cell::default(),
        }
    }

    pub fn text(&self) -> &'t str {
        &self.source.text
    }

    pub fn span(&self, range: Range<usize>) -> Span {
        self.source.span(range)
    }

    /// The token that starts at `at`.
    pub fn token(&self, at: usize) -> Span {
        self.span(at..scan::token_end(self.text(), at))
    }

    /// Whether an error at `at` could be shown. Asking first keeps a file full of errors linear.
    pub fn wants(&self, at: usize) -> bool {
        self.errors.borrow().len() < 4 * limits::MESSAGES && !self.reported.borrow().contains(&at)
    }

    pub fn error(&self, at: usize, diagnostic: Diagnostic) {
        if self.wants(at) {
            self.errors.borrow_mut().push((at, diagnostic));
            self.reported.replace(at..scan::line_end(self.text(), at) + 1);
        }
    }

    /// Takes back the errors for which `keep` is false.
    pub fn retain(&self, keep: impl Fn(&Diagnostic) -> bool) {
        self.errors.borrow_mut().retain(|(_, diagnostic)| keep(diagnostic));
        self.reported.take();
    }

    pub fn warning(&self, diagnostic: Diagnostic) {
        if self.warnings.borrow().len() < limits::MESSAGES {
            self.warnings.borrow_mut().push(diagnostic);
        }
    }

    /// An error that hides every later one.
    pub fn fatal(&self, at: usize, diagnostic: Diagnostic) {
        let mut fatal = self.fatal.borrow_mut();
        if fatal.as_ref().is_none_or(|(earlier, _)| at < *earlier) {
            *fatal = Some((at, diagnostic));
        }
    }

    pub fn is_fatal(&self) -> bool {
        self.fatal.borrow().is_some()
    }

    /// Notes a closed string, in case a quote turns out to be missing.
    pub fn saw_string(&self, range: Range<usize>) {
        if self.text()[range.clone()].contains('\n') {
            self.long_strings.borrow_mut().push(range);
        }
    }

    /// Reports the string at `at`, which runs to the end of the text, or an earlier one that took its quote.
    pub fn unclosed_string(&self, at: usize) {
        self.unfinished.set(true);
        self.missing_quote(quotes::first_flipped(self.text(), &self.long_strings.borrow(), at).unwrap_or(at));
    }

    fn missing_quote(&self, at: usize) {
        let error = Diagnostic::error(codes::UNCLOSED, "this string has no closing quote").at(self.span(at..at + 1));
        self.fatal(at, error.help("end it with `\"`; a quote inside a string is written `\\\"`"));
    }

    pub fn finish(self, parsed: &mut Parsed) {
        let text = self.text();
        let first_error =
            self.errors.borrow().iter().filter(|(_, error)| error.code != codes::UNCLOSED).map(|&(at, _)| at).min();
        if let Some(at) = first_error.and_then(|at| quotes::cause_of(text, &self.long_strings.borrow(), at)) {
            self.missing_quote(at);
        }
        let mut errors = self.errors.into_inner();
        if let Some((at, diagnostic)) = self.fatal.into_inner() {
            let line = scan::line_start(text, at);
            errors.retain(|(other, error)| *other < line && error.code != codes::UNCLOSED);
            errors.push((at, diagnostic));
        }
        errors.sort_by_key(|&(at, _)| at);
        errors.dedup_by(|(later, _), (earlier, _)| !text[*earlier..*later].contains('\n'));
        // The only warning is for a stray `end`, which is what most errors leave behind.
        if errors.is_empty() {
            parsed.diagnostics.extend(self.warnings.into_inner());
        }
        parsed.diagnostics.extend(errors.into_iter().map(|(_, diagnostic)| diagnostic));
        parsed.unfinished |= self.unfinished.get();
    }
}

/// The text, if it is short enough to quote in a repair.
pub(super) fn short(text: &str) -> Option<&str> {
    (text.len() <= 60 && !text.contains('\n')).then_some(text)
}
