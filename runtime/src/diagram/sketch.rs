//! What a diagram shows, before it is written in any one language.

use super::Member;
use crate::graph::{CommandInfo, Graph, Reference, StateId};
use crate::words::Kind;
use alloc::collections::BTreeMap;
use alloc::{format, string::String, vec::Vec};

/// Ids are made of indices, so the user's text appears only in labels.
#[derive(Default)]
pub struct Sketch {
    pub title: String,
    pub top: Region,
    /// The id of each object that arrows reach and that is not drawn as a machine, by its name.
    pub strangers: BTreeMap<String, String>,
    pub arrows: Vec<Arrow>,
    /// Where in `arrows` each state has its arrow to itself.
    loops: BTreeMap<String, usize>,
}

/// The inside of a diagram, a machine or a state.
#[derive(Default)]
pub struct Region {
    pub nodes: Vec<Node>,
    /// The id of the state that it starts in.
    pub start: Option<String>,
    pub history: bool,
}

/// A state or a machine.
pub struct Node {
    pub id: String,
    pub label: String,
    pub inside: Region,
}

pub struct Arrow {
    pub from: String,
    pub to: String,
    /// One for each command that it stands for.
    pub labels: Vec<String>,
    /// It acts on an object, where other arrows are a machine's own edges.
    pub outward: bool,
}

/// Names of objects beyond these are left out of a machine's title.
const NAMES_SHOWN: usize = 4;

impl Sketch {
    pub fn of_one(graph: &Graph) -> Self {
        let mut sketch = Self { title: graph.name.into(), top: states(graph, ""), ..Self::default() };
        sketch.add_arrows(graph, "", &[]);
        sketch
    }

    pub fn of_several(members: &[Member]) -> Self {
        let mut sketch = Self::default();
        for (n, member) in members.iter().enumerate() {
            let prefix = format!("m{n}_");
            let inside = states(member.graph, &prefix);
            sketch.top.nodes.push(Node { id: format!("m{n}"), label: title(member), inside });
            sketch.add_arrows(member.graph, &prefix, members);
        }
        sketch
    }

    fn add_arrows(&mut self, graph: &Graph, prefix: &str, members: &[Member]) {
        let mut references = graph.references.iter().peekable();
        for (command, number) in graph.commands.iter().zip(0..) {
            let reference = references.next_if(|reference| reference.command.0 == number);
            let from = format!("{prefix}s{}", command.state.0);
            if let Some(target) = command.go {
                let cause = reference.map_or_else(
                    || graph.tweened(command).map_or(command.cause().into(), |par| format!("tween {par}")),
                    |reference| format!("{} {}", command.cause(), object_name(graph, reference)),
                );
                let (to, label) = (format!("{prefix}s{}", target.0), labelled(graph, cause, command));
                self.add_arrow(&from, to, label, false);
            }
            let Some(reference) = reference.filter(|reference| {
                (command.kind == Kind::Wait && !reference.event.is_empty())
                    || matches!(
                        command.kind,
                        Kind::Set | Kind::Apply | Kind::Hit | Kind::Part | Kind::Despawn
                    )
            }) else {
                continue;
            };
            for (to, deed) in self.deeds(graph, reference, members) {
                let label = labelled(graph, format!("{}{deed}", command.kind.name()), command);
                self.add_arrow(&from, to, label, true);
            }
        }
    }

    /// A state's arrows to itself become one: Graphviz overprints their labels, and Mermaid 11 keeps the last.
    fn add_arrow(&mut self, from: &str, to: String, label: String, outward: bool) {
        let end = self.arrows.len();
        let place = if from == to { *self.loops.entry(from.into()).or_insert(end) } else { end };
        if place == end {
            self.arrows.push(Arrow { from: from.into(), to, labels: Vec::new(), outward });
        }
        self.arrows[place].labels.push(label);
    }

