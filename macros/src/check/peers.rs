//! Checks against the machines on `obj` lines. Only rustc can see those, so each check is a constant.

use crate::model::Machine;
use crate::report::Report;

pub fn check(_: &Machine, _: &mut Report) {}
