//! The surface tree to the resolved tree: names are looked up, and sugar is spelt out.
//!
//! Every function of the program is resolved, for its diagnostics. Functions of `std/`, and those that the compiler
//! writes, are resolved only once they are reached.

mod bindings;
mod calls;
mod declarations;
mod expressions;
mod foreign;
mod functions;
mod generated;
mod habits;
mod lints;
mod loops;
mod matching;
mod mistakes;
mod paradigms;
mod prompt;
mod reach;
mod restrictions;
mod rows;
mod scope;
mod statements;
mod sugar;
pub mod testing;
mod text;
mod widths;

use cranelift_entity::PrimaryMap;
use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashMap};

pub use self::prompt::{Kept, Prompt};
use crate::builtins::{self, Body, BuiltinId};
use crate::diagnostic::Diagnostic;
use crate::library::{Library, StdId};
use crate::options::Options;
use crate::source::{Sources, Span};
use crate::syntax::{Parsed, ast, limits};
use crate::tree::{Export, Extern, ExternId, Function, FunctionId, Need};
use crate::{Compilation, rewrite};

/// What to make of the top level.
#[derive(Clone, Copy)]
pub enum Mode<'a> {
    Whole,
    Tests,
    Prompt(Prompt<'a>),
}

/// At a prompt, the program's first functions are the statements, and this also gives the variables after each.
pub fn resolve(parsed: &Parsed, sources: Sources, options: &Options, mode: Mode) -> (Compilation, Vec<Vec<Kept>>) {
    if parsed.has_errors() {
        return (Compilation { program: None, diagnostics: parsed.diagnostics.clone(), sources }, Vec::new());
    }
    let library = Library::new(sources);
    let mut assumed = if matches!(mode, Mode::Prompt(_)) { Facts::ALL } else { Facts::default() };
    let (mut resolved, mut diagnostics, kept) = loop {
        let mut resolver = Resolver { mode, assumed, ..Resolver::new(&parsed.program, &library, options) };
        let roots = resolver.program();
        if resolver.has_errors() {
            break (None, resolver.diagnostics, Vec::new());
        }
        let reached = resolver.reach(&roots);
        // Facts only ever become true, so this ends.
        if resolver.doubted.meets(reached.facts) {
            assumed = assumed.or(reached.facts);
            continue;
        }
        let (diagnostics, kept) = (std::mem::take(&mut resolver.diagnostics), std::mem::take(&mut resolver.kept));
        break (Some(resolver.assemble(reached)), diagnostics, kept);
    };

    let (sources, of_std) = library.finish();
    diagnostics.extend(of_std.into_iter().chain(parsed.diagnostics.iter().cloned()));
    put_in_order(&mut diagnostics);
    resolved.take_if(|_| diagnostics.iter().any(Diagnostic::is_error));
    if let Some(program) = &mut resolved {
        program.sources = sources.clone();
        rewrite::for_speed(program);
    }
    (Compilation { program: resolved, diagnostics, sources }, kept)
}

/// Keeps the first few, errors before warnings, and sorts those by place.
fn put_in_order(diagnostics: &mut Vec<Diagnostic>) {
    let place = |diagnostic: &Diagnostic| diagnostic.span().map(|span| (span.file, span.start));
    diagnostics.sort_by_key(|diagnostic| (!diagnostic.is_error(), place(diagnostic)));
    diagnostics.dedup();
    diagnostics.truncate(limits::MESSAGES);
    diagnostics.sort_by_key(place);
}

