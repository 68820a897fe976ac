//! Where an object's box is at any moment of its present course, through its parents and their clocks.

use super::search::longest_stretch;
use crate::body::{BodyView, Course, Drift};
use crate::scene::{ObjectIndex, Scene, Shape};
use crate::time::{NEVER, Time};
use glam::{Affine2, DMat2, Vec2};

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

impl Mover<'_> {
    #[inline]
    pub fn shape(self, at: Time) -> Shape {
        let (view, to_stage) = match self {
            Self::Alone(view) => (view.at(at), view.at(at).transform()),
            Self::Staged(scene, index) => {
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
