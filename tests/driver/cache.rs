use std::fmt::Write;
use std::fs;
use std::path::PathBuf;
use std::process::Stdio;

use crate::support::capture;
use crate::{HELLO, Project, assert_fails, assert_has};

const STEPS: usize = 150;

/// A program of many units: a chain of functions with a loop each. The middle one adds `middle` and the others 1.
fn large(middle: usize) -> String {
    let mut source = String::new();
    for step in 0..STEPS {
        let added = if step == STEPS / 2 { middle } else { 1 };
        let body = format!("let mut n = start\nwhile n < limit {{ n = n * 2 + {step} - n / 3 }}");
        writeln!(source, "fn step{step}(start, limit) {{\n{body}\nreturn step{}(n, limit) + {added}\n}}", step + 1)
            .unwrap();
    }
    source + &format!("fn step{STEPS}(n, limit) {{ return n }}\nprint(step0(to_num(argv()[0]), to_num(argv()[1])))\n")
}

/// How many units were compiled, and how many came from the cache.
fn build(project: &Project, flags: &str) -> (usize, usize) {
    let outcome = project.run(&format!("patc --timings {flags} main.patlang"));
    outcome.printed();
    let (_, line) = outcome.stderr.lines().find_map(|line| line.split_once("LLVM:")).expect(&outcome.stderr);
    let numbers: Vec<usize> = line.split(' ').filter_map(|word| word.parse().ok()).collect();
    (numbers[0], numbers[1])
}

fn entries(project: &Project) -> Vec<PathBuf> {
    let list = |folder: PathBuf| fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path());
    list(project.path("cache/patc-objects"))
        .flat_map(list)
        .filter(|path| path.file_name().unwrap().len() == 64)
        .collect()
}

#[test]
fn an_edit_rebuilds_only_its_own_unit() {
    let project = Project::new(&large(1));
    let (units, reused) = build(&project, "-O1");
    assert!(units >= 6 && reused == 0, "{units} {reused}");
    assert_eq!(project.run("./main 1 0").printed(), format!("{}\n", STEPS + 1));
    assert_eq!(build(&project, "-O1"), (0, units));

    project.write("main.patlang", &format!("# Every line has moved.\n\n{}", large(1)));
    assert_eq!(build(&project, "-O1"), (1, units - 1), "only the unit of lines is new");

    project.write("main.patlang", &format!("# Every line has moved.\n\n{}", large(5)));
    assert!(build(&project, "-O1").0 <= 2);
    assert_eq!(project.run("./main 1 0").printed(), format!("{}\n", STEPS + 5));
    let cached = project.read("main");
    assert_eq!(build(&project, "-O1 --no-cache"), (units, 0));
    assert!(cached == project.read("main"), "a cached build differs from a fresh one");
}

#[test]
fn a_function_too_large_for_the_optimiser_still_runs() {
    let statements: String = (0..3000).map(|step| format!("total = total + x * {step}\n")).collect();
    let project = Project::new(&format!(
        "fn work(x) {{\nlet mut total = 0\n{statements}return total\n}}\nfor x in argv() {{ print(work(to_num(x))) }}\n"
    ));
    let is_cold = |flags: &str| {
        let ir = project.run(&format!("patc {flags} --emit ir main.patlang -o -")).printed();
        ir.lines().find(|line| line.starts_with("fn @work ")).unwrap().contains(" cold ")
    };
    assert!(is_cold("-O2") && !is_cold("--optimise-all"));
    assert_eq!(project.run("patc run main.patlang 2").printed(), "8997000\n");
}

#[test]
fn a_long_build_shows_progress_on_a_terminal() {
    let project = Project::new("");
    // A source that is slow to come makes the build long on any machine.
    let slow = "{ sleep 2; echo 'print(1)'; } | \"$PATC\" /dev/stdin -o out";
    let shown = project.on_terminal(slow, "");
    assert_has(&shown, "compiling: 0 of 1 units done");
    assert!(shown.ends_with("\r\x1b[K"), "the line is not cleared: {shown:?}");
}

