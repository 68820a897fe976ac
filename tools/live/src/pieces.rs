//! Finds the compiled code for each piece of Rust in an edited block.

use crate::analysis::Excerpt;
use crate::kept;
use crate::outcome::{Mistake, Rejected};
use crate::plain::Plain;
use kareta::Graph;
use kareta_notation::model::{Ease, Rust};
use kareta_notation::plan::{Piece, Plan, Purpose};
use kareta_notation::tokens::{mentions, visible};
use proc_macro2::{Delimiter, Span, TokenStream, TokenTree};
use std::any::TypeId;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

#[derive(Clone, Copy)]
pub enum Link {
    /// By the build's number.
    Compiled(u32),
    /// An event without payload, which needs no Rust. `None` is the machine itself.
    Signal(Option<TypeId>, &'static str),
}

/// What a plan takes from the build.
#[derive(Default)]
pub struct Links {
    pub pieces: Vec<Link>,
    /// For each command with a custom curve, a command of the build that has it.
    pub curves: BTreeMap<usize, usize>,
    /// What a script has in place of a build.
    pub plain: Arc<Plain>,
}

/// Tokens as text that does not depend on layout or comments.
pub fn canonical(tokens: &TokenStream) -> String {
    let words = visible(tokens).into_iter().map(|token| match token {
        TokenTree::Group(group) => format!("{:?}<{}>", group.delimiter(), canonical(&group.stream())),
        token => token.to_string(),
    });
    words.collect::<Vec<String>>().join(" ")
}

/// The names that some Rust takes from its scope: not those of fields and methods.
fn free_names(tokens: &TokenStream, names: &mut BTreeSet<String>) {
    let mut dots = 0;
    for token in visible(tokens) {
        match &token {
            TokenTree::Group(group) if group.delimiter() != Delimiter::None => {
                free_names(&group.stream(), names)
            }
            TokenTree::Ident(_) if dots == 1 => {}
            _ => names.extend(mentions(&token.clone().into()).into_keys()),
        }
        dots = if matches!(&token, TokenTree::Punct(mark) if mark.as_char() == '.') { dots + 1 } else { 0 };
    }
}

/// What must be the same for one piece to stand for another.
struct Signature {
    purpose: String,
    /// The events and the patterns whose bindings it uses.
    pattern: Vec<(usize, Option<String>)>,
    /// It changes nothing, as the compiler has checked or as it names nothing that it could change.
    is_pure: bool,
    /// The vars that it reads.
    vars: Vec<String>,
}

impl Signature {
    fn of(plan: &Plan<'_>, piece: &Piece<'_>) -> Self {
        let mut names = BTreeSet::new();
        piece.rust.iter().for_each(|rust| free_names(&rust.tokens, &mut names));
        let vars = plan.machine.vars.iter().map(|var| &var.name).filter(|name| names.contains(*name));
        Self {
            purpose: match piece.purpose {
                Purpose::Action => "a `do`".into(),
                Purpose::Guard => "a guard".into(),
                Purpose::Number | Purpose::Switch => NUMBER.into(),
                Purpose::Time => TIME.into(),
                Purpose::Colour => "a colour".into(),
                Purpose::Path => "a path".into(),
                Purpose::Text | Purpose::ConstantText => "a name".into(),
                Purpose::Event(Some(peer), event) => {
                    format!("a `{event}` for {:?}", plan.machine.peers[peer].name)
                }
                Purpose::Event(None, event) => format!("a `{event}` for itself"),
            },
            pattern: (piece.pattern.iter().flat_map(|pattern| pattern.alternatives))
                .map(|it| (it.event, it.fields.as_ref().map(|fields| canonical(&fields.tokens))))
                .collect(),
            is_pure: piece.is_shared || !(names.contains("self") || names.contains("cx")),
            vars: vars.cloned().collect(),
        }
    }

