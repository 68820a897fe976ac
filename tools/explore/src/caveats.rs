//! What a search has left out, so that its report claims no more than was tried.

use crate::explorer::Explorer;
use crate::label::Labels;
use crate::log::{Log, MOST_ROLLS, Questions};
use crate::step::Step;
use crate::story::time;
use kareta::explore::{self, Cast, Decor, Question};
use kareta::graph::CommandInfo;
use kareta::{Graph, Stage};

#[derive(Default)]
#[allow(clippy::struct_excessive_bools, reason = "each is one sentence of the report")]
pub struct Caveats {
    asked: Questions,
    has_timing: bool,
    has_drags: bool,
    pub has_spread: bool,
    pub has_lost_patience: bool,
    has_skipped_repeats: bool,
    has_skipped_ignored: bool,
    /// The first command that each such chain was seen at, with the chain in words.
    decorations: Vec<(&'static Graph, &'static CommandInfo, String)>,
    /// The ignored names that some object has had.
    met: Vec<String>,
}

/// The lists at the end of a report.
#[derive(Clone, Debug)]
pub struct Footnotes {
    pub decorations: Vec<String>,
    pub ignored: Vec<String>,
    pub untried: Vec<String>,
}

impl Caveats {
    /// Returns what the user's Rust has asked since the last call.
    pub fn hear(&mut self, log: &mut Log) -> Questions {
        let asked = log.take_questions();
        self.asked.add(asked);
        self.has_skipped_repeats |= log.has_skipped_repeats;
        self.has_skipped_ignored |= log.has_skipped_ignored;
        asked
    }

    pub fn note_step(&mut self, step: Step, has_changed: bool) {
        self.has_timing |= has_changed && matches!(step, Step::Wait { .. });
        self.has_drags |= matches!(step, Step::Drag { .. });
    }

    pub fn look_at<H>(&mut self, stage: &Stage<H>, cast: &Cast, decor: &Decor, ignored: &[String]) {
        for name in ignored {
            if !self.met.contains(name) && stage.find(name).next().is_some() {
                self.met.push(name.clone());
            }
        }
        for (id, graph, command) in cast.decorations(stage, decor) {
            let chain = |command: &CommandInfo| (command.state, command.chain);
            if !self.decorations.iter().any(|it| std::ptr::eq(it.0, graph) && chain(it.1) == chain(command)) {
                let (kind, holder) =
                    (command.kind.name(), graph.states()[usize::from(command.state.0)].name());
                let owner = stage.name(id).map(|_| format!(", as in {}", Labels::of(stage).get(id).kind()));
                let place = format!("{}:{}", graph.file(), command.line);
                let words = format!(
                    "`{kind}` in {holder:?} of {}{} ({place})",
                    graph.name(),
                    owner.unwrap_or_default()
                );
                self.decorations.push((graph, command, words));
            }
        }
    }

    pub fn notes<H>(
        &self,
        rules: &Explorer<'_, H>,
        graphs: impl Iterator<Item = &'static Graph>,
    ) -> Footnotes {
        let graphs: Vec<&Graph> = graphs.collect();
        let has = |test: fn(&Graph) -> bool| graphs.iter().any(|graph| test(graph));
        let patience = format!("waiting more than {} for something to fire", time(rules.patience));
        let repeats =
            format!("other outcomes of a command that rolls more than {MOST_ROLLS} times in one step");
        let untried = [
            (self.has_timing, "other timings than at once, and just after a command finishes or fires"),
            (self.has_spread, "a `dt` between its ends"),
            (has(explore::has_throw), "`throw`"),
            (self.asked.has(Question::Random), "other outcomes of the random numbers that Rust drew"),
            (
                self.asked.has(Question::Clock),
                "the same situation at other times, though Rust reads the clock",
            ),
            (self.asked.has(Question::Pointer), "other places of the pointer, though Rust reads it"),
            (self.has_drags, "other ways and places to drag to than onto each target, and onto nothing"),
            (self.has_timing && has(explore::feels_holding), "holding the button down while time passes"),
            (self.has_lost_patience, &patience),
            (self.has_skipped_repeats, &repeats),
            (self.has_skipped_ignored, "other outcomes of the chances of ignored objects"),
        ];
        let ignored = rules.ignored.iter().map(|name| {
            format!("{name:?}{}", if self.met.contains(name) { "" } else { ", but no object has that name" })
        });
        Footnotes {
            decorations: self.decorations.iter().map(|decoration| decoration.2.clone()).collect(),
            ignored: ignored.collect(),
            untried: untried.into_iter().filter(|it| it.0).map(|it| it.1.into()).collect(),
        }
    }
}
