//! Which of the things that an object stands against hold it, and what they do to its flight.
//!
//! They are judged together, since one may turn it back into another. Whatever does not hold it is left for at least
//! the shortest rebound, so it cannot rattle between them.

use super::Rest;
use super::pair::Widening;
use crate::body::Support;
use glam::DVec2;

/// A rebound that would be over in this many seconds is a rest.
const SHORTEST_REBOUND: f64 = 0.008;

/// Normals at less than this angle, in radians, are along one line.
const PARALLEL: f64 = 1e-3;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Ground {
    /// It has been resting on this.
    Rest,
    /// It has just bounced off a straight side or a bound.
    Side,
    /// It can only hop on this, as on a curve or a corner.
    Curve,
}

/// Something that an object stands against.
#[derive(Clone, Copy)]
pub struct Footing {
    pub rest: Rest,
    pub(super) ground: Ground,
    /// The other bounces too, so it gives way if this one cannot.
    pub(super) yields: bool,
    /// How much wider the gap has become than it is to be.
    pub(super) stray: f64,
    pub(super) widening: Widening,
}

/// Two directions settle a motion in the plane. If there is only one, it is the first.
type Two<'a> = [Option<&'a Footing>; 2];

fn two<'a>(mut footings: impl Iterator<Item = &'a Footing>) -> Two<'a> {
    [footings.next(), footings.next()]
}

/// The vector that has these amounts along one or two normals, or along the first if they are parallel.
fn along(footings: Two<'_>, amount: &dyn Fn(&Footing) -> f64) -> DVec2 {
    match footings.map(|footing| footing.map(|it| (it.rest.normal, amount(it)))) {
        [Some((first, a)), Some((second, b))] if first.perp_dot(second).abs() > PARALLEL => {
            (first.perp() * b - second.perp() * a) / first.perp_dot(second)
        }
        [Some((normal, amount)), _] => normal * amount,
        _ => DVec2::ZERO,
    }
}

/// What some footings do if they hold the object.
#[derive(Clone, Copy, Default)]
struct Hold<'a> {
    /// The fewest of them whose reaction keeps it out of all.
    pressed: Two<'a>,
    reaction: DVec2,
    push: DVec2,
}

impl<'a> Hold<'a> {
    fn of(holding: Two<'a>) -> Self {
        let sides @ [a, b] = two(holding.into_iter().flatten().filter(|it| it.ground != Ground::Curve));
        let reaction = |pressed| along(pressed, &|it| -it.widening.acceleration);
        let is_enough = |&pressed: &Two<'a>| {
            pressed[0].is_none_or(|it| it.widening.acceleration < 0.0)
                && sides.iter().flatten().all(|it| it.parts_by(reaction(pressed)) >= 0.0)
        };
        let pressed = [[None; 2], [a, None], [b, None]].into_iter().find(is_enough).unwrap_or(sides);
        let reaction = reaction(pressed);
        Self { pressed, reaction, push: along(holding, &|it| it.lacking_speed(reaction)) }
    }
}

impl Footing {
    /// For an other that bounces too. If that one presses, it is for that one to come to rest.
    pub fn set_yielding(&mut self) {
        self.yields = true;
        if self.ground != Ground::Rest {
            self.widening.acceleration += self.widening.pressure;
        }
    }

    /// Whether it closes, beyond doubt.
    pub fn is_closing(&self) -> bool {
        self.widening.speed < -self.widening.doubt
    }

    /// Whether rounding is all that can make it close.
    pub fn is_turned_back(&self) -> bool {
        self.widening.speed >= -self.widening.rounding
    }

    /// The acceleration away from it under a reaction; 0 if only rounding leaves any.
    fn parts_by(&self, reaction: DVec2) -> f64 {
        let acceleration = self.widening.acceleration + reaction.dot(self.rest.normal);
        if acceleration.abs() <= 1e-6 * reaction.abs().max_element() { 0.0 } else { acceleration }
    }

    /// The speed of the shortest rebound.
    fn hop(&self, reaction: DVec2) -> f64 {
        -self.parts_by(reaction) * SHORTEST_REBOUND / 2.0
    }

