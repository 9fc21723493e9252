//! Debug information in PatLang's terms: DWARF, or CodeView for Windows.

use std::collections::HashMap;

use inkwell::attributes::AttributeLoc;
use inkwell::builder::Builder;
use inkwell::debug_info::{
    AsDIScope, DIFile, DIFlags, DIFlagsConstants, DILocation, DIScope, DIType, DWARFEmissionKind, DWARFSourceLanguage,
    DebugInfoBuilder, debug_metadata_version,
};
use inkwell::llvm_sys::debuginfo::LLVMDIBuilderInsertDeclareRecordAtEnd;
use inkwell::module::FlagBehavior;
use inkwell::values::{AsValueRef, BasicValueEnum, FunctionValue, PointerValue};
use patc_ir::{Function, OptLevel, Place, Site, Target, Type, Unit};

use crate::Result;
use crate::symbols::Symbols;

/// Paths stay as they were written, so that the output is the same from any folder.
const FOLDER: &str = ".";
const DW_ATE_SIGNED: u32 = 5;
const DW_ATE_UNSIGNED: u32 = 7;

/// Finishes the information when it is dropped.
pub struct DebugInfo<'a, 'ctx> {
    symbols: &'a Symbols<'a, 'ctx>,
    builder: DebugInfoBuilder<'ctx>,
    /// The runtime's `pat_value`, which the debugger's script knows how to print.
    value_type: DIType<'ctx>,
}

pub struct FunctionScope<'a, 'ctx> {
    debug: &'a DebugInfo<'a, 'ctx>,
    start: Place,
    scope: DIScope<'ctx>,
    /// For the lines that `include` brought from each other file.
    included: HashMap<u32, DIScope<'ctx>>,
    variables: HashMap<Box<str>, PointerValue<'ctx>>,
    /// Until code has a line, each variable is a parameter.
    has_started: bool,
}

impl<'a, 'ctx> DebugInfo<'a, 'ctx> {
    pub fn new(symbols: &'a Symbols<'a, 'ctx>, unit: &Unit) -> Result<Self> {
        let Symbols { context, output, module, options, .. } = symbols;
        let format = if options.target == Target::Windows { ("CodeView", 1) } else { ("Dwarf Version", 4) };
        let flags = [("Debug Info Version", debug_metadata_version()), format];
        for (flag, value) in flags.into_iter().filter(|(flag, _)| output.get_flag(flag).is_none()) {
            output.add_basic_value_flag(flag, FlagBehavior::Warning, context.i32_type().const_int(value.into(), false));
        }
        if unit.has_globals && options.target == Target::Linux && options.level == OptLevel::O0 {
            output.set_inline_assembly(&gdb_script_section());
        }
        let first_site = unit.functions.iter().find_map(|&function| module.functions[function].site);
        let file = first_site.map_or("program", |site| &module.files[module.sites[site].file as usize]);
        let optimised = options.level != OptLevel::O0;
        let (language, kind) = (DWARFSourceLanguage::C, DWARFEmissionKind::Full);
        let (builder, unit) = output.create_debug_info_builder(
            true, language, file, FOLDER, "patc", optimised, "", 0, "", kind, 0, false, false, "", "",
        );

        let (scope, file) = (unit.as_debug_info_scope(), unit.get_file());
        let member = |name, type_name, bits, offset, encoding| -> Result<DIType> {
            let of = builder.create_basic_type(type_name, bits, encoding, DIFlags::ZERO)?.as_type();
            Ok(builder.create_member_type(scope, name, file, 0, bits, 0, offset, DIFlags::ZERO, of).as_type())
        };
        let members = [member("tag", "u32", 32, 0, DW_ATE_UNSIGNED)?, member("bits", "i64", 64, 64, DW_ATE_SIGNED)?];
        let value = builder.create_struct_type(
            scope,
            "pat_value",
            file,
            0,
            128,
            64,
            DIFlags::ZERO,
            None,
            &members,
            0,
            None,
            "",
        );
        Ok(DebugInfo { symbols, builder, value_type: value.as_type() })
    }

