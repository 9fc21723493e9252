//! The library beside Node, LuaJIT and SWI-Prolog, and the shorthands beside the PatLang that they replace.
//!
//! Each folder has `main.patlang` and its rivals. A time counts only if all of them print the same.

#[path = "../../tests/support/mod.rs"]
mod support;

use std::process::Command;

use support::{Engine, Program, capture, repository};

const ROUNDS: usize = 5;

/// Each program, and the arguments of each of its rows: the amount of work, then the size of one input.
const PROGRAMS: &[(&str, &[&str])] = &[
    ("sort_numbers", &["1000000 10", "1000000 1000", "1000000 1000000"]),
    ("sort_records", &["300000 10", "300000 1000", "300000 300000"]),
    ("maps", &["1000000 10", "1000000 1000", "1000000 1000000"]),
    ("split_join", &["1000000 10 1000", "1000000 1000 1000", "1000000 1000000 1000", "1000000 1000000 1000000"]),
    ("json_codec", &["50000 1", "50000 50000"]),
    ("ancestors", &["20"]),
    ("for_range", &["100000000"]),
    ("match", &["30000"]),
    ("modint", &["50000000"]),
];

const SCRIPTS: [(&str, &str); 3] = [("node", "main.js"), ("luajit", "main.lua"), ("swipl", "main.pl")];

fn main() {
    let wanted: Vec<String> = std::env::args().skip(1).filter(|arg| !arg.starts_with('-')).collect();
    println!("| Program | Arguments | patc | Node | LuaJIT | SWI-Prolog | Longhand | Lead |");
    println!("|---|---|--:|--:|--:|--:|--:|--:|");
    for &(name, rows) in PROGRAMS.iter().filter(|(name, _)| wanted.is_empty() || wanted.iter().any(|one| one == name)) {
        let file = |file: &str| Some(repository("benches/library").join(name).join(file)).filter(|path| path.exists());
        let compile = |source| file(source).map(|path| Engine::O2.compile(&path, &[] as &[&str]).unwrap());
        let (ours, longhand) = (compile("main.patlang"), compile("longhand.patlang"));
        for args in rows {
            let mut commands = vec![ours.as_ref().map(Program::command)];
            commands.extend(SCRIPTS.map(|(runner, script)| {
                let mut command = Command::new(runner);
                command.arg(file(script)?);
                Some(command)
            }));
            commands.push(longhand.as_ref().map(Program::command));
            commands.iter_mut().flatten().for_each(|command| _ = command.args(args.split(' ')));
            println!("| {name} | {args} | {} |", cells(&least_seconds(&mut commands)).join(" | "));
        }
    }
}

/// The commands take turns, so that a busy spell slows them all.
fn least_seconds(commands: &mut [Option<Command>]) -> Vec<Option<f64>> {
    let mut least: Vec<Option<f64>> = vec![None; commands.len()];
    let mut first_output = None;
    for _ in 0..ROUNDS {
        for (command, least) in commands.iter_mut().zip(&mut least) {
            let Some(command) = command else { continue };
            let before = children_seconds();
            let output = capture(command, b"").printed();
            let seconds = children_seconds() - before;
            assert_eq!(first_output.get_or_insert_with(|| output.clone()), &output, "{command:?}");
            *least = Some(least.map_or(seconds, |least| least.min(seconds)));
        }
    }
    least
}

/// The times, patc's first, and then the fastest rival's divided by patc's.
fn cells(seconds: &[Option<f64>]) -> Vec<String> {
    let fastest_rival = seconds[1..].iter().flatten().copied().fold(f64::INFINITY, f64::min);
    let lead = format!("{:.2}", fastest_rival / seconds[0].expect("every folder has a main.patlang"));
    seconds.iter().map(|time| time.map_or_else(String::new, |time| format!("{time:.3}"))).chain([lead]).collect()
}

/// The user and system time of all the child processes that have ended.
fn children_seconds() -> f64 {
    // SAFETY: `rusage` is plain numbers, and `getrusage` only writes to it.
    let usage = unsafe {
        let mut usage: libc::rusage = std::mem::zeroed();
        assert_eq!(libc::getrusage(libc::RUSAGE_CHILDREN, &raw mut usage), 0);
        usage
    };
    [usage.ru_utime, usage.ru_stime].iter().map(|time| time.tv_sec as f64 + time.tv_usec as f64 / 1e6).sum()
}
