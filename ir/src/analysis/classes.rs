//! The classes whose definitions the program spells out. They only guide guesses and layout.

use std::sync::Arc;

use super::Definitions;
use crate::*;

pub struct Class {
    pub name: Arc<str>,
    pub parent: Option<Arc<str>>,
    /// Each with its default, if that is a literal.
    pub fields: Vec<(Arc<str>, Option<Literal>)>,
}

pub fn classes(module: &Module) -> Vec<Class> {
    let defines_class = |inst: &&Inst| {
        matches!(inst.op, Op::Call(Callee::Direct(callee)) if {
            let callee = &module.functions[callee];
            callee.name == "class_def" && callee.site.is_none()
        })
    };
    let mut classes = Vec::new();
    for function in module.functions.values().filter(|function| function.insts().any(|inst| defines_class(&inst))) {
        let definitions = Definitions::of(function);
        classes.extend(function.insts().filter(defines_class).filter_map(|inst| class(&definitions, &inst.args)));
    }
    classes
}

fn class(definitions: &Definitions, args: &[Value]) -> Option<Class> {
    let &[name, parent, fields, ..] = args else { return None };
    let fields = definitions.inst(fields)?;
    let computed_field = |&pair: &Value| match definitions.literal(pair) {
        Some(pair) => literal_field(pair),
        None => Some((definitions.string(*definitions.inst(pair)?.args.first()?)?.clone(), None)),
    };
    let fields = match fields.op.literal() {
        Some(Literal::List(pairs)) => pairs.iter().filter_map(literal_field).collect(),
        _ => fields.args.iter().filter_map(computed_field).collect(),
    };
    Some(Class { name: definitions.string(name)?.clone(), parent: definitions.string(parent).cloned(), fields })
}

fn literal_field(pair: &Literal) -> Option<(Arc<str>, Option<Literal>)> {
    let Literal::List(pair) = pair else { return None };
    let [Literal::String(key), default] = &pair[..] else { return None };
    Some((key.clone(), Some(default.clone())))
}
