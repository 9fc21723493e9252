//! A back end that declares no intrinsics gets portable forms of them all.

use std::process::Command;
use std::sync::Mutex;

use patc::Options;
use patc_codegen_llvm::{Format, Llvm};
use patc_ir::{Backend, Binary, Checked, Intrinsic, Machine, Module, Op, Target, Terminator, Unary, Unit};

use crate::folder_with;
use crate::support::{Engine, capture};

const SOURCE: &str = r#"fn even(n) { if n == 0 { return true } return odd(n - 1) }
fn odd(n) { if n == 0 { return false } return even(n - 1) }
fn via(f, n) { if n == 0 { return "end" } return f(f, n - 1) }
let i = argv().length
let power = 1
let sum = 9223372036854775000
let word = 1
let root = 0.0
while i < 100 {
  let power = power * 3
  let sum = sum + i
  let word = (word + i) band 4294967295
  let word = ((word shr 7) bor (word shl 25)) band 4294967295
  let root = root + sqrt(i + 0.5)
  let i = i + 1
}
print([power, sum, word, root, even(i * 100000), via(|f, n| { return via(f, n) }, i * 100000)])
"#;

/// LLVM, declaring only these, and noting which ones reach it.
struct Declaring(&'static [Intrinsic], Mutex<Vec<Intrinsic>>);

impl Backend for Declaring {
    fn name(&self) -> &'static str {
        "declaring"
    }

    fn intrinsics(&self, _: Target) -> &'static [Intrinsic] {
        self.0
    }

    fn emit(&self, module: &Module, unit: &Unit, options: patc_ir::Options) -> Result<Vec<u8>, String> {
        let mut seen = self.1.lock().unwrap();
        for block in module.functions.values().flat_map(|function| function.blocks.values()) {
            seen.extend(matches!(block.terminator, Terminator::TailCall { .. }).then_some(Intrinsic::TailCalls));
            seen.extend(block.insts.iter().filter_map(|inst| match inst.op {
                Op::Machine(Machine::Checked(Checked::Multiply)) => Some(Intrinsic::CheckedMultiply),
                Op::Machine(Machine::Checked(_)) => Some(Intrinsic::CheckedAdd),
                Op::Machine(Machine::Binary(Binary::RotateRight32)) => Some(Intrinsic::Rotate),
                Op::Machine(Machine::Unary(op)) if ![Unary::Not, Unary::Negate].contains(&op) => {
                    Some(Intrinsic::FloatMath)
                }
                _ => None,
            }));
        }
        Llvm { format: Format::Object, hot_paths: None, is_library: false }.emit(module, unit, options)
    }
}

/// What the program prints, and which intrinsics its back end was given.
fn run_declaring(intrinsics: &'static [Intrinsic]) -> (String, Vec<Intrinsic>) {
    let folder = folder_with(&[("main.patlang", SOURCE)]);
    let (options, executable) = (Options::default(), folder.path().join("main"));
    let program = patc::load(&folder.path().join("main.patlang"), &options).unwrap().program;
    let backend = Declaring(intrinsics, Mutex::default());
    patc::build_with(&program, &options, &backend, &executable).unwrap();
    (capture(&mut Command::new(executable), b"").printed(), backend.1.into_inner().unwrap())
}

#[test]
fn a_back_end_gets_only_the_intrinsics_that_it_declares() {
    let expected = Engine::Interp.run(SOURCE, &[]).printed();
    assert_eq!(run_declaring(&[]), (expected.clone(), vec![]));

    let (printed, seen) = run_declaring(&Intrinsic::ALL);
    assert_eq!(printed, expected);
    for intrinsic in Intrinsic::ALL {
        assert!(seen.contains(&intrinsic), "the program no longer needs {intrinsic:?}");
    }
}
