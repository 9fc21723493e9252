//! Every `patlang` block in the docs is a whole program.
//!
//! If the next block is `output`, the program prints exactly that. If it is `error`, the program fails and standard
//! error holds that text. Otherwise the program compiles.

use std::path::{Path, PathBuf};

use crate::support::{Engine, repository, scratch};

struct Block {
    line: usize,
    language: String,
    text: String,
}

#[test]
fn every_example_does_what_its_page_says() {
    let mut pages = vec![repository("README.md")];
    for folder in ["docs", "examples"] {
        find_pages(&repository(folder), &mut pages);
    }
    // `reference.rs` runs these from the table.
    pages.retain(|page| *page != repository("docs/builtins.md") && page.exists());

    let mut checked = 0;
    let mut faults = Vec::new();
    for page in &pages {
        let blocks = fenced_blocks(&std::fs::read_to_string(page).unwrap());
        for (index, block) in blocks.iter().enumerate().filter(|(_, block)| block.language == "patlang") {
            checked += 1;
            if let Err(fault) = check(&block.text, blocks.get(index + 1)) {
                faults.push(format!("{}:{}: {fault}", page.display(), block.line));
            }
        }
    }
    assert!(checked > 0, "no examples were found");
    assert!(faults.is_empty(), "{}", faults.join("\n\n"));
}

fn check(program: &str, next: Option<&Block>) -> Result<(), String> {
    let Some(expected) = next.filter(|block| matches!(block.language.as_str(), "output" | "error")) else {
        let folder = scratch();
        let source = folder.path().join("main.patlang");
        std::fs::write(&source, program).unwrap();
        return Engine::Interp.compile(&source, &[] as &[&str]).map(drop).map_err(|refusal| refusal.stderr);
    };
    let outcome = Engine::Interp.run(program, &[]);
    let printed = String::from_utf8_lossy(&outcome.stdout);
    let as_expected = if expected.language == "output" {
        outcome.status == Some(0) && printed == expected.text
    } else {
        outcome.status == Some(1) && outcome.stderr.contains(expected.text.trim_end())
    };
    if as_expected {
        return Ok(());
    }
    Err(format!("expected this {}:\n{}but got:\n{printed}{}", expected.language, expected.text, outcome.stderr))
}

fn find_pages(folder: &Path, pages: &mut Vec<PathBuf>) {
    for entry in std::fs::read_dir(folder).unwrap() {
        let path = entry.unwrap().path();
        if path.is_dir() {
            find_pages(&path, pages);
        } else if path.extension().is_some_and(|extension| extension == "md") {
            pages.push(path);
        }
    }
}

fn fenced_blocks(page: &str) -> Vec<Block> {
    let mut blocks = Vec::new();
    let mut lines = page.lines().enumerate();
    while let Some((index, line)) = lines.next() {
        let Some((indent, language)) = line.split_once("```").filter(|(before, _)| before.trim().is_empty()) else {
            continue;
        };
        let content = lines.by_ref().map(|(_, line)| line).take_while(|line| line.trim() != "```");
        let text = content.map(|line| format!("{}\n", line.strip_prefix(indent).unwrap_or(line))).collect();
        blocks.push(Block { line: index + 1, language: language.trim().to_owned(), text });
    }
    blocks
}
