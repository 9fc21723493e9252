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
    is_large: bool,
    catches: bool,
    functions: Vec<Function>,
    place: Place,
    names: u32,
    cost: u32,
}

/// What the programs of one file have in common, so that most files need little of the library.
pub struct Theme {
    types: Vec<Type>,
    /// Without a catcher, errors are compiled differently.
    pub catches: bool,
}

impl Theme {
    pub fn choose(random: &mut Random) -> Theme {
        let types = (0..6).filter_map(|_| random.pick(forms::SPECIAL)).collect();
        Theme { types, catches: random.percent(60) }
    }
}

/// The definitions and set-up of a program that starts at `P_main()`.
///
/// LLVM's time is nearly all that a program costs, so most are one short loop with its own kind of data.
pub fn program(random: &mut Random, theme: &Theme) -> Node {
    let (is_wild, is_large) = (random.percent(40), random.percent(3));
    let mut types = forms::BASIC.to_vec();
    for _ in 0..1 + random.below(if is_large { 4 } else { 2 }) {
        types.extend(random.pick(&theme.types));
    }
    if types.iter().any(|of| [Type::Grid, Type::Groups].contains(of)) {
        types.push(Type::Ints);
    }
    let place = Place { repeats: 1, ..Place::default() };
    let (catches, functions) = (theme.catches, Vec::new());
    let mut generator = Generator { random, types, is_wild, is_large, catches, functions, place, names: 0, cost: 0 };
    let mut items = Vec::new();
    for (of, prelude) in forms::PRELUDES {
        if generator.types.contains(of) {
            items.push(Node::Fixed(generator.fill(prelude, 1)));
        }
    }
    for _ in 0..if is_large { 2 } else { usize::from(generator.random.percent(15)) } {
        items.push(generator.function());
    }
    let own_types = generator.types[forms::BASIC.len()..].to_vec();
    let variables: Vec<Variable> = [Type::Int]
        .into_iter()
        .chain(own_types)
        .chain(generator.random.pick(forms::PLAIN))
        .map(|of| Variable { name: generator.fresh("v"), of, assignable: true })
        .collect();
    items.extend([generator.kernel(&variables), generator.main(&variables)]);
    Node::Lines(items)
}

