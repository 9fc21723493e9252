//! The Rust API, on each engine that it has.

use patc::embed::Artifact;
use patc::{BackendKind, Dialect, Options};

const BACK_ENDS: [BackendKind; 3] = [BackendKind::Interp, BackendKind::Llvm, BackendKind::C];

fn compile(name: &str, text: &str, backend: BackendKind) -> patc::Result<Artifact> {
    Artifact::from_text(name, text, &Options { backend, ..Options::default() })
}

fn pricing(backend: BackendKind) -> Artifact {
    let quiet = include_str!("hosts/pricing.patlang").replace("print(\"pricing starts\")", "");
    compile("pricing.patlang", &quiet, backend).unwrap()
}

#[test]
fn every_thread_of_the_hosts_pool_can_compile_at_once() {
    let prices = rayon::broadcast(|_| {
        pricing(BackendKind::Llvm).function::<(f64, i64), f64>("price").unwrap().call((2.5, 4)).unwrap()
    });
    assert_eq!(prices, vec![10.0; rayon::current_num_threads()]);
}

#[test]
fn calls_are_typed_and_errors_come_back() {
    for backend in BACK_ENDS {
        let (artifact, other) = (pricing(backend), pricing(backend));
        let price = artifact.function::<(f64, i64), f64>("price").unwrap();
        let error = price.call((2.5, -4)).unwrap_err();
        assert_eq!(error.to_string(), "pricing.patlang:5:18: error: a count of -4 is negative");
        std::thread::scope(|scope| {
            for count in 0..4 {
                let price = &price;
                scope.spawn(move || assert_eq!(price.call((2.5, count)), Ok(2.5 * count as f64)));
            }
        });

        let greet = artifact.function::<(&str,), String>("greet").unwrap();
        assert_eq!(greet.call(("Zoë",)).unwrap(), "Hello, Zoë!");
        assert!(greet.call(("a\0",)).unwrap_err().to_string().contains("NUL"));
        assert_eq!(artifact.function::<(u64,), u64>("complement").unwrap().call((1,)), Ok(u64::MAX - 1));
        assert_eq!(artifact.function::<(f32, bool), bool>("is_small").unwrap().call((1.0, true)), Ok(false));
        assert_eq!(artifact.function::<(f32,), f32>("third").unwrap().call((1.5,)), Ok(0.5));
        let endless = artifact.function::<(), i32>("endless").unwrap().call(()).unwrap_err();
        assert!(endless.to_string().starts_with("pricing.patlang:18:"), "{endless}");

        artifact.function::<(), ()>("sell").unwrap().call(()).unwrap();
        let sales = [&artifact, &other].map(|each| each.function::<(), i32>("sales").unwrap().call(()));
        assert_eq!(sales, [Ok(1), Ok(0)]);

        let refusal = artifact.function::<(f64, i32), f64>("price").err().unwrap().to_string();
        assert_eq!(refusal, "the program exports `price(base: f64, count: i64) -> f64`, not `price(f64, i32) -> f64`");
        assert!(artifact.function::<(f64, i64), ()>("price").is_err());
        assert!(artifact.function::<(i64,), i64>("deeper").is_err());
    }
}

#[test]
fn a_program_that_cannot_start_is_an_error() {
    for backend in BACK_ENDS {
        let error = compile("broken.patlang", include_str!("hosts/broken.patlang"), backend).err().unwrap();
        assert_eq!(error.to_string(), "broken.patlang:2:1: error: no stock");
    }
    let options = Options { dialect: Dialect::named("formula").unwrap(), ..Options::default() };
    let error = Artifact::from_text("rule.patlang", "\nwhile true { }", &options).err().unwrap();
    assert!(error.to_string().contains("rule.patlang:2:"), "{error}");
}

#[test]
fn any_name_can_be_exported() {
    let source = "export fn free() -> int { return 1 }\nexport fn ready?() -> bool { return true }";
    let artifact = compile("names.patlang", source, BackendKind::Llvm).unwrap();
    assert_eq!(artifact.function::<(), i32>("free").unwrap().call(()), Ok(1));
    assert_eq!(artifact.function::<(), bool>("ready?").unwrap().call(()), Ok(true));
}
