//! Programs that are large in one way each. All start from the arguments, so that none folds to a constant.

pub struct Shape {
    pub name: &'static str,
    /// Gives the functions to declare, and statements that change `total`.
    parts: fn(usize) -> (String, String),
}

pub const SHAPES: [Shape; 5] = [
    Shape {
        name: "Functions",
        parts: |count| {
            let function = |n| format!("fn f{n}(x) {{\nif x > {n} {{ return x - {n} }}\nreturn x + {n}\n}}\n");
            (repeat(count, function), repeat(count, |n| format!("total = f{n}(total)\n")))
        },
    },
    Shape {
        name: "Statements in one body",
        parts: |count| (String::new(), repeat(count, |n| format!("total = total + x * {n}\n"))),
    },
    Shape {
        name: "`elif` arms",
        parts: |count| {
            let arms = repeat(count, |n| format!(" elif x == {n} {{\ntotal = total + {n}\n}}"));
            (String::new(), format!("if x < 0 {{ total = 0 }}{arms}"))
        },
    },
    Shape {
        name: "Items in a list",
        parts: |count| (String::new(), format!("total = [{}x][x]", repeat(count, |n| format!("x + {n}, ")))),
    },
    Shape {
        name: "Terms in a `+` chain",
        parts: |count| (String::new(), format!("total = x{}", " + x".repeat(count))),
    },
];

impl Shape {
    /// The large body is called from a loop, so it counts as code worth optimising.
    pub fn source(&self, count: usize) -> String {
        let (functions, statements) = (self.parts)(count);
        format!(
            "{functions}fn work(x) {{\nlet mut total = x\n{statements}\nreturn total\n}}\n\
             let mut x = argv().length\nwhile x < 3 {{\nprint(work(x))\nx = x + 1\n}}\n"
        )
    }
}

fn repeat(count: usize, part: impl Fn(usize) -> String) -> String {
    (0..count).map(part).collect()
}
