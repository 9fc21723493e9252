//! A generated program: its text, with just the structure that shrinking needs.

use crate::forms::Type;

#[derive(Clone)]
pub enum Node {
    Text(String),
    /// Parts that only make sense together.
    Fixed(Vec<Node>),
    /// Any expression of the same type could stand here.
    Expr(Type, Vec<Node>),
    /// Any of these could be left out.
    Lines(Vec<Node>),
}

impl Node {
    pub fn children(&self) -> &[Node] {
        match self {
            Node::Text(_) => &[],
            Node::Fixed(nodes) | Node::Expr(_, nodes) | Node::Lines(nodes) => nodes,
        }
    }

    pub fn children_mut(&mut self) -> &mut [Node] {
        match self {
            Node::Text(_) => &mut [],
            Node::Fixed(nodes) | Node::Expr(_, nodes) | Node::Lines(nodes) => nodes,
        }
    }

    pub fn text(&self) -> String {
        match self {
            Node::Text(text) => text.clone(),
            Node::Fixed(parts) | Node::Expr(_, parts) => parts.iter().map(Node::text).collect(),
            Node::Lines(lines) => {
                let lines: Vec<String> = lines.iter().map(Node::text).collect();
                lines.iter().flat_map(|text| text.lines()).map(|line| format!("\n  {line}")).collect::<String>() + "\n"
            }
        }
    }
}

impl<T: Into<String>> From<T> for Node {
    fn from(text: T) -> Node {
        Node::Text(text.into())
    }
}
