//! The builtin table. Each fact about a builtin is stated once, in its row.
//!
//! A name that starts with `__` is private: only `std/` and the front end's own rewrites can call it.

mod collections;
mod foreign;
mod library;
mod logic;
mod numbers;
mod objects;
mod operators;
mod row;
mod system;

use std::sync::LazyLock;

use cranelift_entity::{PrimaryMap, entity_impl};
use rustc_hash::FxHashMap;

pub use row::*;

#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct BuiltinId(u32);
entity_impl!(BuiltinId, "builtin");

/// Rows that the reference lists under one heading.
pub struct Section {
    pub title: &'static str,
    pub rows: &'static [Builtin],
}

pub fn sections() -> impl Iterator<Item = &'static Section> {
    [
        operators::SECTIONS,
        collections::SECTIONS,
        library::SECTIONS,
        numbers::SECTIONS,
        objects::SECTIONS,
        system::SECTIONS,
        logic::SECTIONS,
        foreign::SECTIONS,
        library::NOT_SUPPORTED,
    ]
    .into_iter()
    .flatten()
}

static ROWS: LazyLock<PrimaryMap<BuiltinId, &'static Builtin>> =
    LazyLock::new(|| sections().flat_map(|section| section.rows).collect());

static BY_NAME: LazyLock<FxHashMap<&'static str, BuiltinId>> =
    LazyLock::new(|| all().map(|id| (id.row().name, id)).collect());

pub fn all() -> impl Iterator<Item = BuiltinId> {
    ROWS.keys()
}

pub fn find(name: &str) -> Option<BuiltinId> {
    BY_NAME.get(name).copied()
}

/// The rows that a program can call.
pub fn public() -> impl Iterator<Item = BuiltinId> {
    all().filter(|id| !id.row().is_private())
}

pub fn find_public(name: &str) -> Option<BuiltinId> {
    find(name).filter(|id| !id.row().is_private())
}

impl BuiltinId {
    /// Whether it is a public row that deals with the world outside the program.
    pub fn is_system(self) -> bool {
        !self.row().is_private() && self.is_among(system::SECTIONS)
    }

    /// Whether it is a primitive that touches nothing but its arguments.
    pub(crate) fn is_on_values(self) -> bool {
        static ANSWERS: LazyLock<PrimaryMap<BuiltinId, bool>> = LazyLock::new(|| {
            let on_values = [operators::SECTIONS, collections::SECTIONS, numbers::SECTIONS];
            all().map(|id| id.row().effect != Effect::Calls && on_values.iter().any(|rows| id.is_among(rows))).collect()
        });
        ANSWERS[self]
    }

    fn is_among(self, sections: &[Section]) -> bool {
        let name = self.row().name;
        sections.iter().flat_map(|section| section.rows).any(|row| row.name == name)
    }

    pub fn row(self) -> &'static Builtin {
        ROWS[self]
    }
}
