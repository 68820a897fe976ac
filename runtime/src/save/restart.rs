//! Cuts the styled glides of the states that a load restarts.
//!
//! A save has each value whole, and each motion's own share of it. Leaving a motion out is enough, unless another
//! goes on with the same value, or a cut would have put the value elsewhere.

use super::error::Checked;
use super::format::{self, Fact, Motion, Progress, Styled};
use crate::body::{BodyMut, BodyView, Channel, Param, Tweened};
use crate::graph::{CommandInfo, Graph};
use crate::operand::Par;
use crate::value::saturate;
use crate::words::Kind;
use alloc::vec::Vec;

/// A body's whole values, before any motion is put back.
pub struct Standing([f64; Param::ALL.len()]);

fn read(view: &BodyView<'_>, param: Param) -> f64 {
    if param == Param::Ang { view.degrees() } else { view.param(param).into() }
}

fn styled(states: &[format::State]) -> impl Iterator<Item = (&str, &Styled)> {
    states.iter().flat_map(|state| &state.commands).filter_map(|command| match &command.fact {
        Fact::Current(Progress { motion: Some(Motion::Styled(styled)), .. }) => {
            Some((&*command.kind, &**styled))
        }
        _ => None,
    })
}

impl Standing {
    pub fn of(view: &BodyView<'_>) -> Self {
        Self(core::array::from_fn(|n| read(view, Param::ALL[n])))
    }

    /// The first `kept` states have been put back. Returns the vars to change.
    pub fn cut(
        mut self,
        graph: &Graph,
        saved: &format::Machine,
        kept: usize,
        body: &mut BodyMut<'_>,
    ) -> Checked<Vec<(usize, f32)>> {
        let (restarted, mut vars) = (&saved.states[kept.min(saved.states.len())..], Vec::new());
        if restarted.is_empty() || styled(&saved.states).next().is_none() {
            return Ok(vars);
        }
        for (kind, motion) in styled(restarted).filter(|(_, motion)| motion.from || motion.yoyo) {
            let tweened = motion.par.as_ref().and_then(|name| Par::named(name, graph.vars));
            let command = Kind::named(kind).map(|kind| CommandInfo { kind, tweened, ..CommandInfo::PLAIN });
            let Some(channel) = command.as_ref().and_then(Channel::of) else { continue };
            for (axis, value) in (0..3).filter_map(|axis| Some((axis, channel.value(axis)?))) {
                let end = motion.span.to[axis].value("a motion's target")?;
                let remaining = f64::from(end) - f64::from(motion.reached[axis].value("a motion's value")?);
                match value {
                    Tweened::Param(param) => self.0[param as usize] += remaining,
                    Tweened::Colour(axis) => self.0[Param::COLOURS[axis] as usize] += remaining,
                    Tweened::Var(var) => vars.push((var.into(), end)),
                }
            }
        }
        for (&param, value) in Param::ALL.iter().zip(self.0) {
            match param {
                // It would stop following the box's centre.
                Param::Px | Param::Py if body.view().follows_picture(param) => {}
                _ if read(&body.view(), param) == value => {}
                // A flight that goes on has its own velocity.
                _ if param.steers_flight() => {}
                Param::Ang => body.write_degrees(value),
                Param::W | Param::H => body.write(&[(param, saturate(value).max(0.0))]),
                _ => body.write(&[(param, saturate(value))]),
            }
        }
        Ok(vars)
    }
}
