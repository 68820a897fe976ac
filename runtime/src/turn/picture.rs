//! `draw`: pictures, their animations, and texts.

use super::Turn;
use super::glide::length;
use crate::body::Animation;
use crate::caption::Caption;
use crate::fault::FaultCause;
use crate::graph::CommandId;
use crate::host::TextAlign;
use crate::operand::{Lookup, Name, Operands};
use crate::registers::{Chain, Phase};
use crate::time::Time;
use crate::used;
use crate::value::checked;
use crate::words::{Key, Kind};

/// A computed frame is rounded down, so that `c=(health / 10.0)` works.
fn frame(operands: &Operands<'_>, key: Key) -> Result<Option<u32>, FaultCause> {
    match operands.number(key) {
        Some(value) if !(0.0..=f64::from(u32::MAX)).contains(&value) => {
            Err(FaultCause::bad(key.name(), value))
        }
        value => Ok(value.map(|value| value as u32)),
    }
}

impl Turn<'_> {
    /// Shows a picture, or with no parameters hides it. One that fires anything is due when its animation ends.
    pub fn draw(&mut self, command: CommandId, operands: &Operands<'_>) {
        let mut length = 0;
        if operands.iter().all(|(key, _)| matches!(key, Key::Loop | Key::Break)) {
            self.forget_draws();
            // Like `set { break }`, a `draw { break }` only keeps the rest of its list for starts.
            if !operands.flag(Key::Break) {
                self.object.body_mut().details().hidden = true;
            }
        } else if operands.flag(Key::Text) {
            self.draw_text(command, operands);
        } else if let Some(animation) = self.animation(command, operands) {
            self.forget_draws();
            if let Some(res) = operands.name(Key::Res) {
                self.object.show(res, self.game.host());
            }
            length = self.animate(animation);
            if animation.repeats.is_none() {
                self.object.body_mut().details().drawn_by = command.0;
            }
        }
        if self.info(command).chain.is_some() {
            self.run_for(command, length);
        }
    }

    fn draw_text(&mut self, command: CommandId, operands: &Operands<'_>) {
        let size = operands.number(Key::Size).unwrap_or(16.0);
        let size = if size < 0.0 { Err(FaultCause::bad("size", size)) } else { checked("size", size) };
        let (Some(size), Some(text)) = (self.or_fault(command, size), operands.name(Key::Text)) else {
            return;
        };
        let graph = self.graph;
        self.forget_draws();
        used::TEXTS.note();
        self.object.show_text(&Caption {
            text: graph.text(text),
            is_plain: matches!(text, Name::Computed(_)),
            font: operands.name(Key::Res).map(|font| graph.text(font)),
            size,
            align: operands
                .number(Key::Align)
                .map_or(TextAlign::Center, |place| TextAlign::ALL[place as usize]),
        });
        self.animate(Animation::still(0));
    }

    /// What earlier `draw` commands were to fire no longer happens.
    fn forget_draws(&mut self) {
        for chain in &mut *self.registers.chains {
            if chain.phase == Phase::Running && self.graph.command(chain.command).kind == Kind::Draw {
                *chain = Chain::IDLE;
            }
        }
    }

    fn animation(&mut self, command: CommandId, operands: &Operands<'_>) -> Option<Animation> {
        let repeats = self.count_of_repeats(command, operands.number(Key::Loop).unwrap_or(0.0))?;
        let start = self.now;
        let animation = (|| {
            let again = frame(operands, Key::C1)?.unwrap_or(0);
            let (first, last) = (frame(operands, Key::C)?.unwrap_or(again), frame(operands, Key::C2)?);
            Ok(match length(operands, Key::Ft)? {
                Some(frame_time) => Animation { start, frame_time, first, again, last, repeats },
                None => Animation::still(first),
            })
        })();
        self.or_fault(command, animation)
    }

    /// Returns the animation's length.
    fn animate(&mut self, animation: Animation) -> Time {
        let view = self.object.view();
        let length = animation.length(view.picture.map(|picture| picture.frames));
        // A plain picture needs no details.
        if view.details.hidden || view.details.animation != animation {
            let mut body = self.object.body_mut();
            (body.details().hidden, body.details().animation) = (false, animation);
        }
        length
    }
}
