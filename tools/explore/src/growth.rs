//! Finds what keeps a search from ending: the values that were still new late in it.

use crate::identity::append_without_ids;
use crate::label::Labels;
use crate::step::World;
use kareta::explore::{Cast, Decor};
use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Debug;
use twox_hash::XxHash3_128;

/// Fewer values than this are no growth.
const FEWEST_VALUES: usize = 3;
const MOST_NAMES: usize = 4;

#[derive(Default)]
struct Values {
    hashes: BTreeSet<u128>,
    /// The last sample that had a new one.
    newest: usize,
}

/// Looks at ever fewer of the situations, some 200 in a million.
#[derive(Default)]
pub struct Growth {
    by_name: BTreeMap<String, Values>,
    samples: usize,
    next: usize,
}

impl Growth {
    /// `number` counts the situations from 0.
    pub fn offer<H: Debug>(&mut self, number: usize, world: &World<H>, ignored: &[String], decor: &Decor) {
        if number < self.next {
            return;
        }
        (self.next, self.samples) = (number + 1 + number / 16, self.samples + 1);
        let (stage, cast) = (&world.stage, Cast::of(&world.stage, ignored));
        let mut note = |owner: &str, (part, value): (String, String)| {
            let mut bytes = Vec::new();
            append_without_ids(&value, &cast, &mut bytes);
            let values = self.by_name.entry(format!("{part} of {owner}")).or_default();
            if values.hashes.insert(XxHash3_128::oneshot(&bytes)) {
                values.newest = self.samples;
            }
        };
        for field in fields(&world.host) {
            note("the host", field);
        }
        let (labels, mut counts) = (Labels::of(stage), BTreeMap::<String, usize>::new());
        for &id in cast.members() {
            let (label, data) = (labels.get(id), stage.inspect(id).and_then(|object| object.data));
            let parts = data.map(fields).into_iter().flatten().chain(cast.parts(stage, decor, id));
            parts.for_each(|part| note(&label.quoted(), part));
            *counts.entry(label.kind()).or_default() += 1;
        }
        for (kind, count) in counts {
            note(&format!("objects like {kind}"), ("the number".into(), count.to_string()));
        }
    }

    /// Those with the most values first.
    pub fn names(&self) -> Vec<String> {
        let is_late = |values: &Values| values.newest * 4 > self.samples * 3;
        let late = self.by_name.iter().filter(|(_, values)| is_late(values));
        let mut growing: Vec<(usize, &String)> =
            late.map(|(name, values)| (values.hashes.len(), name)).collect();
        growing.sort_by_key(|&(count, _)| std::cmp::Reverse(count));
        let fewest = growing.first().map_or(0, |most| most.0 / 4).max(FEWEST_VALUES);
        growing.into_iter().filter(|it| it.0 >= fewest).take(MOST_NAMES).map(|it| it.1.clone()).collect()
    }
}

/// The fields of a struct, from its pretty `Debug` text; or else all of that text.
fn fields(value: &dyn Debug) -> Vec<(String, String)> {
    let (text, mut fields) = (format!("{value:#?}"), Vec::<(String, String)>::new());
    let is_name = |name: &str| name.chars().all(|letter| letter.is_alphanumeric() || letter == '_');
    for line in text.lines() {
        match (line.strip_prefix("    ").and_then(|line| line.split_once(": ")), fields.last_mut()) {
            (Some((name, value)), _) if is_name(name) => {
                fields.push((format!("the field `{name}`"), value.into()));
            }
            (_, Some((_, value))) => value.push_str(line),
            _ => {}
        }
    }
    if fields.is_empty() { vec![("the data".into(), text)] } else { fields }
}
