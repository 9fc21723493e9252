//! What each value likely is, following it through lists, vectors, fields and closures.

use std::sync::Arc;

use cranelift_entity::{EntityRef, SecondaryMap};
use indexmap::IndexSet;
use patc_frontend::kinds::{Kind, Kinds};
use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::SmallVec;

use super::guess::*;
use super::numbers::{Outlook, result_kinds};
use super::solver::{Cell, Domain, Solver};
use crate::helpers::Packing;
use crate::known::Known;
use crate::passes::heat::METHOD_FINDER;
use crate::*;

/// After rising this often, a guess keeps its contents, which bounds the work on tangled trees.
const MOST_CHANGES: u32 = 24;
const VEC_CELLS: u32 = u64::BITS;

pub struct Guesses {
    shapes: Shapes,
    closures: IndexSet<ClosureCode>,
    values: SecondaryMap<FuncId, SecondaryMap<Value, Guess>>,
    vec_items: Vec<Guess>,
    fields: FxHashMap<Arc<str>, Guess>,
    defaults: FxHashSet<Arc<str>>,
}

/// As much of a guess as a function's speed depends on.
#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub struct Outline {
    kind: Option<Kind>,
    item_kind: Option<Kind>,
    closure: Option<u32>,
}

struct Likely {
    shapes: Shapes,
    closures: IndexSet<ClosureCode>,
    /// The steps that make a vector. Numbered among themselves, they keep their cells when other code is edited.
    vec_makers: IndexSet<u32>,
    /// Numbers read from text are taken for ints in a program that never writes a float.
    has_floats: bool,
}

pub fn guess(module: &Module) -> Guesses {
    let ops = || module.functions.values().flat_map(Function::insts).map(|inst| &inst.op);
    let closures =
        ops().filter_map(|op| if let Op::Language(Language::Closure(code)) = op { Some(code.clone()) } else { None });
    let own_insts = module.functions.values().filter(|function| function.site.is_some()).flat_map(Function::insts);
    let has_floats = own_insts.filter_map(|inst| inst.op.literal()).any(|literal| literal.kinds() == Kinds::FLOAT);
    let mut solver = Solver::new(
        module,
        Likely { shapes: Shapes::new(), vec_makers: IndexSet::new(), closures: closures.collect(), has_floats },
    );
    let defaults = guess_class_defaults(&mut solver);
    solver.solve();
    while guess_the_unreached(&mut solver) {
        solver.solve();
    }
    let vec_items = (0..VEC_CELLS).map(|cell| solver.peek(&Cell::VecItems(cell))).collect();
    let field =
        |(cell, guess): (&Cell, Guess)| if let Cell::Field(key) = cell { Some((key.clone(), guess)) } else { None };
    let fields = solver.all_cells().filter_map(field).collect();
    let values = solver.all_facts();
    Guesses { shapes: solver.domain.shapes, closures: solver.domain.closures, values, vec_items, fields, defaults }
}

/// `new` sets a class's defaults through computed keys, so they are read off its definition instead.
/// Returns their keys.
fn guess_class_defaults(solver: &mut Solver<Likely>) -> FxHashSet<Arc<str>> {
    let mut keys = FxHashSet::default();
    for (key, default) in analysis::classes(solver.module).into_iter().flat_map(|class| class.fields) {
        let default = default.map(|default| solver.domain.literal(&default)).unwrap_or_default();
        solver.write(Cell::Field(key.clone()), default);
        keys.insert(key);
    }
    keys
}

