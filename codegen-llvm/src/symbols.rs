//! One unit's LLVM module, and the names and types of what it mentions.
//!
//! A symbol is declared when it is first used, so a unit's bytes do not depend on the rest of the program.

use std::fmt::Write;

use inkwell::attributes::{Attribute, AttributeLoc};
use inkwell::context::Context;
use inkwell::memory_buffer::MemoryBuffer;
use inkwell::module::Linkage;
use inkwell::types::{BasicMetadataTypeEnum, BasicType, BasicTypeEnum, FunctionType};
use inkwell::values::{AsValueRef, BasicValueEnum, FunctionValue, GlobalValue, PointerValue};
use inkwell::{AddressSpace, GlobalVisibility, ThreadLocalMode};
use patc_ir::{CSignature, CType, Contents, Convention, FuncId, GlobalId, Module, Options, Target, Type, Unit};

use crate::Result;

pub struct Symbols<'a, 'ctx> {
    pub context: &'ctx Context,
    pub output: inkwell::module::Module<'ctx>,
    pub module: &'a Module,
    pub options: Options,
    pub inlines_hot_paths: bool,
    /// Whether no other unit exists, so that LLVM may assume it sees every use of a symbol.
    is_whole: bool,
    is_library: bool,
}

impl<'a, 'ctx> Symbols<'a, 'ctx> {
    pub fn new(
        context: &'ctx Context,
        module: &'a Module,
        unit: &Unit,
        options: Options,
        hot_paths: Option<&[u8]>,
        is_library: bool,
    ) -> Result<Self> {
        let output = match hot_paths {
            Some(bitcode) => {
                let buffer = MemoryBuffer::create_from_memory_range_copy(bitcode, "program");
                inkwell::module::Module::parse_bitcode_from_buffer(&buffer, context)?
            }
            None => context.create_module("program"),
        };
        // clang describes a compilation unit for Windows even without `-g`.
        output.strip_debug_info();
        output.set_source_file_name("program");
        let is_whole = unit.has_globals && unit.functions.len() == module.functions.len();
        let inlines_hot_paths = hot_paths.is_some();
        let symbols = Symbols { context, output, module, options, inlines_hot_paths, is_whole, is_library };
        symbols.offer_hot_paths();
        Ok(symbols)
    }

    /// Turns the runtime's definitions into bodies to inline. A call that stays goes to the archive's copy.
    fn offer_hot_paths(&self) {
        let never_inline = Attribute::get_named_enum_kind_id("noinline");
        for function in self.output.get_functions().filter(|function| function.count_basic_blocks() > 0) {
            if function.get_linkage() == Linkage::External {
                function.set_linkage(Linkage::AvailableExternally);
                // SAFETY: null is LLVM's way to say that a function is in no COMDAT group, as a declaration must be.
                unsafe {
                    inkwell::llvm_sys::comdat::LLVMSetComdat(function.as_value_ref(), std::ptr::null_mut());
                }
            }
            if function.get_enum_attribute(AttributeLoc::Function, never_inline).is_none() {
                function.add_attribute(AttributeLoc::Function, self.attribute("alwaysinline"));
            }
        }
        for variable in self.output.get_globals().filter(|variable| variable.is_declaration() && !self.is_library) {
            if variable.is_thread_local() {
                variable.set_thread_local_mode(Some(self.thread_local_mode()));
            }
            if variable.get_name().to_bytes().starts_with(b"pat_") {
                variable.set_visibility(GlobalVisibility::Hidden);
            }
        }
    }