    /// Describes a function, unless it has no source to show.
    pub fn enter(&'a self, function: &Function, output: FunctionValue<'ctx>) -> Option<FunctionScope<'a, 'ctx>> {
        let start = self.symbols.module.sites[function.site?];
        let (file, line) = (self.file(start), start.line);
        let signature = self.builder.create_subroutine_type(file, None, &[], DIFlags::ZERO);
        let optimised = self.symbols.options.level != OptLevel::O0;
        let (outer, name) = (file.as_debug_info_scope(), &function.name);
        let subprogram = self.builder.create_function(
            outer,
            name,
            Some(""),
            file,
            line,
            signature,
            false,
            true,
            line,
            DIFlags::ZERO,
            optimised,
        );
        output.set_subprogram(subprogram);
        if !optimised {
            // `step` in gdb passes over a prologue only if it sets a frame pointer.
            let frame_pointer = self.symbols.context.create_string_attribute("frame-pointer", "all");
            output.add_attribute(AttributeLoc::Function, frame_pointer);
        }
        let scope = subprogram.as_debug_info_scope();
        Some(FunctionScope {
            debug: self,
            start,
            scope,
            included: HashMap::new(),
            variables: HashMap::new(),
            has_started: false,
        })
    }

    fn file(&self, place: Place) -> DIFile<'ctx> {
        self.builder.create_file(&self.symbols.module.files[place.file as usize], FOLDER)
    }
}

/// The section from which gdb loads a script. The byte 4 says that Python text follows, after its name.
fn gdb_script_section() -> String {
    let bytes = concat!("\x04patlang-values\n", include_str!("gdb_values.py"), "\0").bytes();
    let bytes: Vec<String> = bytes.map(|byte| byte.to_string()).collect();
    format!(".pushsection .debug_gdb_scripts,\"MS\",@progbits,1\n.byte {}\n.popsection\n", bytes.join(","))
}

impl<'ctx> FunctionScope<'_, 'ctx> {
    pub fn location(&mut self, site: Site) -> DILocation<'ctx> {
        self.has_started = true;
        self.location_of(self.debug.symbols.module.sites[site])
    }

    fn location_of(&mut self, place: Place) -> DILocation<'ctx> {
        let DebugInfo { symbols, builder, .. } = self.debug;
        let include = || builder.create_lexical_block(self.scope, self.debug.file(place), 1, 1).as_debug_info_scope();
        let scope = if place.file == self.start.file {
            self.scope
        } else {
            *self.included.entry(place.file).or_insert_with(include)
        };
        // With columns, a debugger would stop several times on one line.
        builder.create_debug_location(symbols.context, place.line, 0, scope, None)
    }

    /// Writes a copy of a variable where the debugger looks for it. The copy is unit until it is first written.
    pub fn set_variable(
        &mut self,
        name: &str,
        tag: BasicValueEnum<'ctx>,
        bits: BasicValueEnum<'ctx>,
        prologue: &Builder<'ctx>,
        builder: &Builder<'ctx>,
    ) -> Result<()> {
        let symbols = self.debug.symbols;
        let shape = symbols.context.struct_type(&[Type::I32, Type::I64].map(|part| symbols.scalar(part)), false);
        if !self.variables.contains_key(name) {
            let slot = prologue.build_alloca(shape, "")?;
            prologue.build_store(slot, symbols.scalar(Type::I32).const_zero())?;
            if !name.is_empty() {
                self.declare(name, slot, prologue)?;
            }
            self.variables.insert(name.into(), slot);
        }
        builder.build_store(self.variables[name], tag)?;
        builder.build_store(builder.build_struct_gep(shape, self.variables[name], 1, "")?, bits)?;
        Ok(())
    }

    fn declare(&mut self, name: &str, slot: PointerValue<'ctx>, prologue: &Builder<'ctx>) -> Result<()> {
        let (DebugInfo { builder, value_type, .. }, start) = (self.debug, self.start);
        let file = self.debug.file(start);
        let (scope, position) = (self.scope, self.variables.len() as u32 + 1);
        let variable = if self.has_started {
            builder.create_auto_variable(scope, name, file, start.line, *value_type, true, DIFlags::ZERO, 0)
        } else {
            builder.create_parameter_variable(scope, name, position, file, start.line, *value_type, true, DIFlags::ZERO)
        };
        let block = prologue.get_insert_block().ok_or("there is no prologue")?;
        // SAFETY: all belong to this module. inkwell's own method mistakes the record it makes for an instruction.
        unsafe {
            LLVMDIBuilderInsertDeclareRecordAtEnd(
                builder.as_mut_ptr(),
                slot.as_value_ref(),
                variable.as_mut_ptr(),
                builder.create_expression(Vec::new()).as_mut_ptr(),
                self.location_of(start).as_mut_ptr(),
                block.as_mut_ptr(),
            );
        }
        Ok(())
    }
}
