//! The formatter's promises, on any text that it accepts.

#![no_main]

#[path = "../../frontend/tests/syntax/formatting_promises.rs"]
mod formatting_promises;

use std::path::Path;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let no_files = |_: &Path| Err("there is no such file".to_owned());
    patc_fuzz::with_large_stack(|| {
        drop(formatting_promises::format_checked(Path::new(patc_fuzz::ROOT), bytes, no_files))
    });
});
