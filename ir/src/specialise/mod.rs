//! Chooses the code for each operation, and gives code that can run often a fast version under its likely types.
//!
//! Every block is written once or twice. The general version assumes only what is proved. The fast version checks
//! each guess once and then keeps the value unboxed. A check that fails goes to the same place in the general
//! version, or to a little before it if nothing in between had an effect. A loop of any size has one header, which
//! chooses between the two, so the general version comes back to the fast one and loops keep a single entry.

mod bytes;
mod counters;
mod entries;
mod flow;
mod growth;
mod held;
mod keys;
mod lists;
mod numbers;
mod objects;
mod spans;
mod strings;
mod uses;
mod values;
mod vectors;
mod words;

use cranelift_entity::{EntitySet, SecondaryMap};
use patc_frontend::builtins::Effect;
use rustc_hash::FxHashMap;

use self::counters::Counted;
use self::entries::Entries;
use self::flow::{Arrival, Header};
use self::held::{Held, State};
pub use self::keys::Keys;
use self::spans::Spans;
use self::uses::Uses;
use crate::analysis::{Definitions, Liveness, Loops, has_loops};
use crate::builder::Builder;
use crate::helpers::{self, Helper};
use crate::infer::Guesses;
use crate::known::Known;
use crate::passes::heat::Heat;
use crate::passes::tidy::tidy;
use crate::*;

/// A function with more instructions than this gets no fast version, and one with more than `WARMEST` has only
/// calls in its general version. Both bound the time that a build takes.
const LARGEST: usize = 12_000;
const WARMEST: usize = 250;

/// Without `guesses`, there are no fast versions.
pub fn specialise(module: &mut Module, guesses: Option<&Guesses>, heat: &Heat, keys: &Keys) {
    let threaded = module.threaded;
    module.change_functions(|id, function| {
        tidy(function);
        function.cold = heat.is_seldom_run(id) || (!heat.is_hot(id) && !has_loops(function));
        let source = function.take_body();
        let definitions = Definitions::of(&source);
        let loops = Loops::of(&source);
        let uses = Uses::of(&source, &definitions, &loops);
        let settling = guesses
            .map(|guesses| entries::settling_floats(id, &source, &loops, &definitions, &uses, guesses))
            .unwrap_or_default();
        let mut specialiser = Specialiser {
            id,
            source: &source,
            guesses: guesses.filter(|_| source.size() <= LARGEST && !source.cold),
            keys,
            heat,
            is_small: source.size() <= WARMEST,
            threaded,
            liveness: Liveness::of(&source, |value| definitions.literal(value).is_none().then_some(value)),
            entries: Entries::of(id, &source, &loops, &settling),
            uses,
            settling,
            definitions,
            loops,
            out: Builder::new(function.clone()),
            version: Version::General,
            state: State::new(),
            homes: SecondaryMap::new(),
            origins: SecondaryMap::new(),
            truths: SecondaryMap::new(),
            arrivals: Default::default(),
            headers: Default::default(),
            resume: Resume::default(),
            exits: Vec::new(),
            had_effect: false,
            spans: Spans::default(),
            counted: FxHashMap::default(),
            earlier: &[],
            vacancies: SecondaryMap::new(),
        };
        source.blocks.keys().for_each(|block| specialiser.block(block));
        *function = specialiser.out.function;
        tidy(function);
    });
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Version {
    General,
    Fast,
}

/// A `Value` is the source's where it is called `value`, and otherwise belongs to the function being written.
struct Specialiser<'s> {
    id: FuncId,
    source: &'s Function,
    guesses: Option<&'s Guesses>,
    keys: &'s Keys,
    heat: &'s Heat,
    is_small: bool,
    threaded: bool,
    definitions: Definitions<'s>,
    loops: Loops,
    entries: Entries,
    settling: EntitySet<Value>,
    liveness: Liveness,
    uses: Uses,

    out: Builder,
    version: Version,
    state: State,
    /// How a value that is written only once is held, wherever `state` does not say.
    homes: SecondaryMap<Value, Option<Held>>,
    /// For a written cast to a narrower type, what it was cast from.
    origins: SecondaryMap<Value, Option<Value>>,
    /// The written `Bool`s that are constant.
    truths: SecondaryMap<Value, Option<bool>>,
    /// By version.
    arrivals: [SecondaryMap<Block, Vec<Arrival>>; 2],
    headers: [SecondaryMap<Block, Option<Header>>; 2],
    resume: Resume,
    /// The ways out of the current block's fast version, each with the position that it goes on from.
    exits: Vec<(usize, Arrival)>,
    /// Whether anything written since `resume` must not be done twice.
    had_effect: bool,
    spans: Spans,
    /// By list and counter.
    counted: FxHashMap<(Value, Value), Vec<Counted>>,
    /// The instructions before the current one in its block, while the fast version is written.
    earlier: &'s [Inst],
    /// For a written list that is unshared and has had an item taken out, the index of that.
    vacancies: SecondaryMap<Value, Option<Value>>,
}

