//! The language server, with Neovim as its client and with a client that checks the details.

use std::path::Path;
use std::process::Command;
use std::{assert_matches, env, fs};

use serde_json::{Value, json};

use crate::client::Client;
use crate::folder_with;
use crate::support::{capture, repository};

const LIBRARY: &str = "# Twice `n`.\nfn double(n) { return n * 2 }\n";

#[test]
fn neovim_gets_diagnostics_a_definition_a_hover_and_a_rename() {
    let main = "include \"my lib/d\u{E9}j\u{E0}.patlang\"\nprint(\"\u{1F600}\u{E9}\" + double(totl))\n";
    let folder = folder_with(&[("main.patlang", main), ("my lib/d\u{E9}j\u{E0}.patlang", LIBRARY)]);
    let programs = Path::new(env!("CARGO_BIN_EXE_patc")).parent().unwrap();
    let mut neovim = Command::new("nvim");
    neovim.current_dir(folder.path()).env("PATH", format!("{}:{}", programs.display(), env::var("PATH").unwrap()));
    for variable in ["HOME", "XDG_CACHE_HOME", "XDG_STATE_HOME", "XDG_DATA_HOME"] {
        neovim.env(variable, folder.path());
    }
    neovim.args(["--headless", "-n", "-i", "NONE", "-u"]).arg(repository("editors/neovim/patlang.lua"));
    neovim.args(["main.patlang", "-S"]).arg(repository("tests/editing/neovim.lua"));
    assert_eq!(
        capture(&mut neovim, b"").printed(),
        "diagnostic: totl\ndefinition: d\u{E9}j\u{E0}.patlang:2:4\nhover: ```patlang\nfn double(n)\n```\nTwice `n`.\n"
    );
    let read = |name: &str| fs::read_to_string(folder.path().join(name)).unwrap();
    assert_eq!(read("main.patlang"), main.replace("double", "twice"));
    assert_eq!(read("my lib/d\u{E9}j\u{E0}.patlang"), LIBRARY.replace("double", "twice"));
}

/// Each location as `FILE:LINE:CHARACTER`.
fn places(locations: &Value) -> Vec<String> {
    let place = |location: &Value| {
        let (file, start) =
            (location["uri"].as_str().unwrap().rsplit('/').next().unwrap(), &location["range"]["start"]);
        format!("{file}:{}:{}", start["line"], start["character"])
    };
    locations.as_array().map_or_else(|| vec![place(locations)], |all| all.iter().map(place).collect())
}

fn strings<'a>(items: &'a Value, key: &str) -> Vec<&'a str> {
    items.as_array().unwrap().iter().map(|item| item[key].as_str().unwrap()).collect()
}

#[test]
fn an_edit_to_an_included_file_reaches_its_includer() {
    let mut client = Client::start(&[("lib.patlang", LIBRARY)]);
    client.open("main.patlang", "\ninclude \"lib.patlang\"\nprint(double(1))");
    assert_eq!(client.diagnostics("main.patlang"), json!([]));
    client.open("lib.patlang", "fn double(n) { return n && 2 }");
    let found = client.diagnostics("main.patlang");
    assert_eq!(strings(&found, "message"), ["in an included file: `&&` is not an operator\nhelp: write `and`"]);
    assert_eq!(found[0]["range"]["start"]["line"], 1);
    assert_eq!(places(&found[0]["relatedInformation"][0]["location"]), ["lib.patlang:0:24"]);
    client.notify("textDocument/didClose", json!({ "textDocument": { "uri": client.uri("lib.patlang") } }));
    assert_eq!(client.diagnostics("main.patlang"), json!([]));
}

#[test]
fn a_name_that_an_includer_defines_is_not_unknown() {
    let mut client = Client::start(&[("main.patlang", "let base = 1\nfn hook() { }\ninclude \"part.patlang\"")]);
    client.open("part.patlang", "hook()\nprint(base + typo)");
    let found = client.diagnostics("part.patlang");
    assert_matches!(strings(&found, "message")[..], [only] if only.contains("`typo`"));
}

#[test]
fn names_are_found_in_files_that_are_not_open() {
    let main = "include \"lib.patlang\"\ninclude \"more.patlang\"\nprint(double(1))";
    let more = "fn quadruple(n) { return double(double(n)) }";
    let other = "fn double(n) { return 0 }\ndouble(1)";
    let mut client = Client::start(&[
        ("main.patlang", main),
        ("lib.patlang", LIBRARY),
        ("more.patlang", more),
        ("other.patlang", other),
    ]);
    client.open("more.patlang", more);
    let at = ("more.patlang", 0, 27);
    assert_eq!(places(&client.ask("definition", at, json!({})).unwrap()), ["lib.patlang:1:3"]);
    let found = client.ask("references", at, json!({ "context": { "includeDeclaration": false } })).unwrap();
    assert_eq!(places(&found), ["main.patlang:2:6", "more.patlang:0:25", "more.patlang:0:32"]);
    assert_eq!(places(&client.ask("definition", ("main.patlang", 1, 12), json!({})).unwrap()), ["more.patlang:0:0"]);
}

