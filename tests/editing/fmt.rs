//! What `patc fmt` does to files. The front end's tests cover the style.

use std::fs::{self, Permissions};
use std::os::unix::fs::{PermissionsExt, symlink};
use std::path::Path;

use crate::folder_with;
use crate::support::{Outcome, capture, patc};

fn fmt(folder: &Path, args: &[&str], input: &str) -> Outcome {
    capture(patc().current_dir(folder).arg("fmt").args(args), input.as_bytes())
}

#[test]
fn a_file_that_does_not_parse_is_left_alone_and_stops_no_other() {
    let files = [("a.patlang", "if  a then"), ("sub/b.patlang", "f( )"), ("c.txt", "f( )"), (".old/d.patlang", "f( )")];
    let folder = folder_with(&files);
    let outcome = fmt(folder.path(), &["absent.patlang", "."], "");
    assert_eq!(outcome.status, Some(1));
    assert!(outcome.stderr.contains("a.patlang:1:1") && outcome.stderr.contains("`absent.patlang`"), "{outcome:?}");
    let texts = files.map(|(name, _)| fs::read_to_string(folder.path().join(name)).unwrap());
    assert_eq!(texts, ["if  a then", "f()\n", "f( )", "f( )"]);
}

#[test]
fn check_lists_files_and_changes_none() {
    let folder = folder_with(&[("a.patlang", "f( )"), ("b.patlang", "f()\n")]);
    let outcome = fmt(folder.path(), &["--check", "a.patlang", "b.patlang"], "");
    assert_eq!((outcome.status, &outcome.stdout[..]), (Some(1), &b"a.patlang\n"[..]));
    assert_eq!(fs::read_to_string(folder.path().join("a.patlang")).unwrap(), "f( )");
    assert_eq!(fmt(folder.path(), &["--check", "b.patlang"], "").printed(), "");
}

#[test]
fn standard_input_may_use_a_trigger_that_it_includes() {
    let definition = "syntax S { trigger: Keyword(\"s\"); rule R { expect Identifier; return 1; } }";
    let folder = folder_with(&[("s.patlang", definition)]);
    let outcome = fmt(folder.path(), &["-"], "include \"s.patlang\"\ns { a }  f( )");
    assert_eq!(outcome.printed(), "include \"s.patlang\"\ns { a } f()\n");
    let outcome = fmt(folder.path(), &["-"], "f(");
    assert_eq!((outcome.status, outcome.stdout.len()), (Some(1), 0));
}

#[test]
fn permissions_and_links_are_kept() {
    let folder = folder_with(&[("script", "f( )")]);
    let (script, link) = (folder.path().join("script"), folder.path().join("link"));
    fs::set_permissions(&script, Permissions::from_mode(0o700)).unwrap();
    symlink("script", &link).unwrap();
    fmt(folder.path(), &["link"], "").printed();
    assert!(link.is_symlink());
    assert_eq!(fs::read_to_string(&script).unwrap(), "f()\n");
    assert_eq!(fs::metadata(&script).unwrap().permissions().mode() & 0o777, 0o700);
}
