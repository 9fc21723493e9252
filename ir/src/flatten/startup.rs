//! The functions that the runtime calls: see `runtime-c/program.h`.

use patc_frontend::kinds::Kind;

use super::data::Data;
use crate::builder::Builder;
use crate::lower::TOP_LEVEL;
use crate::specialise::Keys;
use crate::*;

pub fn add_entry_points(module: &mut Module, mut data: Data, keys: &Keys) {
    let (top_level, _) =
        module.functions.iter().find(|(_, function)| function.symbol == TOP_LEVEL).expect("it is never dropped");
    module.functions.push(main(top_level, &module.functions[top_level].results));
    module.functions.push(call());
    module.functions.push(init(&mut data, keys));
    module.globals = data.globals;
}

fn entry_point(symbol: &str, results: &[Type]) -> Builder {
    let mut function = Function::new(symbol.into(), Convention::C, results.to_vec());
    function.cold = true;
    function.blocks[Function::ENTRY].cold = true;
    Builder::new(function)
}

fn main(top_level: FuncId, results: &[Type]) -> Function {
    let mut builder = entry_point("pat_program_main", &[Type::I32]);
    let tag = builder.inst(Callee::Direct(top_level), &[], results).first().copied();
    let tag = tag.filter(|_| results.len() == 2).unwrap_or_else(|| builder.constant(Type::I32, Kind::Unit as i64));
    builder.give(tag);
    builder.function
}

fn call() -> Function {
    let mut builder = entry_point("pat_program_call", &[Type::I32]);
    let [closure, list, out] = [Type::Ptr; 3].map(|ty| builder.param(Function::ENTRY, ty));
    builder.runtime("pat_hot_retain", &[closure], &[]);
    let spread = builder.runtime("pat_hot_closure_spread", &[closure], &[Type::Ptr])[0];
    let args = [
        spread,
        closure,
        builder.constant(Type::I32, Kind::List as i64),
        builder.value(Machine::Reinterpret, &[list], Type::I64),
    ];
    let result = builder.inst(Callee::Indirect(Convention::Tail), &args, &[Type::I32, Type::I64]);
    builder.runtime("pat_hot_store_bits", &[out, result[1]], &[]);
    builder.give(result[0]);
    builder.function
}

fn init(data: &mut Data, keys: &Keys) -> Function {
    let mut builder = entry_point("pat_program_init", &[]);
    let address = |builder: &mut Builder, global| builder.value(Machine::Address(global, 0), &[], Type::Ptr);
    let numbered: Vec<(GlobalId, u32)> =
        keys.numbered.iter().map(|(key, &number)| (data.literal(&Literal::String(key.clone())), number)).collect();
    let vars: Vec<(GlobalId, GlobalId)> =
        keys.vars.iter().map(|(key, &slot)| (data.literal(&Literal::String(key.clone())), slot)).collect();

    if !data.file_names.is_empty() {
        let names = address(&mut builder, data.add("program.files", Contents::Bytes(data.file_names.clone())));
        builder.runtime("pat_error_declare_names", &[names], &[]);
    }
    if !data.encoded.is_empty() {
        let literals = data.add("program.literals", Contents::Literals(data.encoded.values().copied().collect()));
        let encodings = data.add("program.encodings", Contents::Bytes(data.encodings.clone()));
        let args = [
            address(&mut builder, literals),
            address(&mut builder, encodings),
            builder.constant(Type::I32, data.encoded.len() as i64),
        ];
        builder.runtime("pat_literals_make", &args, &[]);
    }
    // Not `LoadLiteral`, which a back end may move to before the literals are made.
    let load = |builder: &mut Builder, global| {
        let literal = address(builder, global);
        builder.runtime("pat_hot_literal", &[literal], &[Type::Ptr])[0]
    };
    for (literal, &global) in &data.computed {
        let made = match literal {
            &Literal::Closure { code, spread, arity } => {
                let args =
                    [builder.address_of(code), builder.address_of(spread), builder.int(arity.into()), builder.int(0)];
                builder.runtime("pat_hot_closure_new", &args, &[Type::Ptr])
            }
            Literal::Bigint(digits) => {
                let digits = load(&mut builder, data.encoded[&Literal::String(digits.clone())]);
                builder.runtime("pat_number_bigint_literal", &[digits], &[Type::Ptr])
            }
            _ => unreachable!("the others are encoded"),
        };
        let args = [address(&mut builder, global), made[0]];
        builder.runtime("pat_hot_literal_keep", &args, &[]);
    }
    for (key, number) in numbered {
        let args = [load(&mut builder, key), builder.constant(Type::I32, number.into())];
        builder.runtime("pat_object_declare_key", &args, &[]);
    }
    for (key, slot) in vars {
        let args = [load(&mut builder, key), address(&mut builder, slot)];
        builder.runtime("pat_object_declare_var", &args, &[]);
    }
    builder.end(Terminator::Return(Values::new()));
    builder.function
}
