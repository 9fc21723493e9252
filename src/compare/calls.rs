//! Finds the first call at which two runs' records part.

use patc_frontend::source::Sources;

use super::outcome::side_by_side;
use super::record::{CallSite, END, START};

#[derive(Clone, Copy, PartialEq)]
struct Record<'a> {
    site: usize,
    is_result: bool,
    values: &'a str,
}

pub fn first_difference(reference: &str, other: &str, sites: &[CallSite], sources: &Sources) -> Option<String> {
    // The calls that have not returned, with the tail calls that they made.
    let mut open: Vec<Record> = Vec::new();
    let (want, got) = records(reference, sites).zip(records(other, sites)).find(|&(want, got)| {
        match want.filter(|_| want == got) {
            Some(result) if result.is_result => while open.pop().is_some_and(|call| call.site != result.site) {},
            Some(call) => open.push(call),
            None => {}
        }
        want != got
    })?;

    let call = |record: Record| format!("{}({})", sites[record.site].callee, record.values);
    let line = |record: Record| {
        let span = sites[record.site].span;
        let (file, number) = (sources.file(span.file), sources.position(span).line);
        (format!("{}:{number}", file.name), file.text.lines().nth(number as usize - 1).unwrap_or_default().trim())
    };
    let describe = |record: Option<Record>| match record {
        Some(record) if record.is_result => format!("returns {}", record.values),
        Some(record) => format!("calls {} at {}", call(record), line(record).0),
        None => "stops".into(),
    };
    let culprit = match want.or(got)? {
        result if result.is_result => open.iter().copied().rfind(|call| call.site == result.site).unwrap_or(result),
        call => call,
    };
    let (place, text) = line(culprit);
    let title = format!("the first call that differs is {} at {place}\n  | {text}", call(culprit));
    Some(side_by_side(&title, &describe(want), &describe(got)))
}

/// The records among a run's error output, then `None`.
fn records<'a>(stderr: &'a str, sites: &[CallSite]) -> impl Iterator<Item = Option<Record<'a>>> {
    let parse = |text: &'a str| {
        let (text, _) = text.split_once(END)?;
        let (number, values) = text.split_once(['(', '='])?;
        let site = number.parse().ok().filter(|&site| site < sites.len())?;
        Some(Record { site, is_result: text[number.len()..].starts_with('='), values })
    };
    stderr.split(START).skip(1).filter_map(parse).map(Some).chain([None])
}
