//! Expressions, grouped by precedence.

use std::sync::LazyLock;

use pest::pratt_parser::{Assoc, Op, PrattParser};

use super::statement::is_postfix;
use super::{Builder, literal};
use crate::source::Span;
use crate::syntax::ast::{BinaryOperator, Expr, ExprKind, Operator, UnaryOperator};
use crate::syntax::grammar::{Pair, Rule, range};
use crate::syntax::{codes, limits};

/// Loosest first.
static PRECEDENCE: LazyLock<PrattParser<Rule>> = LazyLock::new(|| {
    let left = |rule| Op::infix(rule, Assoc::Left);
    PrattParser::new()
        .op(Op::prefix(Rule::activate))
        .op(left(Rule::or))
        .op(left(Rule::and))
        .op(Op::prefix(Rule::not))
        .op(left(Rule::equality) | left(Rule::equals) | left(Rule::compound))
        .op(left(Rule::ordering))
        .op(left(Rule::bitwise))
        .op(left(Rule::sum))
        .op(left(Rule::shift))
        .op(left(Rule::product))
        .op(left(Rule::pipe))
        .op(Op::prefix(Rule::negation))
        .op(Op::postfix(Rule::arguments)
            | Op::postfix(Rule::trailing_block)
            | Op::postfix(Rule::index)
            | Op::postfix(Rule::member))
});

/// An expression, and its span with the grouping parentheses around it.
type Operand = (Expr, Span);

impl Builder<'_> {
    pub(super) fn expression(&self, pair: Pair) -> Expr {
        let span = self.span(&pair);
        let rule = pair.as_rule();
        if rule == Rule::no_value {
            return Expr { kind: ExprKind::Error, span };
        }
        let outer = self.in_condition.get();
        self.in_condition.set(outer || rule == Rule::condition);
        let expr = self.grouped(self.part_list(pair), span);
        self.in_condition.set(outer);
        expr
    }

    pub(super) fn expressions(&self, pair: Pair) -> Vec<Expr> {
        self.parts(pair).map(|item| self.expression(item)).collect()
    }

    /// Groups a row of operands and operators.
    pub(super) fn grouped(&self, mut parts: Vec<Pair>, whole: Span) -> Expr {
        if parts.len() == 1 {
            return self.primary(parts.remove(0));
        }
        let outer = self.chain.get();
        self.chain.set(outer + chain_length(&parts));
        let expr = if self.chain.get() > limits::CHAIN {
            let message = format!("this expression chains more than {} operations", limits::CHAIN);
            self.error(&parts[0], codes::LIMIT, message, "split it into several statements");
            Expr { kind: ExprKind::Error, span: whole }
        } else {
            self.check_assignments(&parts);
            let (expr, _) = PRECEDENCE
                .map_primary(|pair| {
                    let span = self.span(&pair);
                    (self.primary(pair), span)
                })
                .map_prefix(|operator, operand| self.prefix(&operator, operand))
                .map_postfix(|operand, operator| self.postfix(operand, operator))
                .map_infix(|left, operator, right| self.infix(left, &operator, right))
                .parse(parts.into_iter());
            expr
        };
        self.chain.set(outer);
        expr
    }

    /// Reports what looks like an assignment inside an expression.
    fn check_assignments(&self, parts: &[Pair]) {
        for (before, sign) in parts.iter().zip(&parts[1..]) {
            if sign.as_rule() == Rule::compound {
                let message = format!("`{}` can only change a variable or a field", sign.as_str());
                self.error(sign, codes::ASSIGNMENT, message, "make it a statement of its own, such as `total += 1`");
            } else if sign.as_rule() == Rule::equals && before.as_rule() == Rule::member && !self.in_condition.get() {
                let help = "to compare, write `==`; to set the field, make this a statement of its own";
                self.error(sign, codes::ASSIGNMENT, "a field cannot be set inside an expression", help);
            }
        }
    }

    fn prefix(&self, operator: &Pair, (operand, covered): Operand) -> Operand {
        let operand = Box::new(operand);
        let kind = match operator.as_str() {
            "activate" => ExprKind::Activate(operand),
            "-" => ExprKind::Unary(UnaryOperator::Negate, operand),
            "bnot" => ExprKind::Unary(UnaryOperator::BitNot, operand),
            _ => ExprKind::Unary(UnaryOperator::Not, operand),
        };
        operand_of(kind, self.span(operator).to(covered))
    }

    fn infix(&self, (left, first): Operand, operator: &Pair, (right, last): Operand) -> Operand {
        let (left, right) = (Box::new(left), Box::new(right));
        let kind = if operator.as_rule() == Rule::pipe {
            ExprKind::Pipe { value: left, function: right }
        } else {
            let operator = Operator { kind: binary_operator(operator.as_str()), span: self.span(operator) };
            ExprKind::Binary { operator, left, right }
        };
        operand_of(kind, first.to(last))
    }

    fn postfix(&self, (mut operand, covered): Operand, pair: Pair) -> Operand {
        let span = self.span(&pair);
        let kind = match pair.as_rule() {
            Rule::arguments => ExprKind::Call { callee: Box::new(operand), args: self.expressions(pair) },
            Rule::index => {
                let index = Box::new(self.take_expression(&mut self.parts(pair), span));
                ExprKind::Index { target: Box::new(operand), index }
            }
            Rule::member => {
                ExprKind::Member { object: Box::new(operand), member: self.take_name(&mut self.parts(pair), span) }
            }
            _ => {
                if let ExprKind::Call { args, .. } = &mut operand.kind {
                    args.extend(self.parts(pair).map(|block| self.primary(block)));
                }
                operand.kind
            }
        };
        operand_of(kind, covered.to(span))
    }

    pub(super) fn primary(&self, pair: Pair) -> Expr {
        let span = self.span(&pair);
        let kind = match pair.as_rule() {
            Rule::identifier => match pair.as_str() {
                "true" => ExprKind::Bool(true),
                "false" => ExprKind::Bool(false),
                name => ExprKind::Name(name.to_owned()),
            },
            Rule::string => ExprKind::String(literal::string(&pair, self.problems)),
            Rule::number => literal::number(&pair, self.problems),
            Rule::group | Rule::hole => return self.take_expression(&mut self.parts(pair), span),
            Rule::list => self.list(pair),
            Rule::braces => ExprKind::Closure { params: Vec::new(), body: self.block(pair) },
            Rule::closure => {
                let parts = &mut self.parts(pair);
                let params = parts.next().map_or_else(Vec::new, |list| self.names(list));
                ExprKind::Closure { params, body: self.take_block(parts) }
            }
            Rule::interpolation => ExprKind::Interpolation(self.parts(pair).map(|part| self.primary(part)).collect()),
            Rule::interpolation_text => ExprKind::String(literal::unescape(pair.as_str(), true)),
            Rule::pursue => self.names(pair).pop().map_or(ExprKind::Error, ExprKind::Pursue),
            Rule::budgeted => self.budgeted(pair),
            Rule::no_value => ExprKind::Error,
            other => unreachable!("{other:?} is not an operand"),
        };
        Expr { kind, span }
    }

    /// A list, or a map if its first item has a key.
    fn list(&self, pair: Pair) -> ExprKind {
        let span = self.span(&pair);
        let parts = &mut self.parts(pair);
        if parts.take_rule(Rule::colon).is_some() {
            return ExprKind::Map(Vec::new());
        }
        let (mut items, mut pairs) = (Vec::new(), Vec::new());
        while let Some(part) = parts.next() {
            let first = self.expression(part.clone());
            match parts.take_rule(Rule::colon) {
                Some(_) => pairs.push((first, self.take_expression(parts, span))),
                None => items.push(first),
            }
            if !items.is_empty() && !pairs.is_empty() {
                let help = "in a map every item is `key: value`, and in a list none is";
                self.error(&part, codes::EXPECTED, "this mixes a list with a map", help);
                return ExprKind::Error;
            }
        }
        if pairs.is_empty() { ExprKind::List(items) } else { ExprKind::Map(pairs) }
    }

    /// A budgeted block, or without a block a call of the program's own `budgeted`.
    fn budgeted(&self, pair: Pair) -> ExprKind {
        let start = range(&pair).start;
        let parts = &mut self.parts(pair);
        let arguments = parts.next().expect("`budgeted` has arguments");
        let args = self.expressions(arguments.clone());
        let Some(block) = parts.next() else {
            let callee = Expr { kind: ExprKind::Name("budgeted".to_owned()), span: self.problems.token(start) };
            return ExprKind::Call { callee: Box::new(callee), args };
        };
        let mut args = args.into_iter().map(Box::new);
        match (args.next(), args.next(), args.next()) {
            (Some(milliseconds), resume, None) => ExprKind::Budgeted { milliseconds, resume, body: self.block(block) },
            _ => {
                let help = "write `budgeted(ms) { ... }`, or `budgeted(ms, id) { ... }` to resume";
                self.error(&arguments, codes::EXPECTED, "`budgeted` takes one or two values", help);
                ExprKind::Error
            }
        }
    }
}

