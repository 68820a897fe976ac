//! What a machine's Rust can ask about a contact.

use crate::scene::contact::Impact;
use crate::turn::Cx;
use crate::turn::object::Home;
use crate::value::saturate;
use glam::Vec2;

impl<H> Cx<'_, H> {
    /// In a `hit` and the entry that it causes, the unit vector on the stage that points away from what was hit.
    /// Elsewhere, zero.
    #[must_use]
    pub fn normal(&self) -> Vec2 {
        self.felt().normal.as_vec2()
    }

    /// In a `hit` and the entry that it causes, the speed at which the two were closing along the
    /// [`normal`](Self::normal). Elsewhere, zero.
    #[must_use]
    pub fn impact(&self) -> f32 {
        saturate(self.felt().speed)
    }

    fn felt(&self) -> Impact {
        let senses = match &self.home {
            Home::Actor(own) => own.core.senses.as_deref(),
            Home::Stage(own) => own.scene.world.as_ref().and_then(|world| world.senses(own.index)),
        };
        senses.map(|senses| senses.passing.felt).unwrap_or_default()
    }
}
