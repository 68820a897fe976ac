//! The moves that a player has in one situation.

use crate::aim::{self, Floor, Rivals};
use crate::log::Log;
use crate::step::Step;
use kareta::explore::{self, Figure, Outline, Target};
use kareta::{ObjectId, Stage, Vec2};

/// One move. Guards and limits decide which way of making it works, so they are tried in turn.
pub struct Move {
    pub ways: Vec<Step>,
    pub landing: Landing,
}

/// Where a dragged object must be when it is let go.
pub enum Landing {
    Anywhere,
    On(ObjectId),
    Off(Vec<ObjectId>),
}

impl Move {
    fn plain(ways: impl IntoIterator<Item = Step>) -> Self {
        Self { ways: ways.into_iter().collect(), landing: Landing::Anywhere }
    }

    /// Whether a way has done what it says, just before the button is released.
    pub fn is_on_course<H>(&self, step: Step, stage: &Stage<H>, log: &Log) -> bool {
        let press = explore::pressed(stage);
        match step {
            // With no press at all, the release still reaches a `drop`.
            Step::Click { object, .. } => {
                press.is_none_or(|(pressed, _)| pressed == object) || log.prompted.contains(&object)
            }
            Step::Drag { object, .. } if press == Some((object, true)) => {
                let own = Outline::of(stage, object);
                let is_on = |&other: &ObjectId| {
                    own.zip(Outline::of(stage, other)).is_some_and(|(a, b)| a.overlaps(&b))
                };
                match &self.landing {
                    Landing::Anywhere => true,
                    Landing::On(target) => is_on(target),
                    Landing::Off(targets) => !targets.iter().any(is_on),
                }
            }
            // Taking hold of it has ended the hold.
            Step::Drag { object, .. } => log.prompted.contains(&object),
            _ => true,
        }
    }
}

pub fn all<H>(stage: &Stage<H>, floor: &Floor, actions: usize) -> Vec<Move> {
    let (figures, mut moves) = (explore::figures(stage), Vec::new());
    // Those that take a release without being dragged, with what their `drop`s name.
    let receivers = figures.iter().filter(|figure| figure.takes_drops());
    let receivers = receivers.map(|figure| (figure, explore::drop_targets(stage, figure.id))).collect();
    let table = Table { stage, figures: &figures, receivers };
    for own in &figures {
        let (object, points) = (own.id, |rivals| aim::points(stage, &figures, own, rivals));
        if own.takes_clicks() || (!own.takes_drags() && table.receives(own, Target::Anything)) {
            moves.push(Move::plain(points(Rivals::Presses).into_iter().map(|at| Step::Click { object, at })));
        }
        if own.takes_drags() {
            table.add_drags(own, &points(Rivals::Presses), floor, &mut moves);
        }
        if own.takes_hovering() {
            moves.push(Move::plain(points(Rivals::Hovering).first().map(|&at| Step::Hover { object, at })));
        }
    }
    if !explore::hovered(stage).is_empty() {
        moves.push(Move::plain([Step::Leave]));
    }
    moves.extend((0..actions).map(|action| Move::plain([Step::Action(action)])));
    moves
}

struct Table<'a, H> {
    stage: &'a Stage<H>,
    figures: &'a [Figure],
    receivers: Vec<(&'a Figure, Vec<Target>)>,
}

impl<H> Table<'_, H> {
    fn receives(&self, receiver: &Figure, target: Target) -> bool {
        self.receivers.iter().any(|(figure, targets)| figure.id == receiver.id && targets.contains(&target))
    }

    fn add_drags(&self, own: &Figure, grips: &[Vec2], floor: &Floor, moves: &mut Vec<Move>) {
        if grips.is_empty() {
            return;
        }
        let (stage, object, named) = (self.stage, own.id, explore::drop_targets(self.stage, own.id));
        let is_carried = |other: &Figure| {
            std::iter::successors(Some(other.id), |&id| stage.parent(id)).any(|id| id == object)
        };
        let is_named = |other: &Figure| {
            named.contains(&Target::Object(other.id))
                || (named.contains(&Target::AnyNamed) && stage.name(other.id).is_some())
        };
        let is_receiver = |other: &Figure| {
            let targets = [Target::Object(object), Target::Anything, Target::AnyNamed];
            !other.takes_drags() && targets.into_iter().any(|target| self.receives(other, target))
        };
        let others = || self.figures.iter().filter(|other| !is_carried(other));
        let targets: Vec<&Figure> = others().filter(|other| is_named(other) || is_receiver(other)).collect();
        // Carries the object's centre to one of these places.
        let carry = |places: &[Vec2], onto: Option<ObjectId>, landing: Landing| {
            let ways = grips.iter().flat_map(|&from| {
                let offset = from - own.outline.centre();
                places.iter().map(move |&place| Step::Drag { object, from, to: place + offset, onto })
            });
            Move { ways: ways.collect(), landing }
        };
        for &target in &targets {
            let (onto, centre) = (Some(target.id), target.outline.centre());
            let points = if is_receiver(target) {
                aim::points(stage, self.figures, target, Rivals::Drops)
            } else {
                Vec::new()
            };
            // A receiver needs the pointer on it, and one move for each set of rivals that might take the release.
            for &to in &points {
                moves.push(Move::plain(grips.iter().map(|&from| Step::Drag { object, from, to, onto })));
            }
            if !is_named(target) {
                continue;
            }
            if points.is_empty() {
                moves.push(carry(&[centre], onto, Landing::On(target.id)));
            }
            // An earlier `drop` would take the release for a neighbour.
            let is_rival = |other: &&Figure| stage.name(other.id) != stage.name(target.id);
            let rivals: Vec<&Figure> = targets.iter().copied().filter(is_rival).collect();
            if rivals.iter().any(|rival| own.outline.centred_at(centre).overlaps(&rival.outline)) {
                let aside = aim::only_on(&own.outline, &target.outline, &rivals);
                moves.push(carry(aside.as_slice(), onto, Landing::On(target.id)));
            }
        }
        let in_the_way: Vec<&Figure> = others().filter(|other| other.is_felt() || is_named(other)).collect();
        let places: Vec<Vec2> = floor.empty_places(own, &in_the_way).collect();
        moves.push(carry(&places, None, Landing::Off(targets.iter().map(|target| target.id).collect())));
    }
}