    pub fn function(&self, id: FuncId) -> FunctionValue<'ctx> {
        let function = &self.module.functions[id];
        let name = match function.convention {
            Convention::C => function.symbol.clone(),
            Convention::Fast | Convention::Tail => mangle("pat.", &function.symbol),
        };
        self.output.get_function(&name).unwrap_or_else(|| {
            let params = function.params().iter().take(self.most_params(function.convention));
            let params = params.map(|&param| self.scalar(function.types[param]));
            let signature = match &function.c_signature {
                Some(signature) => self.c_signature(signature),
                None => self.signature(params, &function.results),
            };
            let declared = self.output.add_function(&name, signature, None);
            declared.set_call_conventions(calling_convention(function.convention));
            declared.add_attribute(AttributeLoc::Function, self.attribute("nounwind"));
            match &function.c_signature {
                Some(signature) => self.extensions(signature).for_each(|(at, how)| declared.add_attribute(at, how)),
                None => self.hide(declared.as_global_value(), function.convention != Convention::C),
            }
            declared
        })
    }

    /// How many arguments are passed as such. Each further one goes through its [`Self::argument_word`].
    ///
    /// A tail call must leave the stack alone: LLVM 22 drops the arguments that `musttail` should put there, and
    /// cannot make more room for them on Windows.
    pub fn most_params(&self, convention: Convention) -> usize {
        match (convention, self.options.target) {
            (Convention::Tail, Target::Linux) => 6,
            (Convention::Tail, Target::Windows) => 4,
            (Convention::Tail, Target::Wasm32) | (Convention::Fast | Convention::C, _) => usize::MAX,
        }
    }

    /// Where a caller leaves the argument at this position, just before its callee starts by reading it.
    pub fn argument_word(&self, position: usize) -> PointerValue<'ctx> {
        let name = format!("pat$argument${position}");
        let word = self.output.get_global(&name).unwrap_or_else(|| {
            let word = self.output.add_global(self.scalar(Type::I64), None, &name);
            word.set_initializer(&self.scalar(Type::I64).const_zero());
            if !self.is_whole {
                word.set_linkage(Linkage::LinkOnceODR);
                word.set_comdat(self.output.get_or_insert_comdat(&name));
            }
            self.hide(word, true);
            word.set_thread_local_mode(self.module.threaded.then_some(self.thread_local_mode()));
            word
        });
        word.as_pointer_value()
    }

    fn thread_local_mode(&self) -> ThreadLocalMode {
        if self.is_library { ThreadLocalMode::GeneralDynamicTLSModel } else { ThreadLocalMode::LocalExecTLSModel }
    }

    pub fn global(&self, id: GlobalId) -> GlobalValue<'ctx> {
        let global = &self.module.globals[id];
        let name = mangle("pat$", &global.symbol);
        self.output.get_global(&name).unwrap_or_else(|| {
            let pointer_size = self.options.target.pointer_bits() / 8;
            let (shape, alignment, is_constant): (BasicTypeEnum, _, _) = match &global.contents {
                Contents::Bytes(bytes) => (self.context.i8_type().array_type(bytes.len() as u32).into(), 1, true),
                Contents::Literal => (self.scalar(Type::Ptr), pointer_size, false),
                Contents::Slot => (self.context.i64_type().array_type(2).into(), 8, false),
                Contents::Literals(all) => {
                    (self.scalar(Type::Ptr).array_type(all.len() as u32).into(), pointer_size, true)
                }
            };
            let declared = self.output.add_global(shape, None, &name);
            declared.set_alignment(alignment);
            declared.set_constant(is_constant);
            self.hide(declared, true);
            declared
        })
    }

    pub fn define_globals(&self) {
        for (id, global) in &self.module.globals {
            let value: BasicValueEnum = match &global.contents {
                Contents::Bytes(bytes) => self.context.const_string(bytes, false).into(),
                Contents::Literal => self.scalar(Type::Ptr).const_zero(),
                Contents::Slot => self.context.i64_type().array_type(2).const_zero().into(),
                Contents::Literals(all) => {
                    let addresses: Vec<_> =
                        all.iter().map(|&literal| self.global(literal).as_pointer_value()).collect();
                    self.scalar(Type::Ptr).into_pointer_type().const_array(&addresses).into()
                }
            };
            self.global(id).set_initializer(&value);
        }
    }

    /// Keeps a symbol within the unit if it can be, and otherwise within the executable or library.
    fn hide(&self, symbol: GlobalValue<'ctx>, unknown_to_runtime: bool) {
        if self.is_whole && unknown_to_runtime {
            symbol.set_linkage(Linkage::Internal);
        } else {
            symbol.set_visibility(GlobalVisibility::Hidden);
        }
    }

    pub fn scalar(&self, of: Type) -> BasicTypeEnum<'ctx> {
        match of {
            Type::Bool => self.context.bool_type().into(),
            Type::I32 => self.context.i32_type().into(),
            Type::I64 => self.context.i64_type().into(),
            Type::F64 => self.context.f64_type().into(),
            Type::Ptr => self.context.ptr_type(AddressSpace::default()).into(),
            Type::Value(_) => unreachable!("a PatLang value has reached the back end"),
        }
    }

    /// Several results are returned as one struct, which x86-64 keeps in registers.
    pub fn signature(&self, params: impl Iterator<Item = BasicTypeEnum<'ctx>>, results: &[Type]) -> FunctionType<'ctx> {
        let params: Vec<BasicMetadataTypeEnum> = params.map(Into::into).collect();
        let results: Vec<_> = results.iter().map(|&result| self.scalar(result)).collect();
        match results[..] {
            [] => self.context.void_type().fn_type(&params, false),
            [result] => result.fn_type(&params, false),
            _ => self.context.struct_type(&results, false).fn_type(&params, false),
        }
    }

    pub fn c_type(&self, of: CType) -> BasicTypeEnum<'ctx> {
        match of {
            CType::Signed { bits } | CType::Unsigned { bits } => match bits {
                8 => self.context.i8_type().into(),
                16 => self.context.i16_type().into(),
                32 => self.context.i32_type().into(),
                _ => self.context.i64_type().into(),
            },
            CType::F32 => self.context.f32_type().into(),
            CType::F64 => self.scalar(Type::F64),
            CType::Bool => self.scalar(Type::Bool),
            CType::Cstr | CType::Ptr | CType::Bytes => self.scalar(Type::Ptr),
        }
    }

    pub fn c_signature(&self, signature: &CSignature) -> FunctionType<'ctx> {
        let params: Vec<_> = signature.params.iter().map(|(_, param)| self.c_type(*param).into()).collect();
        match signature.result {
            Some(result) => self.c_type(result).fn_type(&params, false),
            None => self.context.void_type().fn_type(&params, false),
        }
    }

    /// How C fills the rest of the register around each parameter or result narrower than an `int`.
    pub fn extensions(&self, signature: &CSignature) -> impl Iterator<Item = (AttributeLoc, Attribute)> {
        let params = signature.params.iter().zip(0..).map(|((_, param), index)| (AttributeLoc::Param(index), *param));
        let result = signature.result.map(|result| (AttributeLoc::Return, result));
        params.chain(result).filter_map(|(at, of)| match of {
            CType::Bool => Some((at, self.attribute("zeroext"))),
            // A Windows caller leaves those bits as they were.
            _ if self.options.target == Target::Windows => None,
            CType::Signed { bits: 8 | 16 } => Some((at, self.attribute("signext"))),
            CType::Unsigned { bits: 8 | 16 } => Some((at, self.attribute("zeroext"))),
            _ => None,
        })
    }

    pub fn attribute(&self, name: &str) -> Attribute {
        self.context.create_enum_attribute(Attribute::get_named_enum_kind_id(name), 0)
    }
}

pub fn calling_convention(convention: Convention) -> u32 {
    use inkwell::llvm_sys::LLVMCallConv;
    const TAIL: u32 = 18;
    match convention {
        Convention::C => LLVMCallConv::LLVMCCallConv as u32,
        Convention::Fast => LLVMCallConv::LLVMFastCallConv as u32,
        Convention::Tail => TAIL,
    }
}

/// A name that no C function has and that means nothing to a linker, yet still reads well in a profile.
fn mangle(prefix: &str, symbol: &str) -> String {
    let mut name = String::from(prefix);
    for character in symbol.chars() {
        if character.is_alphanumeric() || matches!(character, '_' | '.') {
            name.push(character);
        } else {
            write!(name, "${:x}$", character as u32).unwrap();
        }
    }
    name
}
