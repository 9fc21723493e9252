//! What one run of a program did, and how two runs differ.

use std::fs::File;
use std::io::{self, Read, Seek, Write};
use std::process::{Command, ExitStatus};
use std::time::Duration;

use wait_timeout::ChildExt;

use crate::{Result, tool};

/// How much of a line is shown on each side of its first difference, in bytes.
const CONTEXT: usize = 60;

pub struct Outcome {
    /// `None` if it had to be stopped.
    status: Option<ExitStatus>,
    stdout: Vec<u8>,
    pub stderr: String,
}

impl Outcome {
    /// The streams are files, because a pipe stays open as long as any process that the program leaves behind.
    pub fn of(command: &mut Command, input: &[u8], limit: Option<Duration>) -> Result<Outcome> {
        let (mut stdin, stdout, stderr) = (tempfile::tempfile()?, tempfile::tempfile()?, tempfile::tempfile()?);
        stdin.write_all(input)?;
        stdin.rewind()?;
        command.stdin(stdin).stdout(stdout.try_clone()?).stderr(stderr.try_clone()?);
        let mut child = command.spawn().map_err(|error| tool::cannot_run(command, error))?;
        let status = match limit {
            Some(limit) => child.wait_timeout(limit)?,
            None => Some(child.wait()?),
        };
        if status.is_none() {
            child.kill()?;
            child.wait()?;
        }
        let stderr = String::from_utf8_lossy(&contents(stderr)?).into_owned();
        Ok(Outcome { status, stdout: contents(stdout)?, stderr })
    }

    pub fn summary(&self) -> String {
        let count = lines(&self.stdout).count();
        format!("{count} line{} of output, {}", if count == 1 { "" } else { "s" }, self.ending())
    }

    /// The first of output, error output and exit status in which the two differ.
    pub fn difference_from(&self, reference: &Outcome) -> Option<String> {
        let status =
            || (self.status != reference.status).then(|| side_by_side("the end", &reference.ending(), &self.ending()));
        line_difference("output", &reference.stdout, &self.stdout)
            .or_else(|| line_difference("error output", reference.promised_errors(), self.promised_errors()))
            .map(|lines| status().map_or(lines.clone(), |status| format!("{lines}\n{status}")))
            .or_else(status)
    }

    /// What follows the first line of a run-time error is each engine's own.
    fn promised_errors(&self) -> &[u8] {
        let failed = self.status.is_some_and(|status| !status.success());
        let error = self.stderr.rfind(": error: ").filter(|_| failed);
        let end = error.and_then(|at| Some(at + self.stderr[at..].find('\n')? + 1));
        &self.stderr.as_bytes()[..end.unwrap_or(self.stderr.len())]
    }

    fn ending(&self) -> String {
        self.status.map_or("no end in sight".into(), |status| status.to_string().replace(':', ""))
    }
}

pub fn side_by_side(title: &str, reference: &str, other: &str) -> String {
    format!("{title}\n  interp: {reference}\n  here:   {other}")
}

fn lines(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    text.split_inclusive(|&byte| byte == b'\n')
}

fn line_difference(stream: &str, reference: &[u8], other: &[u8]) -> Option<String> {
    let padded = |text| lines(text).chain([&[][..]]);
    let (index, (want, got)) = padded(reference).zip(padded(other)).enumerate().find(|(_, (a, b))| a != b)?;
    let start = want.iter().zip(got).take_while(|(a, b)| a == b).count().saturating_sub(CONTEXT);
    let show = |line: &[u8]| {
        let end = line.len().min(start + 2 * CONTEXT);
        let dots = |is_cut| if is_cut { "..." } else { "" };
        let part = String::from_utf8_lossy(&line[start..end]);
        if line.is_empty() {
            "no such line".into()
        } else {
            format!("{}{part:?}{}", dots(start > 0), dots(end < line.len()))
        }
    };
    Some(side_by_side(&format!("line {} of the {stream}", index + 1), &show(want), &show(got)))
}

fn contents(mut file: File) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    file.rewind()?;
    file.read_to_end(&mut bytes)?;
    Ok(bytes)
}
