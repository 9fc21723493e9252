//! Tail calls for a back end that has none.
//!
//! The function leaves the call in the runtime's `pat_tail_words` and returns a tag that says so. The nearest plain
//! call below makes it. The words are the address of a function that reads the rest, the callee, and the arguments.

use cranelift_entity::{EntityRef, EntitySet};
use indexmap::IndexSet;

use crate::analysis::calls;
use crate::builder::Builder;
use crate::flatten::scalars::change;
use crate::*;

const TAIL_CALL: i64 = 30;
const WORDS: usize = 512;
const RESULTS: [Type; 2] = [Type::I32, Type::I64];
const THROUGH_ADDRESS: Callee = Callee::Indirect(Convention::Fast);

pub fn add_trampolines(module: &mut Module) {
    let mut bounces = EntitySet::new();
    bounces.extend(module.functions.keys().filter(|&id| calls(&module.functions[id]).any(|call| call.is_tail)));
    let run = module.functions.next_key();
    let mut signatures: IndexSet<Vec<Type>> = IndexSet::new();
    let call = |builder: &mut Builder, callee: Callee, args: &[Value], results: &[Value]| {
        if callee.direct().is_some_and(|callee| !bounces.contains(callee)) {
            return builder.define(results, callee, args);
        }
        let first = builder.inst(callee.direct().map_or(THROUGH_ADDRESS, Callee::Direct), args, &RESULTS);
        let after = builder.new_block();
        builder.function.blocks[after].params = results.to_vec();
        continue_if_pending(builder, &first, after);
        let last = builder.inst(Callee::Direct(run), &[], &RESULTS);
        builder.jump(after, &last);
        builder.block = after;
    };
    for function in module.functions.values_mut() {
        if function.convention == Convention::Tail {
            function.convention = Convention::Fast;
        }
        function.rewrite(
            |builder, inst| match inst.op {
                Op::Call(callee) => call(builder, callee, &inst.args, &inst.results),
                _ => builder.push(inst),
            },
            |builder, terminator| match terminator {
                Terminator::TailCall { callee, args, .. } if args.len() + 2 > WORDS => {
                    let results = RESULTS.map(|ty| builder.function.types.push(ty));
                    call(builder, callee, &args, &results);
                    builder.end(Terminator::Return(results.into_iter().collect()));
                }
                Terminator::TailCall { callee, mut args, .. } => {
                    if let Some(callee) = callee.direct() {
                        args.insert(0, builder.address_of(callee));
                    }
                    let signature = signatures.insert_full(args.iter().map(|&arg| builder.type_of(arg)).collect()).0;
                    args.insert(0, builder.address_of(FuncId::new(run.index() + 1 + signature)));
                    leave_call(builder, &args);
                }
                _ => builder.end(terminator),
            },
        );
    }
    module.functions.push(runner());
    signatures.iter().for_each(|signature| _ = module.functions.push(reader(signature)));
}

/// Goes on if the results say that a call is pending, and otherwise takes them to `done`.
fn continue_if_pending(builder: &mut Builder, results: &Values, done: Block) {
    let (condition, pending) = (builder.compare_with(Compare::Equal, results[0], TAIL_CALL), builder.new_block());
    builder.end(Terminator::Branch {
        condition,
        edges: [pending.into(), Edge { block: done, args: results.clone() }],
        expect: None,
    });
    builder.block = pending;
}

fn leave_call(builder: &mut Builder, words: &[Value]) {
    for (&word, index) in words.iter().zip(0..) {
        let args = [builder.int(index), change(word, Type::I64, builder)];
        builder.runtime("pat_hot_tail_put", &args, &[]);
    }
    let results = [builder.constant(Type::I32, TAIL_CALL), builder.int(0)];
    builder.end(Terminator::Return(results.into_iter().collect()));
}

fn read_word(builder: &mut Builder, index: i64, ty: Type) -> Value {
    let index = builder.int(index);
    let word = builder.runtime("pat_hot_tail_get", &[index], &[Type::I64])[0];
    change(word, ty, builder)
}

/// Makes pending calls until one returns a value.
fn runner() -> Function {
    let mut builder = Builder::new(Function::new("tail.run".into(), Convention::Fast, RESULTS.to_vec()));
    let (again, done) = (builder.new_block(), builder.new_block());
    builder.jump(again, &[]);
    builder.block = again;
    let reader = read_word(&mut builder, 0, Type::Ptr);
    let results = builder.inst(THROUGH_ADDRESS, &[reader], &RESULTS);
    continue_if_pending(&mut builder, &results, done);
    builder.jump(again, &[]);
    builder.block = done;
    let results = RESULTS.iter().map(|&ty| builder.param(done, ty)).collect();
    builder.end(Terminator::Return(results));
    builder.function
}

/// Makes the pending call, whose callee and arguments have these types.
fn reader(signature: &[Type]) -> Function {
    let names: Vec<String> = signature.iter().map(Type::to_string).collect();
    let mut builder =
        Builder::new(Function::new(format!("tail.read.{}", names.join(".")), Convention::Fast, RESULTS.to_vec()));
    let args: Values = signature.iter().zip(1..).map(|(&ty, index)| read_word(&mut builder, index, ty)).collect();
    let results = builder.inst(THROUGH_ADDRESS, &args, &RESULTS);
    builder.end(Terminator::Return(results));
    builder.function
}
