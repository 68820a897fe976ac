//! Machines that came from text. A save holds each text once, and names the machine by its number.

use super::format::{Script, Text, owned};
use crate::scene::Pool;
use alloc::{format, vec::Vec};

/// The type that a `Save` lists for all of them.
pub const LISTED_AS: &str = "Script";

/// No struct's name has a space.
const PREFIX: &str = "script ";

/// `None` unless the pool runs a script.
pub fn text(pool: &Pool) -> Option<&str> {
    #[cfg(feature = "live")]
    if pool.graph.live.revised.is_none() {
        return pool.revision.as_ref().map(|revision| revision.text());
    }
    let _ = pool;
    None
}

pub fn capture<'a>(pools: impl Iterator<Item = &'a Pool>) -> Vec<Script> {
    let mut all: Vec<(&str, &str)> = pools.filter_map(|pool| Some((pool.graph.name, text(pool)?))).collect();
    all.sort_unstable();
    // A reload can give two pools one text.
    all.dedup();
    all.into_iter().map(|(name, text)| Script { name: owned(name), text: owned(text) }).collect()
}

pub fn numbered(number: usize) -> Text {
    format!("{PREFIX}{number}").into()
}

pub fn machine_name(all: &[Script], name: &str, text: &str) -> Text {
    numbered(all.partition_point(|script| (&*script.name, &*script.text) < (name, text)))
}

pub fn is_script(machine: &str) -> bool {
    machine.starts_with(PREFIX)
}
