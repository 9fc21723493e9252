//! Classes, events, contracts, rules, goals and budgeted blocks, as the calls that they stand for.

use super::functions::Closure;
use super::loops::keyword;
use super::scope::FrameKind;
use super::statements::Ending;
use super::{Fact, Resolver, mistakes, text};
use crate::builtins::{Capability, Takes};
use crate::kinds::Kinds;
use crate::rewrite::make::{self, primitive, read, string};
use crate::source::Span;
use crate::syntax::ast::{self, ContractKind, ExprKind};
use crate::tree::{Expr, Statement};

/// The hidden variable that holds the store of the innermost `using` block, so that closures copy it.
const STORE: &str = "logic store";

/// The builtins that `using` redirects, each with the one that takes a store first.
const WITH_STORE: [(&str, &str); 8] = [
    ("rule_add", "rule_add_to"),
    ("fact", "fact_in"),
    ("solve", "solve_in"),
    ("query", "query_in"),
    ("rules_clear", "rules_clear_in"),
    ("plan", "plan_in"),
    ("plan_incremental", "plan_incremental_in"),
    ("plan_with_state", "plan_with_state_in"),
];

impl<'a> Resolver<'a> {
    pub(super) fn class(&mut self, class: &'a ast::Class) -> Expr {
        let pair = |name: &ast::Name, value| Expr::List(vec![string(&name.text), value]);
        let fields = class.fields.iter().map(|(name, value)| pair(name, self.expr(value))).collect();
        let methods = class.methods.iter().map(|method| pair(&method.name, self.method(class, method))).collect();
        let traits = class.traits.iter().map(|name| string(&name.text)).collect();
        let parent = string(class.parent.as_ref().map_or("", |name| &name.text));
        let args = [string(&class.name.text), parent, Expr::List(fields), Expr::List(methods), Expr::List(traits)];
        self.call_std("class_def", args, class.name.span)
    }

    fn method(&mut self, class: &ast::Class, method: &'a ast::Function) -> Expr {
        let name = method.name.text.as_str();
        match name {
            "set" => self.establish(Fact::HasSetMethod),
            "to_s" => self.establish(Fact::HasToSMethod),
            _ => {}
        }
        let lists_self = method.params.first().is_some_and(|param| param.text == "self");
        self.closure(Closure {
            name: Some(format!("{}.{name}", class.name.text)),
            method: Some(name),
            implied: if lists_self { &[] } else { &["self"] },
            returns: method.returns.as_ref(),
            ..Closure::new(&method.params, &method.body, method.name.span)
        })
    }

    pub(super) fn when(&mut self, event: &'a ast::Name, body: &'a [ast::Statement], span: Span) -> Expr {
        let span = keyword(span, "when");
        if self.frame().blocks > 0 || self.frame().kind == FrameKind::Function {
            self.report(mistakes::misplaced_when(&event.text, span));
        }
        self.lints.note_handler(Some(&event.text));
        let name = Some(format!("when {}", event.text));
        let handler =
            self.closure(Closure { name, implied: &["event_name", "event_data"], ..Closure::new(&[], body, span) });
        self.call_std("register_event_handler", [string(&event.text), handler], span)
    }

    pub(super) fn contract(
        &mut self,
        kind: ContractKind,
        condition: &'a ast::Expr,
        span: Span,
        out: &mut Vec<Statement>,
    ) {
        let kind = match kind {
            ContractKind::Require => "require",
            ContractKind::Ensure => "ensure",
            ContractKind::Assert => "assert",
        };
        let about = [string(&self.frame().name), string(kind), string(&text::of(condition))];
        let span = keyword(span, kind);
        if kind != "assert" || !self.assert_comparison(condition, &about, span, out) {
            let holds = self.condition(condition);
            out.push(self.check_contract(&about, about.clone(), holds, span));
        }
    }

