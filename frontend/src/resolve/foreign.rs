//! `extern` and `export`: the declarations, and the checks where a value crosses to C.

use num_traits::ToPrimitive;

use super::declarations::Declaration;
use super::widths::{bounds, integer_literal};
use super::{Draft, Resolver, mistakes};
use crate::builtins::{Capability, Takes};
use crate::kinds::Kinds;
use crate::rewrite::make::{self, read, string};
use crate::source::Span;
use crate::syntax::ast::{self, ExprKind};
use crate::tree::{CSignature, CType, Export, Expr, Extern, ExternId, FunctionId, Role};

impl<'a> Resolver<'a> {
    pub(super) fn declare_extern(&mut self, function: &'a ast::Extern) -> ExternId {
        self.refuse_bytes(&function.signature.result);
        self.externs.push(Extern {
            name: function.name.text.clone(),
            library: function.library.clone(),
            signature: c_signature(&function.params, &function.signature),
            span: function.name.span,
        })
    }

    pub(super) fn extern_args(&mut self, function: &ast::Extern, written: &'a [ast::Expr]) -> Vec<Expr> {
        written.iter().zip(&function.signature.params).map(|(arg, ty)| self.extern_arg(arg, ty)).collect()
    }

    fn extern_arg(&mut self, arg: &'a ast::Expr, ty: &ast::TypeName) -> Expr {
        if let (Some(value), Some((bits, signed))) = (integer_literal(arg), integer_type(ty.ty)) {
            let (least, greatest) = bounds(bits, signed);
            if value < least || value > greatest {
                return self.reject(mistakes::literal_outside_c_type(arg.span, &ty.name, bits, (&least, &greatest)));
            }
        }
        if ty.ty == CType::Ptr
            && let Some(address) = self.export_address(arg)
        {
            return address;
        }
        self.expr(arg)
    }

    /// If `arg` is the name of an exported function, where C can call that.
    pub(super) fn export_address(&mut self, arg: &ast::Expr) -> Option<Expr> {
        let ExprKind::Name(name) = &arg.kind else { return None };
        let Declaration::Function(_, function) = self.declarations.get(name.as_str())? else { return None };
        if function.export.is_none() || self.peek(name).is_some() {
            return None;
        }
        self.declaration(name, arg.span);
        Some(self.call_std("__export_address", [string(name)], arg.span))
    }

    fn refuse_bytes(&mut self, types: impl IntoIterator<Item = &'a ast::TypeName>) {
        self.diagnostics
            .extend(types.into_iter().filter(|ty| ty.ty == CType::Bytes).map(|ty| mistakes::bytes_from_c(&ty.name)));
    }

    pub(super) fn call_extern(
        &mut self,
        id: ExternId,
        function: &ast::Extern,
        mut args: Vec<Expr>,
        span: Span,
    ) -> Expr {
        let name = &function.name.text;
        if self.options.dialect.has(crate::dialect::Feature::Extern) {
            self.require_capability(Capability::Ffi, name, span);
        }
        let mut before = Vec::new();
        self.settle(&mut args, 0, span, &mut before);
        args.resize(function.params.len(), make::UNIT);
        let mut converted = Vec::new();
        for ((arg, param), ty) in args.into_iter().zip(&function.params).zip(&function.signature.params) {
            converted.push(self.value_to_c(arg, ty, &format!("argument `{}` of `{name}`", param.text), span));
        }
        let mut result = Expr::CallExtern { function: id, args: converted, span };
        // The engine copies a `cstr` result itself, since it may point into an argument.
        if let Some(ty) = function.signature.result.as_ref().filter(|ty| ty.ty != CType::Cstr) {
            result = self.value_from_c(result, ty.ty, span);
        }
        make::sequence(before, result)
    }

    /// If the function is exported, adds the function that C calls.
    pub(super) fn export(&mut self, id: FunctionId, function: &'a ast::Function) {
        let Some(signature) = &function.export else { return };
        self.refuse_bytes(signature.params.iter().chain(&signature.result));
        let (name, span) = (&function.name.text, function.name.span);
        self.begin_generated(format!("{name}.export"), name, span, false);
        let params: Vec<_> = function.params.iter().map(|_| self.frame_mut().add_param()).collect();
        let args =
            params.into_iter().zip(&signature.params).map(|(param, ty)| self.value_from_c(read(param), ty.ty, span));
        let call = Expr::Call { function: id, args: args.collect(), span };
        let mut body = Vec::new();
        match &signature.result {
            Some(ty) => {
                let mut result = self.value_to_c(call, ty, &format!("the result of `{name}`"), span);
                if ty.ty == CType::Cstr {
                    result = self.call_std("__c_keep", [result], span);
                }
                make::give(result, &mut body);
            }
            None => make::eval(call, &mut body),
        }
        let wrapper = self.drafts.push(Draft::default());
        self.finish(wrapper, Role::Named, body);
        let signature = c_signature(&function.params, signature);
        self.exports.push(Export { name: name.clone(), function: wrapper, signature, span });
    }

    fn value_to_c(&mut self, value: Expr, ty: &ast::TypeName, what: &str, span: Span) -> Expr {
        match ty.ty {
            CType::Unsigned { bits: 64 } => self.call_std("__c_u64", [value, string(what)], span),
            CType::Ptr => self.call_std("__c_pointer", [value, string(what)], span),
            CType::Signed { .. } | CType::Unsigned { .. } => {
                let (least, greatest) =
                    integer_type(ty.ty).map(|(bits, signed)| bounds(bits, signed)).expect("it is one");
                let [least, greatest] =
                    [least, greatest].map(|bound| make::int(bound.to_i64().expect("it is not u64")));
                self.call_std("__c_integer", [value, least, greatest, string(&ty.name.text), string(what)], span)
            }
            CType::F32 => self.call_std("__c_f32", [value, string(what)], span),
            CType::F64 => self.convert(value, Takes::Real, &|| what.to_owned(), span),
            CType::Bool => make::expect(value, Kinds::BOOL, what, span),
            CType::Cstr => self.call_std("__c_cstr", [value, string(what)], span),
            CType::Bytes => make::expect(value, Kinds::BYTES, what, span),
        }
    }

    fn value_from_c(&mut self, value: Expr, ty: CType, span: Span) -> Expr {
        match ty {
            CType::Unsigned { bits: 64 } => self.call_std("__c_of_u64", [value], span),
            CType::Cstr => self.call_std("__c_of_cstr", [value], span),
            CType::Signed { .. } | CType::Unsigned { .. } => self.fitted(value, Kinds::INT, span),
            CType::F32 | CType::F64 | CType::Bool | CType::Ptr | CType::Bytes => value,
        }
    }
}

/// Its width, and whether it is signed.
fn integer_type(ty: CType) -> Option<(u32, bool)> {
    match ty {
        CType::Signed { bits } => Some((bits.into(), true)),
        CType::Unsigned { bits } => Some((bits.into(), false)),
        CType::Ptr => Some((64, true)),
        CType::F32 | CType::F64 | CType::Bool | CType::Cstr | CType::Bytes => None,
    }
}

fn c_signature(params: &[ast::Name], signature: &ast::Signature) -> CSignature {
    let params = params.iter().zip(&signature.params).map(|(param, ty)| (param.text.clone(), ty.ty)).collect();
    CSignature { params, result: signature.result.as_ref().map(|result| result.ty) }
}
