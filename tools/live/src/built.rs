//! What is known of a compiled machine, from the text that its build kept, and what an edit of it may be.

use crate::analysis::Excerpt;
use crate::kept::lock;
use crate::outcome::Rejected;
use crate::pieces::{Compiled, canonical};
use crate::program::Program;
use crate::{graph::Origin, lexer};
use kareta::Graph;
use kareta_notation::model::{Attribute, Field, Fields, Machine};
use kareta_notation::tokens::visible;
use proc_macro2::{Span, TokenStream, TokenTree};
use std::collections::BTreeMap;
use std::sync::{Arc, Mutex};

/// By the address of the graph.
static KNOWN: Mutex<BTreeMap<usize, Arc<Built>>> = Mutex::new(BTreeMap::new());

pub fn address(graph: &Graph) -> usize {
    std::ptr::from_ref(graph).addr()
}

pub struct Built {
    graph: &'static Graph,
    rust: Compiled,
    /// What its declarations are, and their text.
    declarations: Vec<(&'static str, String)>,
    /// The machine as it was compiled.
    pub program: Arc<Program>,
}

impl Built {
    pub fn of(graph: &'static Graph) -> Result<Arc<Self>, Rejected> {
        if let Some(known) = lock(&KNOWN).get(&address(graph)) {
            return Ok(known.clone());
        }
        let excerpt = Excerpt::whole(graph.file(), graph.live.source);
        let built = excerpt.analyse("", |plan| {
            if plan.commands.len() != graph.commands.len() {
                let message =
                    format!("`{}` was put together by a macro in a way that text cannot be", graph.name());
                return Err(excerpt.slip((0, message)).into());
            }
            let rust = Compiled::of(plan);
            let links = rust.link(plan, graph, &excerpt)?;
            let program = Arc::new(Program::new(plan, &links, &excerpt, Origin::Build(graph)));
            let declarations = declarations(plan.machine).into_iter().map(|it| (it.what, it.text)).collect();
            Ok(Self { graph, rust, declarations, program })
        })?;
        Ok(lock(&KNOWN).entry(address(graph)).or_insert(Arc::new(built)).clone())
    }

    /// The program of an edited block.
    pub fn revise(&self, excerpt: &Excerpt<'_>) -> Result<Arc<Program>, Rejected> {
        excerpt.analyse("", |plan| {
            self.compare_declarations(plan.machine, excerpt)?;
            let links = self.rust.link(plan, self.graph, excerpt)?;
            Ok(Arc::new(Program::new(plan, &links, excerpt, Origin::Edit(self.graph))))
        })
    }

    fn compare_declarations(&self, machine: &Machine, excerpt: &Excerpt<'_>) -> Result<(), Rejected> {
        let (new, old) = (declarations(machine), &self.declarations);
        let same =
            new.iter().zip(old).take_while(|(new, old)| (new.what, &new.text) == (old.0, &old.1)).count();
        let (span, message) = match (new.get(same), old.get(same)) {
            (None, None) => return Ok(()),
            (Some(changed), _) if new.len() >= old.len() => (
                changed.span,
                format!("this {} is new, edited or moved, so it needs a rebuild", changed.what),
            ),
            (_, gone) => {
                let (name, what) = (&machine.item.name, gone.map_or("line", |gone| gone.0));
                (name.span(), format!("`{name}` has lost its {what}, so it needs a rebuild"))
            }
        };
        Err(excerpt.mistake(span, message).into())
    }
}

/// Whether a compiled machine has an event of this name without a payload.
pub fn takes_signal(graph: &Graph, event: &str) -> bool {
    let source = graph.live.source;
    let tokens = lexer::tokens(source).unwrap_or_default();
    let words: Vec<&str> =
        tokens.iter().filter(|it| it.depth == 0).map(|it| &source[it.bytes.clone()]).collect();
    let has_payload = event == "Throw" || words.windows(3).any(|line| line == ["event", event, "("]);
    graph.events.contains(&event) && !has_payload
}

/// A part of a block that becomes Rust's types, and so cannot change without a rebuild.
struct Declaration {
    what: &'static str,
    text: String,
    span: Span,
}

fn is_doc(attribute: &Attribute) -> bool {
    canonical(attribute).starts_with("# Bracket<doc ")
}

fn declarations(machine: &Machine) -> Vec<Declaration> {
    let (item, mut all) = (&machine.item, Vec::new());
    let mut declare = |what: &'static str, name: String, parts: &[&TokenStream], span: Option<Span>| {
        let first = parts.iter().flat_map(visible).next();
        let span = span.or(first.as_ref().map(TokenTree::span)).unwrap_or(item.name.span());
        let text = parts.iter().fold(name, |text, part| format!("{text}; {}", canonical(part)));
        all.push(Declaration { what, text, span });
    };
    item.attrs
        .iter()
        .filter(|it| !is_doc(it))
        .for_each(|it| declare("attribute", String::new(), &[it], None));
    let fields: &[Field] = match &item.fields {
        Fields::Unit => &[],
        Fields::Named(fields) | Fields::Tuple(fields) => fields,
    };
    for Field { attrs, name, ty, default, .. } in fields {
        let parts: Vec<_> =
            [ty].into_iter().chain(default).chain(attrs.iter().filter(|it| !is_doc(it))).collect();
        let (text, span) = name.as_ref().map(|name| (name.to_string(), name.span())).unzip();
        declare("field", text.unwrap_or_default(), &parts, span);
    }
    machine.host.iter().for_each(|host| declare("`host` line", String::new(), &[host], None));
    machine.peers.iter().for_each(|peer| declare("`obj` line", peer.name.clone(), &[&peer.ty], None));
    for event in &machine.events {
        let payload: Vec<_> = event.payload.iter().collect();
        declare("`event` line", event.name.to_string(), &payload, Some(event.name.span()));
    }
    declare("`mod` line", machine.module.to_string(), &[], Some(machine.module.span()));
    if machine.sealed {
        declare("`sealed` line", String::new(), &[], None);
    }
    all
}
