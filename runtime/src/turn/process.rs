//! Sets each kind of process going.

use super::Turn;
use super::glide::{Glide, Outcome, length, spins};
use crate::body::{Aim, Lane};
use crate::fault::FaultCause;
use crate::graph::CommandId;
use crate::operand::{Lookup, Operands, Value};
use crate::time::{LAST, NEVER, SECOND, Time, from_millis};
use crate::used;
use crate::value::{checked, checked_option, saturate};
use crate::words::{Key, Param};

impl Turn<'_> {
    /// A faulty command has changed nothing, and takes no time.
    #[inline]
    pub(super) fn last(&mut self, command: CommandId, length: Outcome<Time>) {
        let length = self.or_fault(command, length).unwrap_or(0);
        self.run_for(command, length);
    }

    /// Inlined, it works out a literal length at compile time.
    #[inline]
    pub fn wait(&mut self, command: CommandId, operands: &Operands<'_>) {
        match *operands {
            [(Key::T, Value::Number(millis @ 0.0..f64::INFINITY))] => {
                self.run_for(command, from_millis(millis))
            }
            _ => {
                if operands.flag(Key::Until) {
                    used::AWAITS.note();
                }
                self.wait_or_fault(command, operands);
            }
        }
    }

    fn wait_or_fault(&mut self, command: CommandId, operands: &Operands<'_>) {
        if used::AWAITS.is_noted() {
            self.send_event(command, operands);
        }
        let length = self.roll(command, operands);
        self.last(command, length);
    }

    fn roll(&mut self, command: CommandId, operands: &Operands<'_>) -> Outcome<Time> {
        let mean = length(operands, Key::T)?.unwrap_or(0);
        let Some(spread) = length(operands, Key::Dt)? else { return Ok(mean) };
        let too_wide = || FaultCause::bad("dt", operands.number(Key::Dt).unwrap_or_default());
        let shortest = mean.checked_sub(spread).ok_or_else(too_wide)?;
        let most = spread / 500;
        let rolled = self.object.stream().below(most + 1);
        let steered = if most == 0 { None } else { self.object.steer(command, true) };
        let micros = steered.map_or(rolled, |is_shortest| if is_shortest { 0 } else { most });
        Ok(LAST.min(shortest + micros * 1000))
    }

    /// Any command that takes a lane along a curve.
    pub fn glide(&mut self, command: CommandId, operands: &Operands<'_>) {
        let info = self.info(command);
        let Some(lane) = Lane::of(info.kind) else { return };
        let length =
            Glide::read(lane, operands).map(|glide| glide.start(&mut self.object.body_mut(), info.ease));
        self.last(command, length);
    }

    pub fn rot(&mut self, command: CommandId, operands: &Operands<'_>) {
        let Some(speed) = spins(operands) else { return self.glide(command, operands) };
        let length = self.spin(command, speed, operands);
        self.last(command, length);
    }

    fn spin(&mut self, command: CommandId, speed: f64, operands: &Operands<'_>) -> Outcome<Time> {
        let (narrow_speed, length) = (checked("vr", speed)?, length(operands, Key::T)?);
        let (ease, mut body) = (self.info(command).ease, self.object.body_mut());
        let Some(length) = length else {
            body.spin(narrow_speed);
            return Ok(NEVER);
        };
        let from = body.resting(Lane::Angle);
        let to = saturate(f64::from(from[0]) + speed * length as f64 / SECOND);
        body.glide(Lane::Angle, from, [to, 0.0], length, ease);
        Ok(length)
    }

    pub fn phys(&mut self, command: CommandId, operands: &Operands<'_>) {
        let only_breaks = operands.is_empty() && self.info(command).breaks;
        let length = if only_breaks { Ok(0) } else { self.take_off(operands) };
        self.last(command, length);
    }

    fn take_off(&mut self, operands: &Operands<'_>) -> Outcome<Time> {
        let value = |key: Key| checked_option(key.name(), operands.number(key));
        let aim = Aim {
            position: [value(Key::Tx)?, value(Key::Ty)?],
            velocity: [value(Key::Tvx)?, value(Key::Tvy)?],
        };
        let length = length(operands, Key::T)?;
        let stored = [value(Key::Vx)?, value(Key::Vy)?, value(Key::Ax)?, value(Key::Ay)?];
        let mut body = self.object.body_mut();
        for (param, value) in [Param::Vx, Param::Vy, Param::Ax, Param::Ay].into_iter().zip(stored) {
            value.into_iter().for_each(|value| body.write(&[(param, value)]));
        }
        used::FLIGHTS.note();
        let end = body.fly(aim, length);
        Ok(if end == NEVER { NEVER } else { end - body.now })
    }
}
