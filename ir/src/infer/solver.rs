//! Sparse propagation of facts along every use of a value, across calls and through shared cells.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::ops::Range;
use std::sync::Arc;

use cranelift_entity::SecondaryMap;
use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap};
use smallvec::SmallVec;

use crate::analysis::Definitions;
use crate::*;

pub trait Domain: Sized {
    /// The default says that no value gets here.
    type Fact: Copy + Default + PartialEq;

    /// Something that covers both. `changes` counts how often `old` has already risen.
    fn join(&mut self, old: Self::Fact, new: Self::Fact, changes: u32) -> Self::Fact;

    /// Whether what this function returns counts.
    fn heeds(_callee: &Function) -> bool {
        true
    }

    /// The result of anything but a direct call.
    fn transfer(solver: &mut Solver<Self>, function: FuncId, op: &Op, args: &[Value]) -> Self::Fact;
}

/// A place other than a value that facts flow through.
#[derive(Clone, PartialEq, Eq, Hash)]
pub enum Cell {
    Result(FuncId, usize),
    /// Of the closures with this code.
    Capture(FuncId, u32),
    Field(Arc<str>),
    /// All the fields whose keys are computed.
    ComputedFields,
    State(Arc<str>),
    VecItems(u32),
}

#[derive(Clone, Copy, Default)]
struct Rising<Fact> {
    fact: Fact,
    changes: u32,
}

#[derive(Clone, Copy)]
enum Step<'m> {
    Inst(&'m Inst),
    End(&'m Terminator),
}

/// The steps that have read a cell.
type Readers = IndexSet<u32, FxBuildHasher>;

pub struct Solver<'m, D: Domain> {
    pub domain: D,
    pub module: &'m Module,
    pub definitions: Vec<Definitions<'m>>,
    facts: SecondaryMap<FuncId, SecondaryMap<Value, Rising<D::Fact>>>,
    users: SecondaryMap<FuncId, SecondaryMap<Value, SmallVec<u32, 2>>>,
    cells: FxHashMap<Cell, (Rising<D::Fact>, Readers)>,
    steps: Vec<(FuncId, Step<'m>)>,
    queue: Queue,
    /// The step that is running.
    pub step: u32,
}

/// Gives the steps in sweeps through the program. So the order in which facts meet, on which guesses depend, does not
/// change with the length of some other function, and an edit leaves the rest of the code as it was.
struct Queue {
    first_sweep: Range<u32>,
    /// Each is a sweep and a step.
    later: BinaryHeap<Reverse<(u32, u32)>>,
    now: (u32, u32),
    holds: Vec<bool>,
}

impl Queue {
    fn of_all(count: usize) -> Queue {
        Queue { first_sweep: 0..count as u32, later: BinaryHeap::new(), now: (0, 0), holds: vec![true; count] }
    }

    fn pop(&mut self) -> Option<u32> {
        self.now = self.first_sweep.next().map(|step| (0, step)).or_else(|| self.later.pop().map(|next| next.0))?;
        self.holds[self.now.1 as usize] = false;
        Some(self.now.1)
    }

    fn extend<'a>(&mut self, steps: impl IntoIterator<Item = &'a u32>) {
        let (sweep, running) = self.now;
        let new = steps.into_iter().filter(|&&step| !std::mem::replace(&mut self.holds[step as usize], true));
        self.later.extend(new.map(|&step| Reverse((sweep + u32::from(step <= running), step))));
    }
}