fn names(variables: &[Variable]) -> String {
    variables.iter().map(|variable| variable.name.as_str()).collect::<Vec<_>>().join(", ")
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
    /// The function with the loop. It gives what its variables end as.
    fn kernel(&mut self, params: &[Variable]) -> Node {
        self.start_function(Some(Type::Any), params.to_vec(), 1);
        let mut lines = self.statements_if_large();
        lines.push(self.instance(forms::LOOPS, 1));
        lines.extend(self.statements_if_large());
        // A variable that is not shown dies early, which is worth testing too.
        let shown = self.shown_variables(90);
        Node::Fixed(vec![
            format!("fn P_loop({}) {{", names(params)).into(),
            Node::Lines(lines),
            format!("  return {shown}\n}}").into(),
        ])
    }

    /// Makes the kernel's arguments. Those that it shows afterwards are shared, and must not have changed.
    fn main(&mut self, arguments: &[Variable]) -> Node {
        let functions = std::mem::take(&mut self.functions);
        self.start_function(None, Vec::new(), 1);
        let mut lines = Vec::new();
        for variable in arguments {
            lines.push(self.declare(variable.clone()));
            if self.random.percent(40) {
                lines.push(self.disguise(variable, false));
            }
        }
        for function in &functions {
            lines.push(Node::Fixed(vec!["print(inspect(".into(), self.call(function, 0), "))".into()]));
        }
        lines.push(format!("print(inspect(P_loop({})))", names(arguments)).into());
        let shown = self.shown_variables(25);
        lines.extend((shown != "[]").then(|| format!("print(inspect({shown}))").into()));
        Node::Fixed(vec!["fn P_main() {".into(), Node::Lines(lines), "}".into()])
    }

    fn statements_if_large(&mut self) -> Vec<Node> {
        (0..if self.is_large { self.random.below(3) } else { 0 }).map(|_| self.statement()).collect()
    }

    /// A list of this percentage of the variables.
    fn shown_variables(&mut self, chance: usize) -> String {
        let show = |Variable { name, of, .. }: &Variable| match of {
            Type::Vec | Type::Shelf => format!("vec_to_list({name})"),
            Type::Builder => format!("sb_str({name})"),
            Type::Bytes => format!("bytes_to_list({name})"),
            Type::Record => format!("{name}[0], {name}[1], {name}[2], {name}[3]"),
            Type::Fun => format!("{name}(3)"),
            Type::Obj => format!("{name}.P_n, {name}.P_items, {name}.P_s"),
            _ => name.clone(),
        };
        let shown: Vec<_> = self.place.variables.iter().filter(|_| self.random.percent(chance)).map(show).collect();
        format!("[{}]", shown.join(", "))
    }

    /// Passes a variable through a key of `"__vars"`, after which its kind is guessed and not proved. The guess goes by
    /// what is stored under the key as spelled, so a value stored under a computed key makes a check fail.
    fn disguise(&mut self, Variable { name, of, .. }: &Variable, at_times: bool) -> Node {
        let key = self.fresh("P_k");
        let mut parts: Vec<Node> = vec![format!("set_var(\"{key}\", {name})\n").into()];
        if at_times || self.random.percent(25) {
            let condition = if at_times { self.expr(Type::Bool, 1) } else { "true".into() };
            let impostor = self.choose(forms::impostors(*of), 1).unwrap_or(name.as_str());
            parts.extend(["if ".into(), condition, format!(" {{ set_var(\"{key}\" + chr(-1), ").into()]);
            parts.extend([Node::Fixed(self.fill(impostor, 0)), ") }\n".into()]);
        }
        parts.push(format!("let {name} = get(\"__vars\", \"{key}\")").into());
        Node::Fixed(parts)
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
        let list = names(&params);
        self.start_function(Some(result), params.clone(), if recurses { TURNS } else { 1 });
        let mut parts: Vec<Node> = vec![format!("fn {name}({list}) {{").into()];
        let mut partner = String::new();
        if recurses {
            parts.extend(["\n  if depth <= 0 { return ".into(), self.expr(result, 1), " }".into()]);
        }
        parts.push(Node::Lines((0..self.random.below(self.room())).map(|_| self.statement()).collect()));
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
        let depth = self.depth();
        if roll < 4 {
            let variable = self.new_variable();
            return self.declare(variable);
        }
        if roll < 12
            && let Some(variable) = self.variable(|variable| variable.assignable)
        {
            return self.disguise(&variable, true);
        }
        if roll < 32
            && let Some(variable) = self.variable(|variable| variable.assignable)
        {
            return Node::Fixed(vec![format!("let {} = ", variable.name).into(), self.form_of(variable.of, depth)]);
        }
        if roll < 35
            && let Some(jump) = self.random.pick(self.place.jumps)
        {
            return Node::Fixed(vec!["if ".into(), self.expr(Type::Bool, 1), format!(" {{ {jump} }}").into()]);
        }
        if roll < 36
            && let Some(result) = self.place.result
        {
            let (condition, value) = (self.expr(Type::Bool, 1), self.expr(result, 1));
            return Node::Fixed(vec!["if ".into(), condition, " { return ".into(), value, " }".into()]);
        }
        if roll < 60
            && let Some(function) = self.callable(|_| true)
        {
            let target = self.variable(|variable| variable.assignable && variable.of == function.result);
            let name = target.map_or_else(|| self.fresh("unused"), |variable| variable.name);
            return Node::Fixed(vec![format!("let {name} = ").into(), self.call(&function, 1)]);
        }
        let loops = roll >= 95 && self.place.repeats <= TURNS && self.place.nesting < 2 && !self.place.is_leaf;
        self.instance(if loops { forms::LOOPS } else { forms::STATEMENTS }, depth)
    }

    /// How deep the next expression may be.
    fn depth(&mut self) -> u32 {
        1 + u32::from(self.is_large || self.random.percent(25))
    }

    /// The most statements in a loop.
    fn room(&self) -> usize {
        if self.is_large { 4 } else { 2 }
    }

    fn instance(&mut self, forms: &[Form], depth: u32) -> Node {
        let form = self.choose(forms, depth).expect("some form needs nothing");
        Node::Fixed(self.fill(form, depth))
    }

    fn declare(&mut self, variable: Variable) -> Node {
        let parts = vec![format!("let {} = ", variable.name).into(), self.expr(variable.of, 1)];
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
            lines.push(Node::Fixed(vec!["return ".into(), self.expr(Type::Int, 1)]));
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
            "@block" => self.block(self.room() / 2, |_| {}),
            "@loop" | "@each" => self.block(self.room(), |place| {
                place.jumps = if hole == "@each" { &["break", "continue"] } else { &["break"] };
                place.repeats *= TURNS;
                place.variables.extend(counter.map(|name| int(name, false)));
            }),
            "@caught" => self.block(self.room(), |place| place.enter_closure(Type::Any)),
            "@closure" | "@method" => self.block(self.room() / 2, |place| {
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
        let reads = self.random.percent(if depth == 0 || forms::HANDLES.contains(&of) { 90 } else { 15 });
        let fits =
            |variable: &Variable| variable.of == of || (variable.of == Type::Int && forms::TAKE_INTS.contains(&of));
        if reads && let Some(variable) = self.variable(fits) {
            return Node::Expr(of, vec![variable.name.into()]);
        }
        if depth > 0
            && self.random.percent(15)
            && let Some(function) = self.callable(|function| function.result == of)
        {
            return self.call(&function, depth - 1);
        }
        self.form_of(of, depth)
    }

    fn form_of(&mut self, of: Type, depth: u32) -> Node {
        let &forms::Family(_, simplest, forms) = forms::family(of);
        // A condition that is constant would leave half of the code unrun.
        let depth = depth.max((of == Type::Bool && self.random.percent(60)).into());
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
        chosen.or_else(|| self.random.pick(forms::PLAIN)).expect("there are plain types")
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

/// A form that uses the program's own types is worth more than one that any program could have. A loop
/// is not, as those that name a type vary the least.
fn favour(form: &str) -> usize {
    let mut named = pieces(form).into_iter().filter_map(|piece| forms::type_named(piece.strip_prefix(['$', '@'])?));
    if form.contains("while") || named.all(|of| forms::BASIC.contains(&of)) { 1 } else { 4 }
}

fn is_conversion(form: &str) -> bool {
    form.strip_prefix('@').and_then(forms::type_named).is_some()
}
