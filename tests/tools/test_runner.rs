use std::fs;

use crate::support::{Engine, capture, patc, scratch};

/// Runs `patc test` in a folder of these files, and gives the status and both streams.
fn run(files: &[(&str, &str)], args: &[&str]) -> (Option<i32>, String, String) {
    let folder = scratch();
    for (name, text) in files {
        let path = folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }
    let outcome = capture(patc().current_dir(&folder).arg("test").args(args), b"");
    (outcome.status, String::from_utf8(outcome.stdout).unwrap(), outcome.stderr)
}

const INTERP: &[&str] = &["--backend", "interp"];

const SUITE: &str = r#"class Box { field size = 1 }
fn test_changes_state() { set_var("n", 1); print("hidden") }
fn test_compares() {
  print("shown")
  assert [1, "2"] == [1, 2]
}
fn test_exits() { exit(0) }
fn test_sees_fresh_state() { assert get("__vars", "n") == null and new("Box", "b").size == 1 }
fn test_helper(argument) { fail("not a test") }
return
"#;

#[test]
fn tests_are_isolated_on_any_engine() {
    for engine in [Engine::Interp, Engine::O2, Engine::C, Engine::Wasm32] {
        let (status, stdout, stderr) = run(&[("suite.patlang", SUITE)], &[&["suite.patlang"], engine.flags()].concat());
        // The interpreter also quotes the source.
        let is_quotation = |line: &&str| line.trim_start_matches([' ', '5']).starts_with('|');
        let lines: Vec<&str> = stdout.lines().filter(|line| !is_quotation(line)).collect();
        let wanted = [
            "suite.patlang test_changes_state ... ok",
            "suite.patlang test_compares ... FAILED",
            "    shown",
            r#"    suite.patlang:5:3: error: contract violation: assertion failed in test_compares(): [1, "2"] == [1, 2]"#,
            r#"       left: [1, "2"]"#,
            "      right: [1, 2]",
            "suite.patlang test_exits ... FAILED",
            "    the test did not end normally (exit status: 0)",
            "suite.patlang test_sees_fresh_state ... ok",
            "",
            "2 passed, 2 failed",
        ];
        assert_eq!((status, lines, &*stderr), (Some(1), wanted.into(), ""), "{engine:?}");
    }
}

#[test]
fn a_filter_chooses_tests() {
    let (status, stdout, _) = run(&[("suite.patlang", SUITE)], &[INTERP, &["--filter", "state"]].concat());
    assert_eq!((status, stdout.lines().last()), (Some(0), Some("2 passed, 0 failed")));
}

#[test]
fn finding_no_test_is_a_failure() {
    for (text, filter) in [("print(1)", ""), (SUITE, "absent")] {
        let (status, _, stderr) = run(&[("a.patlang", text)], &[INTERP, &["--filter", filter]].concat());
        assert!(status == Some(1) && stderr.contains("no test"), "{stderr}");
    }
}

#[test]
fn a_folder_is_searched_and_a_broken_file_stops_only_itself() {
    let files = [
        ("a.patlang", "fn test_broken() { print(typo) }"),
        ("b.patlang", "include \"lib/shared.patlang\"\nmake a function called test_own returns nothing end"),
        ("lib/fragment.patlang", "print(bound_by_the_includer)"),
        ("lib/shared.patlang", "\u{feff}fn test_shared() { }"),
    ];
    let (status, stdout, stderr) = run(&files, INTERP);
    assert_eq!((status, stdout.lines().last()), (Some(1), Some("2 passed, 0 failed, 1 file could not be tested")));
    assert!(stderr.contains("a.patlang:1:26") && !stderr.contains("fragment"), "{stderr}");
}
