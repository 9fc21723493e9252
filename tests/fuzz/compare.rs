//! Runs a file of programs on an engine, and compares what it does with what the interpreter did.

use std::fmt;

use crate::generate::{self, Random, Theme};
use crate::support::{self, Engine, Outcome, first_difference};
use crate::tree::Node;

/// The programs of one file. The compiler sees them as one, so some files are short enough for it to prove more.
#[derive(Clone)]
pub struct Batch(pub Vec<Program>);

#[derive(Clone)]
pub struct Program {
    /// The number in its names.
    number: usize,
    pub definitions: Node,
    /// Whether it runs under `try_call`, which also gives all of its code a fast version.
    pub is_caught: bool,
}

impl Batch {
    /// At most this many programs.
    pub fn generate(seed: u64, most: usize) -> Batch {
        let random = &mut Random(seed.wrapping_mul(0xD6E8_FEB8_6659_FD93));
        let theme = Theme::choose(random);
        let count = if random.percent(20) { 2 } else { most };
        let program = |number| Program { number, definitions: generate::program(random, &theme), is_caught: true };
        let mut batch = Batch((0..count).map(program).collect());

        let printed = reference(&batch.text()).unwrap_or_else(|why| panic!("seed {seed}: {why}")).printed();
        let fails = |program: &Program| printed.contains(&format!("program {}: [Err", program.number));
        for program in &mut batch.0 {
            program.is_caught = theme.catches && (fails(program) || random.percent(5));
        }
        // All must run, so only the last may fail uncaught.
        let failing: Vec<_> = batch.0.extract_if(.., |program| fails(program) && !program.is_caught).collect();
        batch.0.extend(failing.into_iter().next());
        batch
    }

    pub fn text(&self) -> String {
        let text = |Program { number, definitions, is_caught }: &Program| {
            let call = if *is_caught { "try_call(|| { P_main() })" } else { "P_main()" };
            let definitions = definitions.text().replace("\n  ", "\n");
            format!("{definitions}print(\"program {number}: \" + {call})\n").replace("P_", &format!("p{number}_"))
        };
        self.0.iter().map(text).collect()
    }
}

/// What the interpreter does, unless it refuses the text or crashes.
pub fn reference(text: &str) -> Result<Outcome, String> {
    let folder = support::scratch();
    let source = folder.path().join("main.patlang");
    std::fs::write(&source, text).unwrap();
    let outcome = support::capture(support::patc().arg("run").args(Engine::Interp.flags()).arg(source), b"");
    let ran = outcome.status == Some(0) || (outcome.status == Some(1) && error_line(&outcome).is_some());
    if ran { Ok(outcome) } else { Err(format!("the interpreter gave {:?}:\n{}", outcome.status, outcome.stderr)) }
}

/// The first line of a run-time error, without the file's folder.
fn error_line(outcome: &Outcome) -> Option<&str> {
    let line = outcome.stderr.lines().find(|line| line.contains(": error: "))?;
    Some(line.split_once("main.patlang")?.1)
}

/// An engine under test.
pub struct Subject {
    pub name: String,
    engine: Engine,
    flags: Vec<&'static str>,
    /// Follows the programs.
    ending: &'static str,
}

pub struct Failure {
    /// Shrinking keeps this the same.
    pub symptom: &'static str,
    details: String,
}

impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}", self.symptom, self.details.trim_end())
    }
}

impl Subject {
    /// An engine's name and any of the suffixes in `docs/fuzzing.md`.
    pub fn named(name: &str) -> Option<Subject> {
        let mut words = name.split('-');
        let engine = Engine::named(words.next()?)?;
        let flags = Vec::from_iter((engine != Engine::Checked).then_some("--checked"));
        let mut subject = Subject { name: name.into(), engine, flags, ending: "" };
        for word in words {
            match word {
                "plain" => subject.flags.retain(|flag| *flag != "--checked"),
                "debug" => subject.flags.push("-g"),
                "threads" => subject.ending = "parallel_map([1], |item| { item })\n",
                _ => return None,
            }
        }
        Some(subject)
    }

    pub fn failure(&self, text: &str, expected: &Outcome) -> Option<Failure> {
        let folder = support::scratch();
        let source = folder.path().join("main.patlang");
        std::fs::write(&source, [text, self.ending].concat()).unwrap();
        let outcome = match self.engine.compile(&source, &self.flags) {
            Ok(program) => program.run(&[] as &[&str], b""),
            Err(refusal) => {
                let after_warnings = refusal.stderr.find("internal error").unwrap_or(0);
                return Some(Failure { symptom: "does not compile", details: refusal.stderr[after_warnings..].into() });
            }
        };
        if outcome.status != expected.status {
            let details = format!("{:?} for {:?}\n{}", outcome.status, expected.status, outcome.stderr);
            return Some(Failure { symptom: "ends with another status", details });
        }
        if let Some(details) = first_difference(&expected.stdout, &outcome.stdout) {
            return Some(Failure { symptom: "prints something else", details });
        }
        let (wanted, found) = (error_line(expected), error_line(&outcome));
        (wanted != found).then(|| Failure {
            symptom: "reports another error",
            details: format!("expected {wanted:?}, got {}", outcome.stderr),
        })
    }
}
