//! One object or a named group, for the calls that take either.

use crate::ObjectId;
use crate::operand::Obj;
use crate::scene::{ObjectIndex, Scene};
use alloc::string::String;

/// Whom `despawn`, `pause`, `resume`, `signal`, `set_param`, `attach` and `detach` act on: an [`ObjectId`], a
/// [`Handle`](crate::Handle), or a name as a `&str` or `&String`.
///
/// A name means the objects that `find` gives at the time of the call, in spawn order. If there are none,
/// the call does nothing, as with a stale id.
///
/// ```
/// let mut stage = kareta::Stage::new();
/// stage.spawn_prop("brick");
/// stage.spawn_prop("brick");
/// stage.despawn("brick");
/// stage.tick(std::time::Duration::ZERO, &mut ())?;
/// assert_eq!(stage.find("brick").count(), 0);
/// # Ok::<(), kareta::Faults>(())
/// ```
#[diagnostic::on_unimplemented(note = "pass an `ObjectId`, a `Handle`, or a name as a `&str`")]
pub trait Target: Resolve {}

impl<T: Into<ObjectId>> Target for T {}
impl Target for &str {}
impl Target for &String {}

/// Not exported, which seals [`Target`].
pub trait Resolve {
    /// Calls `act` for each object meant. `asker` is the object whose Rust names them; `None` for the game.
    fn each(self, scene: &mut Scene, asker: Option<ObjectIndex>, act: impl FnMut(&mut Scene, ObjectId));
}

impl<T: Into<ObjectId>> Resolve for T {
    fn each(self, scene: &mut Scene, _: Option<ObjectIndex>, mut act: impl FnMut(&mut Scene, ObjectId)) {
        act(scene, self.into());
    }
}

impl Resolve for &str {
    fn each(self, scene: &mut Scene, asker: Option<ObjectIndex>, mut act: impl FnMut(&mut Scene, ObjectId)) {
        let mut members = core::mem::take(&mut scene.spare.receivers);
        members.clear();
        match asker {
            Some(asker) => members.extend(scene.named(asker, Obj::computed(self))),
            None => members.extend(scene.find(self)),
        }
        for &member in &members {
            act(scene, scene.id(member));
        }
        scene.spare.receivers = members;
    }
}

impl Resolve for &String {
    fn each(self, scene: &mut Scene, asker: Option<ObjectIndex>, act: impl FnMut(&mut Scene, ObjectId)) {
        self.as_str().each(scene, asker, act);
    }
}
