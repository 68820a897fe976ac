//! The boxes on a stage, and what the pointer can do with each.

use crate::graph::{CommandId, Graph};
use crate::scene::{ObjectIndex, Scene, Shape};
use crate::words::Kind;
use crate::{ObjectId, Stage};
use alloc::vec::Vec;
use glam::Vec2;

const HOVER: u64 = Kind::TOUCH | Kind::Over.bit();
const CLICK: u64 = Kind::Click.bit() | Kind::Press.bit() | Kind::Release.bit();
const PRESS: u64 = CLICK | Kind::Drag.bit() | Kind::Throw.bit();
pub(super) const POINTER: u64 = HOVER | PRESS | Kind::Drop.bit();

/// A box on the stage.
#[derive(Clone, Copy, Debug)]
pub struct Outline {
    shape: Shape,
    /// From the centre to the middles of two neighbouring sides.
    pub arms: [Vec2; 2],
}

impl Outline {
    #[must_use]
    pub fn centre(&self) -> Vec2 {
        self.shape.centre
    }

    #[must_use]
    pub fn centred_at(mut self, centre: Vec2) -> Self {
        self.shape.centre = centre;
        self
    }

    /// Half the size of the upright box around it.
    #[must_use]
    pub fn reach(&self) -> Vec2 {
        self.shape.reach()
    }

    #[must_use]
    pub fn contains(&self, point: Vec2) -> bool {
        self.shape.contains(point)
    }

    #[must_use]
    pub fn overlaps(&self, other: &Self) -> bool {
        self.shape.overlaps(&other.shape)
    }

    /// An object's box, unless it is gone.
    #[must_use]
    pub fn of<H>(stage: &Stage<H>, id: ObjectId) -> Option<Self> {
        stage.scene.index(id).map(|index| outline(&stage.scene, index))
    }
}

fn outline(scene: &Scene, index: ObjectIndex) -> Outline {
    let (view, to_stage) = (scene.view(index), scene.layout().own_to_stage(index));
    let half = view.size() / 2.0;
    Outline { shape: Shape::of(&view, to_stage), arms: [to_stage.x_axis * half.x, to_stage.y_axis * half.y] }
}

/// An object that can be hit. What it takes goes by its commands, whether or not their guards hold.
#[derive(Clone, Copy, Debug)]
pub struct Figure {
    pub id: ObjectId,
    pub outline: Outline,
    /// The kinds of the commands of its current states, and of all.
    current: u64,
    anywhere: u64,
    blocks: bool,
}

impl Figure {
    #[must_use]
    pub fn takes_clicks(&self) -> bool {
        self.current & CLICK != 0
    }

    /// Whether it keeps a press from what is behind it.
    #[must_use]
    pub fn takes_presses(&self) -> bool {
        self.current & PRESS != 0
    }

    /// A `press` may lead to the state that has the `drag`.
    #[must_use]
    pub fn takes_drags(&self) -> bool {
        Kind::Drag.is_among(if Kind::Press.is_among(self.current) { self.anywhere } else { self.current })
    }

    #[must_use]
    pub fn takes_drops(&self) -> bool {
        Kind::Drop.is_among(self.current)
    }

    /// It has `touch_out` only after the pointer has come, which may be in any state.
    #[must_use]
    pub fn takes_hovering(&self) -> bool {
        self.current & HOVER != 0 || self.anywhere & Kind::TOUCH != 0
    }

    /// Whether the pointer can tell that it is there, now or in another state.
    #[must_use]
    pub fn is_felt(&self) -> bool {
        self.blocks || self.anywhere & POINTER != 0
    }
}

/// In spawn order.
#[must_use]
pub fn figures<H>(stage: &Stage<H>) -> Vec<Figure> {
    let scene = &stage.scene;
    let mut indices: Vec<ObjectIndex> =
        scene.tree.indices().filter(|&it| scene.tree.is_tangible(it)).collect();
    indices.sort_unstable_by_key(|&index| scene.node(index).place());
    let figure = |index: ObjectIndex| {
        let (current, anywhere) = scene.graph(index).map_or((0, 0), |graph| {
            let states = graph.outwards(scene.node(index).entered_state());
            (states.fold(0, |kinds, state| kinds | graph.state(state).kinds), graph.uses.kinds)
        });
        let blocks = scene.tree.details(index).block != 0.0;
        Figure { id: scene.id(index), outline: outline(scene, index), current, anywhere, blocks }
    };
    indices.into_iter().map(figure).collect()
}

fn under(scene: &Scene, point: Vec2, kinds: u64) -> Vec<ObjectId> {
    let mut found = Vec::new();
    scene.scan_under(point, kinds, &mut found);
    found.into_iter().map(|index| scene.id(index)).collect()
}

/// The machines with any pointer input that a pointer at this point reaches, front first.
#[must_use]
pub fn reached<H>(stage: &Stage<H>, point: Vec2) -> Vec<ObjectId> {
    under(&stage.scene, point, POINTER)
}

/// The machines under the pointer that listen for hovering in some state, front first.
#[must_use]
pub fn hovered<H>(stage: &Stage<H>) -> Vec<ObjectId> {
    stage.scene.pointer.position().map(|point| under(&stage.scene, point, HOVER)).unwrap_or_default()
}

/// The object that has the press, and whether it follows the pointer.
#[must_use]
pub fn pressed<H>(stage: &Stage<H>) -> Option<(ObjectId, bool)> {
    stage.scene.pointer.mouse().press.map(|press| (press.object, press.grab.is_some()))
}

/// What a `drop` names.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Target {
    Object(ObjectId),
    /// It has no `obj`.
    Anything,
    /// Only its Rust knows the name.
    AnyNamed,
}

/// What the `drop` commands of all of an object's states name.
#[must_use]
pub fn drop_targets<H>(stage: &Stage<H>, id: ObjectId) -> Vec<Target> {
    let (scene, mut targets) = (&stage.scene, Vec::new());
    let Some((index, graph)) = scene.index(id).and_then(|index| Some((index, scene.graph(index)?))) else {
        return targets;
    };
    for command in drops(graph) {
        match graph.references.iter().find(|reference| reference.command == command) {
            Some(reference) => {
                targets.extend(scene.named(index, reference.obj()).map(|it| Target::Object(scene.id(it))));
            }
            None if graph.command(command).pries => targets.push(Target::AnyNamed),
            None => targets.push(Target::Anything),
        }
    }
    targets
}

fn drops(graph: &Graph) -> impl Iterator<Item = CommandId> {
    let count = if graph.has(Kind::Drop.bit()) { graph.commands.len() as u16 } else { 0 };
    (0..count).map(CommandId).filter(|&command| graph.command(command).kind == Kind::Drop)
}
