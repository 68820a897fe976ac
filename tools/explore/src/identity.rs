//! Tells situations apart by a hash of 128 bits. A step hashes anew only the objects that it may have changed.

use crate::explorer::Verdict;
use crate::log::Log;
use crate::step::{Step, World};
use kareta::ObjectId;
use kareta::explore::{self, Cast, Decor};
use std::fmt::{Debug, Write};
use twox_hash::XxHash3_128;

#[derive(Clone, Copy)]
pub struct Print {
    pub hash: u128,
    /// How many bytes went into it.
    pub size: usize,
}

#[derive(Clone, Copy)]
pub struct Part {
    print: Print,
    /// Time alone can change it.
    is_busy: bool,
}

/// A situation's objects, each with its print.
pub struct Portrait {
    pub cast: Cast,
    pub parts: Vec<Part>,
}

#[derive(Default)]
pub struct Printer {
    /// Kept only for its memory, like `text`.
    bytes: Vec<u8>,
    text: String,
    /// Those of the last print.
    pub parts: Vec<Part>,
}

impl Printer {
    pub fn portrait<H>(&mut self, world: &World<H>, ignored: &[String], decor: &Decor) -> Portrait {
        let cast = Cast::of(&world.stage, ignored);
        let parts = cast.members().iter().map(|&id| self.part(world, &cast, decor, id)).collect();
        Portrait { cast, parts }
    }

    pub fn print<H: Debug>(&mut self, world: &World<H>, portrait: &Portrait, verdict: Verdict) -> Print {
        self.parts.clone_from(&portrait.parts);
        self.sum(world, &portrait.cast, verdict)
    }

    /// The print after a step from the situation `before`, unless the step may have changed any object.
    pub fn print_after<H: Debug>(
        &mut self,
        world: &World<H>,
        (before, step, log): (&Portrait, Step, &Log),
        decor: &Decor,
        verdict: Verdict,
    ) -> Option<Print> {
        if matches!(step, Step::Start | Step::Action(_))
            || log.is_sweeping
            || !before.cast.has_all_of(&world.stage)
        {
            return None;
        }
        self.parts.clone_from(&before.parts);
        for (rank, &id) in before.cast.members().iter().enumerate() {
            if log.has_touched(id) || (self.parts[rank].is_busy && !step.is_move()) {
                self.parts[rank] = self.part(world, &before.cast, decor, id);
            }
        }
        Some(self.sum(world, &before.cast, verdict))
    }

    fn part<H>(&mut self, world: &World<H>, cast: &Cast, decor: &Decor, id: ObjectId) -> Part {
        self.bytes.clear();
        self.text.clear();
        let is_busy = cast.write_object(&world.stage, decor, id, (&mut self.bytes, &mut self.text));
        append_without_ids(&self.text, cast, &mut self.bytes);
        Part { print: Print { hash: XxHash3_128::oneshot(&self.bytes), size: self.bytes.len() }, is_busy }
    }

    fn sum<H: Debug>(&mut self, World { stage, host }: &World<H>, cast: &Cast, verdict: Verdict) -> Print {
        let Self { bytes, text, parts } = self;
        let number = |number: Option<usize>| number.unwrap_or(usize::MAX).to_le_bytes();
        bytes.clear();
        // The user's tests may look at what is left out.
        bytes.push(verdict.is_goal.into());
        bytes.extend(number(verdict.broken));
        bytes.extend(number(Some(parts.len())));
        for part in &*parts {
            bytes.extend_from_slice(&part.print.hash.to_le_bytes());
        }
        // The pointer's position is left out, but not who will find it there.
        let hovered = explore::hovered(stage);
        bytes.extend(hovered.iter().filter_map(|&id| cast.rank(id)).flat_map(usize::to_le_bytes));
        bytes.extend(number(None));
        cast.write_stage(stage, bytes);
        text.clear();
        write!(text, "{host:?}").expect("the host's `Debug` has failed");
        append_without_ids(text, cast, bytes);
        let size = bytes.len() + parts.iter().map(|part| part.print.size).sum::<usize>();
        Print { hash: XxHash3_128::oneshot(bytes), size }
    }
}

/// Appends `Debug` text with each id, such as `#3v1`, replaced by its object's place in spawn order.
pub fn append_without_ids(text: &str, cast: &Cast, bytes: &mut Vec<u8>) {
    fn number(text: &str) -> Option<(u32, &str)> {
        let (digits, rest) = text.split_at(text.bytes().take_while(u8::is_ascii_digit).count());
        Some((digits.parse().ok()?, rest))
    }
    let mut pieces = text.split('#');
    bytes.extend_from_slice(pieces.next().unwrap_or_default().as_bytes());
    for piece in pieces {
        bytes.push(b'#');
        let id = number(piece).and_then(|(index, rest)| Some((index, number(rest.strip_prefix('v')?)?)));
        let rest = id.map_or(piece, |(index, (generation, rest))| {
            // No text has this byte.
            bytes.push(0xff);
            bytes.extend(cast.rank_of_written(index, generation).unwrap_or(usize::MAX).to_le_bytes());
            rest
        });
        bytes.extend_from_slice(rest.as_bytes());
    }
}
