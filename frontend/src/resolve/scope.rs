//! Variables. Each function has one flat set, and a closure copies those around it when it first mentions them.

use std::cell::OnceCell;

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Mode, Notes, Resolver, Target, bindings, mistakes};
use crate::rewrite::make::Locals;
use crate::source::Span;
use crate::syntax::ast::{self, ExprKind};
use crate::tree::Local;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum FrameKind {
    TopLevel,
    Function,
    Closure,
}

/// A function while it is being resolved.
pub struct Frame<'a> {
    pub kind: FrameKind,
    pub symbol: String,
    pub name: String,
    pub span: Span,
    pub in_std: bool,
    pub locals: Locals,
    pub param_count: u32,
    /// Each copy, and the variable of the enclosing function that it copies.
    pub captures: Vec<(Local, Local)>,
    pub variables: FxHashMap<&'a str, Variable>,
    /// How many loops, and how many blocks of any kind, enclose this point.
    pub loops: u32,
    pub blocks: u32,
    /// Whether its loops check the clock.
    pub budgeted: bool,
    pub closure_count: u32,
    /// The variable whose new value is being resolved.
    pub assigning: Option<&'a str>,
    pub notes: Notes,
    body: &'a [ast::Statement],
    bindings: OnceCell<FxHashMap<&'a str, Bindings>>,
    /// Unknown names that have been reported.
    unknown: FxHashSet<&'a str>,
}

#[derive(Clone, Copy)]
pub struct Variable {
    pub local: Local,
    /// False while only a later statement of an enclosing loop binds it.
    pub is_bound: bool,
    pub is_captured: bool,
    /// The name in the latest `let`, if that has no `mut`.
    pub immutable_since: Option<Span>,
    pub first_binding: Span,
    /// A change to a closure's copy that nothing has read so far.
    pub unread_change: Option<Span>,
}

/// All the bindings of a name in one body.
#[derive(Clone, Copy)]
pub struct Bindings {
    first: Span,
    all_closures: bool,
}

pub type BindingsByName<'a> = FxHashMap<&'a str, Bindings>;

#[derive(Clone, Copy)]
pub enum Mutability {
    Mutable,
    Immutable,
}

impl<'a> Frame<'a> {
    pub fn new(kind: FrameKind, symbol: String, name: String, span: Span, body: &'a [ast::Statement]) -> Self {
        Self {
            kind,
            symbol,
            name,
            span,
            in_std: false,
            locals: Locals::new(),
            param_count: 0,
            captures: Vec::new(),
            variables: FxHashMap::default(),
            loops: 0,
            blocks: 0,
            budgeted: false,
            closure_count: 0,
            assigning: None,
            notes: Notes::default(),
            body,
            bindings: OnceCell::new(),
            unknown: FxHashSet::default(),
        }
    }

    /// A parameter that no name reaches.
    pub fn add_param(&mut self) -> Local {
        self.param_count += 1;
        self.locals.push(None)
    }

    pub fn add_variable(&mut self, name: &'a str, span: Span) -> &mut Variable {
        let variable = Variable {
            // A hidden variable's name has a space.
            local: self.locals.push((!name.contains(' ')).then(|| name.to_owned())),
            is_bound: true,
            is_captured: false,
            immutable_since: None,
            first_binding: span,
            unread_change: None,
        };
        self.variables.entry(name).insert_entry(variable).into_mut()
    }

    /// Whether its body binds the name anywhere.
    pub fn binds(&self, name: &str) -> bool {
        self.bindings(name).is_some()
    }

    fn bindings(&self, name: &str) -> Option<Bindings> {
        self.bindings.get_or_init(|| bindings_in(self.body)).get(name).copied()
    }
}

fn bindings_in(body: &[ast::Statement]) -> BindingsByName<'_> {
    let mut all = BindingsByName::default();
    bindings::each(body, &mut |name, value| {
        let bindings = all.entry(name.text.as_str()).or_insert(Bindings { first: name.span, all_closures: true });
        bindings.all_closures &= value.is_some_and(|value| matches!(value.kind, ExprKind::Closure { .. }));
    });
    all
}