/// A value whose source was lost sight of may be anything. Returns whether there was one.
fn guess_the_unreached(solver: &mut Solver<Likely>) -> bool {
    let mut lost = Vec::new();
    let entries = analysis::address_taken(solver.module);
    for (id, function) in &solver.module.functions {
        let is_reached = |&value: &Value| solver.fact(id, value) != Guess::default();
        // The depths of a tree are most likely as its top is, so they should not blur what is known of that.
        let is_too_deep = |inst: &Inst| {
            inst.op.known() == Some(Known::Item)
                && solver.domain.shapes.get(solver.fact(id, inst.args[0])).packings & !EMPTY != 0
        };
        let insts = function.insts().filter(|inst| {
            !matches!(inst.op, Op::Call(Callee::Direct(_))) && inst.args.iter().all(is_reached) && !is_too_deep(inst)
        });
        let params = function.params().iter().filter(|_| entries.contains(id) || function.convention == Convention::C);
        let sources = insts.flat_map(|inst| &inst.results).chain(params).filter(|value| !is_reached(value));
        lost.extend(
            sources.map(|&value| (id, value, function.types[value].kinds())).filter(|(.., kinds)| !kinds.is_empty()),
        );
    }
    for &(function, value, kinds) in &lost {
        let unknown = solver.domain.shapes.unknown(Shape::of(kinds));
        solver.raise(function, value, unknown);
    }
    !lost.is_empty()
}

impl Domain for Likely {
    type Fact = Guess;

    fn join(&mut self, old: Guess, new: Guess, changes: u32) -> Guess {
        if changes < MOST_CHANGES || old == new {
            return self.shapes.join(old, new);
        }
        self.shapes.intern(self.shapes.joined_surface(old, new))
    }

    fn heeds(callee: &Function) -> bool {
        callee.symbol != METHOD_FINDER
    }

    fn transfer(solver: &mut Solver<Likely>, function: FuncId, op: &Op, args: &[Value]) -> Guess {
        let guesses: SmallVec<Guess, 4> = args.iter().map(|&arg| solver.fact(function, arg)).collect();
        Transfer { solver, function, args, guesses: &guesses }.op(op)
    }
}

impl Likely {
    fn literal(&mut self, literal: &Literal) -> Guess {
        let Literal::List(items) = literal else { return self.shapes.of(literal.kinds()) };
        let items: Vec<Guess> = items.iter().map(|item| self.literal(item)).collect();
        self.list(&items)
    }

    fn list(&mut self, items: &[Guess]) -> Guess {
        let packings = items.iter().fold(EMPTY, |packings, &item| packings_with(packings, self.shapes.kinds(item)));
        let mut shape = Shape { packings, ..Shape::of(Kinds::LIST) };
        if items.len() <= MOST_FIELDS {
            shape.fields = items.into();
        } else {
            shape.rest = items.iter().fold(Guess::default(), |joined, &item| self.shapes.join(joined, item));
        }
        self.shapes.intern(shape)
    }

    /// A list of any number of such items.
    fn list_of(&mut self, item: Guess) -> Guess {
        let kinds = self.shapes.kinds(item);
        let packings = packings_with(EMPTY | packings_with(EMPTY, kinds), kinds);
        self.shapes.intern(Shape { rest: item, packings, ..Shape::of(Kinds::LIST) })
    }
}

/// One operation whose result is being guessed.
struct Transfer<'s, 'm> {
    solver: &'s mut Solver<'m, Likely>,
    function: FuncId,
    args: &'s [Value],
    guesses: &'s [Guess],
}

impl Transfer<'_, '_> {
    fn shapes(&mut self) -> &mut Shapes {
        &mut self.solver.domain.shapes
    }

    fn shape(&self, position: usize) -> &Shape {
        self.solver.domain.shapes.get(self.guesses[position])
    }

    fn int(&self, position: usize) -> Option<i64> {
        self.solver.definitions[self.function.index()].int(self.args[position])
    }

    fn key(&self, position: usize) -> Option<Arc<str>> {
        self.solver.definitions[self.function.index()].string(self.args[position]).cloned()
    }

    fn codes(&self) -> Vec<FuncId> {
        self.shape(0).closures.iter().map(|&closure| self.solver.domain.closures[closure as usize].code).collect()
    }

    fn join_all(&mut self, guesses: Vec<Guess>) -> Guess {
        guesses.into_iter().fold(Guess::default(), |joined, guess| self.shapes().join(joined, guess))
    }