fn operand_of(kind: ExprKind, span: Span) -> Operand {
    (Expr { kind, span }, span)
}

/// A bound on the depth of the tree that these parts make: every prefix and infix, and the longest postfix chain.
fn chain_length(parts: &[Pair]) -> usize {
    let (mut operators, mut run, mut longest_run) = (0, 0, 0);
    let mut wants_operand = true;
    for rule in parts.iter().map(Pair::as_rule) {
        if is_postfix(rule) {
            run += 1;
            longest_run = longest_run.max(run);
        } else if wants_operand && !matches!(rule, Rule::not | Rule::negation | Rule::activate) {
            (wants_operand, run) = (false, 0);
        } else {
            wants_operand = true;
            operators += 1;
        }
    }
    operators + longest_run
}

pub(super) fn binary_operator(symbol: &str) -> BinaryOperator {
    match symbol {
        "or" => BinaryOperator::Or,
        "and" => BinaryOperator::And,
        "==" | "=" => BinaryOperator::Equal,
        "!=" => BinaryOperator::NotEqual,
        "<" => BinaryOperator::Less,
        "<=" => BinaryOperator::LessEqual,
        ">" => BinaryOperator::Greater,
        ">=" => BinaryOperator::GreaterEqual,
        "band" => BinaryOperator::BitAnd,
        "bor" => BinaryOperator::BitOr,
        "bxor" => BinaryOperator::BitXor,
        "+" | "+=" => BinaryOperator::Add,
        "-" | "-=" => BinaryOperator::Subtract,
        "shl" => BinaryOperator::ShiftLeft,
        "shr" => BinaryOperator::ShiftRight,
        "*" | "*=" => BinaryOperator::Multiply,
        "/" | "/=" => BinaryOperator::Divide,
        "%" => BinaryOperator::Remainder,
        other => unreachable!("`{other}` is not a binary operator"),
    }
}