impl<'m, D: Domain> Solver<'m, D> {
    pub fn new(module: &'m Module, domain: D) -> Solver<'m, D> {
        let mut steps = Vec::new();
        let mut facts: SecondaryMap<FuncId, SecondaryMap<Value, Rising<D::Fact>>> = SecondaryMap::new();
        let mut users: SecondaryMap<FuncId, SecondaryMap<Value, SmallVec<u32, 2>>> = SecondaryMap::new();
        for (id, function) in &module.functions {
            users[id].resize(function.types.len());
            facts[id].resize(function.types.len());
            for block in function.blocks.values() {
                for inst in &block.insts {
                    inst.args.iter().for_each(|&arg| users[id][arg].push(steps.len() as u32));
                    steps.push((id, Step::Inst(inst)));
                }
                block.terminator.uses().for_each(|used| users[id][used].push(steps.len() as u32));
                steps.push((id, Step::End(&block.terminator)));
            }
        }
        Solver {
            domain,
            module,
            definitions: module.study_functions(|_, function| Definitions::of(function)),
            facts,
            users,
            cells: FxHashMap::default(),
            queue: Queue::of_all(steps.len()),
            steps,
            step: 0,
        }
    }

    pub fn solve(&mut self) {
        while let Some(step) = self.queue.pop() {
            self.step = step;
            match self.steps[step as usize] {
                (function, Step::Inst(Inst { op: Op::Call(Callee::Direct(callee)), args, results, .. })) => {
                    self.call(function, *callee, args);
                    let results = results.iter().filter(|_| D::heeds(&self.module.functions[*callee]));
                    for (position, &result) in results.enumerate().collect::<SmallVec<_, 2>>() {
                        let fact = self.read(Cell::Result(*callee, position));
                        self.raise(function, result, fact);
                    }
                }
                (function, Step::Inst(inst)) => {
                    let fact = self.evaluate(function, &inst.op, &inst.args);
                    inst.results.iter().for_each(|&result| self.raise(function, result, fact));
                }
                (function, Step::End(Terminator::Return(results))) => {
                    for (position, &result) in results.iter().enumerate() {
                        self.write(Cell::Result(function, position), self.fact(function, result));
                    }
                }
                (function, Step::End(Terminator::TailCall { callee, args, .. })) => {
                    let fact = self.evaluate(function, &Op::Call(*callee), args);
                    self.write(Cell::Result(function, 0), fact);
                }
                (function, Step::End(terminator)) => {
                    for edge in terminator.edges() {
                        let params = &self.module.functions[function].blocks[edge.block].params;
                        for (&param, &arg) in params.iter().zip(&edge.args) {
                            self.raise(function, param, self.fact(function, arg));
                        }
                    }
                }
            }
        }
    }

    fn evaluate(&mut self, function: FuncId, op: &Op, args: &[Value]) -> D::Fact {
        match *op {
            Op::Call(Callee::Direct(callee)) => self.call(function, callee, args),
            _ => D::transfer(self, function, op, args),
        }
    }

    pub fn call(&mut self, caller: FuncId, callee: FuncId, args: &[Value]) -> D::Fact {
        for (&param, &arg) in self.module.functions[callee].params().iter().zip(args) {
            self.raise(callee, param, self.fact(caller, arg));
        }
        self.read(Cell::Result(callee, 0))
    }

    /// The instructions that use a value.
    pub fn users(&self, function: FuncId, value: Value) -> impl Iterator<Item = &'m Inst> {
        self.users[function][value].iter().filter_map(|&step| match self.steps[step as usize].1 {
            Step::Inst(inst) => Some(inst),
            Step::End(_) => None,
        })
    }

    pub fn fact(&self, function: FuncId, value: Value) -> D::Fact {
        self.facts[function][value].fact
    }

    pub fn raise(&mut self, function: FuncId, value: Value, fact: D::Fact) {
        if self.facts[function][value].rise(fact, &mut self.domain) {
            self.queue.extend(&self.users[function][value]);
        }
    }

    /// The running step runs again when the cell changes.
    pub fn read(&mut self, cell: Cell) -> D::Fact {
        let (rising, readers) = self.cells.entry(cell).or_default();
        readers.insert(self.step);
        rising.fact
    }

    pub fn peek(&self, cell: &Cell) -> D::Fact {
        self.cells.get(cell).map(|(rising, _)| rising.fact).unwrap_or_default()
    }

    pub fn write(&mut self, cell: Cell, fact: D::Fact) {
        let (rising, readers) = self.cells.entry(cell).or_default();
        if rising.rise(fact, &mut self.domain) {
            self.queue.extend(&*readers);
        }
    }

    pub fn all_cells(&self) -> impl Iterator<Item = (&Cell, D::Fact)> {
        self.cells.iter().map(|(cell, (rising, _))| (cell, rising.fact))
    }

    pub fn all_facts(&self) -> SecondaryMap<FuncId, SecondaryMap<Value, D::Fact>> {
        let of = |facts: &SecondaryMap<Value, Rising<D::Fact>>| {
            facts.iter().map(|(value, rising)| (value, rising.fact)).collect()
        };
        self.facts.iter().map(|(function, facts)| (function, of(facts))).collect()
    }
}

impl<Fact: Copy + PartialEq> Rising<Fact> {
    fn rise(&mut self, fact: Fact, domain: &mut impl Domain<Fact = Fact>) -> bool {
        let joined = domain.join(self.fact, fact, self.changes);
        let changed = std::mem::replace(&mut self.fact, joined) != joined;
        self.changes += u32::from(changed);
        changed
    }
}
