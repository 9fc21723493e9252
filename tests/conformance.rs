//! Runs each case under `tests/cases/` on each engine, as the test `ENGINE::AREA/NAME`. The README there has the format.

mod support;

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use libtest_mimic::{Arguments, Trial};
use support::{Engine, Outcome, capture, first_difference, patc, repository};
use walkdir::WalkDir;

/// Lines of optimised IR. The few cases above this, which link the solver or `run_ir`, take most of the compile time.
const LARGE: usize = 4000;

fn main() -> std::process::ExitCode {
    let root = repository("tests/cases");
    let cases: Vec<Arc<Case>> = sources(&root).into_iter().map(Case::read).map(Arc::new).collect();
    let mut trials = Vec::new();
    for engine in Engine::ALL {
        for case in cases.iter().filter(|case| !case.words("not-on").iter().any(|name| name == engine.name())) {
            let name = case.path.strip_prefix(&root).unwrap().with_extension("");
            let case = Arc::clone(case);
            trials.push(Trial::test(format!("{}::{}", engine.name(), name.display()), move || Ok(case.check(engine)?)));
        }
    }
    libtest_mimic::run(&Arguments::from_args(), trials).exit_code()
}

fn sources(folder: &Path) -> Vec<PathBuf> {
    let entries = WalkDir::new(folder).sort_by_file_name().into_iter().filter_entry(|entry| entry.file_name() != "lib");
    let paths = entries.map(|entry| entry.unwrap().into_path());
    paths.filter(|path| path.extension().is_some_and(|extension| extension == "patlang")).collect()
}

struct Case {
    path: PathBuf,
    header: Vec<(String, String)>,
    interpreted: OnceLock<Run>,
    is_large: OnceLock<bool>,
}

#[derive(Clone)]
struct Run {
    started: bool,
    outcome: Outcome,
}

impl Case {
    fn read(path: PathBuf) -> Case {
        let bytes = fs::read(&path).unwrap();
        let text = String::from_utf8_lossy(&bytes);
        let comments = text.trim_start_matches('\u{feff}').lines().map_while(|line| line.strip_prefix('#'));
        let fields = comments.filter_map(|line| line.split_once(':'));
        let header = fields.map(|(key, value)| (key.trim().to_owned(), value.trim().to_owned())).collect();
        Case { path, header, interpreted: OnceLock::new(), is_large: OnceLock::new() }
    }

    fn fields<'a>(&'a self, key: &'a str) -> impl Iterator<Item = &'a str> {
        self.header.iter().filter(move |(name, _)| name == key).map(|(_, value)| value.as_str())
    }

    fn words(&self, key: &str) -> Vec<String> {
        self.fields(key).flat_map(|value| shlex::split(value).expect("balanced quotes")).collect()
    }

    fn sibling(&self, extension: &str) -> Vec<u8> {
        fs::read(self.path.with_extension(extension)).unwrap_or_default()
    }

    fn is_large(&self) -> bool {
        *self.is_large.get_or_init(|| {
            let mut emit = patc();
            emit.args(["--emit", "ir", "-o", "-"]).args(self.words("flags")).arg(&self.path);
            capture(&mut emit, b"").stdout.split(|&byte| byte == b'\n').count() > LARGE
        })
    }

    fn flags(&self, engine: Engine) -> Vec<String> {
        let has_own_level = matches!(engine, Engine::Interp | Engine::O0 | Engine::O2);
        let is_spared = !has_own_level && std::env::var_os("OPTIMISE_ALL").is_none() && self.is_large();
        self.words("flags").into_iter().chain(is_spared.then(|| "-O0".into())).collect()
    }

    fn run(&self, engine: Engine) -> Run {
        let run = || match engine.compile(&self.path, &self.flags(engine)) {
            Ok(program) => Run { started: true, outcome: program.run(&self.words("args"), &self.sibling("in")) },
            Err(outcome) => Run { started: false, outcome },
        };
        if engine == Engine::Interp { self.interpreted.get_or_init(run).clone() } else { run() }
    }

    fn error_line(&self, outcome: &Outcome) -> String {
        let line = outcome.first_error_line();
        // The system chooses another port for each run.
        match line.split_once(" port ").filter(|_| self.words("needs").iter().any(|need| need == "net")) {
            Some((before, after)) => {
                format!("{before} port {}", after.trim_start_matches(|c: char| c.is_ascii_digit()))
            }
            None => line.to_owned(),
        }
    }

    fn check(&self, engine: Engine) -> Result<(), String> {
        let run = self.run(engine);
        self.judge(engine, &run).map_err(|fault| format!("{fault}\n{}", run.outcome.stderr))
    }

    fn judge(&self, engine: Engine, Run { started, outcome }: &Run) -> Result<(), String> {
        let missing: Vec<String> = self.words("needs").into_iter().filter(|need| engine.lacks(need)).collect();
        if !missing.is_empty() {
            let named = missing.iter().any(|capability| outcome.stderr.contains(&format!("`{capability}`")));
            let refused = !started && outcome.status == Some(1);
            return require(refused && named, format!("must be refused for lack of {missing:?}"));
        }

        let rejected_at = self.fields("compile-error").next();
        let error_at = rejected_at.or(self.fields("runtime-error").next());
        require(*started || rejected_at.is_some(), "did not compile")?;
        require(!started || rejected_at.is_none(), "must be rejected before it runs")?;
        require(outcome.status == Some(error_at.is_some().into()), format!("exit status {:?}", outcome.status))?;
        first_difference(&self.sibling("out"), &outcome.stdout).map_or(Ok(()), Err)?;
        let reported = ["Sanitizer", ": runtime error: "].iter().any(|mark| outcome.stderr.contains(mark));
        require(!reported, "a sanitizer reported")?;

        let file = self.path.file_name().unwrap().to_str().unwrap();
        if let Some(line) = error_at {
            let place = format!("{file}:{line}:");
            require(outcome.stderr.contains(&place), format!("standard error lacks {place:?}"))?;
            let expected = self.error_line(&self.run(Engine::Interp).outcome);
            require(self.error_line(outcome) == expected, format!("the interpreter's error is\n{expected}\nnot"))?;
        }
        let message = outcome.stderr.replace(self.path.to_str().unwrap(), "").replace(file, "");
        self.fields("stderr")
            .try_for_each(|text| require(message.contains(text), format!("standard error lacks {text:?}")))
    }
}

fn require(holds: bool, fault: impl Into<String>) -> Result<(), String> {
    if holds { Ok(()) } else { Err(fault.into()) }
}