    /// `about` is the function's name, the kind of contract and its text. `complaint` is the same, for the error.
    pub(super) fn check_contract(
        &mut self,
        about: &[Expr; 3],
        complaint: [Expr; 3],
        holds: Expr,
        span: Span,
    ) -> Statement {
        let mut passed = Vec::new();
        if self.holds(Fact::ReadsContracts) {
            make::eval(self.call_std("__contract_passed", about.clone(), span), &mut passed);
        }
        let failed = vec![Statement::Eval(self.call_std("__contract_failed", complaint, span))];
        make::when(holds, passed, failed)
    }

    pub(super) fn rule(&mut self, head: &ast::Term, store: Option<&ast::Name>, body: &[ast::Term], span: Span) -> Expr {
        let mut args = vec![string(&head.name.text), terms(head), Expr::List(body.iter().map(atom).collect())];
        let store = match store {
            Some(name) => Some(self.call_std("logic_store_named", [string(&name.text)], name.span)),
            None => self.store_in_use(),
        };
        let builtin = if store.is_some() { "rule_add_to" } else { "rule_add" };
        args.splice(..0, store);
        self.call_std(builtin, args, span)
    }

    pub(super) fn goal(&mut self, name: &ast::Name, wanted: &[ast::Term], span: Span) -> Expr {
        self.call_std("goal_def", [string(&name.text), Expr::List(wanted.iter().map(atom).collect())], span)
    }

    pub(super) fn using(
        &mut self,
        store: &'a ast::Expr,
        body: &'a [ast::Statement],
        ending: Ending,
        out: &mut Vec<Statement>,
    ) {
        let span = store.span;
        let store = make::expect(self.expr(store), Kinds::STORE, "the value after `using`", span);
        let outer = self.frame_mut().variables.remove(STORE);
        make::set(self.frame_mut().add_variable(STORE, span).local, store, span, out);
        self.statements(body, ending, out);
        let variables = &mut self.frame_mut().variables;
        variables.remove(STORE);
        variables.extend(outer.map(|variable| (STORE, variable)));
    }

    fn store_in_use(&mut self) -> Option<Expr> {
        self.variable(STORE).map(|variable| read(variable.local))
    }

    /// What to call in place of this builtin, and the store to pass first, inside a `using` block.
    pub(super) fn redirection(&mut self, builtin: &str) -> Option<(&'static str, Expr)> {
        let (_, with_store) = WITH_STORE.into_iter().find(|&(plain, _)| plain == builtin)?;
        Some((with_store, self.store_in_use()?))
    }

    pub(super) fn budgeted(
        &mut self,
        milliseconds: &'a ast::Expr,
        resume: Option<&'a ast::Expr>,
        body: &'a [ast::Statement],
        span: Span,
    ) -> Expr {
        let span = keyword(span, "budgeted");
        self.require_capability(Capability::Fibers, "budgeted", span);
        let mut before = Vec::new();
        let milliseconds = self.evaluated(milliseconds, &mut before);
        let resume = resume.map_or(make::UNIT, |id| self.evaluated(id, &mut before));
        let milliseconds = self.convert(milliseconds, Takes::Real, &|| "the time of `budgeted`".to_owned(), span);
        let body = self.closure(Closure { budgeted: true, ..Closure::new(&[], body, span) });
        make::sequence(before, self.call_std("__budgeted", [milliseconds, body, resume], span))
    }

    /// Fails with the message that a function of `std/` words.
    pub(super) fn stop_with<const N: usize>(&mut self, wording: &str, args: [Expr; N], span: Span) -> Vec<Statement> {
        let message = make::text(self.call_std(wording, args, span), span);
        vec![Statement::Eval(primitive("fail", [message], span))]
    }
}

fn terms(term: &ast::Term) -> Expr {
    let content =
        |arg: &ast::Expr| if let ExprKind::String(text) = &arg.kind { string(text) } else { string(&text::of(arg)) };
    Expr::List(term.args.iter().map(content).collect())
}

fn atom(term: &ast::Term) -> Expr {
    let store = term.from.iter().map(|store| string(&store.text));
    Expr::List([string(&term.name.text), terms(term)].into_iter().chain(store).collect())
}