#[test]
fn flags_are_part_of_the_key() {
    let project = Project::new(HELLO);
    for flags in ["-O2", "-O0", "-O0 -g", "-O2 --target wasm32"] {
        assert_eq!(build(&project, flags), (1, 0), "{flags}");
        assert_eq!(build(&project, flags), (0, 1), "{flags}");
    }
}

#[test]
fn a_damaged_entry_is_missing() {
    let project = Project::new(HELLO);
    build(&project, "-O2");
    let (fresh, entry) = (project.read("main"), entries(&project).remove(0));
    let sound = fs::read(&entry).unwrap();
    let mut flipped = sound.clone();
    flipped[sound.len() / 2] ^= 1;
    for damaged in [&flipped[..], &sound[..sound.len() - 1], &sound[..5], b""] {
        fs::write(&entry, damaged).unwrap();
        assert_eq!(build(&project, "-O2"), (1, 0));
        assert!(project.read("main") == fresh);
        assert!(fs::read(&entry).unwrap() == sound, "the entry is not repaired");
    }
}

#[test]
fn a_killed_build_does_no_harm() {
    let project = Project::new(&large(1));
    project.write("main", "old");
    // With no linker on its PATH, the build cannot finish however late the signal comes.
    let mut doomed = project.command("patc -O1 main.patlang");
    let mut doomed =
        doomed.env("PATH", project.path("")).env("TMPDIR", project.path("")).stderr(Stdio::null()).spawn().unwrap();
    while entries(&project).is_empty() && doomed.try_wait().unwrap().is_none() {
        std::thread::sleep(std::time::Duration::from_millis(2));
    }
    doomed.kill().unwrap();
    doomed.wait().unwrap();
    assert_eq!(project.text("main"), "old");

    assert!(build(&project, "-O1").1 >= 1, "the killed build's work is lost");
    assert_eq!(project.run("./main 1 0").printed(), format!("{}\n", STEPS + 1));
}

#[test]
fn two_builds_share_a_cache() {
    let project = Project::new(&large(1));
    let builds = ["first", "second"].map(|name| project.command(&format!("patc -O0 main.patlang -o {name}")).spawn());
    for build in builds {
        assert!(build.unwrap().wait().unwrap().success());
    }
    assert_eq!(build(&project, "-O0").0, 0);
    assert!(project.read("first") == project.read("second") && project.read("first") == project.read("main"));
    assert_eq!(project.run("./main 1 0").printed(), format!("{}\n", STEPS + 1));
}

#[test]
fn the_oldest_entries_make_room() {
    let project = Project::new(HELLO);
    build(&project, "-O2");
    let entry = entries(&project).remove(0);
    let older = entry.with_file_name("0".repeat(64));
    fs::rename(&entry, &older).unwrap();
    let file = fs::File::options().write(true).open(&older).unwrap();
    file.set_len(1 << 20).and_then(|()| file.set_modified(std::time::UNIX_EPOCH)).unwrap();
    capture(project.command("patc main.patlang").env("PATC_CACHE_MB", "64"), b"").printed();
    assert_eq!(entries(&project), [entry]);
    assert_fails(&capture(project.command("patc main.patlang").env("PATC_CACHE_MB", "lots"), b""), 2, "PATC_CACHE_MB");
}

#[test]
fn cleaning_removes_only_entries() {
    let project = Project::new(HELLO);
    build(&project, "--no-cache");
    assert!(!project.path("cache").exists());
    build(&project, "-O2");
    project.write("cache/notes", "mine");
    project.run("patc cache clean").printed();
    assert_eq!(project.text("cache/notes"), "mine");
    assert_eq!(build(&project, "-O2"), (1, 0));
}

#[test]
fn a_cache_that_cannot_be_written_is_no_error() {
    let project = Project::new(HELLO);
    project.write("cache", "a file");
    assert_eq!(project.run("patc run main.patlang").printed(), "hello\n");
}
