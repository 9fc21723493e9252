//! The order of the passes.

use patc_frontend::tree::Program;

use crate::infer::{self, Guesses};
use crate::passes::*;
use crate::specialise::{Keys, specialise};
use crate::*;

/// Gives a module that holds only what a back end with these intrinsics can spell out.
/// `observe` sees the module after each pass, with the pass's name.
pub fn compile(
    program: &Program,
    options: Options,
    intrinsics: &[Intrinsic],
    observe: &mut dyn FnMut(&'static str, &Module),
) -> Module {
    let mut pipeline = Pipeline { module: lower::lower(program, options), observe };
    pipeline.run("lower", |_| {});
    pipeline.fold_all();
    pipeline.simplify();
    let guesses = (options.level > OptLevel::O0).then(|| pipeline.optimise(options));

    pipeline.run("closures", closures::expand_closures);
    pipeline.run("conventions", tail_calls::assign_conventions);
    let keys = pipeline.run("specialise", |module| {
        let keys = Keys::assign(module);
        specialise(module, guesses.as_ref(), &heat::Heat::of(module), &keys);
        keys
    });
    let unwinds = program.catches || options.debug;
    let failures = pipeline.run("errors", |module| errors::add_error_edges(module, unwinds, options.target));
    pipeline.run("count", |module| counting::insert_counts(module, &failures, guesses.is_some(), program.catches));
    pipeline.run("flatten", |module| flatten::flatten(module, &failures, &keys, options.debug));
    pipeline.run("portable", |module| {
        module.functions.values_mut().for_each(|function| portable::make_portable(function, intrinsics));
        if !intrinsics.contains(&Intrinsic::TailCalls) {
            trampolines::add_trampolines(module);
            module.functions.values_mut().for_each(tidy::tidy);
        }
    });
    pipeline.module
}

struct Pipeline<'a> {
    module: Module,
    observe: &'a mut dyn FnMut(&'static str, &Module),
}

impl Pipeline<'_> {
    fn run<T>(&mut self, name: &'static str, pass: impl FnOnce(&mut Module) -> T) -> T {
        let result = pass(&mut self.module);
        (self.observe)(name, &self.module);
        result
    }

    fn fold_all(&mut self) {
        self.run("fold", |module| fold::fold_where(module, |_| true));
    }

    fn simplify(&mut self) {
        self.run("prune", prune::prune);
        self.run("tail-calls", tail_calls::simplify_tail_calls);
    }

    fn narrow(&mut self) {
        let changed = self.run("narrow", infer::narrow_types);
        self.run("fold", |module| fold::fold_where(module, |id| changed.contains(id)));
        self.simplify();
    }

    fn inline(&mut self, target: Target) {
        self.run("inline", |module| inline::inline(module, target));
        self.simplify();
    }

    fn guess(&mut self) -> Guesses {
        self.run("guess", |module| infer::guess(module))
    }

    fn optimise(&mut self, options: Options) -> Guesses {
        self.narrow();
        // A debugger should find each function as it was written.
        if !options.debug {
            self.inline(options.target);
            self.narrow();
        }
        if options.debug || options.level == OptLevel::O1 {
            return self.guess();
        }

        let mut guesses = self.guess();
        for round in 1..=2 {
            if !self.run("split", |module| split::split_by_arguments(module, &guesses, round)) {
                break;
            }
            self.narrow();
            guesses = self.guess();
        }
        if self.run("devirtualise", |module| devirtualise::devirtualise(module, &guesses)) {
            // First the closures' entries, then their bodies.
            self.inline(options.target);
            self.inline(options.target);
        }
        self.run("base-cases", base_cases::inline_base_cases);
        self.run("unroll", inline::unroll_recursion);
        self.narrow();
        if self.run("records", records::split_records) {
            self.fold_all();
            self.simplify();
            self.narrow();
        }
        self.guess()
    }
}
