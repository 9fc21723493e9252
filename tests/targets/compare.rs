//! `patc compare`, with sound back ends and with a broken one.

use crate::support::{Outcome, capture};
use crate::{assert_fails, command, folder_with, shell};

/// With this compiler, the C back end adds where it should multiply.
const BROKEN_COMPILER: &str = "cc -D__builtin_mul_overflow=__builtin_add_overflow -Dpat_number_multiply=pat_number_add";

const AREAS: &str = r#"fn area(width, height) {
  return width * height
}
fn total(side) {
  let inner = area(side, 2)
  return inner + area(side, side + 1)
}
print("areas")
print(total(to_num(argv()[0])))
"#;

fn with_broken_back_end(source: &str, options: &str) -> (Outcome, String) {
    let folder = folder_with(&[("main.patlang", source)]);
    let line = format!("patc compare {options} --engine linux/O2 main.patlang -- 2");
    let outcome = capture(command(folder.path(), &line).env("CC", BROKEN_COMPILER), b"");
    let report = String::from_utf8(outcome.stdout.clone()).unwrap();
    (outcome, report)
}

#[test]
fn shows_the_first_line_that_differs() {
    let (outcome, report) = with_broken_back_end(AREAS, "");
    assert_eq!(outcome.status, Some(1));
    let expected = r#"interp           2 lines of output, exit status 0
llvm/linux/O2    same
c/linux/O2       DIFFERS
    line 2 of the output
      interp: "10\n"
      here:   "9\n"
1 same, 1 different, 0 skipped
"#;
    assert_eq!(report, expected);
}

#[test]
fn a_trace_names_the_first_call_that_differs() {
    let (_, report) = with_broken_back_end(AREAS, "--trace");
    let expected = "    the first call that differs is area(the int 2, the int 3) at main.patlang:6
      | return inner + area(side, side + 1)
      interp: returns the int 6
      here:   returns the int 5
";
    assert!(report.contains(expected), "{report}");
}

#[test]
fn every_engine_gets_the_input_and_a_folder_of_its_own() {
    let source = r#"fn count_down(n) { if n == 0 { return "done" } return count_down(n - 1) }
print([file_exists("mark"), read_line(), count_down(3)])
write_file("mark", "")
print(1 / 0)
"#;
    let folder = folder_with(&[("main.patlang", source)]);
    // This starts Wine's server, and says which prefix to use.
    let wine = crate::support::wine();
    let mut compare = command(folder.path(), "patc compare --trace --engine O2 main.patlang");
    let report =
        capture(compare.envs(wine.get_envs().map(|(name, value)| (name, value.unwrap()))), b"typed\n").printed();
    assert!(report.starts_with("interp           1 line of output, exit status 1\n"), "{report}");
    assert!(report.ends_with("6 same, 0 different, 0 skipped\n"), "{report}");
    assert!(!folder.path().join("mark").exists());
}

#[test]
fn skips_a_target_that_lacks_a_capability() {
    let folder = folder_with(&[("main.patlang", "print(parallel_map([1], |x| { x }))")]);
    let report =
        shell(folder.path(), "patc compare --engine llvm/linux/O0 --engine llvm/wasm32/O0 main.patlang").printed();
    assert!(report.contains("llvm/wasm32/O0   skipped: `parallel_map` needs the capability `threads`"), "{report}");
    assert_fails(&shell(folder.path(), "patc compare --engine arm main.patlang"), 2, &["no engine matches `arm`"]);
}