    fn op(&mut self, op: &Op) -> Guess {
        match op {
            Op::Language(Language::Literal(literal)) => self.solver.domain.literal(literal),
            Op::Language(Language::Is(_) | Language::HasCode(_)) => self.shapes().of(Kinds::BOOL),
            Op::Language(Language::List) => self.solver.domain.list(self.guesses),
            Op::Language(Language::Closure(closure)) => {
                for (&capture, index) in self.guesses.iter().zip(0..) {
                    self.solver.write(Cell::Capture(closure.code, index), capture);
                }
                let number = self.solver.domain.closures.get_index_of(closure).expect("all were numbered") as u32;
                self.shapes().intern(Shape { closures: [number].into(), ..Shape::of(Kinds::CLOSURE) })
            }
            Op::Language(Language::Capture { code, index }) => self.solver.read(Cell::Capture(*code, *index)),
            Op::Call(Callee::Closure) => {
                let results =
                    self.codes().into_iter().map(|code| self.solver.call(self.function, code, self.args)).collect();
                self.join_all(results)
            }
            Op::Language(Language::Primitive(_)) if self.guesses.contains(&Guess::default()) => Guess::default(),
            Op::Language(Language::Primitive(builtin)) => {
                let row = builtin.row();
                let guess =
                    op.known().and_then(|known| self.known(known)).unwrap_or_else(|| self.other_primitive(row.result));
                self.shapes().only(guess, row.result)
            }
            Op::Machine(_) | Op::Call(_) | Op::Language(_) => Guess::default(),
        }
    }

    fn known(&mut self, known: Known) -> Option<Guess> {
        let kinds: SmallVec<Kinds, 4> = (0..self.args.len()).map(|position| self.shape(position).kinds).collect();
        let known = if known == Known::Divide && self.likely_divides_evenly() { Known::FloorQuotient } else { known };
        if let Some(result) = result_kinds(known, &kinds, Outlook::Likely) {
            return Some(self.shapes().of(result));
        }
        let guesses = self.guesses;
        Some(match known {
            Known::Expect => {
                let allowed = Kinds::from_bits(self.int(1)? as u32);
                self.shapes().only(guesses[0], allowed)
            }
            Known::ItemDetach | Known::ListPop => guesses[0],
            Known::ToNum => {
                let parsed = if kinds[0].within(Kinds::NUMBER) { Kinds::NONE } else { self.parsed_kinds() };
                self.shapes().of(kinds[0] & Kinds::NUMBER | parsed)
            }
            Known::ModMake => {
                let kind = if self.int(1) == Some(1 << 32) {
                    Kind::Word32
                } else {
                    return Some(self.shapes().of(Kinds::MODINT));
                };
                self.shapes().of(kind.into())
            }
            Known::Item | Known::VecGet => self.item(),
            Known::MapGetOr => {
                let item = self.shapes().item(guesses[0], None);
                self.shapes().join(item, guesses[2])
            }
            Known::ListPush => self.with_item(None, guesses[1], Kinds::LIST),
            Known::ListSet | Known::ItemSet | Known::MapSet => {
                self.with_item(self.int(1), guesses[2], kinds[0] & (Kinds::LIST | Kinds::MAP))
            }
            Known::ListFill => self.solver.domain.list_of(guesses[1]),
            Known::MapKeys => self.solver.domain.list_of(self.shape(0).keys),
            Known::MapValues | Known::VecToList => {
                let item = self.any_item();
                self.solver.domain.list_of(item)
            }
            Known::Arguments | Known::Split => {
                let string = self.shapes().of(Kinds::STRING);
                self.solver.domain.list_of(string)
            }
            Known::VecNew => {
                let (number, _) = self.solver.domain.vec_makers.insert_full(self.solver.step);
                let vecs = 1 << (number as u32 % VEC_CELLS);
                self.shapes().intern(Shape { vecs, ..Shape::of(Kinds::VEC) })
            }
            Known::VecPush | Known::VecSet => {
                cells(self.shape(0).vecs).for_each(|cell| self.solver.write(cell, guesses[guesses.len() - 1]));
                self.shapes().of(Kinds::UNIT)
            }
            Known::Get => match self.key(1) {
                Some(key) => self.solver.read(Cell::Field(key)),
                None => {
                    let (found, absent) = (self.solver.read(Cell::ComputedFields), self.shapes().of(Kinds::UNIT));
                    self.shapes().join(found, absent)
                }
            },
            Known::FieldSet => {
                self.solver.write(self.key(1).map_or(Cell::ComputedFields, Cell::Field), guesses[2]);
                self.shapes().of(Kinds::UNIT)
            }
            Known::StateGet | Known::StateTake => self.solver.read(Cell::State(self.key(0)?)),
            Known::StateSet => {
                self.solver.write(Cell::State(self.key(0)?), guesses[1]);
                self.shapes().of(Kinds::UNIT)
            }
            Known::MethodCached => {
                let name = self.key(1)?;
                let methods = self
                    .solver
                    .domain
                    .closures
                    .iter()
                    .zip(0..)
                    .filter(|(closure, _)| closure.method.as_ref() == Some(&name));
                let closures = methods.map(|(_, number)| number).collect();
                self.shapes().intern(Shape { closures, ..Shape::of(Kinds::CLOSURE) })
            }
            _ => return None,
        })
    }

