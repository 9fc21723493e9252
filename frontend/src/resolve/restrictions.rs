//! What a program asks of its target, and what its dialect refuses.

use rustc_hash::FxHashMap;

use super::{Resolver, mistakes};
use crate::builtins::{BuiltinId, Capability};
use crate::dialect::Feature;
use crate::source::Span;
use crate::syntax::ast;
use crate::tree::Need;

pub struct Call<'a> {
    caller: String,
    callee: &'a str,
    span: Span,
}

impl<'a> Resolver<'a> {
    fn is_restricted(&self) -> bool {
        self.frames.last().is_none_or(|frame| !frame.in_std)
    }

    pub(super) fn require_feature(&mut self, feature: Feature, span: Span) {
        if self.is_restricted() && !self.options.dialect.has(feature) {
            self.report(mistakes::not_in_dialect(&self.options.dialect, feature.description(), span));
        }
    }

    /// For syntax that needs a capability. That of a builtin is in its row.
    pub(super) fn require_capability(&mut self, capability: Capability, name: &str, span: Span) {
        if self.is_restricted() && !self.options.dialect.grants(capability) {
            self.report(mistakes::not_in_dialect(&self.options.dialect, &lacking(name, capability), span));
        }
        self.note_need(capability, name, span);
    }

    pub(super) fn note_need(&mut self, capability: Capability, name: &str, span: Span) {
        let frame = self.frame_mut();
        if !frame.in_std && !frame.notes.needs.iter().any(|need| need.capability == capability) {
            frame.notes.needs.push(Need { capability, name: name.to_owned(), span });
        }
    }

    pub(super) fn note_call(&mut self, callee: &'a ast::Function, span: Span) {
        if !self.options.dialect.has(Feature::Recursion) {
            self.calls.push(Call { caller: self.frames[0].symbol.clone(), callee: &callee.name.text, span });
        }
    }

    /// What the dialect would have to allow for a call of this builtin here.
    pub(super) fn refusal(&self, builtin: BuiltinId) -> Option<String> {
        if self.in_std() { self.lacking_capability(builtin) } else { self.refusal_by_name(builtin) }
    }

    /// The same, for a call that the program asks for, directly or through `run_ir`.
    pub(super) fn refusal_by_name(&self, builtin: BuiltinId) -> Option<String> {
        let (dialect, name) = (&self.options.dialect, builtin.row().name);
        let features: &[Feature] = match name {
            "apply" => &[Feature::CallsByName],
            "run_ir" => &[Feature::CallsByName, Feature::Loops, Feature::Recursion, Feature::Closures],
            _ => &[],
        };
        if let Some(feature) = features.iter().find(|&&feature| !dialect.has(feature)) {
            return Some(format!("{}, which `{name}` needs", feature.description()));
        }
        if builtin.row().needs.is_none() && !dialect.has(Feature::System) && builtin.is_system() && name != "print" {
            return Some(format!("{}, which `{name}` needs", Feature::System.description()));
        }
        self.lacking_capability(builtin).or_else(|| (!dialect.lists(builtin)).then(|| format!("the builtin `{name}`")))
    }

    /// This holds for `std/` as well, whose `run_ir` can start threads and fibers.
    fn lacking_capability(&self, builtin: BuiltinId) -> Option<String> {
        let capability = builtin.row().needs.filter(|&capability| !self.options.dialect.grants(capability))?;
        Some(lacking(builtin.row().name, capability))
    }

    pub(super) fn check_whole_program_restrictions(&mut self) {
        for include in &self.program.includes {
            self.require_feature(Feature::Include, include.span);
        }
        for span in closing_calls(&std::mem::take(&mut self.calls)) {
            self.require_feature(Feature::Recursion, span);
        }
    }
}

fn lacking(name: &str, capability: Capability) -> String {
    format!("the capability `{}`, which `{name}` needs", capability.name())
}

/// Calls that close a cycle.
fn closing_calls(calls: &[Call]) -> Vec<Span> {
    struct Search<'a> {
        calls_by: FxHashMap<&'a str, Vec<&'a Call<'a>>>,
        is_running: FxHashMap<&'a str, bool>,
        found: Vec<Span>,
    }

    fn enter<'a>(search: &mut Search<'a>, function: &'a str) {
        let Some(calls) = search.calls_by.remove(function) else { return };
        search.is_running.insert(function, true);
        for call in calls {
            if search.is_running.get(call.callee) == Some(&true) {
                search.found.push(call.span);
            }
            enter(search, call.callee);
        }
        search.is_running.insert(function, false);
    }

    let mut search = Search { calls_by: FxHashMap::default(), is_running: FxHashMap::default(), found: Vec::new() };
    for call in calls {
        search.calls_by.entry(&call.caller).or_default().push(call);
    }
    for call in calls {
        enter(&mut search, &call.caller);
    }
    search.found
}
