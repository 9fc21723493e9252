//! How each of the source's values is held at a point, and how to get it into another form.

use std::collections::BTreeMap;

use patc_frontend::kinds::Kinds;

use super::Specialiser;
use crate::helpers::*;
use crate::*;

pub type State = BTreeMap<Value, Held>;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Held {
    Plain(Value),
    /// A string of at most one character, as its code or -1.
    Char(Value),
    /// A packed list with its length at hand, which changing an item leaves as it was.
    Packed(PackedList),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct PackedList {
    pub list: Value,
    pub length: Value,
    pub packing: Packing,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Form {
    Plain(Type),
    Char,
    Packed(Packing),
}

impl Held {
    pub fn parts(self) -> Values {
        match self {
            Held::Plain(only) | Held::Char(only) => [only].into_iter().collect(),
            Held::Packed(packed) => [packed.list, packed.length].into_iter().collect(),
        }
    }
}

impl Specialiser<'_> {
    pub(super) fn define(&mut self, block: Block, value: Value, held: Held) {
        if self.has_fast_version(block) {
            self.state.insert(value, held);
        } else {
            self.state.remove(&value);
            self.homes[value] = Some(held);
        }
    }

    /// `None` for a literal, and for a value that has died in an earlier block.
    pub(super) fn tracked(&self, value: Value) -> Option<Held> {
        self.state.get(&value).copied().or(self.homes[value])
    }

    /// A literal is written again at each use, so that it never has to be carried.
    pub(super) fn held(&mut self, value: Value) -> Held {
        match self.definitions.literal(value) {
            Some(&Literal::Bool(truth)) => Held::Plain(self.truth(truth)),
            Some(literal) => Held::Plain(self.out.literal(literal.clone())),
            None => self.tracked(value).expect("a value is held while it is live"),
        }
    }

    pub(super) fn truth(&mut self, truth: bool) -> Value {
        let constant = self.out.constant(Type::Bool, truth.into());
        self.truths[constant] = Some(truth);
        constant
    }

    pub(super) fn plain(&mut self, value: Value) -> Value {
        let held = self.held(value);
        self.boxed(held)
    }

    pub(super) fn boxed(&mut self, held: Held) -> Value {
        match held {
            Held::Plain(plain) | Held::Packed(PackedList { list: plain, .. }) => plain,
            Held::Char(code) => self.call(&STRING_OF_CODE, &[code]),
        }
    }

    pub(super) fn form(&self, held: Held) -> Form {
        match held {
            Held::Plain(plain) => Form::Plain(self.out.type_of(plain)),
            Held::Char(_) => Form::Char,
            Held::Packed(packed) => Form::Packed(packed.packing),
        }
    }

    /// The kinds that the value is known to be among, here.
    pub(super) fn kinds(&self, value: Value) -> Kinds {
        let proved = self.source.types[value].kinds();
        let here = self.tracked(value).map_or(proved, |held| self.form(held).kinds());
        if here.meets(proved) { here & proved } else { here }
    }

    pub(super) fn likely(&self, value: Value) -> Kinds {
        let known = self.kinds(value);
        let guessed = self.guessed(value);
        if guessed.meets(known) { guessed & known } else { known }
    }

    pub(super) fn guessed(&self, value: Value) -> Kinds {
        let kinds = self.guesses.map_or(Kinds::NONE, |guesses| guesses.kinds(self.id, value));
        if self.settling.contains(value) {
            return Kinds::FLOAT;
        }
        let suggested = self.uses.suggested(value);
        if suggested.single().is_some() && (kinds.meets(suggested) || kinds.is_empty()) { suggested } else { kinds }
    }

    /// The kinds to write an operation for, when it is an error on any but the `valid` ones.
    pub(super) fn expected(&self, value: Value, valid: Kinds) -> Kinds {
        if self.is_fast() { self.likely(value) & valid } else { self.kinds(value) }
    }

    /// Whether the value can be taken to be of this kind, which a test by the program speaks against.
    pub(super) fn is_expected(&self, value: Value, kinds: Kinds) -> bool {
        self.kinds(value) == kinds || (self.expected(value, Kinds::ANY) == kinds && !self.uses.is_tested(value))
    }

    pub(super) fn is(&mut self, value: Value, kinds: Kinds) -> Value {
        let known = self.kinds(value);
        if known.within(kinds) || !known.meets(kinds) {
            return self.truth(known.within(kinds));
        }
        let plain = self.plain(value);
        self.out.value(Language::Is(kinds), &[plain], Type::Bool)
    }

    /// Makes sure that the value is of one of these kinds, and remembers it.
    pub(super) fn refine(&mut self, value: Value, kinds: Kinds) -> Held {
        if !self.kinds(value).within(kinds) {
            let holds = self.is(value, kinds);
            self.guard(holds);
        }
        self.assume(value, kinds)
    }

    pub(super) fn assume(&mut self, value: Value, kinds: Kinds) -> Held {
        let held = self.held(value);
        let known = self.form(held).kinds();
        if known.within(kinds) {
            return held;
        }
        let plain = self.boxed(held);
        let narrowed =
            Held::Plain(self.narrowed(plain, Type::of(if known.meets(kinds) { known & kinds } else { kinds })));
        if self.definitions.literal(value).is_none() {
            self.state.insert(value, narrowed);
        }
        narrowed
    }

    pub(super) fn narrowed(&mut self, plain: Value, ty: Type) -> Value {
        let cast = self.cast(plain, ty);
        if cast != plain {
            self.origins[cast] = self.origins[plain].or(Some(plain));
        }
        cast
    }

    pub(super) fn cast(&mut self, plain: Value, ty: Type) -> Value {
        if self.out.type_of(plain) == ty { plain } else { self.out.value(Language::Cast, &[plain], ty) }
    }

    /// The value, checked to be of this kind.
    pub(super) fn as_kind(&mut self, value: Value, kinds: Kinds) -> Value {
        let held = self.refine(value, kinds);
        self.boxed(held)
    }

    pub(super) fn as_packed(&mut self, value: Value, packing: Packing) -> PackedList {
        if let Some(Held::Packed(packed)) = self.tracked(value)
            && packed.packing == packing
        {
            return packed;
        }
        let list = self.as_kind(value, Kinds::LIST);
        if let Some(Literal::List(items)) = self.definitions.literal(value)
            && items.iter().all(|item| item.kinds() == packing.kinds())
        {
            return PackedList { list, length: self.out.int(items.len() as i64), packing };
        }
        let packed = PackedList { list, length: self.checked_length(list, packing), packing };
        if self.definitions.literal(value).is_none() {
            self.state.insert(value, Held::Packed(packed));
        }
        packed
    }

    /// Checks a list's packing, and gives its length.
    pub(super) fn checked_length(&mut self, list: Value, packing: Packing) -> Value {
        let bit = self.out.int(packing as i64);
        let is_packed = self.call(&LIST_PACKED, &[list, bit]);
        self.guard(is_packed);
        self.call(&LIST_LENGTH, &[list])
    }

    /// The value in this form, behind whatever checks that takes.
    pub(super) fn conform(&mut self, value: Value, form: Form) -> Held {
        match form {
            Form::Packed(packing) => Held::Packed(self.as_packed(value, packing)),
            Form::Plain(ty) if ty.kinds().is_empty() => self.held(value),
            Form::Plain(ty) => Held::Plain(self.as_kind(value, ty.kinds())),
            Form::Char => Held::Char(self.as_character(value)),
        }
    }

    /// The form that a loop should carry the value in.
    pub(super) fn preferred_form(&self, value: Value) -> Option<Form> {
        let guessed = self.guessed(value) & self.source.types[value].kinds();
        if guessed.single().is_none() || self.uses.is_tested(value) {
            return None;
        }
        Some(
            self.guessed_packing(value)
                .filter(|_| guessed == Kinds::LIST)
                .map_or(Form::Plain(Type::of(guessed)), Form::Packed),
        )
    }

    pub(super) fn carried_form(&self, param: Value) -> Option<Form> {
        let sources = self.uses.sources(param);
        let are_characters = sources.iter().all(|&source| source == param || self.is_likely_character(source));
        if are_characters { Some(Form::Char) } else { self.preferred_form(param) }
    }

    pub(super) fn guessed_packing(&self, value: Value) -> Option<Packing> {
        self.guesses.filter(|_| self.is_fast())?.packing(self.id, value)
    }

    /// Adds the parameters that hold a value in this form to a block.
    pub(super) fn receive(&mut self, block: Block, form: Form) -> Held {
        match form {
            Form::Plain(ty) => Held::Plain(self.out.param(block, ty)),
            Form::Char => Held::Char(self.out.param(block, Type::I64)),
            Form::Packed(packing) => Held::Packed(PackedList {
                list: self.out.param(block, Type::LIST),
                length: self.out.param(block, Type::I64),
                packing,
            }),
        }
    }
}

impl Form {
    pub fn kinds(self) -> Kinds {
        match self {
            Form::Plain(ty) => ty.kinds(),
            Form::Char => Kinds::STRING,
            Form::Packed(_) => Kinds::LIST,
        }
    }

    pub fn join(self, other: Form) -> Form {
        if self == other { self } else { Form::Plain(Type::of(self.kinds() | other.kinds())) }
    }
}
