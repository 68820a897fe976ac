//! How large a machine may be. The runtime relies on these: its indices are 16 bits wide.

/// For states, for commands inside commands, for the parentheses and `!` of a guard, and for set-up lists that start one another.
pub const DEPTH: usize = 32;
pub const STATES: usize = 10_000;
pub const COMMANDS: usize = 60_000;
/// Commands of one kind in one state.
pub const LIST: usize = 1_000;
pub const VARS: usize = 1_000;
/// In a `path`.
pub const POINTS: usize = 10_000;
pub const MAGNITUDE: f64 = 1e18;
/// For `loop` and frame numbers.
pub const COUNT: f64 = i32::MAX as f64;
/// The commands and entries that the runtime lets one object run in an instant.
pub const WORK: usize = 10_000;
/// The steps that the search for runaways may take in one machine, so that it cannot slow a build much.
pub const REHEARSED: usize = 2_000_000;
/// Finding the nearest name reads every name, so only a block's first misspellings get a suggestion.
pub const SUGGESTIONS: usize = 100;

/// The largest `rate`.
pub const FASTEST_RATE: f64 = 1000.0;
