//! Makes a program from a seed, by filling in forms.

use std::collections::HashMap;

use crate::forms::{self, Form, Type};
use crate::tree::Node;

/// How many times the generator assumes that a loop or a recursion goes round.
const TURNS: u32 = 8;
/// Roughly how many statements a function may run, with those of its callees.
const BUDGET: u32 = 1500;

/// SplitMix64, so that a seed means the same program for good.
pub struct Random(pub u64);

impl Random {
    pub fn below(&mut self, limit: usize) -> usize {
        self.0 = self.0.wrapping_add(0x9E37_79B9_7F4A_7C15);
        let mixed = (self.0 ^ (self.0 >> 30)).wrapping_mul(0xBF58_476D_1CE4_E5B9);
        let mixed = (mixed ^ (mixed >> 27)).wrapping_mul(0x94D0_49BB_1331_11EB);
        ((mixed ^ (mixed >> 31)) % limit as u64) as usize
    }

    pub fn percent(&mut self, chance: usize) -> bool {
        self.below(100) < chance
    }

    fn pick<T: Clone>(&mut self, items: &[T]) -> Option<T> {
        (!items.is_empty()).then(|| items[self.below(items.len())].clone())
    }
}

#[derive(Clone)]
struct Variable {
    name: String,
    of: Type,
    assignable: bool,
}

#[derive(Clone)]
struct Function {
    name: String,
    params: Vec<Type>,
    result: Type,
    cost: u32,
}

/// Where in the program the generator is.
#[derive(Clone, Default)]
struct Place {
    variables: Vec<Variable>,
    /// What `return` gives here.
    result: Option<Type>,
    jumps: &'static [&'static str],
    /// How many times a statement here runs for each call.
    repeats: u32,
    nesting: u32,
    closures: u32,
    /// Code that may be reached from anywhere calls nothing, so nothing recurses unplanned.
    is_leaf: bool,
}

struct Generator<'a> {
    random: &'a mut Random,
    types: Vec<Type>,
    is_wild: bool,
    catches: bool,
    functions: Vec<Function>,
    place: Place,
    names: u32,
    cost: u32,
}

/// The definitions and set-up of a program that starts at `P_main()`.
pub fn program(random: &mut Random, catches: bool) -> Node {
    let mut types = forms::BASIC.to_vec();
    for _ in 0..random.below(5) {
        types.extend(random.pick(&forms::STORED[5..]));
    }
    if types.iter().any(|of| [Type::Grid, Type::Groups].contains(of)) || random.percent(30) {
        types.push(Type::Ints);
    }
    let is_wild = random.percent(50);
    let place = Place { repeats: 1, ..Place::default() };
    let mut generator = Generator { random, types, is_wild, catches, functions: Vec::new(), place, names: 0, cost: 0 };
    let mut items = Vec::new();
    for (of, prelude) in forms::PRELUDES {
        if generator.types.contains(of) {
            items.push(Node::Fixed(generator.fill(prelude, 1)));
        }
    }
    for _ in 0..generator.random.below(3) {
        items.push(generator.function());
    }
    items.push(generator.main());
    Node::Lines(items)
}

/// Splits a form at its holes, each of which keeps its sigil.
fn pieces(form: &str) -> Vec<&str> {
    let mut pieces = Vec::new();
    let mut rest = form;
    while let Some(start) = rest.find(['@', '$', '#']) {
        let name = &rest[start + 1..];
        let end = start + 1 + name.find(|c: char| !c.is_ascii_alphabetic()).unwrap_or(name.len());
        pieces.extend([&rest[..start], &rest[start..end]]);
        rest = &rest[end..];
    }
    pieces.push(rest);
    pieces
}

