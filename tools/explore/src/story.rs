//! Puts plays into words.

use crate::label::{Label, Labels, on_one_line};
use crate::log::{Event, Log};
use crate::step::{Hands, Play, Step, World};
use kareta::graph::StateId;
use kareta::{Graph, Host, ObjectId, Stage};
use std::{fmt::Write, time::Duration};

/// What a trace leads to.
pub enum Ending {
    Goal,
    DeadEnd,
    /// With the `never`.
    Violation(String),
    Fault,
}

pub fn time(length: Duration) -> String {
    let millis = length.as_secs_f64() * 1e3;
    // Rounded to a microsecond, to hide what binary fractions add.
    let round = |number: f64, places: f64| (number * places).round() / places;
    if millis < 1e3 {
        format!("{} ms", round(millis, 1e3))
    } else {
        format!("{} s", round(millis / 1e3, 1e6))
    }
}

/// A move, or all the waits between two moves.
struct Line {
    number: Option<usize>,
    deed: String,
    effects: Vec<String>,
}

pub struct Story {
    pub text: String,
    /// For each play, what the player is doing.
    pub deeds: Vec<String>,
}

/// Makes the plays again, to see what each causes.
pub fn tell<H: Host + Clone>(hands: &Hands<H>, plays: &[Play], start: &World<H>, ending: &Ending) -> Story {
    let (World { mut stage, mut host }, mut log) = (start.clone(), Log::default());
    let (mut lines, mut line_of_play) = (Vec::<Line>::new(), Vec::new());
    let (mut moves, mut waited, mut faults) = (0, Duration::ZERO, None);
    log.takes_names = true;
    for play in plays {
        let (labels, before) = (Labels::of(&stage), objects(&stage));
        faults = hands.make(play, &mut stage, &mut host, &mut log).err();
        let is_start = matches!(play.step, Step::Start);
        let mut effects = effects(&log, &labels, is_start);
        effects.extend(before.iter().filter_map(|object| fate(object, &stage, &labels)));
        let goes_on = !waited.is_zero() && !play.step.is_move();
        waited = if let Step::Wait { length, .. } = play.step { waited + length } else { Duration::ZERO };
        let deed = deed(play.step, waited, &labels, hands);
        moves += usize::from(play.step.is_move());
        match lines.last_mut().filter(|_| goes_on) {
            Some(line) => {
                line.deed = deed;
                line.effects.append(&mut effects);
            }
            None => lines.push(Line { number: play.step.is_move().then_some(moves), deed, effects }),
        }
        line_of_play.push(lines.len() - 1);
    }
    let deeds = line_of_play.into_iter().map(|line| lines[line].deed.clone()).collect();
    // The start is worth a line only if luck had a part in it, or it is all that there is to tell.
    let is_plain = plays.len() > 1 && plays[0].luck.is_empty();
    if lines.first().is_some_and(|start| is_plain || start.effects.is_empty()) {
        lines.remove(0);
    }
    let mut text = headline(ending, moves);
    let faults = faults.filter(|_| matches!(ending, Ending::Fault));
    text.push(if lines.is_empty() && faults.is_none() { '.' } else { ':' });
    lay_out(&lines, moves, &mut text);
    for line in faults.map(|faults| faults.to_string()).unwrap_or_default().lines() {
        let _ = write!(text, "\n  {line}");
    }
    Story { text, deeds }
}

fn headline(ending: &Ending, moves: usize) -> String {
    let after = format!("after {moves} move{}", if moves == 1 { "" } else { "s" });
    match ending {
        Ending::Goal => format!("The goal is reached {after}"),
        Ending::DeadEnd => format!("The goal can no longer be reached {after}"),
        Ending::Violation(what) => format!("{what:?}, which must never be, is so {after}"),
        Ending::Fault => format!("There is a fault {after}"),
    }
}

fn lay_out(lines: &[Line], moves: usize, text: &mut String) {
    let indent = moves.to_string().len() + 3;
    let width = lines.iter().map(|line| line.deed.chars().count()).max().unwrap_or(0);
    for line in lines {
        let number = line.number.map(|number| format!("{number}.")).unwrap_or_default();
        let mut lead = format!("{number:>indent$} {:width$}", line.deed);
        if line.effects.is_empty() {
            let _ = write!(text, "\n{}", lead.trim_end());
        }
        for effect in &line.effects {
            let _ = write!(text, "\n{lead}  {effect}");
            lead = " ".repeat(indent + 1 + width);
        }
    }
}

fn deed<H>(step: Step, waited: Duration, labels: &Labels, hands: &Hands<H>) -> String {
    let name = |id: ObjectId| labels.get(id).quoted();
    match step {
        Step::Start => "start".into(),
        Step::Wait { .. } => format!("wait {}", time(waited)),
        Step::Click { object, .. } => format!("click {}", name(object)),
        Step::Drag { object, onto, .. } => {
            format!("drag {} onto {}", name(object), onto.map_or_else(|| "nothing".into(), name))
        }
        Step::Hover { object, .. } => format!("hover over {}", name(object)),
        Step::Leave => "move the pointer away".into(),
        Step::Action(action) => on_one_line(&hands.actions[action].name),
    }
}

/// Transitions and rolls. At the start, first entries go without saying.
fn effects(log: &Log, labels: &Labels, is_start: bool) -> Vec<String> {
    let state = |graph: &Graph, state: StateId| on_one_line(graph.states()[usize::from(state.0)].name());
    let label = |id: ObjectId, graph: &Graph| {
        let entered = log.events.iter().find_map(|event| match event {
            Event::Entry { object, name, .. } if *object == id => name.as_deref(),
            _ => None,
        });
        labels.find(id).cloned().unwrap_or_else(|| Label::new(entered, graph.name())).bare()
    };
    let words = log.events.iter().filter_map(|event| match *event {
        Event::Entry { from: None, .. } if is_start => None,
        Event::Entry { object, graph, from, to, .. } => {
            let from = from.map_or_else(|| "new".into(), |from| state(graph, from));
            Some(format!("{}: {from} -> {}", label(object, graph), state(graph, to)))
        }
        Event::Roll(roll, way) => {
            let command = &roll.graph.commands[usize::from(roll.command.0)];
            let name = format!("`{}` {}", command.kind.name(), command.number);
            let fate = match (roll.is_for_length, way) {
                (true, true) => "is at its shortest",
                (true, false) => "is at its longest",
                (false, true) => "takes its `go`",
                (false, false) => "misses its `go`",
            };
            Some(format!("{}: by chance, {name} {fate}", label(roll.object, roll.graph)))
        }
    });
    words.collect()
}

/// An object, with its state if it is a prop.
type Object = (ObjectId, Option<Option<String>>);

fn objects<H>(stage: &Stage<H>) -> Vec<Object> {
    let name = |id: ObjectId| stage.state_name(id).map(String::from);
    stage.inspect_all().map(|it| (it.object, it.graph.is_none().then(|| name(it.object)))).collect()
}

/// What no transition tells: that an object is gone, or that a prop has another state.
fn fate<H>((id, prop_state): &Object, stage: &Stage<H>, labels: &Labels) -> Option<String> {
    let name = || labels.get(*id).bare();
    if stage.body(*id).is_none() {
        return Some(format!("{} is gone", name()));
    }
    let (before, after) = (prop_state.as_ref()?.as_deref(), stage.state_name(*id)?);
    let from = before.map(|before| on_one_line(before) + " ").unwrap_or_default();
    (before != Some(after)).then(|| format!("{}: {from}-> {}", name(), on_one_line(after)))
}
