//! Where an object's box is at any moment of its present course, through its parents and their clocks.

use super::search::longest_stretch;
use crate::body::{BodyView, Course, Drift, Track};
use crate::scene::{ObjectIndex, Scene, Shape};
use crate::time::{NEVER, SECOND, Time};
use crate::value::LARGEST;
use glam::{Affine2, DMat2, DVec2, Vec2};

#[derive(Clone, Copy)]
pub enum Mover<'a> {
    Alone(&'a BodyView<'a>),
    Staged(&'a Scene, ObjectIndex),
}

/// An object's body at a time of the stage that may be beyond its next deadline.
#[inline]
fn view_at(scene: &Scene, index: ObjectIndex, at: Time) -> BodyView<'_> {
    let view = scene.view(index);
    match scene.tree.clock(index) {
        _ if scene.is_paused(index) => view,
        Some(clock) if at == scene.now() => view.at(view.now.min(clock.at(at))),
        Some(clock) => view.at(clock.at(at.max(clock.since))),
        None => view.at(at),
    }
}

/// How fast an object's clock runs.
fn rate(scene: &Scene, index: ObjectIndex) -> f64 {
    if scene.is_paused(index) { 0.0 } else { scene.tree.clock(index).map_or(1.0, |clock| clock.rate()) }
}

/// An object's course in its parent's space, in the stage's times.
#[inline]
fn own_course(scene: &Scene, index: ObjectIndex) -> Course {
    let (course, rate) = (scene.view(index).course(scene.is_held(index)), rate(scene, index));
    if !course.is_moving || rate == 0.0 {
        return Course::STILL;
    }
    let Some(clock) = scene.tree.clock(index) else { return course };
    let stretch = ((course.stretch as f64 / rate) as Time).min(NEVER - 1);
    Course {
        since: clock.reaches(course.since, clock.since),
        until: clock.reaches(course.until, clock.since),
        stretch: if course.is_curved() { stretch } else { NEVER },
        ..course
    }
}

/// Takes vectors of the space that an object's position is in onto the stage.
fn outer_matrix(scene: &Scene, index: ObjectIndex) -> DMat2 {
    scene.layout().own_to_stage(scene.node(index).parent()).matrix2.as_dmat2()
}

/// A box that only travels, with all worked out that does not change.
#[derive(Clone, Copy)]
pub struct Traveller<'a> {
    view: BodyView<'a>,
    /// As if its position were zero.
    shape: Shape,
    /// If that is all there is to its position.
    track: Option<Track<2>>,
}

impl Traveller<'_> {
    /// The same as [`Mover::shape`], bit for bit.
    #[inline]
    pub fn shape(&self, at: Time) -> Shape {
        let position = self.track.map_or_else(|| self.position(at), |track| track.at(at, None));
        Shape { centre: self.shape.centre + Vec2::from(position), ..self.shape }
    }

    #[inline(never)]
    fn position(&self, at: Time) -> [f32; 2] {
        self.view.at(at).position()
    }
}

/// About the way of a [`Traveller`], for sweeping it without a visit to its body.
#[derive(Clone, Copy, Debug)]
pub struct Parabola {
    start: Time,
    end: Time,
    centre: DVec2,
    velocity: DVec2,
    acceleration: DVec2,
    reach: Vec2,
    /// See [`Course::extent`].
    extent: f32,
}

impl Parabola {
    /// See [`Mover::sweep`].
    #[inline]
    pub fn sweep(&self, from: Time, to: Time) -> Shape {
        let seconds = |at: Time| (at.min(self.end).saturating_sub(self.start)) as i64 as f64 * (1.0 / SECOND);
        let (from, to) = (seconds(from), seconds(to));
        let [first, last] =
            [from, to].map(|at| self.centre + (self.velocity + self.acceleration * (at / 2.0)) * at);
        let bend = self.acceleration.abs() * ((to - from) * (to - from) / 8.0);
        let (low, high) = (first.min(last) - bend, first.max(last) + bend);
        // Its speed is rounded, and so is the time that it ends at.
        let pace = (self.velocity.abs() + self.acceleration.abs() * to).max_element();
        let size =
            low.abs().max(high.abs()).max_element() + f64::from(self.reach.max_element() + self.extent);
        let noise = (size + pace * to).max(1.0) / 65_536.0 + pace * 2e-6;
        let limit = DVec2::splat(LARGEST.into());
        let (low, high) = (low.min(limit).max(-4.0 * limit), high.max(-limit).min(4.0 * limit));
        Shape::upright(
            ((low + high) / 2.0).as_vec2(),
            ((high - low) / 2.0 + noise.min(1e30)).as_vec2() + self.reach,
        )
    }
}

