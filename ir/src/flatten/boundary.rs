//! The way in and out of a function that C calls, whose errors no PatLang frame is there to take.
//!
//! A callback keeps its signature and gives zero after an error. A library's function gives a status, and writes its
//! result through a further parameter.

use super::scalars::change;
use crate::builder::Builder;
use crate::lower::CALLBACK;
use crate::*;

pub fn finish(function: &mut Function) {
    if function.symbol.starts_with(CALLBACK) { finish_callback(function) } else { finish_export(function) }
}

fn finish_callback(function: &mut Function) {
    let give_zero = |builder: &mut Builder| {
        let zeros = builder.function.results.clone().into_iter().map(|ty| builder.constant(ty, 0)).collect();
        builder.end(Terminator::Return(zeros));
    };
    function.rewrite(Builder::push, |builder, terminator| match terminator {
        Terminator::Fail(_) => {
            builder.runtime("pat_callback_fail", &[], &[]);
            give_zero(builder);
        }
        _ => builder.end(terminator),
    });
    guard(function, "pat_callback_enter", |builder, _| give_zero(builder));
}

fn finish_export(function: &mut Function) {
    let give_status = |builder: &mut Builder, status| {
        let status = builder.int(status);
        builder.give(status);
    };
    // A thread's own variables are slow to reach from a shared library, so plain arithmetic does without them.
    let always_adopts = function.blocks.values().any(|block| !block.cold && block.insts.iter().any(needs_thread));
    let signature = function.c_signature.as_mut().expect("C calls it");
    let result_type = signature.result.replace(CType::Signed { bits: 32 });
    signature.params.extend(result_type.map(|_| ("result".to_owned(), CType::Ptr)));
    function.results = vec![Type::I64];
    let place = result_type.map(|ty| (ty, function.edit(|builder| builder.param(Function::ENTRY, Type::I64))));

    let mut adopted_in = None;
    function.rewrite(
        |builder, inst| {
            if !always_adopts && needs_thread(&inst) && adopted_in.replace(builder.block) != Some(builder.block) {
                builder.runtime("pat_library_adopt_thread", &[], &[]);
            }
            builder.push(inst);
        },
        |builder, terminator| match terminator {
            Terminator::Return(results) => {
                if let Some((ty, place)) = place {
                    store(builder, place, ty, results[0]);
                }
                give_status(builder, 0);
            }
            Terminator::Fail(_) => {
                builder.runtime("pat_library_fail", &[], &[]);
                give_status(builder, 1);
            }
            _ => builder.end(terminator),
        },
    );
    let is_ready = if always_adopts { "pat_hot_library_thread_ready" } else { "pat_hot_library_ready" };
    guard(function, is_ready, |builder, body| {
        let status = builder.runtime("pat_library_init", &[], &[Type::I32])[0];
        let has_started = builder.compare_with(Compare::Equal, status, 0);
        let [started, failed] = builder.branch(has_started, None);
        builder.block = started;
        builder.jump(body, &[]);
        builder.block = failed;
        give_status(builder, 1);
    });
}

/// Whether it may recurse or allocate, for which the runtime must know the thread.
fn needs_thread(inst: &Inst) -> bool {
    matches!(inst.op, Op::Call(_) | Op::Machine(Machine::Runtime { .. }))
}

fn store(builder: &mut Builder, place: Value, ty: CType, result: Value) {
    let place = change(place, Type::Ptr, builder);
    if ty == CType::F32 {
        builder.runtime("pat_hot_export_f32", &[place, result], &[]);
    } else if ty == CType::Ptr {
        builder.runtime("pat_hot_export_pointer", &[place, result], &[]);
    } else {
        let args = [place, builder.int(ty.size(0) as i64), change(result, Type::I64, builder)];
        builder.runtime("pat_hot_export", &args, &[]);
    }
}

/// Starts the function with a call of `test`. Where that gives false, `otherwise` goes on, and is told the old start.
fn guard(function: &mut Function, test: &'static str, otherwise: impl FnOnce(&mut Builder, Block)) {
    function.edit(|builder| {
        let entry = &mut builder.function.blocks[Function::ENTRY];
        let (insts, terminator) = (std::mem::take(&mut entry.insts), std::mem::take(&mut entry.terminator));
        let passes = builder.runtime(test, &[], &[Type::Bool])[0];
        let [body, refused] = builder.branch(passes, Some(true));
        builder.function.blocks[body].insts = insts;
        builder.function.blocks[body].terminator = terminator;
        builder.function.blocks[refused].cold = true;
        builder.block = refused;
        otherwise(builder, body);
    });
}
