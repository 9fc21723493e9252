//! The decoders, against Pillow.

use std::process::Command;

use crate::support::{Engine, capture, scratch};
use crate::{build, source};

#[test]
#[ignore = "make canvas-test"]
fn pictures_agree_with_pillow_and_damage_is_a_message() {
    let folder = scratch();
    let pictures = folder.path().join("pictures");
    // Debian's own Python is the one that has its Pillow.
    capture(Command::new("/usr/bin/python3").arg(source("tests/reference_images.py")).arg(&pictures), b"").printed();
    let run = |name| capture(Command::new(build(Engine::O2, &[], name)).arg(&pictures), b"").printed();
    assert_eq!(run("tests/decode_images.patlang"), "71 of 71 pictures agree with Pillow\n");

    let messages = run("tests/damaged_images.patlang");
    for expected in ["it is cut short", "the CRC is wrong", "its checksum is wrong", "the limit is  megapixels"] {
        assert!(messages.contains(expected), "{expected:?} is not among\n{messages}");
    }
    // An error that the decoders did not foresee would speak of buffers, lists or operands.
    let foreseen = ["decoded", "it ", "its ", "a chunk's ", "a row ", "there is no colour type ", "compression "];
    for message in messages.lines() {
        assert!(foreseen.iter().any(|start| message.starts_with(start)), "{message}");
    }
}
