//! A set of locals whose copies share structure, so that a branch costs only as much as it changes.

use std::rc::Rc;

use cranelift_entity::EntityRef;

use crate::tree::Local;

const LEAF_BITS: usize = 64;

#[derive(Clone)]
pub struct LiveSet {
    /// A power of two.
    capacity: usize,
    root: Node,
}

/// `Bits(0)` is the empty set of any capacity.
#[derive(Clone)]
enum Node {
    Bits(u64),
    Halves(Rc<[Node; 2]>),
}

impl LiveSet {
    pub fn empty(locals: usize) -> Self {
        Self { capacity: locals.max(LEAF_BITS).next_power_of_two(), root: Node::Bits(0) }
    }

    pub fn clear(&mut self) {
        self.root = Node::Bits(0);
    }

    pub fn contains(&self, local: Local) -> bool {
        let (mut node, mut half) = (&self.root, self.capacity / 2);
        loop {
            match node {
                Node::Bits(bits) => return bits >> (local.index() % LEAF_BITS) & 1 == 1,
                Node::Halves(halves) => node = &halves[usize::from(local.index() & half != 0)],
            }
            half /= 2;
        }
    }

    /// Gives whether that changed the set.
    pub fn put(&mut self, local: Local, present: bool) -> bool {
        let changes = self.contains(local) != present;
        if changes {
            self.root.flip(local.index(), self.capacity);
        }
        changes
    }

    pub fn add_all(&mut self, other: &LiveSet) {
        self.root = self.root.union(&other.root);
    }
}

impl Node {
    fn flip(&mut self, index: usize, capacity: usize) {
        match self {
            Node::Bits(bits) if capacity == LEAF_BITS => *bits ^= 1 << (index % LEAF_BITS),
            Node::Bits(_) => {
                *self = Node::Halves(Rc::new([Node::Bits(0), Node::Bits(0)]));
                self.flip(index, capacity);
            }
            Node::Halves(halves) => {
                let half = capacity / 2;
                Rc::make_mut(halves)[usize::from(index & half != 0)].flip(index, half);
            }
        }
    }

    /// Keeps a node of either side wherever it can, so that the next union stops there.
    fn union(&self, other: &Node) -> Node {
        match (self, other) {
            (Node::Bits(ours), Node::Bits(theirs)) => Node::Bits(ours | theirs),
            (Node::Bits(_), halves) | (halves, Node::Bits(_)) => halves.clone(),
            (Node::Halves(_), Node::Halves(_)) if self.is(other) => self.clone(),
            (Node::Halves(ours), Node::Halves(theirs)) => {
                let both = [ours[0].union(&theirs[0]), ours[1].union(&theirs[1])];
                let kept = [theirs, ours].into_iter().find(|side| side[0].is(&both[0]) && side[1].is(&both[1]));
                Node::Halves(kept.map_or_else(|| Rc::new(both), Rc::clone))
            }
        }
    }

    fn is(&self, other: &Node) -> bool {
        match (self, other) {
            (Node::Bits(ours), Node::Bits(theirs)) => ours == theirs,
            (Node::Halves(ours), Node::Halves(theirs)) => Rc::ptr_eq(ours, theirs),
            (Node::Bits(_), Node::Halves(_)) | (Node::Halves(_), Node::Bits(_)) => false,
        }
    }
}