#[test]
fn a_half_written_file_still_gives_answers() {
    let mut client = Client::start(&[]);
    let text = "let outer = 1\nclass Box { field width = 1 }\nfn area(side) {\n  let half = (side /\n  print(si\n  side.\n}\nfn later() { }";
    client.open("main.patlang", text);
    assert_eq!(places(&client.ask("definition", ("main.patlang", 3, 15), json!({})).unwrap()), ["main.patlang:2:8"]);
    let hover = client.ask("hover", ("main.patlang", 4, 3), json!({})).unwrap();
    assert!(hover["contents"]["value"].as_str().unwrap().starts_with("```patlang\nprint("));
    let names = client.ask("completion", ("main.patlang", 4, 10), json!({})).unwrap();
    let offered = ["side", "later", "str_split", "while", "outer"].map(|name| strings(&names, "label").contains(&name));
    assert_eq!(offered, [true, true, true, true, false]);
    let members = client.ask("completion", ("main.patlang", 5, 7), json!({})).unwrap();
    assert_eq!(strings(&members, "label"), ["length", "to_s", "width"]);
    let symbols = client.ask("documentSymbol", ("main.patlang", 0, 0), json!({})).unwrap();
    assert_eq!(strings(&symbols, "name"), ["outer", "Box", "area", "later"]);
}

#[test]
fn a_rename_follows_scopes_and_never_changes_the_meaning() {
    let mut client = Client::start(&[("lib.patlang", "fn hook() { }\nfn run() { hook() }")]);
    let text = "let n = 1\nlet f = || { n + 1 }\nlet n = n + 1\nfn g(n, m) { return n }\ninclude \"lib.patlang\"\nfn hook() { print(1) }";
    client.open("main.patlang", text);
    let mut rename = |at, name: &str| client.ask("rename", at, json!({ "newName": name }));
    let edits = rename(("main.patlang", 0, 4), "m").unwrap();
    let edits = edits["changes"].as_object().unwrap().values().flat_map(|edits| edits.as_array().unwrap());
    assert_eq!(edits.map(|edit| edit["range"]["start"]["line"].clone()).collect::<Vec<_>>(), [0, 1, 2, 2]);
    for (at, name, why) in [
        (("main.patlang", 3, 5), "m", "`m` is already in use"),
        (("main.patlang", 3, 3), "print", "`print` is already in use"),
        (("main.patlang", 0, 4), "class", "`class` cannot be a name"),
        (("main.patlang", 5, 13), "show", "a builtin cannot be renamed"),
        (("lib.patlang", 0, 3), "step", "a file that includes this one has another `hook`"),
    ] {
        let refusal = rename(at, name).unwrap_err();
        assert!(refusal.starts_with(why), "{refusal}");
    }
}

#[test]
fn formatting_replaces_the_whole_text() {
    let mut client = Client::start(&[]);
    client.open("main.patlang", "f( )\r\ng( \"\u{1F600}\")");
    let options = json!({ "options": { "tabSize": 2, "insertSpaces": true } });
    let edits = client.ask("formatting", ("main.patlang", 0, 0), options).unwrap();
    assert_eq!(edits[0]["newText"], "f()\r\ng(\"\u{1F600}\")\r\n");
    assert_eq!(edits[0]["range"]["end"], json!({ "line": 1, "character": 8 }));
}

#[test]
fn a_bad_request_costs_only_its_answer() {
    let mut client = Client::start(&[]);
    client.open("main.patlang", "print(1)");
    assert!(client.request("textDocument/hover", json!({})).unwrap_err().contains("missing field"));
    assert!(client.request("textDocument/unknown", json!({})).unwrap_err().contains("not supported"));
    assert_eq!(client.ask("hover", ("main.patlang", 99, 99), json!({})), Ok(Value::Null));
    assert_eq!(client.ask("hover", ("absent.patlang", 0, 0), json!({})), Ok(Value::Null));
    client.request("shutdown", Value::Null).unwrap();
    assert_eq!(client.leave(), Some(0));
    assert_eq!(Client::start(&[]).leave(), Some(1));
}