/// Where a failed check goes on from.
#[derive(Default)]
struct Resume {
    position: usize,
    state: State,
    exit: Option<Block>,
}

impl Specialiser<'_> {
    fn is_fast(&self) -> bool {
        self.version == Version::Fast
    }

    fn inst(&mut self, block: Block, inst: &Inst) {
        if inst.op.literal().is_some() {
            return;
        }
        self.out.site = inst.site;
        if let Some(held) = self.special_form(inst) {
            return self.define(block, inst.results[0], held);
        }
        for (&value, written) in inst.results.iter().zip(self.as_it_is(inst)) {
            self.define(block, value, Held::Plain(written));
        }
    }

    /// Each of these gives up, with `None`, only before it has written anything with an effect.
    fn special_form(&mut self, inst: &Inst) -> Option<Held> {
        match inst.op {
            Op::Language(Language::List) => return Some(self.new_list(inst)),
            Op::Language(Language::Is(kinds)) => return Some(Held::Plain(self.is(inst.args[0], kinds))),
            _ => {}
        }
        let known = inst.op.known()?;
        self.value_op(known, inst)
            .or_else(|| self.string_op(known, inst))
            .or_else(|| self.word_op(known, inst))
            .or_else(|| self.number_op(known, inst))
            .or_else(|| self.vector_op(known, inst))
            .or_else(|| self.bytes_op(known, inst))
            .or_else(|| self.list_op(known, inst))
            .or_else(|| self.object_op(known, inst))
    }

    fn as_it_is(&mut self, inst: &Inst) -> Values {
        let twin = inst.op.known().and_then(helpers::twin).filter(|_| !self.out.is_cold() && self.may_be_simple(inst));
        let op = twin.map_or_else(|| inst.op.clone(), Op::from);
        let args: Values = inst.args.iter().map(|&value| self.plain(value)).collect();
        let results: Vec<Type> = inst.results.iter().map(|&value| self.source.types[value]).collect();
        self.write(op, &args, &results)
    }

    /// Whether the in-line part of the primitive's twin is likely to be of use.
    fn may_be_simple(&self, inst: &Inst) -> bool {
        use patc_frontend::kinds::Kinds;
        match inst.op.known() {
            Some(Known::Item) => self.likely(inst.args[0]).meets(Kinds::LIST | Kinds::STRING),
            Some(Known::Length | Known::Truthy | Known::Equal) => true,
            _ => inst.args.iter().all(|&value| self.likely(value).meets(Kinds::INT | Kinds::FLOAT | Kinds::BOOL)),
        }
    }

    fn write(&mut self, op: Op, args: &[Value], results: &[Type]) -> Values {
        self.had_effect |= op.effect() >= Effect::Writes || op.helper().is_some_and(|helper| helper.owned != 0);
        self.out.inst(op, args, results)
    }

    fn call(&mut self, helper: &'static Helper, args: &[Value]) -> Value {
        self.write(helper.into(), args, helper.result.as_slice())[0]
    }

    /// Calls a helper that has no result, for an operation that gives unit.
    fn perform(&mut self, helper: &'static Helper, args: &[Value]) -> Held {
        self.write(helper.into(), args, &[]);
        Held::Plain(self.out.literal(Literal::Unit))
    }

    /// Goes on only if the condition holds, and otherwise leaves the fast version.
    fn guard(&mut self, condition: Value) {
        assert!(self.is_fast() && !self.had_effect, "a check must come before its operation's effects");
        if self.truths[condition] == Some(true) {
            return;
        }
        let exit = *self.resume.exit.get_or_insert_with(|| {
            let block = self.out.new_block_with(true);
            self.exits.push((self.resume.position, Arrival { block, state: self.resume.state.clone() }));
            block
        });
        let next = self.out.new_block();
        self.out.end(Terminator::Branch { condition, edges: [next.into(), exit.into()], expect: Some(true) });
        self.out.block = next;
    }

    fn guard_compare(&mut self, op: Compare, left: Value, bits: i64) {
        let holds = self.out.compare_with(op, left, bits);
        self.guard(holds);
    }

    fn resume_from(&mut self, position: usize) {
        self.resume = Resume { position, state: self.state.clone(), exit: None };
        self.had_effect = false;
    }
}