    /// Where each arrow of a `set` or an `apply` ends, and what its label must add to the keyword.
    fn deeds(&mut self, graph: &Graph, reference: &Reference, members: &[Member]) -> Vec<(String, String)> {
        // The state that a `wait` names is in its guard's words.
        let forced = reference.st.filter(|_| graph.command(reference.command).kind != Kind::Wait);
        let (name, state) = (object_name(graph, reference), forced.map(|st| &graph.names[usize::from(st)]));
        let others = [("par", reference.par), ("ev", reference.event)];
        let others = others.iter().filter(|(_, value)| !value.is_empty());
        let others: String = others.map(|(parameter, value)| format!(" {parameter}={value}")).collect();
        let whole = state.map(|state| format!(" st={state}")).unwrap_or_default() + &others;
        if whole.is_empty() && graph.command(reference.command).kind != Kind::Despawn {
            return Vec::new();
        }
        let named = members.iter().enumerate().filter(|(_, member)| member.names.contains(name));
        let deeds: Vec<(String, String)> = named
            .map(|(n, member)| {
                // One frame may stand for objects of several names.
                let whom = if member.names.len() > 1 { format!(" {name}") } else { String::new() };
                match member.graph.states.iter().position(|own| Some(&own.name) == state) {
                    Some(state) => (format!("m{n}_s{state}"), whom + &others),
                    None => (format!("m{n}"), whom + &whole),
                }
            })
            .collect();
        if !deeds.is_empty() {
            return deeds;
        }
        let id = format!("o{}", self.strangers.len());
        alloc::vec![(self.strangers.entry(label(name)).or_insert(id).clone(), whole)]
    }
}

fn states(graph: &Graph, prefix: &str) -> Region {
    let id = |state: StateId| format!("{prefix}s{}", state.0);
    let mut top = Region { start: (!graph.states.is_empty()).then(|| id(graph.start)), ..Region::default() };
    let mut children: Vec<Vec<Node>> = graph.states.iter().map(|_| Vec::new()).collect();
    // A parent is written before its children, so backwards each state is complete when it is reached.
    for (index, state) in graph.states.iter().enumerate().rev() {
        let mut nodes = core::mem::take(&mut children[index]);
        nodes.reverse();
        let start = state.first_child.map(id);
        let inside = Region { nodes, start, history: state.has_history() };
        let node = Node { id: id(StateId(index as u16)), label: label(state.name), inside };
        state.parent().map_or(&mut top.nodes, |parent| &mut children[parent]).push(node);
    }
    top.nodes.reverse();
    top
}

/// Mermaid refuses an empty label.
fn label(name: &str) -> String {
    if name.is_empty() { "\"\"" } else { name }.into()
}

fn title(Member { graph, names }: &Member) -> String {
    let mut shown: Vec<&str> = names.iter().take(NAMES_SHOWN).map(String::as_str).collect();
    shown.extend((names.len() > NAMES_SHOWN).then_some("…"));
    if shown.is_empty() { graph.name.into() } else { format!("{} ({})", graph.name, shown.join(", ")) }
}

fn object_name(graph: &Graph, reference: &Reference) -> &'static str {
    graph.names[usize::from(reference.obj)]
}

/// What a command does, after the commands that hold it, each with its guard.
fn labelled(graph: &Graph, cause: String, command: &CommandInfo) -> String {
    let outwards =
        |inner: String, holder: &CommandInfo| format!("{} > {inner}", guarded(holder.cause().into(), holder));
    graph.holders(command).fold(guarded(cause, command), outwards)
}

fn guarded(cause: String, command: &CommandInfo) -> String {
    if command.guard_text.is_empty() { cause } else { format!("{cause} [{}]", command.guard_text) }
}

/// Spells out, as Rust does, the characters that have no look and that XML may refuse.
pub fn visible(text: &str) -> String {
    let mut shown = String::new();
    for character in text.chars() {
        if character.is_control() || matches!(character, '\u{fffe}' | '\u{ffff}') {
            shown.extend(character.escape_default());
        } else {
            shown.push(character);
        }
    }
    shown
}
