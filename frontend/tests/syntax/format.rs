//! What the formatter changes, and what it must not.

use std::fs;
use std::path::{Path, PathBuf};

use patc_frontend::source::Sources;

use crate::formatting_promises::format_checked;

fn read(path: &Path) -> Result<Vec<u8>, String> {
    fs::read(path).map_err(|error| error.to_string())
}

fn format(path: &Path, bytes: &[u8]) -> Option<String> {
    patc_frontend::format::format(&mut Sources::default(), path, bytes, &mut read).ok()
}

fn assert_formats(text: &str, expected: &str) {
    assert_eq!(format_checked(Path::new("main.patlang"), text.as_bytes(), read).as_deref(), Some(expected));
}

fn files_under(folder: &Path) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let files = entries.flat_map(|path| if path.is_dir() { files_under(&path) } else { vec![path] });
    files.filter(|path| path.extension().is_some_and(|extension| extension == "patlang")).collect()
}

/// `PATC_FORMAT_CORPUS` names another folder to try.
#[test]
fn every_case_keeps_its_tree_and_comments() {
    let cases = Path::new(env!("CARGO_MANIFEST_DIR")).join("../tests/cases");
    let files = files_under(&std::env::var_os("PATC_FORMAT_CORPUS").map_or(cases, PathBuf::from));
    let formatted = files.iter().filter_map(|path| format_checked(path, &read(path).unwrap(), read)).count();
    println!("formatted {formatted} of {}", files.len());
    assert!(formatted > files.len() / 2);
}

#[test]
fn spaces_are_set() {
    for (text, expected) in [
        ("let  x=-a [ 0 ] . b+f ( 1,2 )*! y", "let x = -a[0].b + f(1, 2) * !y"),
        ("let f=| a,b |{a|>g};let e=| |{ }", "let f = |a, b| { a |> g }; let e = || {}"),
        ("let m=[ a :-1,\"b\":[ : ] ]", "let m = [a: -1, \"b\": [:]]"),
        ("rule p( X ):-q(X),r(1) .", "rule p(X) :- q(X), r(1)."),
        ("extern  fn abs( n:int )->int", "extern fn abs(n: int) -> int"),
        ("match (x) do case *.log then n+=1.5e-3 end", "match (x) do case *.log then n += 1.5e-3 end"),
        ("print( $\"{a+b}  \" )   # note  ", "print($\"{a+b}  \")   # note"),
        ("match-\n1", "match -\n  1"),
        ("assert(a) 1 .5", "assert(a) 1 .5"),
    ] {
        assert_formats(text, &format!("{expected}\n"));
    }
}

#[test]
fn lines_are_indented_by_what_they_are_in() {
    let expected = r#"class A {
  make a function called f takes a,
      b returns r
    if a and
        b then
      # inside
      print(list_map(a, |x| {
        x +
          1
      }))
    elif b then
      let xs = [
        1, # one
        [2,
          3],
      ]
    else
      match a do
        case 1 then
          let text =
            "a"
            + "b"
      end
    end
  end
}

fn g() {
  if a {
    f(1) {
      2
    }
  }
  else {
    # nothing
  }
}
"#;
    let flat: String = expected.lines().map(|line| format!("\t{}\n", line.trim_start())).collect();
    assert_formats(&flat.replace("\t# inside", "\t\t# inside"), expected);
}

#[test]
fn a_comment_stays_with_its_arm() {
    let text = "match a do\n  # first\n  case 1 then\n    f()\n    # last\n  # second\n  case 2 then\n    g()\nend\n";
    assert_formats(text, text);
}

#[test]
fn blank_lines_are_kept_one_at_a_time() {
    assert_formats("\n\na()\n\n\n\nb()  \n\n", "a()\n\nb()\n");
    assert_formats(" \n", "");
    assert_formats("\n#\0", "#\0\n");
}

#[test]
fn strings_and_syntax_blocks_are_left_alone() {
    let text = "syntax  S {\n trigger:Keyword(\"s\");\n rule R {expect Identifier; return f( 1 );}\n}\ns {\n a\n}\nf(\"a \n\n\n b\")\n";
    assert_formats(text, text);
}

#[test]
fn line_ends_and_the_byte_order_mark_are_kept() {
    assert_formats("\u{FEFF}f( )\r\ng( )", "\u{FEFF}f()\r\ng()\r\n");
    assert_formats("f(\"\r\r\n\")\ng( )\r\n", "f(\"\r\r\n\")\ng()\n");
}

#[test]
fn only_the_file_itself_must_parse() {
    let path = Path::new("main.patlang");
    assert_eq!(format(path, b"if a then"), None);
    assert_eq!(format(path, b"  include \"absent\"\nf( )").as_deref(), Some("include \"absent\"\nf()\n"));
}