impl<'a> Mover<'a> {
    /// `None` unless it only travels, on the stage's clock and in the stage's space.
    #[inline]
    pub fn traveller(self, course: &Course) -> Option<Traveller<'a>> {
        let view = match self {
            _ if course.is_curved() || !course.is_moving => return None,
            Self::Alone(view) => *view,
            Self::Staged(scene, index) => {
                let is_plain = scene.node(index).parent().is_none() && scene.tree.clock(index).is_none();
                is_plain.then(|| scene.view(index))?
            }
        };
        Some(Traveller {
            view,
            shape: Shape::of(&view, Affine2 { translation: Vec2::ZERO, ..view.transform() }),
            track: view.straight_track(),
        })
    }

    pub fn parabola(self, course: &Course, now: Time) -> Option<Parabola> {
        let traveller = self.traveller(course)?;
        let (shape, Drift { velocity, acceleration, .. }) = (traveller.shape(now), traveller.view.drift());
        let extent =
            course.extent + traveller.shape.centre.abs().max_element() + shape.centre.abs().max_element();
        let (centre, reach) = (shape.centre.as_dvec2(), shape.reach());
        Some(Parabola { start: now, end: course.until, centre, velocity, acceleration, reach, extent })
    }

    #[inline(never)]
    pub fn shape(self, at: Time) -> Shape {
        let (view, to_stage) = match self {
            Self::Alone(view) => (view.at(at), view.at(at).transform()),
            Self::Staged(scene, index) => {
                if let Some(shape) = scene.layout().upright_shape(index, at) {
                    return shape;
                }
                let (layout, view) = (scene.layout(), view_at(scene, index, at));
                let outer =
                    |inner: Affine2, outer| layout.transform(outer, &view_at(scene, outer, at)) * inner;
                (view, scene.tree.lineage(index).skip(1).fold(layout.transform(index, &view), outer))
            }
        };
        Shape::of(&view, to_stage)
    }

    #[inline]
    pub fn course(self) -> Course {
        let (scene, index) = match self {
            Self::Alone(view) => return view.course(false),
            Self::Staged(scene, index) => (scene, index),
        };
        scene.tree.lineage(index).skip(1).fold(own_course(scene, index), |course, outer| {
            let extent = Vec2::from(scene.tree.pose(outer).position().from).abs().max_element();
            course.and(own_course(scene, outer)).and(Course { extent, ..Course::STILL })
        })
    }

    /// On the stage, and by its clock.
    pub fn drift(self) -> Drift {
        let (scene, own) = match self {
            Self::Alone(view) => return view.drift(),
            Self::Staged(scene, index) => (scene, index),
        };
        let mut sum = Drift::default();
        for index in scene.tree.lineage(own).filter(|&index| !scene.is_held(index)) {
            let (drift, rate) = (scene.view(index).drift(), rate(scene, index));
            let matrix = outer_matrix(scene, index) * rate;
            sum.velocity += matrix * drift.velocity;
            sum.acceleration += matrix * drift.acceleration * rate;
            if index == own {
                sum.withheld = matrix * drift.withheld * rate;
            }
        }
        sum
    }

    /// What takes vectors of the stage into the space of the object's position, and how fast its clock runs. `None`
    /// if nothing that it does can move it.
    pub fn frame(self) -> Option<(DMat2, f64)> {
        let Self::Staged(scene, index) = self else { return Some((DMat2::IDENTITY, 1.0)) };
        let (matrix, rate) = (outer_matrix(scene, index), rate(scene, index));
        (matrix.determinant().is_normal() && rate > 0.0).then(|| (matrix.inverse(), rate))
    }

    /// An upright box around all that it covers from one time to another.
    pub fn sweep(self, course: &Course, from: Time, to: Time) -> Shape {
        let mut at = from.max(course.since);
        let (to, mut start) = (to.min(course.until.saturating_add(2_000)), self.shape(at));
        let (mut low, mut high) = (start.centre - start.reach(), start.centre + start.reach());
        while course.is_moving && at < to {
            let next = to.min(at.saturating_add(longest_stretch(course)));
            let (end, mut bend) = (self.shape(next), Vec2::ZERO);
            if course.is_curved() || course.is_accelerating {
                let middle = self.shape(at.midpoint(next));
                let bend_of =
                    |part: fn(&Shape) -> Vec2| (part(&start) + part(&end) - 2.0 * part(&middle)).abs();
                // That is twice the middle's distance from the straight way.
                bend = 1.5 * (bend_of(|it| it.centre) + bend_of(|it| it.arms[0]) + bend_of(|it| it.arms[1]));
            }
            for shape in [start, end] {
                low = low.min(shape.centre - shape.reach() - bend);
                high = high.max(shape.centre + shape.reach() + bend);
            }
            (at, start) = (next, end);
        }
        let noise = low.abs().max(high.abs()).max_element().max(course.extent).max(1.0) / 65_536.0;
        Shape::upright(low / 2.0 + high / 2.0, (high / 2.0 - low / 2.0) + noise)
    }
}
