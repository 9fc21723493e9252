//! Builtins that are written in terms of others, and pairs of calls that one primitive does faster.

use super::Resolver;
use super::calls::failing;
use crate::builtins::Builtin;
use crate::kinds::Kinds;
use crate::rewrite::make::{self, primitive};
use crate::rewrite::shape::{self, as_primitive, into_args};
use crate::source::Span;
use crate::tree::{Expr, Statement};

impl Resolver<'_> {
    pub(super) fn sugar(&mut self, row: &Builtin, mut args: Vec<Expr>, span: Span) -> Expr {
        match row.name {
            "set_var" => {
                if args.len() == 2 {
                    args.insert(0, make::string("__vars"));
                }
                return self.set_field(args, span);
            }
            "goal" => return make::sequence(args.into_iter().map(Statement::Eval).collect(), make::UNIT),
            "callback" => return failing(args, "`callback` takes the name of an `export fn`, written out", span),
            _ => {}
        }
        let mut before = Vec::new();
        self.convert_all(row, &mut args, span, &mut before);
        let value = match row.name {
            "list_len" => make::text(primitive("len", args, span), span),
            "sc_len" => primitive("len", args, span),
            "sc_code" => primitive("char_code", args, span),
            "sc_char" => primitive("list_get", args, span),
            "str_intern" | "to_str" => args.remove(0),
            "map_get" => primitive(if args.len() == 2 { "list_get" } else { "__map_get_or" }, args, span),
            other => panic!("the row `{other}` is sugar for nothing"),
        };
        make::sequence(before, value)
    }

    /// Takes the arguments if it gives a result.
    pub(super) fn shortcut(&mut self, builtin: &str, args: &mut Vec<Expr>, span: Span) -> Option<Expr> {
        match builtin {
            "apply" => return Some(self.apply(args.remove(0), std::mem::take(args), span)),
            "send" => return Some(self.send(args.remove(0), args.remove(0), std::mem::take(args), span)),
            _ => {}
        }
        match (builtin, as_primitive(args.first()?)?) {
            ("to_num", ("__text", [length])) if shape::kinds(length) == Kinds::INT => {
                Some(self.fitted(into_args(args.pop()?).remove(0), Kinds::INT, span))
            }
            ("floor", ("__divide", _)) => {
                let Some(Expr::Primitive { args, span, .. }) = args.pop() else { unreachable!("it is a division") };
                Some(self.fitted(primitive("__floor_quotient", args, span), Kinds::INTEGER, span))
            }
            // The fraction is never made, so it cannot be too wide.
            ("floor", ("__fit", [quotient, _])) if shape::is_primitive(quotient, "__divide") => {
                args[0] = into_args(std::mem::replace(&mut args[0], make::UNIT)).remove(0);
                self.shortcut(builtin, args, span)
            }
            _ => None,
        }
    }
}
