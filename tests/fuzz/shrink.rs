//! Makes a failing file smaller for as long as it fails in the same way.

use crate::compare::{self, Batch, Failure, Subject};
use crate::forms;
use crate::tree::Node;

struct Shrinker<'a> {
    subject: &'a Subject,
    batch: Batch,
    failure: Failure,
}

pub fn shrink(batch: Batch, subject: &Subject, failure: Failure) -> (String, Failure) {
    let mut shrinker = Shrinker { subject, batch, failure };
    shrinker.drop_programs();
    let mut uncaught = shrinker.batch.clone();
    uncaught.0.iter_mut().for_each(|program| program.is_caught = false);
    shrinker.try_batch(uncaught);
    // Dropping statements gains the most, and is possible again once the expressions that read them are gone.
    for simplify in [fewer_lines, simpler_expressions, fewer_lines] {
        for program in 0..shrinker.batch.0.len() {
            shrinker.visit(program, &mut Vec::new(), simplify);
        }
    }
    (shrinker.batch.text(), shrinker.failure)
}

impl Shrinker<'_> {
    fn try_batch(&mut self, batch: Batch) -> bool {
        let text = batch.text();
        let failure = compare::reference(&text).ok().and_then(|expected| self.subject.failure(&text, &expected));
        let Some(failure) = failure.filter(|failure| failure.symptom == self.failure.symptom) else { return false };
        (self.batch, self.failure) = (batch, failure);
        true
    }

    fn drop_programs(&mut self) {
        let mut count = self.batch.0.len();
        while count > 1 {
            count = count.div_ceil(2);
            let mut start = 0;
            while start < self.batch.0.len() && count < self.batch.0.len() {
                let mut batch = self.batch.clone();
                batch.0.drain(start..batch.0.len().min(start + count));
                if !self.try_batch(batch) {
                    start += count;
                }
            }
        }
    }

    /// Tries what `simplify` offers for the node at `path`, and then for those below it, last first.
    fn visit(&mut self, program: usize, path: &mut Vec<usize>, simplify: Simplifier) {
        let mut offer = 0;
        while let Some(simpler) = simplify(node_at(&mut self.batch, program, path)).into_iter().nth(offer) {
            let mut batch = self.batch.clone();
            *node_at(&mut batch, program, path) = simpler;
            if !self.try_batch(batch) {
                offer += 1;
            }
        }
        for child in (0..node_at(&mut self.batch, program, path).children().len()).rev() {
            path.push(child);
            self.visit(program, path, simplify);
            path.pop();
        }
    }
}

fn node_at<'a>(batch: &'a mut Batch, program: usize, path: &[usize]) -> &'a mut Node {
    path.iter().fold(&mut batch.0[program].definitions, |node, &child| &mut node.children_mut()[child])
}

/// Offers replacements for a node, each smaller than it.
type Simplifier = fn(&Node) -> Vec<Node>;

/// Later lines go first, since they read what earlier ones bind. A statement may also give way to a block of its own.
fn fewer_lines(node: &Node) -> Vec<Node> {
    let Node::Lines(lines) = node else { return Vec::new() };
    let with = |at: usize, instead: &[Node]| Node::Lines([&lines[..at], instead, &lines[at + 1..]].concat());
    let mut offers = Vec::new();
    for (at, line) in lines.iter().enumerate().rev() {
        offers.push(with(at, &[]));
        let blocks = line.children().iter().filter(|part| matches!(part, Node::Lines(_)));
        offers.extend(blocks.filter(|_| line.text().starts_with("if ")).map(|block| with(at, block.children())));
    }
    offers
}

fn simpler_expressions(node: &Node) -> Vec<Node> {
    let Node::Expr(of, parts) = node else { return Vec::new() };
    let simplest = Node::Expr(*of, vec![forms::family(*of).1.into()]);
    let operands = parts.iter().filter(|part| matches!(part, Node::Expr(other, _) if other == of)).cloned();
    std::iter::once(simplest).chain(operands).filter(|offer| offer.text().len() < node.text().len()).collect()
}