    /// What must be added to the speed for this to hold it.
    fn lacking_speed(&self, reaction: DVec2) -> f64 {
        let wanted = if self.ground == Ground::Curve { self.hop(reaction).max(0.0) } else { 0.0 };
        Some(wanted - self.widening.speed).filter(|lack| lack.abs() > 1e-9).unwrap_or(0.0)
    }

    fn speed(&self, hold: &Hold<'_>) -> f64 {
        self.widening.speed + hold.push.dot(self.rest.normal)
    }

    /// Whether the object would close on it, or be back too soon.
    fn is_needed(&self, hold: &Hold<'_>) -> bool {
        let (speed, hop, doubt) = (self.speed(hold), self.hop(hold.reaction), self.widening.doubt);
        let is_slow = speed <= hop || (self.ground == Ground::Rest && speed <= doubt);
        speed < -doubt || (hop > 0.0 && is_slow)
    }
}

/// The fewest footings that leave no other needed; `None` if they crush it.
fn holding(footings: [Option<&Footing>; 3]) -> Option<Two<'_>> {
    let [new, a, b] = footings;
    let choices = [[None; 2], [new, None], [a, None], [b, None], [new, a], [new, b], [a, b]];
    let suffices = |choice: &Two<'_>| {
        let is_sound = match choice {
            [Some(a), Some(b)] => a.rest.normal.perp_dot(b.rest.normal).abs() > PARALLEL,
            [_, second] => second.is_none(),
        };
        let hold = Hold::of(*choice);
        let is_chosen = |it: &Footing| choice.iter().flatten().any(|&chosen| core::ptr::eq(chosen, it));
        is_sound && footings.iter().flatten().all(|it| is_chosen(it) || !it.is_needed(&hold))
    };
    let is_least = |&[a, b]: &Two<'_>| {
        [(a, b), (b, a)]
            .iter()
            .all(|&(one, other)| one.is_none_or(|it| it.is_needed(&Hold::of([other, None]))))
    };
    let mut sufficient = choices.into_iter().filter(suffices);
    sufficient.clone().find(is_least).or_else(|| sufficient.next())
}

/// Takes what it has just bounced off, then its rests. Returns its new rests, and what keeps it on them, on the stage.
pub fn settle(footings: &[Option<Footing>; 3]) -> ([Option<Rest>; 2], Support) {
    let shift = along(two(footings.iter().flatten().filter(|it| it.stray != 0.0)), &|it| -it.stray);
    let all @ [new, a, b] = footings.each_ref().map(Option::as_ref);
    // If its rests turn it back into an object that yields, the two bounce again.
    let is_bounced_again = |it: &Footing| {
        let speed = || it.speed(&Hold::of(holding([None, a, b]).unwrap_or_default()));
        it.yields && !it.is_needed(&Hold::default()) && speed() < -it.widening.doubt
    };
    let firm = all.map(|footing| footing.filter(|it| !it.yields));
    // Where it cannot keep to all, those that yield must do so.
    let new = new.filter(|it| !is_bounced_again(it));
    let held = [[new, a, b], [new, firm[1], firm[2]], firm].into_iter().find_map(holding);
    // Crushed between two, it stays with one.
    let mut held = held.unwrap_or([firm[1].or(firm[2]).or(firm[0]), None]);
    let hold = Hold::of(held);
    let stays = |it: &Footing| it.ground == Ground::Rest && it.parts_by(hold.reaction) <= 0.0;
    // With nothing to move it away, a rest goes on without pressing.
    for idle in footings.iter().flatten().filter(|it| stays(it) && it.speed(&hold).abs() <= it.widening.doubt)
    {
        let is_covered = held.iter().flatten().any(|it| it.rest.normal.dot(idle.rest.normal) > 0.9999);
        if let Some(vacant) = held.iter_mut().find(|it| it.is_none() && !is_covered) {
            *vacant = Some(idle);
        }
    }
    let is_pressed = |it: &Footing| hold.pressed.iter().flatten().any(|&pressed| core::ptr::eq(pressed, it));
    let rests = held.map(|footing| footing.filter(|it| is_pressed(it) || stays(it)).map(|it| it.rest));
    let push = along(held, &|it| it.lacking_speed(hold.reaction));
    (rests, Support { shift, push, reaction: hold.reaction })
}
