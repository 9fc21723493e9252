//! Runs statements and evaluates expressions.

use std::iter::once_with;
use std::mem::replace;
use std::sync::Arc;

use cranelift_entity::EntityRef;
use patc_frontend::builtins::BuiltinId;
use patc_frontend::source::Span;
use patc_frontend::tree::{Constant, Expr, FunctionId, Local, Program, Statement};

use crate::error::{Error, Result};
use crate::glance::{Glance, Seen};
use crate::machine::Machine;
use crate::primitives::{Args, Primitive};
use crate::value::{Closure, Items, Value};
use crate::versions::Versions;

/// One call in progress.
pub struct Frame<'p> {
    pub program: &'p Versions<Program>,
    pub function: FunctionId,
    /// Where its locals start on the machine's stack.
    pub base: usize,
}

/// Why statements did not run to their end.
pub enum Exit<'p> {
    Break,
    Continue,
    /// The result is on top of the stack.
    Return,
    /// The callee's first locals are on top of the stack.
    TailCall {
        callee: FunctionId,
        span: &'p Span,
    },
    Error(Error),
}

type Flow<'p> = std::result::Result<(), Exit<'p>>;

impl From<Error> for Exit<'_> {
    fn from(error: Error) -> Self {
        Exit::Error(error)
    }
}

impl Frame<'_> {
    #[cold]
    pub fn locate(&self, error: Error, span: Span) -> Error {
        if self.in_std(self.function) { error } else { error.through(self.function, span) }
    }

    fn in_std(&self, function: FunctionId) -> bool {
        self.program.functions[function].in_std
    }
}