    /// As after a test of the remainder, or in `n * (n + 1) / 2`.
    fn likely_divides_evenly(&self) -> bool {
        let definitions = &self.solver.definitions[self.function.index()];
        let halves_product = self.int(1) == Some(2) && definitions.operands_of(Known::Multiply, self.args[0]).is_some();
        let takes_remainder =
            |inst: &Inst| inst.op.known() == Some(Known::Remainder) && definitions.are_same(inst.args[1], self.args[1]);
        !(self.shape(0).kinds | self.shape(1).kinds).meets(Kinds::RATIONAL)
            && (halves_product || self.solver.users(self.function, self.args[0]).take(16).any(takes_remainder))
    }

    /// What `to_num` makes of its text. An argument of the program is mostly a count.
    fn parsed_kinds(&self) -> Kinds {
        let definitions = &self.solver.definitions[self.function.index()];
        let list = definitions.operands_of(Known::Item, self.args[0]).map(|operands| operands[0]);
        let is_argument = list.is_some_and(|list| definitions.operands_of(Known::Arguments, list).is_some());
        if is_argument || !self.solver.domain.has_floats { Kinds::INT } else { Kinds::INT | Kinds::FLOAT }
    }

    fn item(&mut self) -> Guess {
        let position = self.int(1).filter(|_| !self.shape(0).kinds.meets(Kinds::MAP));
        let byte = if self.shape(0).kinds == Kinds::BYTES { Kinds::INT } else { Kinds::NONE };
        let character = self.shape(0).kinds & Kinds::STRING | byte;
        let mut items: Vec<Guess> = cells(self.shape(0).vecs).map(|cell| self.solver.read(cell)).collect();
        let list = self.guesses[0];
        items.push(self.shapes().item(list, position));
        // Where the same place holds strings and lists, it is the lists that are indexed.
        if !self.shape(0).kinds.meets(Kinds::LIST) {
            items.push(self.shapes().of(character));
        }
        self.join_all(items)
    }

    fn any_item(&mut self) -> Guess {
        let mut items: Vec<Guess> = cells(self.shape(0).vecs).map(|cell| self.solver.read(cell)).collect();
        let list = self.guesses[0];
        items.push(self.shapes().item(list, None));
        self.join_all(items)
    }

