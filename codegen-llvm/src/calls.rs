//! Calls: of the program's own functions, of the runtime, and of the C functions that the program declares.

use inkwell::attributes::AttributeLoc;
use inkwell::types::FunctionType;
use inkwell::values::{BasicValue, BasicValueEnum, CallSiteValue, FunctionValue, LLVMTailCallKind, PointerValue};
use patc_ir::{CType, Callee, Extern, Target, Type};

use crate::Result;
use crate::body::Body;
use crate::symbols::calling_convention;

type Scalar<'ctx> = BasicValueEnum<'ctx>;

impl<'ctx> Body<'_, 'ctx> {
    pub fn call(&self, callee: Callee, args: &[Scalar<'ctx>], results: &[Type]) -> Result<Vec<Scalar<'ctx>>> {
        self.unpack(self.call_site(callee, args, results)?.try_as_basic_value().basic())
    }

    pub fn tail_call(&self, callee: Callee, args: &[Scalar<'ctx>]) -> Result<()> {
        let call = self.call_site(callee, args, &self.function.results)?;
        call.set_tail_call_kind(LLVMTailCallKind::LLVMTailCallKindMustTail);
        let result = call.try_as_basic_value().basic();
        self.builder.build_return(result.as_ref().map(|result| result as &dyn BasicValue))?;
        Ok(())
    }

    fn call_site(&self, callee: Callee, args: &[Scalar<'ctx>], results: &[Type]) -> Result<CallSiteValue<'ctx>> {
        let symbols = self.symbols;
        let (address, convention, args) = match callee {
            Callee::Direct(id) => (address_of(symbols.function(id)), symbols.module.functions[id].convention, args),
            Callee::Indirect(convention) => (args[0].into_pointer_value(), convention, &args[1..]),
            Callee::Closure => return Err("a call of a closure has reached the back end".into()),
        };
        let (args, others) = args.split_at(args.len().min(symbols.most_params(convention)));
        for (&arg, position) in others.iter().zip(args.len()..) {
            self.builder.build_store(symbols.argument_word(position), arg)?;
        }
        let call = self.call_as(symbols.signature(args.iter().map(Scalar::get_type), results), address, args)?;
        call.set_call_convention(calling_convention(convention));
        // Whether a call uses stack is the IR's to say: LLVM would turn endless recursion into an endless loop.
        call.set_tail_call_kind(LLVMTailCallKind::LLVMTailCallKindNoTail);
        Ok(call)
    }

    pub fn call_runtime(
        &mut self,
        name: &str,
        inline: bool,
        args: &[Scalar<'ctx>],
        results: &[Type],
    ) -> Result<Vec<Scalar<'ctx>>> {
        let symbols = self.symbols;
        let slot = if results.len() == 2 { Some(self.result_slot(inline)?) } else { None };
        let args: Vec<Scalar> = args.iter().copied().chain(slot.map(Into::into)).collect();
        let signature = symbols.signature(args.iter().map(Scalar::get_type), &results[..results.len().min(1)]);
        let function = self.declare(name, signature);
        if function.get_type() != signature {
            return Err(format!("`{name}` is {}, but is called as {signature}", function.get_type()).into());
        }

        let call = self.call_as(signature, address_of(function), &args)?;
        let add = |at, attribute| call.add_attribute(at, symbols.attribute(attribute));
        add(AttributeLoc::Function, "nounwind");
        if !inline {
            add(AttributeLoc::Function, "noinline");
        }
        for (index, _) in (0..).zip(&args).filter(|(_, arg)| arg.get_type() == symbols.scalar(Type::Bool)) {
            add(AttributeLoc::Param(index), "zeroext");
        }
        if results.first() == Some(&Type::Bool) {
            add(AttributeLoc::Return, "zeroext");
        }
        let mut values = Vec::from_iter(call.try_as_basic_value().basic());
        if let Some(slot) = slot {
            // With no value, this attribute is `captures(none)`.
            add(AttributeLoc::Param(args.len() as u32 - 1), "captures");
            values.push(self.builder.build_load(symbols.scalar(Type::I64), slot, "")?);
        }
        Ok(values)
    }

    /// A slot of its own becomes a register once the call is inlined; the others share one, to keep the frame small.
    fn result_slot(&mut self, inline: bool) -> Result<PointerValue<'ctx>> {
        let has_own = inline && self.symbols.inlines_hot_paths;
        if let Some(slot) = self.shared_slot.filter(|_| !has_own) {
            return Ok(slot);
        }
        let slot = self.prologue.build_alloca(self.symbols.scalar(Type::I64), "")?;
        if !has_own {
            self.shared_slot = Some(slot);
        }
        Ok(slot)
    }

    pub fn call_extern(
        &self,
        declaration: &Extern,
        args: &[Scalar<'ctx>],
        results: &[Type],
    ) -> Result<Vec<Scalar<'ctx>>> {
        let (symbols, Extern { name, signature, .. }) = (self.symbols, declaration);
        let library = declaration.library.as_deref().filter(|library| !matches!(*library, "c" | "m"));
        let (bound, args) = args.split_at(args.len() - signature.params.len());
        let address = match (bound, library) {
            ([address], _) => address.into_pointer_value(),
            (_, Some(library)) if symbols.options.target == Target::Wasm32 => {
                let import = self.declare(&format!("pat.import${name}"), symbols.c_signature(signature));
                for (key, value) in [("wasm-import-module", library), ("wasm-import-name", name)] {
                    import.add_attribute(AttributeLoc::Function, symbols.context.create_string_attribute(key, value));
                }
                address_of(import)
            }
            _ => address_of(self.declare(name, symbols.c_signature(signature))),
        };
        let args = args.iter().zip(&signature.params).map(|(arg, (_, c_type))| self.narrow(*arg, *c_type));
        let call = self.call_as(symbols.c_signature(signature), address, &args.collect::<Result<Vec<_>>>()?)?;
        symbols.extensions(signature).for_each(|(at, extension)| call.add_attribute(at, extension));
        if library.is_some() {
            // Another library's `round` need not do what C's does.
            call.add_attribute(AttributeLoc::Function, symbols.attribute("nobuiltin"));
        }
        let returned = call.try_as_basic_value().basic().zip(signature.result).zip(results.first());
        returned.map(|((value, c_type), &result)| self.widen(value, c_type, result)).into_iter().collect()
    }

    pub fn narrow(&self, value: Scalar<'ctx>, to: CType) -> Result<Scalar<'ctx>> {
        self.convert(value, self.symbols.c_type(to), false)
    }

    pub fn widen(&self, value: Scalar<'ctx>, from: CType, to: Type) -> Result<Scalar<'ctx>> {
        self.convert(value, self.symbols.scalar(to), matches!(from, CType::Signed { .. }))
    }

    fn declare(&self, name: &str, signature: FunctionType<'ctx>) -> FunctionValue<'ctx> {
        let output = &self.symbols.output;
        output.get_function(name).unwrap_or_else(|| output.add_function(name, signature, None))
    }

    pub fn call_as(
        &self,
        signature: FunctionType<'ctx>,
        address: PointerValue<'ctx>,
        args: &[Scalar<'ctx>],
    ) -> Result<CallSiteValue<'ctx>> {
        let args: Vec<_> = args.iter().map(|&arg| arg.into()).collect();
        Ok(self.builder.build_indirect_call(signature, address, &args, "")?)
    }

    /// The separate results in what a call returned.
    pub fn unpack(&self, returned: Option<Scalar<'ctx>>) -> Result<Vec<Scalar<'ctx>>> {
        let Some(Scalar::StructValue(results)) = returned else { return Ok(Vec::from_iter(returned)) };
        (0..results.get_type().count_fields())
            .map(|index| Ok(self.builder.build_extract_value(results, index, "")?))
            .collect()
    }
}

fn address_of(function: FunctionValue<'_>) -> PointerValue<'_> {
    function.as_global_value().as_pointer_value()
}
