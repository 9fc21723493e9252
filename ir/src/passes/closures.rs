//! Spells out closures: their allocation, their captures, and calls through their addresses.
//!
//! A call whose argument count is not the closure's goes to `gather`, which makes a list of the arguments, and on to
//! `spread`, which takes that apart for the closure's code. All are tail calls. Both are shared by count.

use std::cell::RefCell;

use cranelift_entity::{EntityRef, SecondaryMap};
use indexmap::IndexSet;

use crate::builder::Builder;
use crate::helpers::*;
use crate::*;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Adapter {
    Gather { count: usize },
    Spread { count: usize, has_rest: bool },
}

struct Expander {
    param_counts: SecondaryMap<FuncId, usize>,
    /// Those that will follow the module's functions, in this order.
    adapters: RefCell<IndexSet<Adapter>>,
}

const THROUGH_ADDRESS: Callee = Callee::Indirect(Convention::Tail);

pub fn expand_closures(module: &mut Module) {
    let param_counts = module.functions.iter().map(|(id, function)| (id, function.params().len())).collect();
    let expander = Expander { param_counts, adapters: RefCell::default() };
    for function in module.functions.values_mut() {
        function.rewrite(
            |builder, inst| expander.inst(builder, inst),
            |builder, terminator| match terminator {
                Terminator::TailCall { callee: Callee::Closure, args, site } => {
                    let args = expander.with_entry(builder, &args);
                    builder.end(Terminator::TailCall { callee: THROUGH_ADDRESS, args, site });
                }
                _ => builder.end(terminator),
            },
        );
    }
    for adapter in expander.adapters.take() {
        module.functions.push(adapter.function());
    }
}

impl Expander {
    fn inst(&self, builder: &mut Builder, inst: Inst) {
        match inst.op {
            Op::Call(Callee::Closure) => {
                let args = self.with_entry(builder, &inst.args);
                builder.define(&inst.results, THROUGH_ADDRESS, &args);
            }
            Op::Language(Language::Closure(ClosureCode { code, has_rest, .. })) => {
                let count = self.param_counts[code] - 1;
                let spread = self.adapter(Adapter::Spread { count, has_rest });
                let arity = if has_rest { -1 } else { count as i32 };
                if inst.args.is_empty() {
                    return builder.define(
                        &inst.results,
                        Language::Literal(Literal::Closure { code, spread, arity }),
                        &[],
                    );
                }
                let (arity, capture_count) = (builder.int(arity.into()), builder.int(inst.args.len() as i64));
                let args = [builder.address_of(code), builder.address_of(spread), arity, capture_count];
                builder.define(&inst.results, &CLOSURE_NEW, &args);
                for (index, &capture) in inst.args.iter().enumerate() {
                    let index = builder.int(index as i64);
                    builder.helper(&CLOSURE_PUT, &[inst.results[0], index, capture]);
                }
            }
            Op::Language(Language::Capture { index, .. }) => {
                let index = builder.int(index.into());
                builder.define(&inst.results, &CLOSURE_CAPTURE, &[inst.args[0], index]);
            }
            Op::Language(Language::HasCode(code)) => {
                let addresses = [builder.helper(&CLOSURE_CODE, &inst.args)[0], builder.address_of(code)];
                builder.define(&inst.results, Machine::Compare(Compare::Equal), &addresses);
            }
            _ => builder.push(inst),
        }
    }

    /// Puts the address to call before a closure and its arguments.
    fn with_entry(&self, builder: &mut Builder, operands: &[Value]) -> Values {
        let count = operands.len() - 1;
        let args =
            [operands[0], builder.int(count as i64), builder.address_of(self.adapter(Adapter::Gather { count }))];
        let mut all = builder.helper(&CLOSURE_ENTRY, &args);
        all.extend(operands);
        all
    }

    fn adapter(&self, adapter: Adapter) -> FuncId {
        FuncId::new(self.param_counts.keys().count() + self.adapters.borrow_mut().insert_full(adapter).0)
    }
}

impl Adapter {
    fn function(self) -> Function {
        let symbol = match self {
            Adapter::Gather { count } => format!("closure.gather.{count}"),
            Adapter::Spread { count, has_rest } => {
                format!("closure.spread.{count}{}", if has_rest { ".rest" } else { "" })
            }
        };
        let mut builder = Builder::new(Function::new(symbol, Convention::Tail, vec![Type::ANY]));
        let closure = builder.param(Function::ENTRY, Type::CLOSURE);
        let mut args: Values;
        match self {
            Adapter::Gather { count } => {
                let items: Values = (0..count).map(|_| builder.param(Function::ENTRY, Type::ANY)).collect();
                args = builder.helper(&CLOSURE_SPREAD, &[closure]);
                args.extend([closure, builder.value(Language::List, &items, Type::LIST)]);
            }
            Adapter::Spread { count, has_rest } => {
                let list = builder.param(Function::ENTRY, Type::ANY);
                args = builder.helper(&CLOSURE_CODE, &[closure]);
                args.push(closure);
                for position in 0..count {
                    let take = if has_rest && position + 1 == count { &LIST_FROM } else { &LIST_ITEM };
                    let position = builder.int(position as i64);
                    args.extend(builder.helper(take, &[list, position]));
                }
            }
        }
        builder.end(Terminator::TailCall { callee: THROUGH_ADDRESS, args, site: None });
        builder.function
    }
}
