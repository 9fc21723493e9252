//! Runs passes one at a time, under the names that `pipeline` gives them, so that each can be tested alone.

use crate::passes::errors::Failures;
use crate::passes::*;
use crate::specialise::{Keys, specialise};
use crate::*;

/// The settings of a build, and what one pass leaves for a later one.
pub struct Passes<'a> {
    options: Options,
    intrinsics: &'a [Intrinsic],
    catches: bool,
    keys: Keys,
    failures: Option<Failures>,
}

impl<'a> Passes<'a> {
    pub fn new(options: Options, intrinsics: &'a [Intrinsic], catches: bool) -> Passes<'a> {
        Passes { options, intrinsics, catches, keys: Keys::default(), failures: None }
    }

    /// A pass that needs guesses makes them afresh.
    pub fn run(&mut self, name: &str, module: &mut Module) -> Result<(), String> {
        let Passes { options, intrinsics, catches, .. } = *self;
        let optimises = options.level > OptLevel::O0;
        let failures = self.failures.as_ref().ok_or_else(|| format!("`errors` must come before `{name}`"));
        match name {
            "fold" => fold::fold_where(module, |_| true),
            "prune" => prune::prune(module),
            "tail-calls" => tail_calls::simplify_tail_calls(module),
            "narrow" => _ = infer::narrow_types(module),
            "inline" => inline::inline(module, options.target),
            "split" => {
                let guesses = infer::guess(module);
                split::split_by_arguments(module, &guesses, 1);
            }
            "devirtualise" => {
                let guesses = infer::guess(module);
                devirtualise::devirtualise(module, &guesses);
            }
            "base-cases" => base_cases::inline_base_cases(module),
            "unroll" => inline::unroll_recursion(module),
            "records" => _ = records::split_records(module),
            "closures" => closures::expand_closures(module),
            "conventions" => tail_calls::assign_conventions(module),
            "specialise" => {
                module.functions.values_mut().for_each(tidy::tidy);
                let (guesses, heat) = (optimises.then(|| infer::guess(module)), heat::Heat::of(module));
                self.keys = Keys::assign(module);
                specialise(module, guesses.as_ref(), &heat, &self.keys);
            }
            "errors" => self.failures = Some(errors::add_error_edges(module, catches || options.debug, options.target)),
            "count" => counting::insert_counts(module, failures?, optimises, catches),
            "flatten" => flatten::flatten(module, failures?, &self.keys, options.debug),
            "portable" => {
                module.functions.values_mut().for_each(|function| portable::make_portable(function, intrinsics));
                if !intrinsics.contains(&Intrinsic::TailCalls) {
                    trampolines::add_trampolines(module);
                    module.functions.values_mut().for_each(tidy::tidy);
                }
            }
            _ => return Err(format!("no pass is named `{name}`")),
        }
        Ok(())
    }
}
