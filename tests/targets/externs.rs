//! `extern` with libraries other than C's own. `tests/cases/ffi/` has the rest.

use crate::support::{Engine, repository};
use crate::{assert_fails, folder_with, shell};

const LINUX_ENGINES: [Engine; 4] = [Engine::Interp, Engine::O0, Engine::O2, Engine::C];

const LIBRARY: &str = r#"#include <pthread.h>
#include <stdbool.h>
#include <stdint.h>
int8_t negate8(int8_t x) { return -x; }
uint16_t invert16(uint16_t x) { return ~x; }
uint32_t invert32(uint32_t x) { return ~x; }
uint64_t invert64(uint64_t x) { return ~x; }
float halve(float x) { return x / 2; }
bool both(bool a, bool b) { return a && b; }
double many(int8_t a, double b, uint8_t c, float d, int16_t e, int64_t f, int g, int h, int i, int8_t j) {
    return a + b + c + d + e + f + g + h + i + j;
}
double apply_twice(float (*f)(float, int8_t), double x) { return f(f(x, -1), -2); }
void *on_thread(void *(*body)(void *), void *argument) {
    pthread_t thread;
    pthread_create(&thread, 0, body, argument);
    pthread_join(thread, &argument);
    return argument;
}
"#;

const CALLER: &str = r#"extern "widths" fn negate8(x: i8) -> i8
extern "widths" fn invert16(x: u16) -> u16
extern "widths" fn invert32(x: u32) -> u32
extern "widths" fn invert64(x: u64) -> u64
extern "widths" fn halve(x: f32) -> f32
extern "widths" fn both(a: bool, b: bool) -> bool
extern "widths" fn many(a: i8, b: f64, c: u8, d: f32, e: i16, f: i64, g: int, h: int, i: int, j: i8) -> f64
extern "widths" fn apply_twice(f: ptr, x: f64) -> f64
extern "widths" fn on_thread(body: ptr, argument: ptr) -> ptr
export fn shift(x: f32, by: i8) -> f32 { return x + by }
export fn count_digits(n: ptr) -> ptr { return ("" + pow(10, n)).length }
print([negate8(5), invert16(1), invert32(1), invert64(1), invert64(18446744073709551615), halve(3), both(true, false)])
print(many(-1, 0.5, 255, 0.25, -300, 5000000000, 1, 2, 3, -4))
print([apply_twice(shift, 10.5), on_thread(count_digits, 40)])
"#;

#[test]
fn every_type_crosses_to_a_library_in_a_named_folder() {
    let folder = folder_with(&[("widths.c", LIBRARY), ("main.patlang", CALLER)]);
    std::fs::create_dir(folder.path().join("my libs")).unwrap();
    shell(folder.path(), "gcc -O2 -shared -fPIC -pthread widths.c -o 'my libs/libwidths.so'").printed();
    for engine in LINUX_ENGINES {
        let printed =
            shell(folder.path(), &format!("patc run {} -L 'my libs' main.patlang", engine.flags().join(" "))).printed();
        let expected = "[-5, 65534, 4294967294, 18446744073709551614, 0, 1.5, false]\n4999999956.75\n[7.5, 41]\n";
        assert_eq!(printed, expected, "{engine:?}");
    }
}

#[test]
fn what_is_missing_is_reported_at_its_declaration() {
    for engine in [Engine::Interp, Engine::O2, Engine::C, Engine::Windows, Engine::Wasm32] {
        let outcome = engine.run("print(1)\nextern fn no_such_function()\nno_such_function()", &[]);
        assert_fails(&outcome, 1, &["main.patlang:2:", "the C library has no function `no_such_function`"]);
        assert_eq!(outcome.stdout, b"");
    }
    let source = "print(1)\nextern \"no_such_library\" fn f()\nf()";
    let folder = folder_with(&[("main.patlang", source)]);
    let outcomes = [Engine::Interp, Engine::O2, Engine::Windows].map(|engine| engine.run(source, &[]));
    for outcome in outcomes.iter().chain([&shell(folder.path(), "patc run --target wasm32 main.patlang")]) {
        assert_fails(outcome, 1, &["main.patlang:2:", "cannot load the library `no_such_library`"]);
    }
}

#[test]
fn a_windows_program_calls_a_named_dll() {
    let source =
        "extern \"user32\" fn IsCharUpperA(c: u8) -> int\nprint([IsCharUpperA(65) != 0, IsCharUpperA(97) != 0])";
    for flags in [&[][..], &["--backend", "c"]] {
        assert_eq!(Engine::Windows.run(source, flags).printed(), "[true, false]\n");
    }
}

#[test]
fn the_sqlite_example_binds_its_parameters() {
    for engine in [Engine::Interp, Engine::O2, Engine::Checked] {
        let program = engine.compile(&repository("examples/sqlite.patlang"), &[] as &[&str]).unwrap();
        assert_eq!(
            program.run(&["Ireland"], b"").printed(),
            "Dublin: 592713 people, 117.8 km²\nCork: 224004 people, 187 km²\n"
        );
        assert_eq!(program.run(&["Côte d'Ivoire"], b"").printed(), "Abidjan: 5616633 people, 422 km²\n");
        assert_eq!(program.run(&["x' or '1' = '1"], b"").printed(), "No city is in x' or '1' = '1.\n");
    }
}
