//! The jobs of set-up commands.

use super::process::length;
use super::{MOST_WORK, Run};
use crate::body::{Animation, Param};
use crate::chain::{Chain, Phase};
use crate::graph::{Kind, NONE};
use crate::scene::Message;
pub use crate::scene::Play;
use crate::site::{Site, World};
use crate::value::{Name, Obj, Par};
use crate::{FaultCause, Host, Machine, Picture, RunsOn, Sound, SoundKind};
use alloc::borrow::Cow;

#[derive(Clone, Copy)]
pub struct Draw<'a> {
    pub res: Option<Name<'a>>,
    pub ft: Option<f64>,
    pub c1: Option<f64>,
    pub c2: Option<f64>,
    pub c: Option<f64>,
    pub repeats: Option<f64>,
}

impl Draw<'_> {
    pub const NONE: Self = Self { res: None, ft: None, c1: None, c2: None, c: None, repeats: None };
}

/// A computed frame is rounded down, so that `c=(health / 10.0)` works.
fn frame(name: &'static str, value: Option<f64>) -> Result<Option<u32>, FaultCause> {
    match value {
        Some(value) if !(0.0..=f64::from(u32::MAX)).contains(&value) => Err(FaultCause::bad(name, value)),
        _ => Ok(value.map(|value| value as u32)),
    }
}

