//! A block as it was written: its shape is known, but no name or value has been looked at.

use crate::model::{Attribute, Event, Kind, StateId, Struct};
use crate::report::Place;
use proc_macro2::{Ident, Span, TokenStream, TokenTree};

pub struct Block {
    pub runtime: TokenStream,
    pub item: Struct,
    pub lines: Lines,
    /// In written order, so a parent comes before its children.
    pub states: Vec<State>,
    /// Something was skipped that may have declared a name or held a `go`.
    pub incomplete: bool,
}

/// The lines between the struct and the states.
#[derive(Default)]
pub struct Lines {
    pub host: Option<TokenStream>,
    pub peers: Vec<(Name, TokenStream)>,
    pub events: Vec<Event>,
    pub start: Option<Name>,
    pub sealed: bool,
    pub module: Option<Ident>,
    pub was: Vec<Name>,
}

/// A name, quoted or bare.
#[derive(Clone)]
pub struct Name {
    pub text: String,
    pub span: Span,
}

pub struct State {
    pub attrs: Vec<Attribute>,
    pub name: Name,
    pub parent: Option<StateId>,
    pub history: Option<Span>,
    pub was: Vec<Name>,
    pub commands: Vec<Command>,
    /// It had no braces, so it may have been meant as a `go`.
    pub bare: bool,
    /// Something was skipped that may have been a command, so the numbering is in doubt.
    pub incomplete: bool,
}

impl State {
    /// Its commands and all that they hold, in written order.
    pub fn all_commands(&self) -> impl Iterator<Item = &Command> {
        let mut stack: Vec<&Command> = self.commands.iter().rev().collect();
        std::iter::from_fn(move || stack.pop().inspect(|command| stack.extend(command.held.iter().rev())))
    }
}

pub struct Command {
    /// `None` if the keyword is missing or like no command's, which has been reported.
    pub kind: Option<Kind>,
    pub span: Span,
    pub order: usize,
    pub params: Vec<Param>,
    /// The commands inside its braces.
    pub held: Vec<Command>,
    /// An error was reported inside its braces.
    pub damaged: bool,
}

pub struct Param {
    pub key: Name,
    pub has_equals: bool,
    pub value: Vec<TokenTree>,
}

impl Param {
    /// The value, or else the key.
    pub fn place(&self) -> Place {
        Place::of(&self.value).unwrap_or(self.key.span.into())
    }
}