impl Generator<'_> {
    fn main(&mut self) -> Node {
        self.start_function(None, Vec::new(), 1);
        let mut lines: Vec<Node> = (0..3 + self.random.below(2)).map(|_| self.declaration()).collect();
        lines.extend((0..self.random.below(2)).map(|_| self.statement()));
        lines.push(self.instance(forms::LOOPS, 1));
        for function in self.functions.clone() {
            lines.push(Node::Fixed(vec!["print(inspect(".into(), self.call(&function, 1), "))".into()]));
        }
        lines.extend((0..self.random.below(2)).map(|_| self.statement()));
        for Variable { name, of, .. } in self.place.variables.clone() {
            let shown = match of {
                Type::Vec => format!("vec_to_list({name})"),
                Type::Builder => format!("sb_str({name})"),
                Type::Fun => format!("{name}(3)"),
                Type::Obj => format!("[{name}.P_n, {name}.P_m, {name}.P_items, {name}.P_s]"),
                _ => name,
            };
            // A variable that is not printed dies early, which is worth testing too.
            lines.extend(self.random.percent(85).then(|| format!("print(inspect({shown}))").into()));
        }
        Node::Fixed(vec!["fn P_main() {".into(), Node::Lines(lines), "}".into()])
    }

    fn start_function(&mut self, result: Option<Type>, variables: Vec<Variable>, repeats: u32) {
        self.place = Place { variables, result, repeats, ..Place::default() };
        self.cost = 0;
    }

    /// A plain function, or one that recurses while its first parameter counts down.
    fn function(&mut self) -> Node {
        let name = self.fresh("P_f");
        let mut params: Vec<Variable> = (0..1 + self.random.below(3)).map(|_| self.new_variable()).collect();
        let result = if self.random.percent(60) { params[0].of } else { self.stored_type() };
        let recurses = self.random.percent(50);
        if recurses {
            params.insert(0, Variable { name: "depth".into(), of: Type::Small, assignable: false });
        }
        let list = params.iter().map(|param| param.name.as_str()).collect::<Vec<_>>().join(", ");
        self.start_function(Some(result), params.clone(), if recurses { TURNS } else { 1 });
        let mut parts: Vec<Node> = vec![format!("fn {name}({list}) {{").into()];
        let mut partner = String::new();
        if recurses {
            parts.extend(["\n  if depth <= 0 { return ".into(), self.expr(result, 1), " }".into()]);
        }
        parts.push(Node::Lines((0..self.random.below(3)).map(|_| self.statement()).collect()));
        if recurses {
            let mut callee = name.clone();
            if self.random.percent(30) {
                callee = self.fresh("P_f");
                partner = format!("\nfn {callee}({list}, extra) {{ return {name}({list}) }}");
            }
            let is_tail = self.random.percent(60);
            parts.push(format!("  {} {callee}(depth - 1", if is_tail { "return" } else { "let inner =" }).into());
            for param in &params[1..] {
                parts.extend([", ".into(), self.expr(param.of, 1)]);
            }
            parts.push(if partner.is_empty() { ")\n" } else { ", [depth])\n" }.into());
            if !is_tail {
                self.place.variables.push(Variable { name: "inner".into(), of: result, assignable: false });
                parts.extend(["  return ".into(), self.expr(result, 2), "\n".into()]);
            }
        } else {
            parts.extend(["  return ".into(), self.expr(result, 2), "\n".into()]);
        }
        parts.push(format!("}}{partner}").into());
        let params = params.iter().map(|param| param.of).collect();
        self.functions.push(Function { name, params, result, cost: self.cost + TURNS });
        Node::Fixed(parts)
    }

    fn statement(&mut self) -> Node {
        self.cost += self.place.repeats;
        let roll = self.random.below(100);
        if roll < 8 {
            return self.declaration();
        }
        if roll < 26
            && let Some(variable) = self.variable(|variable| variable.assignable)
        {
            return Node::Fixed(vec![format!("let {} = ", variable.name).into(), self.expr(variable.of, 2)]);
        }
        if roll < 30
            && let Some(jump) = self.random.pick(self.place.jumps)
        {
            return Node::Fixed(vec!["if ".into(), self.expr(Type::Bool, 1), format!(" {{ {jump} }}").into()]);
        }
        if roll < 32
            && let Some(result) = self.place.result
        {
            let (condition, value) = (self.expr(Type::Bool, 1), self.expr(result, 1));
            return Node::Fixed(vec!["if ".into(), condition, " { return ".into(), value, " }".into()]);
        }
        if roll < 50
            && let Some(function) = self.callable(|_| true)
        {
            let target = self.variable(|variable| variable.assignable && variable.of == function.result);
            let name = target.map_or_else(|| self.fresh("unused"), |variable| variable.name);
            return Node::Fixed(vec![format!("let {name} = ").into(), self.call(&function, 1)]);
        }
        let loops = roll >= 88 && self.place.repeats <= TURNS && self.place.nesting < 2 && !self.place.is_leaf;
        self.instance(if loops { forms::LOOPS } else { forms::STATEMENTS }, 2)
    }

    fn instance(&mut self, forms: &[Form], depth: u32) -> Node {
        let form = self.choose(forms, depth).expect("some form needs nothing");
        Node::Fixed(self.fill(form, depth))
    }

    fn declaration(&mut self) -> Node {
        let variable = self.new_variable();
        let parts = vec![format!("let {} = ", variable.name).into(), self.expr(variable.of, 2)];
        self.place.variables.push(variable);
        Node::Fixed(parts)
    }

    /// Statements at a place derived from this one.
    fn block(&mut self, most: usize, change: impl FnOnce(&mut Place)) -> Vec<Node> {
        let outer = self.place.clone();
        self.place.nesting += 1;
        change(&mut self.place);
        let count = usize::from(!self.place.is_leaf) + self.random.below(most);
        let mut lines: Vec<Node> = (0..count).map(|_| self.statement()).collect();
        if self.place.is_leaf {
            lines.push(Node::Fixed(vec!["return ".into(), self.expr(Type::Int, 2)]));
        }
        // Blocks have no scope, so a variable may be read where its `let` has not run.
        let leaks = self.is_wild && self.place.closures == outer.closures && self.random.percent(10);
        let variables = std::mem::replace(&mut self.place, outer).variables;
        if leaks {
            self.place.variables = variables;
        }
        lines
    }

    fn block_for(&mut self, hole: &str, counter: Option<&String>) -> Node {
        let int = |name: &str, assignable| Variable { name: name.into(), of: Type::Int, assignable };
        Node::Lines(match hole {
            "@block" => self.block(2, |_| {}),
            "@loop" | "@each" => self.block(4, |place| {
                place.jumps = if hole == "@each" { &["break", "continue"] } else { &["break"] };
                place.repeats *= TURNS;
                place.variables.extend(counter.map(|name| int(name, false)));
            }),
            "@caught" => self.block(3, |place| place.enter_closure(Type::Any)),
            "@closure" | "@method" => self.block(2, |place| {
                place.enter_closure(Type::Int);
                place.is_leaf = true;
                place.variables.push(int("k", true));
                let receiver = Variable { name: "self".into(), of: Type::Obj, assignable: true };
                place.variables.extend((hole == "@method").then_some(receiver));
            }),
            _ => panic!("no hole is called {hole}"),
        })
    }

    fn expr(&mut self, of: Type, depth: u32) -> Node {
        let reads = self.random.percent(if depth == 0 { 85 } else { 35 });
        let fits = |variable: &Variable| variable.of == of || (of == Type::Position && variable.of == Type::Int);
        if reads && let Some(variable) = self.variable(fits) {
            return Node::Expr(of, vec![variable.name.into()]);
        }
        if depth > 0
            && self.random.percent(15)
            && let Some(function) = self.callable(|function| function.result == of)
        {
            return self.call(&function, depth - 1);
        }
        let &forms::Family(_, simplest, forms) = forms::family(of);
        let form = self.choose(forms, depth).unwrap_or(simplest);
        // A form that only changes the type costs no depth.
        let deeper = if is_conversion(form) { depth } else { depth.saturating_sub(1) };
        Node::Expr(of, self.fill(form, deeper))
    }

    fn callable(&mut self, suits: impl Fn(&Function) -> bool) -> Option<Function> {
        let function = self.random.pick(&self.functions).filter(suits)?;
        let cost = self.cost + function.cost * self.place.repeats;
        (cost <= BUDGET && !self.place.is_leaf).then(|| {
            self.cost = cost;
            function
        })
    }

    fn call(&mut self, function: &Function, depth: u32) -> Node {
        let by_name = self.random.percent(5);
        let mut parts =
            vec![if by_name { format!("apply(\"{}\", ", function.name) } else { format!("{}(", function.name) }.into()];
        for (position, &param) in function.params.iter().enumerate() {
            parts.extend([if position == 0 { "" } else { ", " }.into(), self.expr(param, depth)]);
        }
        parts.push(")".into());
        Node::Expr(function.result, parts)
    }

    fn choose(&mut self, forms: &[Form], depth: u32) -> Option<&'static str> {
        let usable = forms
            .iter()
            .filter(|(weight, form)| (*weight != forms::WILD || self.is_wild) && self.can_fill(form, depth));
        let tickets: Vec<&str> =
            usable.flat_map(|&(weight, form)| std::iter::repeat_n(form, weight as usize * favour(form))).collect();
        self.random.pick(&tickets)
    }

    fn can_fill(&self, form: &str, depth: u32) -> bool {
        let calls = ["P_step", "step\"", "@Fun", "P_after"].iter().any(|call| form.contains(call));
        if (calls && self.place.is_leaf) || (form.contains("try_call") && !self.catches) {
            return false;
        }
        pieces(form).iter().skip(1).step_by(2).all(|hole| match (&hole[..1], forms::type_named(&hole[1..])) {
            ("@", Some(of)) => self.types.contains(&of) && (depth > 0 || is_conversion(form)),
            ("@", None) => self.place.nesting < 3 && !self.place.is_leaf,
            ("$", of) => self.place.variables.iter().any(|variable| Some(variable.of) == of && variable.assignable),
            _ => true,
        })
    }

    fn fill(&mut self, form: &str, depth: u32) -> Vec<Node> {
        let mut names: HashMap<&str, String> = HashMap::new();
        let pieces = pieces(form);
        // Variables are chosen first, before any block can declare one.
        for &hole in pieces.iter().skip(1).step_by(2).filter(|hole| !hole.starts_with('@')) {
            let of = forms::type_named(&hole[1..]);
            let variable = self.variable(|variable| Some(variable.of) == of && variable.assignable);
            names
                .entry(hole)
                .or_insert_with(|| variable.map_or_else(|| self.fresh(&hole[1..]), |variable| variable.name));
        }
        let fill_one = |(position, &piece): (usize, &&str)| match names.get(piece) {
            _ if position % 2 == 0 => piece.into(),
            Some(name) => name.as_str().into(),
            None => match forms::type_named(&piece[1..]) {
                Some(of) => self.expr(of, depth),
                None => self.block_for(piece, names.get("#i")),
            },
        };
        pieces.iter().enumerate().map(fill_one).collect()
    }

    fn variable(&mut self, suits: impl Fn(&Variable) -> bool) -> Option<Variable> {
        let suitable: Vec<Variable> = self.place.variables.iter().filter(|variable| suits(variable)).cloned().collect();
        self.random.pick(&suitable)
    }

    fn new_variable(&mut self) -> Variable {
        Variable { name: self.fresh("v"), of: self.stored_type(), assignable: true }
    }

    /// The program's own choice of types is the likeliest.
    fn stored_type(&mut self) -> Type {
        let chosen = self.random.pick(&self.types[forms::BASIC.len()..]).filter(|_| self.random.percent(60));
        let basic = if self.random.percent(60) { &forms::STORED[..1] } else { &forms::STORED[..5] };
        chosen.or_else(|| self.random.pick(basic)).expect("there are basic types")
    }

    fn fresh(&mut self, stem: &str) -> String {
        self.names += 1;
        format!("{stem}{}", self.names)
    }
}

impl Place {
    fn enter_closure(&mut self, result: Type) {
        self.jumps = &[];
        self.result = Some(result);
        self.closures += 1;
    }
}

/// A form that uses a variable of the program's own types is worth more than one that any program could have.
fn favour(form: &str) -> usize {
    let mut named = pieces(form).into_iter().filter_map(|piece| forms::type_named(piece.strip_prefix('$')?));
    if named.all(|of| forms::BASIC.contains(&of)) { 1 } else { 3 }
}

fn is_conversion(form: &str) -> bool {
    form.strip_prefix('@').and_then(forms::type_named).is_some()
}
