//! A program for `patc test`: it runs the top level, and then the one test that its environment names.

use super::declarations::Declaration;
use super::functions::program_start;
use super::{Draft, Mode, Resolver};
use crate::rewrite::make::{self, string};
use crate::source::Span;
use crate::syntax::ast::{self, BinaryOperator, ExprKind, StatementKind};
use crate::tree::{Expr, FunctionId, Role, Statement};

/// The environment variable that names the test to run.
pub const CHOICE: &str = "PATC_TEST";
/// The last line of output once the test has returned. A program that exits early has not passed.
pub const RETURNED: &str = "\u{4}the test returned";

/// The names of the tests, in the order of their first definitions.
pub fn tests(program: &ast::Program) -> Vec<ast::Name> {
    let mut functions = indexmap::IndexMap::new();
    for statement in &program.statements {
        if let StatementKind::Function(function) = &statement.kind {
            functions.insert(&function.name.text, function);
        }
    }
    let is_test = |function: &&ast::Function| function.name.text.starts_with("test_") && function.params.is_empty();
    functions.into_values().map(|function| &**function).filter(is_test).map(|test| test.name.clone()).collect()
}

impl<'a> Resolver<'a> {
    pub(super) fn test_driver(&mut self, top_level: FunctionId) -> FunctionId {
        let span = program_start();
        let mut choices = Vec::new();
        for test in tests(self.program) {
            if let Some((&name, &Declaration::Function(function, _))) = self.declarations.get_key_value(&*test.text) {
                choices.push((name, Expr::Call { function, args: Vec::new(), span }));
            }
        }
        let [search, driver] = [(); 2].map(|()| self.drafts.push(Draft::default()));
        self.search_function(search, "__test", 1, choices, &make::fail("there is no such test", span));

        // As a part of `std/`, this stays out of an error's list of calls.
        self.begin_generated("std.__run_test".to_owned(), "__run_test", span, true);
        let choice = self.call_std("getenv", [string(CHOICE)], span);
        let body = [
            Expr::Call { function: top_level, args: Vec::new(), span },
            Expr::Call { function: search, args: vec![choice], span },
            self.call_std("print", [string(RETURNED)], span),
        ];
        self.finish(driver, Role::Named, body.map(Statement::Eval).into());
        driver
    }

    /// Under test, a failed `assert` of a comparison shows both sides. Gives whether this is one.
    pub(super) fn assert_comparison(
        &mut self,
        condition: &'a ast::Expr,
        about: &[Expr; 3],
        span: Span,
        out: &mut Vec<Statement>,
    ) -> bool {
        use BinaryOperator::{Equal, Greater, GreaterEqual, Less, LessEqual, NotEqual};
        let ExprKind::Binary { operator, left, right } = &condition.kind else { return false };
        let compares = matches!(operator.kind, Equal | NotEqual | Less | LessEqual | Greater | GreaterEqual);
        if !compares || !matches!(self.mode, Mode::Tests) {
            return false;
        }
        self.check_length_as_number(*operator, left, right);
        let (left, right) = (self.evaluated(left, out), self.evaluated(right, out));
        let holds = self.operate(*operator, left.clone(), right.clone());
        let [function, kind, text] = about.clone();
        let text = self.call_std("__with_both_sides", [text, left, right], span);
        out.push(self.check_contract(about, [function, kind, text], holds, span));
        true
    }
}
