//! Strings and builders. A single character stays a number until something needs the string.

use patc_frontend::kinds::Kinds;

use super::Specialiser;
use super::held::Held;
use crate::helpers::*;
use crate::known::Known;
use crate::*;

const FIRST_SURROGATE: i64 = 0xd800;

impl Specialiser<'_> {
    pub(super) fn string_op(&mut self, known: Known, inst: &Inst) -> Option<Held> {
        let args = &inst.args[..];
        let is_string = |position: usize| self.is_expected(args[position], Kinds::STRING);
        let comparison = match known {
            Known::Equal => Compare::Equal,
            Known::Less => Compare::Less,
            Known::LessEqual => Compare::LessEqual,
            Known::Greater => Compare::Greater,
            Known::GreaterEqual => Compare::GreaterEqual,
            Known::Text if is_string(0) => return Some(self.refine(args[0], Kinds::STRING)),
            Known::Add if is_string(0) || is_string(1) => return Some(Held::Plain(self.join(args))),
            Known::Item if self.expected(args[0], Kinds::ANY) == Kinds::STRING && self.is_position(args[1]) => {
                let operands = [self.as_kind(args[0], Kinds::STRING), self.as_position(args[1])];
                return Some(Held::Char(self.call(&STRING_CODE, &operands)));
            }
            Known::Substr if self.is_fast() && self.definitions.int(args[2]) == Some(1) => {
                let operands = [self.plain(args[0]), self.as_kind(args[1], Kinds::INT)];
                self.guard_compare(Compare::GreaterEqual, operands[1], 0);
                return Some(Held::Char(self.call(&STRING_CODE, &operands)));
            }
            Known::Chr if self.is_fast() && self.likely(args[0]) == Kinds::INT => {
                let code = self.as_kind(args[0], Kinds::INT);
                self.guard_compare(Compare::Below, code, FIRST_SURROGATE);
                return Some(Held::Char(code));
            }
            Known::CharCode => {
                let own_code = self.code(args[0]).filter(|_| self.definitions.int(args[1]) == Some(0));
                return Some(own_code.map_or_else(|| self.apply(&STRING_CODE, args), Held::Plain));
            }
            Known::ToNum if self.is_fast() && matches!(self.tracked(args[0]), Some(Held::Char(_))) => {
                let code = self.as_character(args[0]);
                let digit = self.out.binary_with(Binary::Subtract, code, '0' as i64);
                self.guard_compare(Compare::Below, digit, 10);
                return Some(Held::Plain(digit));
            }
            Known::ByteAt => return Some(self.apply(&STRING_BYTE, args)),
            Known::ByteLength => return Some(self.apply(&STRING_SIZE, args)),
            Known::Length if self.expected(args[0], Kinds::ANY) == Kinds::STRING => {
                self.refine(args[0], Kinds::STRING);
                return Some(self.apply(&STRING_LENGTH, args));
            }
            Known::BuilderPush => return self.push_text(args),
            _ => return None,
        };
        if let (Some(left), Some(right)) = (self.code(args[0]), self.code(args[1])) {
            return Some(Held::Plain(self.out.compare(comparison, left, right)));
        }
        (known == Known::Equal && !self.out.is_cold()).then(|| self.equal_strings(args)).flatten()
    }

    fn apply(&mut self, helper: &'static Helper, args: &[Value]) -> Held {
        let operands: Values = args.iter().map(|&value| self.plain(value)).collect();
        Held::Plain(self.call(helper, &operands))
    }

    /// The code of a string that is known to have at most one character.
    fn code(&mut self, value: Value) -> Option<Value> {
        if let Some(Held::Char(code)) = self.tracked(value) {
            return Some(code);
        }
        let mut characters = self.definitions.string(value)?.chars();
        let code = characters.next().map_or(-1, |character| character as i64);
        characters.next().is_none().then(|| self.out.int(code))
    }

    pub(super) fn is_likely_character(&self, value: Value) -> bool {
        let Some(inst) = self.definitions.inst(value) else { return false };
        match inst.op.known() {
            Some(Known::Item) => self.guessed(inst.args[0]) == Kinds::STRING,
            Some(Known::Substr) => self.definitions.int(inst.args[2]) == Some(1),
            _ => self.definitions.string(value).is_some_and(|text| text.chars().nth(1).is_none()),
        }
    }

    /// The code of a string that is checked to have at most one character.
    pub(super) fn as_character(&mut self, value: Value) -> Value {
        self.code(value).unwrap_or_else(|| {
            let (string, start) = (self.as_kind(value, Kinds::STRING), self.out.int(0));
            let length = self.call(&STRING_LENGTH, &[string]);
            self.guard_compare(Compare::Below, length, 2);
            self.call(&STRING_CODE, &[string, start])
        })
    }

    fn join(&mut self, args: &[Value]) -> Value {
        let strings: Values = args.iter().copied().filter(|&value| self.is_expected(value, Kinds::STRING)).collect();
        strings.iter().for_each(|&value| _ = self.refine(value, Kinds::STRING));
        if let Some(code) = (strings.len() == 2).then(|| self.code(args[1])).flatten() {
            let left = self.plain(args[0]);
            return self.call(&STRING_APPEND_CODE, &[left, code]);
        }
        let operands = [self.plain(args[0]), self.plain(args[1])];
        self.call(if strings.len() == 2 { &STRING_APPEND } else { &STRING_ADD }, &operands)
    }

    fn equal_strings(&mut self, args: &[Value]) -> Option<Held> {
        let Some((position, text)) =
            (0..2).find_map(|position| Some((position, self.definitions.string(args[position])?)))
        else {
            return args.iter().all(|&value| self.is_expected(value, Kinds::STRING)).then(|| {
                args.iter().for_each(|&value| _ = self.refine(value, Kinds::STRING));
                self.apply(&STRING_EQUAL, args)
            });
        };
        let start = text.bytes().take(8).rev().fold(0, |start, byte| start << 8 | i64::from(byte));
        let operands = [
            self.plain(args[1 - position]),
            self.plain(args[position]),
            self.out.int(text.len() as i64),
            self.out.int(start),
        ];
        Some(Held::Plain(self.call(&EQUALS_LITERAL, &operands)))
    }

    fn push_text(&mut self, args: &[Value]) -> Option<Held> {
        let code = self.code(args[1]);
        if self.out.is_cold() || !self.is_expected(args[1], Kinds::STRING) {
            return None;
        }
        let builder = self.local(args[0], Kinds::BUILDER)?;
        let (helper, text) = match code {
            Some(code) => (&BUILDER_PUSH_CODE, code),
            None => (&BUILDER_PUSH_STRING, self.as_kind(args[1], Kinds::STRING)),
        };
        Some(self.perform(helper, &[builder, text]))
    }
}
