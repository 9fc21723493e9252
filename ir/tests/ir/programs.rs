//! After every pass over a conformance case, the module verifies, and its text parses back to the same text.

use std::path::Path;

use patc_ir::{Intrinsic, Module, OptLevel, Options, Target, verify};

/// Between them, these reach every pass and both sides of each choice in the pipeline.
const BUILDS: [(Options, &[Intrinsic]); 3] = [
    (Options { target: Target::Linux, level: OptLevel::O2, debug: false }, &Intrinsic::ALL),
    (Options { target: Target::Wasm32, level: OptLevel::O1, debug: false }, &[]),
    (Options { target: Target::Windows, level: OptLevel::O0, debug: true }, &Intrinsic::ALL),
];

pub fn check(path: &Path) -> Result<(), String> {
    let bytes = std::fs::read(path).unwrap();
    let text = String::from_utf8_lossy(&bytes);
    let width = text.lines().find_map(|line| line.strip_prefix("# flags: --int ")?.parse().ok());
    let options = patc_frontend::Options { int_width: width.unwrap_or_default(), ..Default::default() };
    let Some(program) = patc_frontend::compile(path, &options, &|path| std::fs::read(path)).program else {
        return if text.contains("# compile-error:") { Ok(()) } else { Err("it does not compile".into()) };
    };
    for (options, intrinsics) in BUILDS {
        let mut verifier = verify::after_each_pass(intrinsics, program.catches);
        let mut last = String::new();
        patc_ir::compile(&program, options, intrinsics, &mut |pass, module| {
            verifier(pass, module);
            let printed = module.to_string();
            if printed != last {
                parses_back(&printed, pass);
                last = printed;
            }
        });
    }
    Ok(())
}

fn parses_back(printed: &str, pass: &str) {
    let again = printed.parse::<Module>().unwrap_or_else(|error| panic!("after `{pass}`, {error}")).to_string();
    printed.lines().zip(again.lines()).for_each(|(first, second)| assert_eq!(first, second, "after `{pass}`"));
    assert_eq!(printed.len(), again.len(), "after `{pass}`");
}
