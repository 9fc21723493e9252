//! Checks that a module is well formed. It trusts nothing that a pass worked out.
//!
//! - Symbols are unique, and every function, global, extern, site, block and value that is mentioned exists.
//! - A value is defined once, and its definition dominates its uses. Nothing jumps to an entry block.
//! - Edges, calls and returns pass as many values as are expected, each of a type that fits.
//! - Each operation has operands and results of its types. A function of the runtime has one signature throughout.
//! - A tail call is between functions of the tail convention, with the same results.
//! - What can fail is followed by a branch on whether it did.
//! - Nothing is left that an earlier [`Stage`] should have removed, or there before its stage.
//! - Reference counts balance on every path, and no value is used after its last count has gone.
//! - A back end gets reachable blocks, each after its dominators, and only the intrinsics that it declares.

mod counts;
mod machine;
mod stage;
mod structure;
mod types;

use std::fmt;

use rustc_hash::FxHashSet;

pub use self::stage::Stage;
use crate::*;

/// What the verifier must know besides the module.
#[derive(Clone, Copy, Debug)]
pub struct Rules<'a> {
    pub stage: Stage,
    pub intrinsics: &'a [Intrinsic],
    /// Whether the program can catch an error. If not, an error need not release what it passes.
    pub catches: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fault {
    pub function: Option<FuncId>,
    pub message: String,
}

/// Gives the first fault.
pub fn verify(module: &Module, rules: Rules) -> Result<(), Fault> {
    check_module(module).map_err(|message| Fault { function: None, message })?;
    let mut functions = module.functions.iter();
    functions.try_for_each(|(id, function)| structure::check(module, function, rules.stage).map_err(within(id)))?;
    let mut signatures = machine::Signatures::default();
    for (id, function) in &module.functions {
        stage::check(function, rules)
            .and_then(|()| types::check(module, function, rules.stage, &mut signatures))
            .and_then(|()| if rules.stage == Stage::Counted { counts::check(module, function, rules) } else { Ok(()) })
            .map_err(within(id))?;
    }
    Ok(())
}

/// An observer for [`compile`] that panics at the first pass to leave a fault, as the next could do anything with it.
pub fn after_each_pass(intrinsics: &[Intrinsic], catches: bool) -> impl FnMut(&'static str, &Module) {
    let mut rules = Rules { stage: Stage::Lowered, intrinsics, catches };
    move |pass, module| {
        rules.stage = rules.stage.after(pass);
        if let Err(fault) = verify(module, rules) {
            panic!("the pass `{pass}` left faulty IR: {}", fault.in_module(module));
        }
    }
}

impl Fault {
    /// The message, with the symbol of its function.
    pub fn in_module(&self, module: &Module) -> String {
        match self.function {
            Some(id) => format!("@{}, {}", module.functions[id].symbol, self.message),
            None => self.message.clone(),
        }
    }
}

fn within(function: FuncId) -> impl Fn(String) -> Fault {
    move |message| Fault { function: Some(function), message }
}

type Check = Result<(), String>;

macro_rules! ensure {
    ($condition:expr, $($message:tt)*) => {
        let holds: bool = $condition;
        if !holds {
            return Err(format!($($message)*));
        }
    };
}
use ensure;

/// A place in a block: an instruction by its position, or else the terminator.
struct At(Block, Option<usize>);

impl At {
    fn locate(&self, check: Check) -> Check {
        check.map_err(|message| format!("{self}: {message}"))
    }
}

impl fmt::Display for At {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.1 {
            Some(position) => write!(f, "{}, instruction {}", self.0, position + 1),
            None => write!(f, "end of {}", self.0),
        }
    }
}

fn check_module(module: &Module) -> Check {
    let mut symbols = FxHashSet::default();
    let functions = module.functions.values().map(|function| &function.symbol);
    for symbol in functions.chain(module.globals.values().map(|global| &global.symbol)) {
        ensure!(symbols.insert(symbol), "@{symbol} is defined twice");
    }
    for Global { symbol, contents } in module.globals.values() {
        let is_literal = |&id: &GlobalId| module.globals.get(id).is_some_and(|to| to.contents == Contents::Literal);
        match contents {
            Contents::Bytes(bytes) => {
                ensure!(!bytes.is_empty(), "@{symbol} is empty");
            }
            Contents::Literals(all) => {
                ensure!(!all.is_empty() && all.iter().all(is_literal), "@{symbol} must list one or more literals");
            }
            Contents::Literal | Contents::Slot => {}
        }
    }
    let has_file = |place: &Place| (place.file as usize) < module.files.len();
    ensure!(module.sites.values().all(has_file), "a site is in a file that does not exist");
    Ok(())
}
