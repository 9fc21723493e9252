//! A diagnostic as a person reads it: the message, then the source lines with the places marked.

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};

use super::{Diagnostic, Label, Severity};
use crate::source::{FileId, Sources};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Style {
    Plain,
    Coloured,
}

/// Labels further apart than this many bytes get a snippet each, so that the cost does not grow with the file.
const NEARBY: u32 = 4096;

impl Diagnostic {
    /// The text for a terminal, without a last line break.
    pub fn render(&self, sources: &Sources, style: Style) -> String {
        let level = match self.severity {
            Severity::Error => Level::ERROR,
            Severity::Warning => Level::WARNING,
        };
        let title = level.primary_title(&self.message);
        let mut group = Group::with_title(if self.code.is_empty() { title } else { title.id(self.code) });

        let mut places: Vec<(FileId, Vec<(AnnotationKind, &Label)>)> = Vec::new();
        for (index, label) in self.labels.iter().enumerate() {
            let entry = (if index == 0 { AnnotationKind::Primary } else { AnnotationKind::Context }, label);
            let nearby = places.iter_mut().find(|(file, labels)| {
                *file == label.span.file && labels[0].1.span.start.abs_diff(label.span.start) <= NEARBY
            });
            match nearby {
                Some((_, labels)) => labels.push(entry),
                None => places.push((label.span.file, vec![entry])),
            }
        }
        for (file, labels) in &places {
            group = group.element(snippet(sources, *file, labels));
        }
        if let Some(help) = &self.help {
            group = group.element(Level::HELP.message(help));
        }
        let renderer = match style {
            Style::Plain => Renderer::plain(),
            Style::Coloured => Renderer::styled(),
        };
        renderer.render(&[group])
    }
}

/// The lines that hold `labels`. A label that spans lines marks only its first.
fn snippet<'a>(
    sources: &'a Sources,
    file: FileId,
    labels: &[(AnnotationKind, &'a Label)],
) -> Snippet<'a, annotate_snippets::Annotation<'a>> {
    let file = sources.file(file);
    let line_of = |label: &Label| file.line_of(label.span.start);
    let first = labels.iter().map(|(_, label)| line_of(label)).min().unwrap_or(0);
    let last = labels.iter().map(|(_, label)| line_of(label)).max().unwrap_or(0);
    let start = file.line_range(first).start;
    let annotations = labels.iter().map(|(kind, label)| {
        let end = (label.span.end as usize).min(file.line_range(line_of(label)).end);
        let annotation = kind.span(label.span.start as usize - start..end - start);
        if label.message.is_empty() { annotation } else { annotation.label(&label.message) }
    });
    Snippet::source(&file.text[start..file.line_range(last).end])
        .path(&file.name)
        .line_start(first + 1)
        .annotations(annotations)
}
