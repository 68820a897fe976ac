//! The checks that rustc makes between machines, through their `obj` lines.

use crate::outcome::Mistake;
use crate::program::Program;
use kareta::__private::live::Revision;
use kareta::__private::terms::{Graph, Kind, Param, Reference};
use std::sync::Arc;

/// Versions that are about to replace the ones that `current` gives, by the graph of their build.
pub fn check(
    machines: &[&'static Graph],
    edits: &[Arc<Program>],
    current: impl Fn(&'static Graph) -> &'static Graph,
) -> Vec<Mistake> {
    let edit_of = |built: &Graph| edits.iter().find(|edit| std::ptr::eq(edit.graph().built(), built));
    let latest = |built: &'static Graph| edit_of(built).map_or_else(|| current(built), |edit| edit.graph());
    let mut mistakes = Vec::new();
    for &built in machines {
        let graph = latest(built);
        for reference in graph.references {
            let Some(peer) = graph.live.peers.get(usize::from(reference.obj)).map(|peer| (peer.graph)())
            else {
                continue;
            };
            let Some(lack) = lack(graph, reference, latest(peer)) else { continue };
            let command = usize::from(reference.command.0);
            let (file, (line, column), message) = match (edit_of(built), edit_of(peer)) {
                (Some(edit), _) => (graph.file, edit.places[command], lack),
                (None, Some(edit)) => {
                    let (name, line) = (graph.name, graph.commands[command].line);
                    (
                        peer.file,
                        (edit.line, 1),
                        format!("{lack}, but `{name}` needs it at {}:{line}", graph.file),
                    )
                }
                (None, None) => continue,
            };
            mistakes.push(Mistake { file: file.into(), line, column, message });
        }
    }
    mistakes
}

fn lack(graph: &Graph, reference: &Reference, peer: &Graph) -> Option<String> {
    let (name, par) = (peer.name, reference.par);
    if let Some(state) = reference.st.map(|state| graph.names[usize::from(state)]) {
        if peer.sealed
            && !matches!(graph.commands[usize::from(reference.command.0)].kind, Kind::If | Kind::Wait)
        {
            return Some(format!("`{name}` is sealed, so `st` cannot force its state"));
        }
        if peer.states.iter().all(|known| known.name != state) {
            return Some(format!("no state {state:?} in `{name}`"));
        }
    }
    let is_known = par.is_empty() || Param::named(par).is_some() || peer.vars.contains(&par);
    (!is_known).then(|| format!("no body parameter or var {par:?} in `{name}`"))
}
