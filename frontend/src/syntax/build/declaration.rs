//! Functions, classes, rules and goals.

use super::{Builder, Parts, literal};
use crate::source::Span;
use crate::syntax::ast::{Class, Extern, Function, Name, Signature, StatementKind, Term, TypeName};
use crate::syntax::codes;
use crate::syntax::grammar::{Pair, Rule};
use crate::tree::CType;

const C_TYPES: &[(&str, CType)] = &[
    ("i8", CType::Signed { bits: 8 }),
    ("i16", CType::Signed { bits: 16 }),
    ("i32", CType::Signed { bits: 32 }),
    ("i64", CType::Signed { bits: 64 }),
    ("u8", CType::Unsigned { bits: 8 }),
    ("u16", CType::Unsigned { bits: 16 }),
    ("u32", CType::Unsigned { bits: 32 }),
    ("u64", CType::Unsigned { bits: 64 }),
    ("int", CType::Signed { bits: 32 }),
    ("f32", CType::F32),
    ("f64", CType::F64),
    ("bool", CType::Bool),
    ("cstr", CType::Cstr),
    ("ptr", CType::Ptr),
    ("bytes", CType::Bytes),
];

impl Builder<'_> {
    pub(super) fn function(&self, pair: Pair) -> Function {
        let (rule, span) = (pair.as_rule(), self.span(&pair));
        let parts = &mut self.parts(pair);
        let name = self.take_name(parts, span);
        let (mut params, export) = if rule == Rule::export_function {
            let (params, signature) = self.signature(parts, span);
            (params, Some(signature))
        } else {
            let lists = [Rule::parameters, Rule::make_parameters, Rule::first_line_parameters];
            let list = lists.into_iter().find_map(|rule| parts.take_rule(rule));
            (list.map_or_else(Vec::new, |list| self.names(list)), None)
        };
        if rule == Rule::make_function && matches!(params.as_slice(), [only] if only.text == "none") {
            params.clear();
        }
        let returns = parts
            .take_rule(Rule::identifier)
            .map(|name| Name { text: name.as_str().to_owned(), span: self.span(&name) });
        Function { name, params, returns, body: self.take_block(parts), export, span }
    }

    pub(super) fn extern_function(&self, parts: &mut Parts, span: Span) -> StatementKind {
        let library = parts.take_rule(Rule::string).map(|library| literal::string(&library, self.problems));
        let name = self.take_name(parts, span);
        let (params, signature) = self.signature(parts, span);
        StatementKind::Extern(Box::new(Extern { name, library, params, signature }))
    }

    fn signature(&self, parts: &mut Parts, span: Span) -> (Vec<Name>, Signature) {
        let typed = parts.take_rule(Rule::typed_parameters).into_iter().flat_map(|list| self.parts(list));
        let (names, params) = typed
            .map(|parameter| {
                let parts = &mut self.parts(parameter);
                (self.take_name(parts, span), self.take_type(parts, span))
            })
            .unzip();
        let result = parts.take_rule(Rule::result_type).map(|result| self.take_type(&mut self.parts(result), span));
        (names, Signature { params, result })
    }

    fn take_type(&self, parts: &mut Parts, span: Span) -> TypeName {
        let ty = parts.0.peek().and_then(|name| {
            let known = C_TYPES.iter().find(|(spelling, _)| *spelling == name.as_str());
            if known.is_none() {
                let help = "the types are `i8` to `i64`, `u8` to `u64`, `int`, `f32`, `f64`, `bool`, `cstr`, `ptr` and `bytes`";
                self.error(name, codes::UNKNOWN_WORD, format!("`{}` is not a C type", name.as_str()), help);
            }
            known.map(|&(_, ty)| ty)
        });
        TypeName { ty: ty.unwrap_or(CType::Ptr), name: self.take_name(parts, span) }
    }

    pub(super) fn class(&self, parts: &mut Parts, span: Span) -> StatementKind {
        let name = self.take_name(parts, span);
        let parent = parts.take_rule(Rule::parent).and_then(|parent| self.names(parent).pop());
        let mut class = Class { name, parent, fields: Vec::new(), traits: Vec::new(), methods: Vec::new() };
        for member in parts.flat_map(|members| self.parts(members)) {
            match member.as_rule() {
                Rule::field => {
                    let parts = &mut self.parts(member);
                    class.fields.push((self.take_name(parts, span), self.take_expression(parts, span)));
                }
                Rule::traits => class.traits.extend(self.names(member)),
                _ => class.methods.push(self.function(member)),
            }
        }
        StatementKind::Class(Box::new(class))
    }

    pub(super) fn rule(&self, parts: &mut Parts, span: Span) -> StatementKind {
        let Some(head) = parts.take_rule(Rule::term) else { return StatementKind::Error };
        let head = Box::new(self.term(head));
        let store = parts.take_rule(Rule::name).map(|store| self.name(&store));
        let mut body = Vec::new();
        while let Some(term) = parts.take_rule(Rule::term) {
            let from = parts.take_rule(Rule::from_store).map(|from| self.take_name(&mut self.parts(from), span));
            body.push(Term { from, ..self.term(term) });
        }
        StatementKind::Rule { head, store, body }
    }

    pub(super) fn goal(&self, parts: &mut Parts, span: Span) -> StatementKind {
        let name = self.take_name(parts, span);
        StatementKind::Goal {
            name,
            terms: parts.flat_map(|terms| self.parts(terms)).map(|term| self.term(term)).collect(),
        }
    }

    fn term(&self, pair: Pair) -> Term {
        let span = self.span(&pair);
        let parts = &mut self.parts(pair);
        let name = self.take_name(parts, span);
        Term { name, args: parts.flat_map(|arguments| self.expressions(arguments)).collect(), from: None, span }
    }
}