impl<M: RunsOn<H>, H: Host, W: World<H>> Run<'_, M, H, W> {
    /// Runs a set-up command if its guard holds. Returns whether its list goes on.
    #[inline]
    pub fn set_up(&mut self, command: u16) -> bool {
        if !M::__holds(self, command) {
            return true;
        }
        self.count_work();
        M::__perform(self, command);
        !Self::info(command).breaks
    }

    /// A start that names a set-up command.
    pub fn call(&mut self, mut command: u16) {
        // Lists that start each other can multiply, so a runaway must be able to end here.
        while command != NONE && self.work <= MOST_WORK && self.set_up(command) {
            command = Self::info(command).next;
        }
    }

    pub fn init<const N: usize>(&mut self, command: u16, values: [(Param, f64); N]) {
        let valid = values
            .iter()
            .try_for_each(|&(param, value)| Par::Body(param).checked(param.name(), value).map(drop));
        if self.or_fault(command, valid).is_some() {
            self.world.site().write_body(&values.map(|(param, value)| (param, value as f32)));
        }
    }

    /// Writes one of the object's own parameters.
    pub fn assign(&mut self, command: u16, par: Par, value: f64) {
        if let Some(value) = self.or_fault(command, par.checked("val", value)) {
            self.world.site().write(par, value);
        }
    }

    /// A `var` that copies a parameter: its own, or that of the first object named `obj`.
    pub fn copy(&mut self, command: u16, var: Par, obj: Option<Obj<'_>>, par: Par) {
        let site = self.world.site();
        let value = match (obj, site.scene()) {
            (Some(obj), Some((scene, index))) => scene.read_first(index, obj, par),
            _ => Ok(site.read(par)),
        };
        if let Some(value) = self.or_fault(command, value) {
            self.world.site().write(var, value);
        }
    }

    /// An empty `draw`.
    pub fn hide(&mut self) {
        self.forget_draws();
        self.body().details().hidden = true;
    }

    /// What earlier `draw` commands were to fire no longer happens.
    pub fn forget_draws(&mut self) {
        self.each_chain(|chain| {
            if chain.phase == Phase::Running && Self::info(chain.command).kind == Kind::Draw {
                *chain = Chain::IDLE;
            }
        });
    }

    /// Shows a picture. With `awaited`, the command is due when its animation ends.
    pub fn draw(&mut self, command: u16, draw: Draw<'_>, awaited: bool) {
        let mut length = 0;
        if let Some(animation) = self.animation(command, draw) {
            self.forget_draws();
            draw.res.into_iter().for_each(|res| self.show(res));
            let site = self.world.site();
            let view = site.view();
            length = animation.length(view.picture.map(|picture| picture.frames));
            // A plain picture needs no details.
            if view.details.hidden || view.details.animation != animation {
                let mut body = site.body();
                (body.details().hidden, body.details().animation) = (false, animation);
            }
        }
        if awaited {
            self.run_for(command, length);
        }
    }

    fn animation(&mut self, command: u16, draw: Draw<'_>) -> Option<Animation> {
        let repeats = self.count_of_repeats(command, draw.repeats.unwrap_or(0.0))?;
        let start = self.now();
        let animation = (|| {
            let again = frame("c1", draw.c1)?.unwrap_or(0);
            let (first, last) = (frame("c", draw.c)?.unwrap_or(again), frame("c2", draw.c2)?);
            Ok(match length("ft", draw.ft)? {
                Some(frame_time) => Animation { start, frame_time, first, again, last, repeats },
                None => Animation::still(first),
            })
        })();
        self.or_fault(command, animation)
    }

    fn show(&mut self, res: Name<'_>) {
        match self.world.site() {
            Site::Staged(scene, index) => {
                scene.set_picture(index, res);
                scene.names.ask_for_new_pictures(self.host);
            }
            Site::Solo(solo, _) if solo.res.as_deref() == Some(Self::text(res)) && solo.picture.is_some() => {
            }
            Site::Solo(solo, _) => {
                solo.picture = Picture::ask(self.host, Self::text(res));
                solo.res = Some(match res {
                    Name::Listed(index) => Cow::Borrowed(M::GRAPH.names[usize::from(index)]),
                    Name::Computed(text) => Cow::Owned(text.into()),
                });
            }
        }
    }

    pub fn play(&mut self, command: u16, play: Play<'_>) {
        if let Some(volume) = play.volume.filter(|volume| !(0.0..=1.0).contains(volume)) {
            return self.fault(command, FaultCause::bad("volume", volume));
        }
        let object = self.world.site().id();
        if let Some((scene, index)) = self.world.site().staged() {
            scene.note_sounds(index, &play);
        }
        if let Some(volume) = play.volume {
            self.body().details().volume = volume as f32;
        }
        let volume = self.world.site().view().details.volume;
        let Some(audio) = self.host.audio() else { return };
        if play.snd_stop {
            audio.stop_sounds(object);
        }
        if play.mus_stop {
            audio.stop_music();
        }
        if play.volume.is_some() {
            audio.set_volume(object, volume);
        }
        for (name, kind) in
            [(play.snd, SoundKind::Effect), (play.voice, SoundKind::Voice), (play.mus, SoundKind::Music)]
        {
            let looped = play.r#loop && kind != SoundKind::Voice;
            match name.map(Self::text) {
                Some(name) if play.preload => audio.preload(name),
                Some(name) => audio.play(&Sound { object, name, kind, looped, volume }),
                None => {}
            }
        }
    }

    /// Queues a message for each object named `obj` or, without one, for the object that was hit.
    fn tell(&mut self, command: u16, obj: Option<Obj<'_>>, message: Message<'_>) {
        let hit = self.moment.hit;
        if let Some((scene, index)) = self.world.site().staged() {
            let told = scene.tell(index, obj, hit, message);
            self.or_fault(command, told);
        }
    }

    pub fn set_state(&mut self, command: u16, obj: Option<Obj<'_>>, state: Name<'_>) {
        self.tell(command, obj, Message::State(state));
    }

    pub fn set_param(&mut self, command: u16, obj: Obj<'_>, par: Par, value: f64) {
        if let Some(value) = self.or_fault(command, par.checked("val", value)) {
            self.tell(command, Some(obj), Message::Param(par, value));
        }
    }

    pub fn send<P: Machine<Event: Send + Sync> + Send + Sync>(
        &mut self,
        command: u16,
        obj: Option<Obj<'_>>,
        event: P::Event,
    ) {
        self.tell(
            command,
            obj,
            Message::Event(&|troupe| troupe.store_event::<P>(&event), core::any::TypeId::of::<P>()),
        );
    }
}
