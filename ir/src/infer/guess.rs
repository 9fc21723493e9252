//! What a value likely is: its kinds and, to a small depth, what it holds.

use std::sync::Arc;

use indexmap::IndexSet;
use patc_frontend::kinds::Kinds;
use rustc_hash::{FxBuildHasher, FxHashMap};
use smallvec::SmallVec;

use crate::helpers::Packing;

/// The number of a shape in `Shapes`. The default is the shape of no value.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Guess(u32);

#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub struct Shape {
    /// With every kind, nothing is known of the contents either.
    pub kinds: Kinds,
    /// The first items of a list that was written out, as programs use those for records.
    pub fields: SmallVec<Guess, 4>,
    /// Any item of a list, or value of a map.
    pub rest: Guess,
    pub keys: Guess,
    /// A bit for each `Packing` that a list may have, and `EMPTY`.
    pub packings: u8,
    /// Numbers of closure literals, sorted. More than `MOST_CLOSURES` stand for any.
    pub closures: SmallVec<u32, 4>,
    /// A bit for each `Cell::VecItems` that describes a vector's items.
    pub vecs: u64,
}

pub const EMPTY: u8 = 16;
pub const MOST_FIELDS: usize = 8;
pub const MOST_CLOSURES: usize = 8;
const DEEPEST: u8 = 3;

pub struct Shapes {
    shapes: IndexSet<Arc<Shape>, FxBuildHasher>,
    depths: Vec<u8>,
    joins: FxHashMap<(Guess, Guess), Guess>,
    cuts: FxHashMap<(Guess, u8), Guess>,
}

impl Shape {
    pub fn of(kinds: Kinds) -> Shape {
        Shape { kinds, ..Shape::default() }
    }

    /// The one way in which such a list is packed, if there is one.
    pub fn packing(&self) -> Option<Packing> {
        Packing::PACKED.into_iter().map(|(packing, _)| packing).find(|&packing| self.packings & !EMPTY == packing as u8)
    }
}

/// The packings that lists may have once they get an item of these kinds.
pub fn packings_with(packings: u8, item: Kinds) -> u8 {
    let mut after = packings & Packing::Values as u8;
    let mut packable = Kinds::NONE;
    for (packing, kinds) in Packing::PACKED {
        packable |= kinds;
        if packings & (packing as u8 | EMPTY) != 0 && item.meets(kinds) {
            after |= packing as u8;
        }
        if packings & packing as u8 != 0 && !item.within(kinds) {
            after |= Packing::Values as u8;
        }
    }
    if item.within(packable) { after } else { after | Packing::Values as u8 }
}

impl Shapes {
    pub fn new() -> Shapes {
        let shapes = [Arc::default()].into_iter().collect();
        Shapes { shapes, depths: vec![0], joins: FxHashMap::default(), cuts: FxHashMap::default() }
    }

    pub fn get(&self, guess: Guess) -> &Shape {
        &self.shapes[guess.0 as usize]
    }

    pub fn kinds(&self, guess: Guess) -> Kinds {
        self.get(guess).kinds
    }

    pub fn of(&mut self, kinds: Kinds) -> Guess {
        self.intern(Shape::of(kinds))
    }

    pub fn intern(&mut self, shape: Shape) -> Guess {
        self.intern_within(shape, DEEPEST)
    }

    fn intern_within(&mut self, mut shape: Shape, depth: u8) -> Guess {
        if shape.kinds == Kinds::ANY {
            shape = Shape { closures: shape.closures, ..Shape::of(Kinds::ANY) };
        }
        let mut own_depth = 0;
        for inner in shape.fields.iter_mut().chain([&mut shape.rest, &mut shape.keys]) {
            *inner = depth.checked_sub(1).map_or(Guess::default(), |depth| self.cut(*inner, depth));
            if *inner != Guess::default() {
                own_depth = own_depth.max(self.depths[inner.0 as usize] + 1);
            }
        }
        let number = self.shapes.get_index_of(&shape).unwrap_or_else(|| {
            self.depths.push(own_depth);
            self.shapes.insert_full(Arc::new(shape)).0
        });
        Guess(number as u32)
    }

    /// Forgets what lies deeper.
    fn cut(&mut self, guess: Guess, depth: u8) -> Guess {
        if self.depths[guess.0 as usize] <= depth {
            return guess;
        }
        if let Some(&known) = self.cuts.get(&(guess, depth)) {
            return known;
        }
        let cut = self.intern_within(self.get(guess).clone(), depth);
        self.cuts.insert((guess, depth), cut);
        cut
    }

    pub fn join(&mut self, left: Guess, right: Guess) -> Guess {
        if left == right || right == Guess::default() {
            return left;
        }
        if left == Guess::default() {
            return right;
        }
        if let Some(&known) = self.joins.get(&(left, right)) {
            return known;
        }
        let other = self.shapes[right.0 as usize].clone();
        let mut shape = self.joined_surface(left, right);
        shape.fields.resize(shape.fields.len().max(other.fields.len()), Guess::default());
        shape.fields.iter_mut().zip(&other.fields).for_each(|(own, &other)| *own = self.join(*own, other));
        (shape.rest, shape.keys) = (self.join(shape.rest, other.rest), self.join(shape.keys, other.keys));
        let joined = self.intern(shape);
        self.joins.insert((left, right), joined);
        joined
    }

    /// Joins all but the contents, which stay those of `left`.
    pub fn joined_surface(&self, left: Guess, right: Guess) -> Shape {
        let (mut shape, other) = (self.get(left).clone(), self.get(right));
        shape.kinds |= other.kinds;
        shape.packings |= other.packings;
        shape.vecs |= other.vecs;
        if shape.closures.len() <= MOST_CLOSURES {
            shape.closures.extend(&other.closures);
            shape.closures.sort_unstable();
            shape.closures.dedup();
        }
        shape
    }

    /// An item of a list or map: the one at `position`, or else any.
    pub fn item(&mut self, list: Guess, position: Option<i64>) -> Guess {
        let shape = self.shapes[list.0 as usize].clone();
        if shape.kinds == Kinds::ANY {
            return self.of(Kinds::ANY);
        }
        let fields = shape.fields.iter().zip(0..).filter(|(_, at)| position.is_none_or(|position| position == *at));
        fields.fold(shape.rest, |joined, (&field, _)| self.join(joined, field))
    }

    /// The guess, less all that is of other kinds.
    pub fn only(&mut self, guess: Guess, kinds: Kinds) -> Guess {
        let shape = self.get(guess);
        if shape.kinds.within(kinds) {
            return guess;
        }
        if shape.kinds == Kinds::ANY {
            let closures = shape.closures.clone();
            return self.unknown(Shape { closures, ..Shape::of(kinds) });
        }
        let shape = if kinds.meets(Kinds::LIST | Kinds::MAP | Kinds::VEC | Kinds::CLOSURE) {
            shape.clone()
        } else {
            Shape::default()
        };
        self.intern(Shape { kinds: self.kinds(guess) & kinds, ..shape })
    }

    /// A value of this shape that may hold anything.
    pub fn unknown(&mut self, shape: Shape) -> Guess {
        if !shape.kinds.meets(Kinds::LIST | Kinds::MAP) {
            return self.intern(shape);
        }
        let any = self.of(Kinds::ANY);
        self.intern(Shape { rest: any, keys: any, packings: packings_with(EMPTY, Kinds::ANY), ..shape })
    }
}