impl Machine {
    pub(crate) fn run_block<'p>(&mut self, frame: &Frame, statements: &'p [Statement]) -> Flow<'p> {
        for statement in statements {
            match statement {
                Statement::Set { local, value, .. } => self.assign(frame, *local, value)?,
                Statement::Eval(expr) => self.evaluate(frame, expr)?.discard(),
                Statement::If { arms, otherwise } => {
                    let body = self.choose_arm(frame, arms)?.unwrap_or(otherwise);
                    if !body.is_empty() {
                        self.run_block(frame, body)?;
                    }
                }
                Statement::While { condition, body, step } => self.run_loop(frame, condition, body, step)?,
                Statement::Break => return Err(Exit::Break),
                Statement::Continue => return Err(Exit::Continue),
                Statement::Return(expr) => return Err(self.leave(frame, expr)?),
            }
        }
        Ok(())
    }

    #[inline]
    fn choose_arm<'p>(&mut self, frame: &Frame, arms: &'p [(Expr, Vec<Statement>)]) -> Result<Option<&'p [Statement]>> {
        for (condition, body) in arms {
            if self.holds(frame, condition)? {
                return Ok(Some(body));
            }
        }
        Ok(None)
    }

    fn run_loop<'p>(
        &mut self,
        frame: &Frame,
        condition: &Expr,
        body: &'p [Statement],
        step: &'p [Statement],
    ) -> Flow<'p> {
        while self.holds(frame, condition)? {
            self.check_interruption()
                .map_err(|error| frame.locate(error, frame.program.functions[frame.function].span))?;
            match self.run_block(frame, body) {
                Ok(()) | Err(Exit::Continue) if step.is_empty() => {}
                Ok(()) | Err(Exit::Continue) => self.run_block(frame, step)?,
                Err(Exit::Break) => break,
                Err(exit) => return Err(exit),
            }
        }
        Ok(())
    }

    fn leave<'p>(&mut self, frame: &Frame, result: &'p Expr) -> Result<Exit<'p>> {
        match result {
            Expr::Call { function, args, span } if !frame.in_std(frame.function) || frame.in_std(*function) => {
                self.push_all(frame, args)?;
                Ok(Exit::TailCall { callee: *function, span })
            }
            Expr::CallClosure { callee, args, span } if !frame.in_std(frame.function) => {
                Ok(Exit::TailCall { callee: self.push_closure_call(frame, callee, args)?, span })
            }
            _ => self.push_all(frame, std::slice::from_ref(result)).map(|()| Exit::Return),
        }
    }

    #[inline(always)]
    fn holds(&mut self, frame: &Frame, condition: &Expr) -> Result<bool> {
        match self.glance(frame).at(condition).truth() {
            Some(truth) => Ok(truth),
            None => Ok(self.work_out(frame, condition)?.is_truthy()),
        }
    }

    #[inline(always)]
    fn glance(&self, frame: &Frame) -> Glance<'_> {
        Glance { locals: &self.stack[frame.base..], shortcuts: self.shortcuts }
    }

    #[inline(always)]
    fn evaluate(&mut self, frame: &Frame, expr: &Expr) -> Result<Value> {
        self.glance(frame).at(expr).value().map_or_else(|| self.work_out(frame, expr), Ok)
    }

    /// Here, in `push_all` and in `enter`, an int is written in place. Moving a value that was just made stalls the processor.
    #[inline(always)]
    fn assign(&mut self, frame: &Frame, local: Local, expr: &Expr) -> Result<()> {
        match self.glance(frame).at(expr) {
            Seen::Int(number) => match self.local(frame, local) {
                Value::Int(old) => *old = number,
                place => replace(place, Value::Int(number)).discard(),
            },
            seen => {
                let value = seen.value().map_or_else(|| self.work_out(frame, expr), Ok)?;
                replace(self.local(frame, local), value).discard();
            }
        }
        Ok(())
    }

    fn work_out(&mut self, frame: &Frame, expr: &Expr) -> Result<Value> {
        let base = self.stack.len();
        match expr {
            Expr::Read { local, last: true } => Ok(std::mem::take(self.local(frame, *local))),
            Expr::Read { local, last: false } => Ok(self.local(frame, *local).clone()),
            Expr::Constant(constant) => Ok(self.constant(constant)),
            Expr::Primitive { builtin, args, span } => self.call_primitive(frame, *builtin, args, span),
            Expr::List(items) => self.evaluate_all(frame, items).map(Value::from),
            Expr::Closure { function, captures } => {
                let captures = Items(self.evaluate_all(frame, captures)?);
                Ok(Value::Closure(Arc::new(Closure { function: *function, captures })))
            }
            Expr::Call { function, args, span } => {
                self.push_all(frame, args)?;
                self.enter(frame.program, *function, base).map_err(|error| frame.locate(error, *span))
            }
            Expr::CallClosure { callee, args, span } => {
                let function = self.push_closure_call(frame, callee, args)?;
                self.enter(frame.program, function, base).map_err(|error| frame.locate(error, *span))
            }
            Expr::CallExtern { function, args, span } => {
                let args = self.evaluate_all(frame, args)?;
                self.call_extern(*function, &args).map_err(|error| frame.locate(error, *span))
            }
            Expr::Choose(parts) => {
                let [condition, then, otherwise] = &**parts;
                let chosen = if self.holds(frame, condition)? { then } else { otherwise };
                self.evaluate(frame, chosen)
            }
            Expr::Sequence(statements, value) => match self.run_block(frame, statements) {
                Ok(()) => self.evaluate(frame, value),
                Err(Exit::Error(error)) => Err(error),
                Err(_) => unreachable!("a sequence is left only by an error"),
            },
        }
    }

    #[inline(never)]
    fn call_primitive(&mut self, frame: &Frame, builtin: BuiltinId, args: &[Expr], span: &Span) -> Result<Value> {
        let Some(primitive) = self.process.primitives[builtin] else {
            unreachable!("the primitive `{}` has no body", builtin.row().name)
        };
        let result = match args {
            [a] => apply(primitive, [self.evaluate(frame, a)?], self),
            [a, b] => apply(primitive, [self.evaluate(frame, a)?, self.evaluate(frame, b)?], self),
            [a, b, c] => {
                apply(primitive, [self.evaluate(frame, a)?, self.evaluate(frame, b)?, self.evaluate(frame, c)?], self)
            }
            _ => apply(primitive, self.evaluate_all(frame, args)?, self),
        };
        result.map_err(|error| frame.locate(error, *span))
    }

    /// Leaves the first locals of the closure's function on the stack.
    fn push_closure_call(&mut self, frame: &Frame, callee: &Expr, args: &[Expr]) -> Result<FunctionId> {
        let Value::Closure(closure) = self.evaluate(frame, callee)? else {
            unreachable!("the front end checks each callee")
        };
        let base = self.stack.len();
        self.push_all(frame, args)?;
        self.bind(frame.program, &closure, base);
        Ok(closure.function)
    }

    #[inline(always)]
    fn push_all(&mut self, frame: &Frame, exprs: &[Expr]) -> Result<()> {
        for expr in exprs {
            match self.glance(frame).at(expr) {
                Seen::Int(number) => self.stack.extend(once_with(|| Value::Int(number))),
                seen => {
                    let value = seen.value().map_or_else(|| self.work_out(frame, expr), Ok)?;
                    self.stack.push(value);
                }
            }
        }
        Ok(())
    }

    fn evaluate_all(&mut self, frame: &Frame, exprs: &[Expr]) -> Result<Vec<Value>> {
        let base = self.stack.len();
        self.push_all(frame, exprs)?;
        Ok(self.stack.drain(base..).collect())
    }

    #[inline]
    fn local(&mut self, frame: &Frame, local: Local) -> &mut Value {
        &mut self.stack[frame.base + local.index()]
    }

    #[inline]
    fn constant(&mut self, constant: &Constant) -> Value {
        match constant {
            Constant::Unit => Value::Unit,
            Constant::Bool(value) => Value::Bool(*value),
            Constant::Int(value) => Value::Int(*value),
            Constant::Float(value) => Value::Float(*value),
            Constant::String(text) => self.literal(text),
        }
    }

    fn literal(&mut self, text: &Arc<str>) -> Value {
        self.literals.entry(Arc::as_ptr(text).addr()).or_insert_with(|| (**text).into()).clone().into()
    }
}

#[inline(always)]
fn apply<V>(primitive: Primitive, mut values: V, machine: &mut Machine) -> Result<Value>
where
    V: AsMut<[Value]> + IntoIterator<Item = Value>,
{
    let result = primitive(machine, &mut Args(values.as_mut()));
    values.into_iter().for_each(Value::discard);
    result
}