impl<'a> Resolver<'a> {
    pub(super) fn frame(&self) -> &Frame<'a> {
        self.frames.last().expect("a function is being resolved")
    }

    pub(super) fn frame_mut(&mut self) -> &mut Frame<'a> {
        self.frames.last_mut().expect("a function is being resolved")
    }

    pub(super) fn in_std(&self) -> bool {
        self.frame().in_std
    }

    pub(super) fn temporary(&mut self) -> Local {
        self.frame_mut().locals.push(None)
    }

    /// The visible variable of this name, without copying it into a closure.
    pub(super) fn peek(&self, name: &str) -> Option<&Variable> {
        self.frames.iter().rev().find_map(|frame| frame.variables.get(name))
    }

    /// The visible variable of this name, as one of the present function's.
    pub(super) fn variable(&mut self, name: &'a str) -> Option<&mut Variable> {
        let home = self.frames.iter().rposition(|frame| frame.variables.contains_key(name))?;
        for depth in home + 1..self.frames.len() {
            let outer = self.frames[depth - 1].variables.get_mut(name)?;
            outer.unread_change = None;
            let outer = *outer;
            let frame = &mut self.frames[depth];
            let copy = frame.add_variable(name, outer.first_binding);
            (copy.is_bound, copy.is_captured) = (outer.is_bound, true);
            let local = copy.local;
            frame.captures.push((local, outer.local));
        }
        self.frame_mut().variables.get_mut(name)
    }

    pub(super) fn read_variable(&mut self, name: &'a str, span: Span) -> Option<Local> {
        let variable = self.variable(name)?;
        variable.unread_change = None;
        let Variable { local, first_binding, .. } = *variable;
        self.note_occurrence(span, Target::Variable(first_binding));
        Some(local)
    }

    /// Binds the name as `let` does.
    pub(super) fn bind(&mut self, name: &'a ast::Name, mutability: Mutability) -> Local {
        let text = name.text.as_str();
        // A binding that is sure to run leaves no use for a copy of an outer variable.
        let is_new =
            !self.frame().variables.contains_key(text) && (self.frame().blocks == 0 || self.peek(text).is_none());
        if is_new {
            self.frame_mut().add_variable(text, name.span);
        }
        let variable = self.variable(text).expect("it is visible by now");
        variable.is_bound = true;
        variable.immutable_since = matches!(mutability, Mutability::Immutable).then_some(name.span);
        let Variable { local, first_binding, .. } = *variable;
        self.note_occurrence(name.span, Target::Variable(first_binding));
        local
    }

    /// Binds the name as `=` does.
    pub(super) fn assign(&mut self, name: &'a ast::Name) -> Local {
        if let Some(binding) = self.variable(&name.text).and_then(|known| known.immutable_since) {
            self.report(mistakes::immutable(name, binding));
        }
        self.bind(name, Mutability::Mutable)
    }

    /// Makes what a loop binds visible throughout it.
    pub(super) fn reveal_bindings(&mut self, body: &'a [ast::Statement]) {
        if self.frame().loops > 0 {
            return;
        }
        bindings::each(body, &mut |name, _| {
            if self.peek(&name.text).is_none() {
                self.frame_mut().add_variable(&name.text, name.span).is_bound = false;
            }
        });
    }

    /// Whether every binding of this variable is a closure literal.
    pub(super) fn holds_only_closures(&self, local: Local) -> bool {
        let Some(name) = self.frame().locals[local].as_deref() else { return false };
        for frame in self.frames.iter().rev() {
            let Some(variable) = frame.variables.get(name) else { return false };
            let is_param = variable.local.as_u32() < frame.param_count;
            let is_from_earlier_entry = frame.kind == FrameKind::TopLevel && matches!(self.mode, Mode::Prompt(_));
            if is_param || is_from_earlier_entry || frame.bindings(name).is_some_and(|bindings| !bindings.all_closures)
            {
                return false;
            }
            if !variable.is_captured {
                return true;
            }
        }
        false
    }

    /// Adds to the top level's variables, for the message when a function reads one.
    pub(super) fn note_top_level(&mut self, earlier: impl Iterator<Item = (&'a str, Span)>) {
        let mut all = bindings_in(&self.program.statements);
        all.extend(earlier.map(|(name, first)| (name, Bindings { first, all_closures: false })));
        self.lints.top_level = all.into();
    }

    pub(super) fn report_unknown_variable(&mut self, name: &'a str, span: Span) {
        if !self.frame_mut().unknown.insert(name) {
            return;
        }
        let in_function = self.frames[0].kind == FrameKind::Function && !self.in_std();
        let top_level = self.lints.top_level.get_or_init(|| bindings_in(&self.program.statements));
        let at_top_level = top_level.get(name).filter(|_| in_function).map(|bindings| bindings.first);
        let later = self.frames.iter().rev().find_map(|frame| frame.bindings(name));
        let around = &self.frames[..self.frames.len() - 1];

        let diagnostic = if around.iter().any(|frame| frame.assigning == Some(name)) {
            mistakes::closure_sees_itself(name, span)
        } else if let Some(binding) = at_top_level {
            mistakes::top_level_variable(name, span, binding)
        } else if let Some(bindings) = later {
            mistakes::read_before_binding(name, span, bindings.first)
        } else if crate::builtins::find_public(name).is_some() {
            mistakes::builtin_as_value(name, span)
        } else {
            let variables = self.frames.iter().flat_map(|frame| frame.variables.keys());
            let known = variables.chain(self.declarations.keys()).copied().chain(["true", "false", "null"]);
            mistakes::unknown_variable(name, span, self.lints.suggest(name, known))
        };
        self.report(diagnostic);
    }
}
