//! Brings a stage's entities into line with its objects.

use std::mem;

use bevy::platform::collections::HashMap;
use bevy::prelude::*;
use kareta::__private::embedding::Param;
use kareta::{Body, Canvas, ObjectId, Stage};

use crate::look::{Look, Painter};
use crate::outbox::Job;
use crate::pose::{Link, Pose};
use crate::{Bind, Ecs, StageObject};

/// How far each sprite is in front of the last. A power of two adds up exactly down the hierarchy.
const LAYER: f32 = 1.0 / 1024.0;

#[derive(Debug, Default)]
pub struct Mirrors(HashMap<ObjectId, Mirror>);

#[derive(Debug)]
struct Mirror {
    entity: Entity,
    parent: Entity,
    /// In front of the stage's entity, not of the parent's. It is 0 if nothing is drawn.
    depth: f32,
    link: Link,
    look: Look,
}

impl Mirrors {
    pub fn entity(&self, object: ObjectId) -> Option<Entity> {
        self.0.get(&object).map(|mirror| mirror.entity)
    }

    pub fn into_entities(self) -> Vec<Entity> {
        in_order(self.0.into_iter())
    }

    /// Whatever could set off an observer goes to the outbox, to wait until the stage is back in its component.
    pub fn show(&mut self, stage: &Stage<Ecs>, root: Entity, ecs: &mut Ecs) {
        for (object, _) in stage.bodies() {
            let mirror = self.0.entry(object).or_insert_with(|| {
                let entity = ecs.spawn_empty().id();
                ecs.outbox.push(entity, Job::Mirror(StageObject { stage: root, object }));
                Mirror { entity, parent: root, depth: 0.0, link: Link::default(), look: Look::default() }
            });
            mirror.depth = 0.0;
        }
        let mut showing = Showing { ecs, root, stage, mirrors: &mut self.0, depth: 0.0 };
        stage.draw(&mut showing);
        for (object, body) in stage.bodies() {
            showing.place(object, &body);
        }
        for entity in in_order(self.0.extract_if(|&object, _| stage.body(object).is_none())) {
            ecs.outbox.push(entity, Job::Despawn);
        }
    }
}

fn in_order(mirrors: impl Iterator<Item = (ObjectId, Mirror)>) -> Vec<Entity> {
    let mut mirrors = Vec::from_iter(mirrors.map(|(object, mirror)| (object, mirror.entity)));
    mirrors.sort_unstable();
    mirrors.into_iter().map(|(_, entity)| entity).collect()
}

struct Showing<'a> {
    ecs: &'a mut Ecs,
    root: Entity,
    stage: &'a Stage<Ecs>,
    mirrors: &'a mut HashMap<ObjectId, Mirror>,
    depth: f32,
}

impl Showing<'_> {
    fn place(&mut self, object: ObjectId, body: &Body) {
        let (stage, ecs) = (self.stage, &mut *self.ecs);
        let parent = stage.parent(object).and_then(|parent| self.mirrors.get(&parent));
        let (parent, parent_depth) = parent.map_or((self.root, 0.0), |parent| (parent.entity, parent.depth));
        let Some(mirror) = self.mirrors.get_mut(&object) else { return };
        let entity = mirror.entity;

        let mut painter = Painter { look: &mut mirror.look, ecs, entity, param: reader(stage, object) };
        if mirror.depth == 0.0 {
            painter.nothing();
        }
        painter.switches();
        if mem::replace(&mut mirror.parent, parent) != parent {
            ecs.outbox.push(entity, Job::Adopt(parent));
        }
        let pose = Pose::new(body, mirror.depth - parent_depth, || stage.heading(object).unwrap_or_default());
        if pose != mirror.link.pose {
            match ecs.get_mut::<Transform>(entity) {
                Some(mut transform) => mirror.link.show(pose, &mut transform),
                None => {
                    let mut transform = Transform::IDENTITY;
                    mirror.link.show(pose, &mut transform);
                    ecs.outbox.push(entity, Job::Place(transform));
                }
            }
        }
        if let Some(mut bind) = ecs.get_mut::<Bind>(entity) {
            let mut outbox = default();
            let name = stage.name(object).unwrap_or("its object");
            bind.bypass_change_detection().follow(
                name,
                |name| stage.param(object, name),
                entity,
                &mut outbox,
            );
            ecs.outbox.append(&mut outbox);
        }
    }

    /// For the object that is drawn next.
    fn painter(&mut self, object: ObjectId) -> Option<Painter<'_, impl Fn(Param) -> f32>> {
        let mirror = self.mirrors.get_mut(&object)?;
        self.depth += LAYER;
        mirror.depth = self.depth;
        Some(Painter {
            look: &mut mirror.look,
            ecs: self.ecs,
            entity: mirror.entity,
            param: reader(self.stage, object),
        })
    }
}

fn reader(stage: &Stage<Ecs>, object: ObjectId) -> impl Fn(Param) -> f32 {
    move |param| stage.__body_param(object, param).unwrap_or_default()
}

impl Canvas for Showing<'_> {
    fn draw(&mut self, drawn: &kareta::Sprite<'_>) {
        if let Some(mut painter) = self.painter(drawn.object) {
            painter.picture(drawn);
        }
    }

    #[cfg(feature = "text")]
    fn text_sprite(&mut self, drawn: &kareta::TextSprite<'_>) {
        if let Some(mut painter) = self.painter(drawn.object) {
            painter.text(drawn);
        }
    }
}
