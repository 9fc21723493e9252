//! Runs a file of programs on an engine, and compares what it does with what the interpreter did.

use std::fmt;

use crate::generate::{self, Random};
use crate::support::{self, Engine, Outcome, first_difference};
use crate::tree::Node;

/// The programs of one file. The compiler sees them as one, so some files are short enough for it to prove more.
#[derive(Clone)]
pub struct Batch {
    /// Each with the number in its names.
    pub programs: Vec<(usize, Node)>,
    /// Without a catcher, errors are compiled differently, and the first ends the file.
    pub catches: bool,
}

impl Batch {
    pub fn generate(seed: u64) -> Batch {
        let random = &mut Random(seed.wrapping_mul(0xD6E8_FEB8_6659_FD93));
        let count = if random.percent(25) { 2 } else { 16 };
        let catches = random.percent(60);
        let mut programs: Vec<_> = (0..count).map(|number| (number, generate::program(random, catches))).collect();
        if !catches {
            // All must run, so only the last may fail.
            let trial = Batch { programs: programs.clone(), catches: true };
            let printed = reference(&trial.text()).map(|outcome| outcome.printed()).unwrap_or_default();
            let fails = |number: usize| printed.contains(&format!("program {number}: [Err"));
            let failing: Vec<_> = programs.extract_if(.., |(number, _)| fails(*number)).collect();
            programs.extend(failing.into_iter().next());
        }
        Batch { programs, catches }
    }

    pub fn text(&self) -> String {
        let program = |(number, definitions): &(usize, Node)| {
            let call = if self.catches { "try_call(|| { P_main() })" } else { "P_main()" };
            let definitions = definitions.text().replace("\n  ", "\n");
            format!("{definitions}print(\"program {number}: \" + {call})\n").replace("P_", &format!("p{number}_"))
        };
        self.programs.iter().map(program).collect()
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
    engine: Engine,
    /// Whether to add the runtime that asserts and counts live objects.
    is_checked: bool,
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
    /// An engine's name, followed by `-plain` for its ordinary runtime.
    pub fn named(name: &str) -> Option<Subject> {
        let plain = name.strip_suffix("-plain");
        let engine = Engine::ALL.into_iter().find(|engine| engine.name() == plain.unwrap_or(name))?;
        Some(Subject { engine, is_checked: plain.is_none() && engine != Engine::Checked })
    }

    pub fn name(&self) -> &'static str {
        self.engine.name()
    }

    pub fn failure(&self, text: &str, expected: &Outcome) -> Option<Failure> {
        let folder = support::scratch();
        let source = folder.path().join("main.patlang");
        std::fs::write(&source, text).unwrap();
        let outcome = match self.engine.compile(&source, self.is_checked.then_some("--checked").as_slice()) {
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
