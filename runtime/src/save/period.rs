//! The period of sampling.

use super::error::{Checked, damaged};
use super::exact::Exact;
use crate::pace::Period;
use crate::time::to_duration;

pub fn capture(period: Option<Period>) -> Option<Exact<u64>> {
    period.map(|period| Exact(period.length().as_nanos() as u64))
}

pub fn restore(saved: Option<Exact<u64>>) -> Checked<Option<Period>> {
    let period = saved.map(|nanos| Period::new(to_duration(nanos.0))).transpose();
    period.map_err(|_| damaged("the period of sampling is too short"))
}
