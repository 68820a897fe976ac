//! Refuses the attributes that would be lost, or would leave the generated items out of step.

use super::Parser;
use super::cursor::Cursor;
use crate::model::Attribute;
use proc_macro2::{Span, TokenTree};

impl Parser<'_> {
    /// For a command or a line, which generates no item. A doc comment there is only a comment.
    pub(super) fn refuse_attributes(&mut self, attrs: &[Attribute]) {
        if let Some((_, at)) = attrs.iter().filter_map(name_and_span).find(|(name, _)| name != "doc") {
            self.report
                .error(at, "attributes go on the struct, its fields, states and events; remove this one");
        }
    }

    /// The macro cannot see whether a `cfg` holds, so it could not check the graph.
    pub(super) fn refuse_cfg(&mut self, attrs: &mut Vec<Attribute>, what: &str) {
        attrs.retain(|attribute| {
            let Some((_, at)) = name_and_span(attribute).filter(|(name, _)| name == "cfg") else { return true };
            let text = format!(
                "`cfg` cannot remove {what}; keep it, and guard the commands that need it with `when=(cfg!(…))`"
            );
            self.report.error(at, text);
            false
        });
    }
}

fn name_and_span(attribute: &Attribute) -> Option<(String, Span)> {
    let TokenTree::Group(brackets) = attribute.clone().into_iter().last()? else { return None };
    Some((Cursor::new(brackets.stream()).word(0).unwrap_or_default(), brackets.span()))
}
