//! What an `if` can ask.

use super::Run;
use crate::scene::NameId;
use crate::site::World;
use crate::value::{Name, Obj, Par, checked};
use crate::{Host, RunsOn};

#[derive(Clone, Copy)]
pub enum Op {
    Eq,
    Ne,
    Lt,
    Gt,
    Le,
    Ge,
}

impl Op {
    #[inline]
    fn holds(self, left: f32, right: f32) -> bool {
        match self {
            Self::Eq => left == right,
            Self::Ne => left != right,
            Self::Lt => left < right,
            Self::Gt => left > right,
            Self::Le => left <= right,
            Self::Ge => left >= right,
        }
    }
}

impl<M: RunsOn<H>, H: Host, W: World<H>> Run<'_, M, H, W> {
    #[inline]
    pub(super) fn holds(&mut self, command: u16) -> bool {
        M::__holds(self, command)
    }

    /// Compares one of the object's own parameters.
    #[inline]
    pub fn compares(&mut self, command: u16, (par, op, value): (Par, Op, f64)) -> bool {
        let value = self.or_fault(command, checked("val", value));
        value.is_some_and(|value| op.holds(self.world.site().read(par), value))
    }

    /// Whether some one object named `obj` is in the state and passes the comparison.
    pub fn finds(
        &mut self,
        command: u16,
        obj: Obj<'_>,
        st: Option<Name<'_>>,
        test: Option<(Par, Op, f64)>,
    ) -> bool {
        let test = test.map(|(par, op, value)| Ok((par, op, checked("val", value)?))).transpose();
        let Some(test) = self.or_fault(command, test) else { return false };
        let watching = self.watching;
        let Some((scene, index)) = self.world.site().staged() else { return false };
        let (group, state) = (scene.group(index, obj), st.map(|st| scene.name_id(index, st)));
        let found = match (obj.name, st.zip(state), test) {
            (Name::Listed(_), Some((Name::Listed(_), state)), None) => scene.is_any_in(group, state),
            _ => scene.members_of(group).any(|other| {
                state.is_none_or(|state| scene.is_in_named(other, state))
                    && test.is_none_or(|(par, op, value)| {
                        let par = scene.resolve(index, other, par);
                        par.is_ok_and(|par| op.holds(scene.read(other, par), value))
                    })
            }),
        };
        if watching {
            scene.watch(index, group, state.unwrap_or(NameId::NONE));
        }
        found
    }

    pub fn cur_scr(&mut self, screen: Name<'_>) -> bool {
        self.world
            .site()
            .scene()
            .is_some_and(|(scene, index)| scene.screens.current() == Some(scene.name_id(index, screen)))
    }

    pub fn pr_scr(&mut self, screen: Name<'_>) -> bool {
        self.world
            .site()
            .scene()
            .is_some_and(|(scene, index)| scene.screens.previous() == Some(scene.name_id(index, screen)))
    }

    pub fn was_scr(&mut self, screen: Name<'_>) -> bool {
        self.world
            .site()
            .scene()
            .is_some_and(|(scene, index)| scene.screens.has_shown(scene.name_id(index, screen)))
    }

    pub fn buy(&mut self, product: Name<'_>) -> bool {
        self.host.purchased(Self::text(product))
    }

    /// The condition of a `drop` with an `obj`.
    pub fn lands_on(&mut self, obj: Obj<'_>) -> bool {
        let Some((scene, index)) = self.world.site().staged() else { return false };
        scene.find_landings(index, obj);
        self.moment.hit = scene.next_landing();
        self.moment.hit.is_some()
    }

    /// The guards of such a `drop`: tries them on what it has landed on, the most covered first.
    pub fn lands_where(&mut self, guards: impl Fn(&mut Self) -> bool) -> bool {
        while self.moment.hit.is_some() && !guards(self) {
            self.moment.hit = self.world.site().staged().and_then(|(scene, _)| scene.next_landing());
        }
        self.moment.hit.is_some()
    }
}
