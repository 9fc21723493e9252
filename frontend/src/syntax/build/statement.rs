//! Statements, other than declarations.

use super::expression::binary_operator;
use super::{Builder, Parts};
use crate::diagnostic::Diagnostic;
use crate::source::Span;
use crate::syntax::ast::{ContractKind, Expr, ExprKind, Name, Operator, Statement, StatementKind};
use crate::syntax::codes;
use crate::syntax::grammar::{Pair, Rule, range};
use crate::syntax::problems::short;

impl Builder<'_> {
    pub(super) fn statement(&self, pair: Pair) -> Statement {
        let span = self.span(&pair);
        let kind = match pair.as_rule() {
            Rule::expression => self.expression_statement(pair),
            Rule::function | Rule::make_function | Rule::export_function => {
                StatementKind::Function(Box::new(self.function(pair)))
            }
            Rule::match_statement | Rule::match_or_call => self.match_statement(pair),
            _ => self.keyword_statement(pair, span),
        };
        Statement { kind, span }
    }

    fn keyword_statement(&self, pair: Pair, span: Span) -> StatementKind {
        let (rule, text) = (pair.as_rule(), pair.as_str());
        let parts = &mut self.parts(pair);
        match rule {
            Rule::let_statement => {
                let mutable = parts.take_rule(Rule::mutable).is_some();
                let name = self.take_name(parts, span);
                let indexes = std::iter::from_fn(|| parts.take_rule(Rule::index));
                let indexes = indexes.map(|index| self.take_expression(&mut self.parts(index), span)).collect();
                StatementKind::Let { name, mutable, indexes, value: self.take_expression(parts, span) }
            }
            Rule::return_statement => StatementKind::Return(parts.next().map(|value| self.expression(value))),
            Rule::print_statement => StatementKind::Print(self.take_expression(parts, span)),
            Rule::contract => {
                let kind = match text.as_bytes()[0] {
                    b'r' => ContractKind::Require,
                    b'e' => ContractKind::Ensure,
                    _ => ContractKind::Assert,
                };
                StatementKind::Contract { kind, condition: self.take_expression(parts, span) }
            }
            Rule::if_statement => {
                let mut arms = Vec::new();
                while parts.0.peek().is_some_and(|part| part.as_rule() != Rule::otherwise) {
                    arms.push((self.take_expression(parts, span), self.take_block(parts)));
                }
                StatementKind::If { arms, otherwise: parts.next().map(|_| self.take_block(parts)) }
            }
            Rule::while_statement => {
                StatementKind::While { condition: self.take_expression(parts, span), body: self.take_block(parts) }
            }
            Rule::for_statement => StatementKind::For {
                first: self.take_name(parts, span),
                second: parts.take_rule(Rule::name).map(|name| self.name(&name)),
                items: self.take_expression(parts, span),
                body: self.take_block(parts),
            },
            Rule::when_statement => match parts.next() {
                Some(event) => StatementKind::When { event: self.name(&event), body: self.take_block(parts) },
                None => StatementKind::Error,
            },
            Rule::using_statement => self.using(parts, span),
            Rule::class => self.class(parts, span),
            Rule::rule_statement => self.rule(parts, span),
            Rule::goal_statement => self.goal(parts, span),
            Rule::extern_function => self.extern_function(parts, span),
            other => unreachable!("{other:?} is not a statement"),
        }
    }

    fn using(&self, parts: &mut Parts, span: Span) -> StatementKind {
        let mut store = None;
        while let Some(role) = parts.take_rule(Rule::role) {
            let role = &mut self.parts(role);
            let value = self.take_expression(role, span);
            match role.next() {
                Some(name) if name.as_str() != "logic" => {
                    let message = format!("`{}` is not a role", name.as_str());
                    self.error(&name, codes::UNKNOWN_WORD, message, "the only role is `logic`");
                }
                Some(name) if store.is_some() => {
                    self.error(&name, codes::UNKNOWN_WORD, "the role `logic` is given twice", "give it one store");
                }
                _ => {}
            }
            store.get_or_insert(value);
        }
        let store = store.unwrap_or(Expr { kind: ExprKind::Error, span });
        StatementKind::Using { store, body: self.take_block(parts) }
    }

    /// An assignment, if the first operator is `=` or a compound one and what comes before it is a place.
    pub(super) fn expression_statement(&self, pair: Pair) -> StatementKind {
        let (start, span) = (range(&pair).start, self.span(&pair));
        let mut parts = self.part_list(pair);
        let target_length = 1 + parts[1..].iter().take_while(|part| is_postfix(part.as_rule())).count();
        let last = parts[target_length - 1].as_rule();
        let is_place = matches!(last, Rule::member | Rule::index)
            || (last == Rule::identifier && !matches!(parts[0].as_str(), "true" | "false"));
        let assigns =
            parts.get(target_length).is_some_and(|part| matches!(part.as_rule(), Rule::equals | Rule::compound));
        if !is_place || !assigns {
            let expr = self.grouped(parts, span);
            let template = self.problems.source.is_generated(start) && is_ast_call(&expr);
            return if template { StatementKind::AstTemplate(expr) } else { StatementKind::Expr(expr) };
        }

        let value = parts.split_off(target_length + 1);
        let sign = parts.remove(target_length);
        if last == Rule::index {
            self.item_assignment(&parts, &sign, &value);
        }
        let operator = (sign.as_rule() == Rule::compound)
            .then(|| Operator { kind: binary_operator(sign.as_str()), span: self.span(&sign) });
        let (target, value) = (self.grouped(parts, span), self.grouped(value, span));
        match target.kind {
            ExprKind::Name(text) => StatementKind::Assign { name: Name { text, span: target.span }, operator, value },
            ExprKind::Member { object, member } => {
                StatementKind::SetMember { object: *object, member, operator, value }
            }
            _ => StatementKind::Error,
        }
    }

    /// Reports `xs[i] = v`, with the repair spelled out in the program's own names.
    fn item_assignment(&self, target: &[Pair], sign: &Pair, value: &[Pair]) {
        let text = self.problems.text();
        let quote = |parts: &[Pair]| short(&text[range(&parts[0]).start..range(&parts[parts.len() - 1]).end]);
        let (list, index) = target.split_at(target.len() - 1);
        let whole = quote(target).unwrap_or("xs[i]");
        let index = quote(index).and_then(|index| index.get(1..)?.strip_suffix(']')).unwrap_or("i");
        let mut value = quote(value).filter(|value| !value.is_empty()).unwrap_or("value").to_owned();
        if sign.as_rule() == Rule::compound {
            value = format!("{whole} {} ({value})", &sign.as_str()[..1]);
        }
        let in_variable =
            list[0].as_rule() == Rule::identifier && list[1..].iter().all(|part| part.as_rule() == Rule::index);
        let holder = quote(list).unwrap_or("xs");
        let (what, set) = if index.starts_with('"') { ("map", "map_set") } else { ("list", "list_set") };
        let help = match list.len() {
            1 if in_variable => {
                format!("write `let {holder} = {set}({holder}, {index}, {value})`, or `let {whole} = {value}`")
            }
            _ if in_variable => format!("write `let {whole} = {value}`, which rebinds the variable through `{set}`"),
            _ => format!("write `{holder} = {set}({holder}, {index}, {value})`"),
        };
        let error =
            Diagnostic::error(codes::ASSIGNMENT, format!("a {what} cannot be changed in place")).at(self.span(sign));
        self.problems.error(range(sign).start, error.help(help));
    }
}

pub(super) fn is_postfix(rule: Rule) -> bool {
    matches!(rule, Rule::arguments | Rule::trailing_block | Rule::index | Rule::member)
}

fn is_ast_call(expr: &Expr) -> bool {
    let ExprKind::Call { callee, .. } = &expr.kind else { return false };
    let ExprKind::Member { object, .. } = &callee.kind else { return false };
    matches!(&object.kind, ExprKind::Name(name) if name == "AST")
}
