//! The parser that pest generates from `patlang.pest`, and ways to walk what it gives.

#[derive(pest_derive::Parser)]
#[grammar = "syntax/patlang.pest"]
pub(crate) struct Grammar;

pub(crate) type Pair<'t> = pest::iterators::Pair<'t, Rule>;

pub(crate) fn range(pair: &Pair) -> std::ops::Range<usize> {
    let span = pair.as_span();
    span.start()..span.end()
}

impl Rule {
    /// Whether this rule matches only where the text is wrong.
    pub(crate) fn is_recovery(self) -> bool {
        matches!(
            self,
            Self::too_deep
                | Self::junk
                | Self::not_a_member
                | Self::stray_end
                | Self::stray_block
                | Self::stray_include
                | Self::lone_brace
                | Self::no_name
                | Self::no_equals
                | Self::no_value
                | Self::no_closer
                | Self::no_end
                | Self::no_quote
                | Self::no_parameters
                | Self::no_type
                | Self::no_term
                | Self::no_as
                | Self::no_closure_body
                | Self::no_case_then
                | Self::no_pattern
                | Self::no_then
                | Self::no_do
                | Self::no_brace
                | Self::no_block
                | Self::no_returns
                | Self::no_function
                | Self::no_dot
                | Self::no_goal_term
                | Self::no_hole_end
        )
    }
}