    /// The first argument, as one of these kinds, once it holds `item`.
    fn with_item(&mut self, position: Option<i64>, item: Guess, kinds: Kinds) -> Guess {
        let container = self.guesses[0];
        let container = self.shapes().only(container, kinds);
        let mut shape = Shape { kinds, ..self.shapes().get(container).clone() };
        if kinds.meets(Kinds::MAP) {
            let key = self.guesses[1];
            shape.keys = self.shapes().join(shape.keys, key);
        }
        if kinds.meets(Kinds::LIST) {
            let before = if shape.packings == 0 { EMPTY } else { shape.packings };
            let item_kinds = self.shapes().kinds(item);
            shape.packings = packings_with(before, item_kinds);
        }
        let field = position.and_then(|position| shape.fields.get_mut(usize::try_from(position).ok()?));
        let place = field.unwrap_or(&mut shape.rest);
        *place = self.shapes().join(*place, item);
        self.shapes().intern(shape)
    }

    /// A list or map is taken to hold what those among the arguments do, and a number to be an int.
    fn other_primitive(&mut self, result: Kinds) -> Guess {
        if result == Kinds::LIST || result == Kinds::MAP {
            let sources = (0..self.args.len()).filter(|&position| self.shape(position).kinds.meets(result));
            let sources: Vec<Guess> = sources.map(|position| self.guesses[position]).collect();
            if sources.is_empty() && !self.args.is_empty() {
                return self.shapes().unknown(Shape::of(result));
            }
            let joined = self.join_all(sources);
            let shape = Shape {
                kinds: result,
                rest: self.shapes().item(joined, None),
                fields: SmallVec::new(),
                ..self.shapes().get(joined).clone()
            };
            return self.shapes().intern(shape);
        }
        self.shapes().unknown(Shape::of(if result == Kinds::INTEGER { Kinds::INT } else { result }))
    }
}

fn cells(vecs: u64) -> impl Iterator<Item = Cell> {
    (0..VEC_CELLS).filter(move |cell| vecs >> cell & 1 == 1).map(Cell::VecItems)
}

impl Guesses {
    fn shape(&self, function: FuncId, value: Value) -> &Shape {
        self.shapes.get(self.values[function][value])
    }

    /// Empty if nothing is known.
    pub fn kinds(&self, function: FuncId, value: Value) -> Kinds {
        self.shape(function, value).kinds
    }

    /// What any object's field of this name likely holds. Empty if nothing is seen to set it.
    pub fn field(&self, key: &str) -> Kinds {
        self.fields.get(key).map_or(Kinds::NONE, |&guess| self.shapes.kinds(guess))
    }

    pub fn has_default(&self, key: &str) -> bool {
        self.defaults.contains(key)
    }

    /// How a list or vector likely holds its items, if it packs them.
    pub fn packing(&self, function: FuncId, value: Value) -> Option<Packing> {
        let shape = self.shape(function, value);
        if shape.kinds != Kinds::VEC {
            return shape.packing();
        }
        let items = self.item_kinds(shape);
        Packing::PACKED.into_iter().find(|&(_, kinds)| kinds == items).map(|(packing, _)| packing)
    }

    fn item_kinds(&self, shape: &Shape) -> Kinds {
        let in_vecs =
            self.vec_items.iter().zip(0..).filter(|(_, cell)| shape.vecs >> cell & 1 == 1).map(|(item, _)| item);
        shape
            .fields
            .iter()
            .chain([&shape.rest])
            .chain(in_vecs)
            .fold(Kinds::NONE, |kinds, &item| kinds | self.shapes.kinds(item))
    }

    pub fn closures(&self, function: FuncId, value: Value) -> impl Iterator<Item = &ClosureCode> {
        self.shape(function, value).closures.iter().map(|&closure| &self.closures[closure as usize])
    }

    pub fn outline(&self, function: FuncId, value: Value) -> Outline {
        let shape = self.shape(function, value);
        let closure = if let [only] = shape.closures[..] { Some(only) } else { None };
        Outline { kind: shape.kinds.single(), item_kind: self.item_kinds(shape).single(), closure }
    }
}

impl Outline {
    pub fn says_more_than(&self, other: &Outline) -> bool {
        (self.kind.is_some() && other.kind.is_none())
            || (self.item_kind.is_some() && other.item_kind.is_none())
            || (self.closure.is_some() && other.closure.is_none())
    }
}
