//! What a generated process struct is written in.

use crate::registers::Chain;

pub use core::fmt::{Debug, Result as Written};

pub type Formatter<'a, 'b> = &'a mut core::fmt::Formatter<'b>;

/// The content of a process struct: the registers of one state.
#[derive(Clone, Copy, Debug)]
#[allow(dead_code, reason = "the drivers keep the same registers side by side, for all states")]
pub struct Process<const CHAINS: usize, const WORDS: usize> {
    chains: [Chain; CHAINS],
    words: [u64; WORDS],
}

impl<const CHAINS: usize, const WORDS: usize> Process<CHAINS, WORDS> {
    pub const FRESH: Self = Self { chains: [Chain::IDLE; CHAINS], words: [0; WORDS] };
}

// The usual sizes have names, since rustc checks each number in a type as if it were a function.
kareta_macros::process_sizes!();