    /// Why a compiled piece cannot stand for one with the same text, if it cannot.
    fn objection(&self, wanted: &Self, is_shared: bool) -> Option<String> {
        if self.purpose != wanted.purpose && (&*self.purpose, &*wanted.purpose) != (NUMBER, TIME) {
            return Some(format!("was compiled as {}, not as {}", self.purpose, wanted.purpose));
        }
        if self.pattern != wanted.pattern {
            return Some("was compiled for another `on` pattern".into());
        }
        if is_shared && !self.is_pure {
            return Some("was not compiled as part of a guard".into());
        }
        let gone = self.vars.iter().find(|var| !wanted.vars.contains(var));
        gone.map(|var| format!("reads the var `{var}`, which is gone"))
    }
}

const NUMBER: &str = "a number";
const TIME: &str = "a time";

fn text(piece: &Piece<'_>) -> String {
    piece.rust.map(|rust| canonical(&rust.tokens)).unwrap_or_default()
}

pub fn place(piece: &Piece<'_>) -> Span {
    match (piece.rust, piece.purpose, piece.pattern) {
        (Some(rust), ..) => rust.span,
        (_, Purpose::Event(_, event), _) => event.span(),
        (_, _, pattern) => {
            let fields = pattern.and_then(|it| it.alternatives.iter().find_map(|it| it.fields.as_ref()));
            fields.map_or_else(Span::call_site, |fields| fields.span)
        }
    }
}

/// The checks have seen to it that the machine has the event, and that it has no payload.
fn own_signal(piece: &Piece<'_>) -> Option<Link> {
    let (Purpose::Event(None, event), None) = (piece.purpose, piece.rust) else { return None };
    Some(Link::Signal(None, kept::name(event.to_string().trim_start_matches("r#"))))
}

/// Where an event to the machine itself has no compiled code, which an actor needs to hold it.
pub fn first_own_signal(plan: &Plan<'_>, links: &Links) -> Option<Span> {
    let mut pieces = plan.pieces.iter().zip(&links.pieces);
    pieces.find(|(_, link)| matches!(link, Link::Signal(None, _))).map(|(piece, _)| place(piece))
}

pub fn custom_curves<'a>(plan: &'a Plan<'_>) -> impl Iterator<Item = (usize, &'a Rust)> {
    plan.commands.iter().enumerate().filter_map(|(number, command)| match command.ease? {
        Ease::Custom(rust) => Some((number, rust)),
        _ => None,
    })
}

/// The Rust that a build has.
pub struct Compiled {
    /// By their text, each with its number.
    pieces: BTreeMap<String, Vec<(u32, Signature)>>,
    curves: BTreeMap<String, usize>,
}

impl Compiled {
    pub fn of(plan: &Plan<'_>) -> Self {
        let mut pieces: BTreeMap<String, Vec<_>> = BTreeMap::new();
        for (piece, number) in plan.pieces.iter().zip(0..) {
            pieces.entry(text(piece)).or_default().push((number, Signature::of(plan, piece)));
        }
        let curves = custom_curves(plan).map(|(number, rust)| (canonical(&rust.tokens), number)).collect();
        Self { pieces, curves }
    }

    pub fn link(&self, plan: &Plan<'_>, built: &Graph, excerpt: &Excerpt<'_>) -> Result<Links, Rejected> {
        let (mut links, mut mistakes) = (Links::default(), Vec::<Mistake>::new());
        let mut refuse = |span: Span, why: &str| {
            mistakes.push(excerpt.mistake(span, format!("this Rust {why}, so it needs a rebuild")));
        };
        for (piece, number) in plan.pieces.iter().zip(0..) {
            match self.find(plan, piece, number, built) {
                Ok(link) => links.pieces.push(link),
                Err(why) => refuse(place(piece), &why),
            }
        }
        for (command, rust) in custom_curves(plan) {
            match self.curves.get(&canonical(&rust.tokens)) {
                Some(&compiled) => drop(links.curves.insert(command, compiled)),
                None => refuse(rust.span, UNKNOWN),
            }
        }
        if mistakes.is_empty() { Ok(links) } else { Err(Rejected(mistakes)) }
    }

    /// Of several that fit, it takes the nearest by number, since the same text may have been compiled with
    /// different meanings: a `static` inside it, or the arguments of a macro.
    fn find(&self, plan: &Plan<'_>, piece: &Piece<'_>, near: u32, built: &Graph) -> Result<Link, String> {
        let wanted = Signature::of(plan, piece);
        let candidates = self.pieces.get(&text(piece)).map_or(&[][..], Vec::as_slice);
        let objection = |compiled: &Signature| compiled.objection(&wanted, piece.is_shared);
        let fitting = candidates.iter().filter(|(_, compiled)| objection(compiled).is_none());
        if let Some(&(number, _)) = fitting.min_by_key(|(number, _)| number.abs_diff(near)) {
            return Ok(Link::Compiled(number));
        }
        if let (Purpose::Event(Some(peer), event), None) = (piece.purpose, piece.rust) {
            let (peer, name) = (&built.live.peers[peer], event.to_string());
            let name = name.trim_start_matches("r#");
            return match crate::built::takes_signal((peer.graph)(), name) {
                true => Ok(Link::Signal(Some((peer.machine)()), kept::name(name))),
                false => Err(format!("names no event of `{}` that has no payload", (peer.graph)().name())),
            };
        }
        if let Some(link) = own_signal(piece) {
            return Ok(link);
        }
        let known = candidates.first().filter(|_| piece.rust.is_some());
        Err(known.and_then(|(_, compiled)| objection(compiled)).unwrap_or_else(|| UNKNOWN.into()))
    }
}

const UNKNOWN: &str = "is new or edited";
