//! Any bytes as a program. What follows the first NUL is the file that it includes.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let mut files = bytes.splitn(2, |&byte| byte == 0);
    let (root, other) = (files.next().unwrap_or_default(), files.next().unwrap_or_default());
    patc_fuzz::with_large_stack(|| patc_fuzz::check(root, other));
});
