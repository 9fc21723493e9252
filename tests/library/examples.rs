//! The small programs in `examples/`.

use std::path::Path;

use crate::support::{Engine, Outcome, Program, repository, scratch};

const SALES: &str = "\
region         rows    total     mean   least     most
Île-de-France     2  2385.45  1192.72  310.10  2075.35
North             3  1670.70   556.90    0.10  1250.40
South             2    74.49    37.24  -15.50    89.99
all               7  4130.64   590.09  -15.50  2075.35
";

fn example(name: &str, engine: Engine) -> Program {
    engine.compile(&repository(format!("examples/{name}.patlang")), &[] as &[&str]).unwrap()
}

fn sample(name: &str) -> String {
    std::fs::read_to_string(repository("examples/data").join(name)).unwrap()
}

/// The same text, as editors and systems save it.
fn as_saved(text: &str) -> [String; 5] {
    [
        text.to_owned(),
        format!("\u{feff}{}", text.replace('\n', "\r\n")),
        text.replace('\n', "\r"),
        format!("\n{}", text.replace('\n', "\n\n")),
        text.trim_end().to_owned(),
    ]
}

/// Runs a tool on a file, whose path takes the place of the argument `FILE`.
fn run_on(tool: &Program, args: &[&str], content: impl AsRef<[u8]>) -> Outcome {
    let folder = scratch();
    let file = folder.path().join("données");
    std::fs::write(&file, content).unwrap();
    let args: Vec<_> = args.iter().map(|&arg| if arg == "FILE" { &file } else { Path::new(arg) }).collect();
    tool.run(&args.iter().map(|arg| arg.to_str().unwrap()).collect::<Vec<_>>(), b"")
}

#[track_caller]
fn assert_refused(outcome: &Outcome, message: &str) {
    assert_eq!((outcome.status, outcome.stdout.as_slice()), (Some(1), &b""[..]), "{}", outcome.stderr);
    assert!(outcome.stderr.contains(message), "{}", outcome.stderr);
}

#[test]
fn csv_report_reads_files_as_they_are_saved() {
    let tool = example("csv_report", Engine::O2);
    let sales = sample("sales.csv");
    for text in as_saved(&sales) {
        assert_eq!(run_on(&tool, &["FILE", "region", "amount"], text).printed(), SALES);
    }
    let exported = format!("Sales for March;;;\n;;;\n{}", sales.replace(',', ";").replace('.', ","));
    assert_eq!(run_on(&tool, &["--decimal-comma", "FILE", "region", "amount"], exported).printed(), SALES);
    assert_eq!(
        tool.run(&["-", "region", "amount"], sales.replace("1250.40", "\"1,250.40\"").as_bytes()).printed(),
        SALES
    );
}

#[test]
fn csv_report_names_what_it_cannot_read() {
    let tool = example("csv_report", Engine::Interp);
    for (content, message) in [
        (&b"k,v\n\"a\nb\",1\nc,ten\n"[..], "line 4: \"ten\" is not a plain number"),
        (b"k;v\na;1,5\n", "--decimal-comma"),
        (b"k;v\na;1,500\n", "line 2: \"1,500\" could have a decimal comma"),
        (b"k,v\na,1,5\n", "line 2: the header has 2 cells, and this row has 3"),
        (b"k,v\na,1\nTotal,1\n", "line 3"),
        (b"k,v\n\"a,1\n", "line 2: this quote is never closed"),
        (b"key,v\na,1\n", "no row has both the columns"),
        (b"k,v\ncaf\xe9,1\n", "UTF-8"),
    ] {
        assert_refused(&run_on(&tool, &["FILE", "k", "v"], content), message);
    }
}

#[test]
fn csv_report_points_out_names_that_look_alike() {
    let tool = example("csv_report", Engine::Interp);
    let outcome = run_on(&tool, &["FILE", "k", "v"], "k,v\ncafé,2\nCafe\u{301},1\nbar,0\n");
    assert!(outcome.printed().contains("\ncafé     1   2.00  2.00   2.00  2.00\nCafe\u{301}     1   1.00"));
    assert!(outcome.stderr.contains("[\"café\", \"Cafe\u{301}\"] are spelled differently"), "{}", outcome.stderr);
}

#[test]
fn log_summary_counts_requests() {
    let expected = "\
7 requests from 3 clients, 12499 bytes

status  requests  bytes
200            3  12070
201            1     64
304            1      0
404            1    153
500            1    212

hour               requests  bytes
02/Mar/2026 09:00         3   6950
02/Mar/2026 10:00         4   5549

busiest paths    requests  bytes
/index.html             2  10240
/orders                 2    276
/menu/café              1   1830
/missing\\\"quote         1    153
/style.css              1      0

failing paths    requests  bytes
/missing\\\"quote         1    153
/orders                 1    212
";
    let tool = example("log_summary", Engine::O2);
    for text in as_saved(&sample("access.log")) {
        assert_eq!(run_on(&tool, &["FILE"], text).printed(), expected);
    }
    let cut_short = run_on(&tool, &["FILE"], sample("access.log") + "192.0.2.10 - - [02/Mar");
    assert_eq!(cut_short.printed(), expected);
    assert!(cut_short.stderr.contains("line 8 is not in the common log format"), "{}", cut_short.stderr);
    assert_refused(&run_on(&tool, &["FILE"], "dear diary\n"), "no line is a request");
}

#[test]
fn json_query_picks_values() {
    let tool = example("json_query", Engine::O2);
    let library = sample("library.json");
    for text in as_saved(&library) {
        let outcome = run_on(&tool, &[".books[] | where year > 1900 | .title", "FILE"], text);
        assert_eq!(outcome.printed(), "\"Ulysses\"\n\"Gödel, Escher, Bach\"\n");
    }
    for (query, answer) in [
        (".\"catalogue id\"", "90071992547409931234\n"),
        (".books[-1].copies", "2\n"),
        (".books[9].title", "null\n"),
        (".books[].copies | sum", "6\n"),
        (".books[].tags[] | unique | sort | collect", "[\n  \"french\",\n  \"novel\"\n]\n"),
        (".books[] | where title != \"a | b\" | count", "3\n"),
        (". | keys | length", "3\n"),
    ] {
        assert_eq!(run_on(&tool, &[query, "FILE"], &library).printed(), answer, "{query}");
    }
    assert_refused(&run_on(&tool, &[".name[0]", "FILE"], &library), "cannot look up 0 in \"Bibliothèque du Port\"");
    assert_refused(&run_on(&tool, &["books", "FILE"], &library), "A member is written `.books`");
    assert_refused(&run_on(&tool, &[".", "FILE"], "{\n  \"a\": 1,\n}"), "line 3, column 1: expected a key");
}

#[test]
fn the_showpieces_run() {
    let printed = |name| example(name, Engine::Interp).run(&[] as &[&str], b"").printed();
    assert!(printed("hello").contains("exactly 5269/3600"));
    let crossings = "\
farmer and goat: left to right
farmer: right to left
farmer and wolf: left to right
farmer and goat: right to left
farmer and cabbage: left to right
farmer: right to left
farmer and goat: left to right
";
    assert_eq!(printed("river_crossing"), crossings);
}