/// What an editor needs to know of a program's names.
#[derive(Clone, Debug)]
pub struct Analysis {
    pub diagnostics: Vec<Diagnostic>,
    /// Every name that means something, where it is bound too.
    pub occurrences: Vec<Occurrence>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Occurrence {
    pub span: Span,
    pub target: Target,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Target {
    /// The name in its first binding. A closure's copy counts as the variable that it copies.
    Variable(Span),
    /// The name in the definition that wins.
    Function(Span),
    Builtin(BuiltinId),
}

/// Resolves the program's own names, and nothing of `std/`. The tree may hold `Error` nodes.
pub fn analyse(program: &ast::Program, options: &Options) -> Analysis {
    let library = Library::new(Sources::default());
    let mut resolver = Resolver::new(program, &library, options);
    resolver.occurrences = Some(Vec::new());
    resolver.program();
    put_in_order(&mut resolver.diagnostics);
    Analysis { diagnostics: resolver.diagnostics, occurrences: resolver.occurrences.unwrap_or_default() }
}

/// Resolves all of `std/`, and says what is wrong with it or with its rows.
pub fn check_std() -> (Vec<Diagnostic>, Sources) {
    let (library, program, options) = (Library::new(Sources::default()), ast::Program::default(), Options::default());
    let mut resolver = Resolver::new(&program, &library, &options);
    for id in StdId::all() {
        let function = resolver.function_for(Origin::Std(id));
        resolver.complete(function);
    }
    let mut diagnostics = resolver.diagnostics;
    for row in builtins::all().map(BuiltinId::row) {
        let params = StdId::find(row.name).and_then(|id| library.function(id)).map(|function| function.params.len());
        let wanted = (row.body == Body::Std).then_some(row.params.len());
        if params != wanted {
            let message = format!("the row `{}` wants {wanted:?} parameters in std/, which has {params:?}", row.name);
            diagnostics.push(Diagnostic::error("", message));
        }
    }
    let (sources, of_parsing) = library.finish();
    diagnostics.extend(of_parsing);
    (diagnostics, sources)
}

/// Something about the whole program that, while it is false, allows simpler code.
#[derive(Clone, Copy)]
enum Fact {
    ReadsContracts,
    HasSetMethod,
    HasToSMethod,
}

#[derive(Clone, Copy, Default)]
struct Facts(u8);

impl Facts {
    const ALL: Facts = Facts(u8::MAX);

    fn with(self, fact: Fact) -> Facts {
        Facts(self.0 | 1 << fact as u8)
    }

    fn or(self, other: Facts) -> Facts {
        Facts(self.0 | other.0)
    }

    fn meets(self, other: Facts) -> bool {
        self.0 & other.0 != 0
    }
}

/// Where a function that is made on demand comes from.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Origin {
    Std(StdId),
    /// A closure that calls this declaration.
    Value(usize),
    /// A closure that calls this function of `std/`, which has no row.
    StdValue(StdId),
    /// `__function(name)`
    FunctionByName,
    /// `__function_names()`
    FunctionNames,
    /// `__call_builtin(name, args)`
    BuiltinByName,
    /// What `__call_builtin` calls for one row.
    BuiltinOnList(BuiltinId),
}

#[derive(Default)]
struct Draft {
    function: Option<Function>,
    origin: Option<Origin>,
    notes: Notes,
}

/// What holds of the program if a function is reached.
#[derive(Default)]
struct Notes {
    needs: Vec<Need>,
    facts: Facts,
}

struct Resolver<'a> {
    program: &'a ast::Program,
    library: &'a Library,
    options: &'a Options,
    mode: Mode<'a>,
    assumed: Facts,
    /// The facts that some code relies on being false.
    doubted: Facts,
    declarations: IndexMap<&'a str, declarations::Declaration<'a>, FxBuildHasher>,
    drafts: PrimaryMap<FunctionId, Draft>,
    on_demand: FxHashMap<Origin, FunctionId>,
    externs: PrimaryMap<ExternId, Extern>,
    exports: Vec<Export>,
    /// The function being resolved, after those that it is a closure in.
    frames: Vec<scope::Frame<'a>>,
    lints: lints::Lints<'a>,
    /// Each call of one of the program's functions by another, for a dialect without recursion.
    calls: Vec<restrictions::Call<'a>>,
    /// At a prompt, the variables after each statement.
    kept: Vec<Vec<Kept>>,
    diagnostics: Vec<Diagnostic>,
    occurrences: Option<Vec<Occurrence>>,
}

impl<'a> Resolver<'a> {
    fn new(program: &'a ast::Program, library: &'a Library, options: &'a Options) -> Self {
        Self {
            program,
            library,
            options,
            mode: Mode::Whole,
            assumed: Facts::default(),
            doubted: Facts::default(),
            declarations: IndexMap::default(),
            drafts: PrimaryMap::new(),
            on_demand: FxHashMap::default(),
            externs: PrimaryMap::new(),
            exports: Vec::new(),
            frames: Vec::new(),
            lints: lints::Lints::default(),
            calls: Vec::new(),
            diagnostics: Vec::new(),
            kept: Vec::new(),
            occurrences: None,
        }
    }

    /// Resolves all that the user wrote, and gives the functions where running starts.
    fn program(&mut self) -> Vec<FunctionId> {
        self.declare_all();
        let roots = match self.mode {
            Mode::Whole => vec![self.top_level()],
            Mode::Tests => {
                let top_level = self.top_level();
                vec![self.test_driver(top_level)]
            }
            Mode::Prompt(prompt) => self.steps(prompt),
        };
        self.define_all();
        self.check_events();
        self.check_whole_program_restrictions();
        roots
    }

    fn holds(&mut self, fact: Fact) -> bool {
        let holds = self.assumed.meets(Facts::default().with(fact));
        if !holds {
            self.doubted = self.doubted.with(fact);
        }
        holds
    }

    fn establish(&mut self, fact: Fact) {
        let notes = &mut self.frame_mut().notes;
        notes.facts = notes.facts.with(fact);
    }

    fn function_for(&mut self, origin: Origin) -> FunctionId {
        let draft = || Draft { origin: Some(origin), ..Draft::default() };
        *self.on_demand.entry(origin).or_insert_with(|| self.drafts.push(draft()))
    }

    fn report(&mut self, diagnostic: Diagnostic) {
        self.diagnostics.push(diagnostic);
    }

    /// Reports an error, and gives something to go on with.
    fn reject(&mut self, diagnostic: Diagnostic) -> crate::tree::Expr {
        self.report(diagnostic);
        rewrite::make::UNIT
    }

    fn has_errors(&self) -> bool {
        self.diagnostics.iter().any(Diagnostic::is_error)
    }

    fn note_occurrence(&mut self, span: Span, target: Target) {
        if let Some(occurrences) = &mut self.occurrences {
            occurrences.push(Occurrence { span, target });
        }
    }
}
