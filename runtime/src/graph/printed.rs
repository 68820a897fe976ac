//! The short forms in which a graph is printed. rustc reads every block again after each edit, in a time that grows
//! with the tokens, so whatever follows from the rest is worked out here, at compile time.

use super::{CommandId, CommandInfo, Digest, StateId, StateInfo, Waits};
use crate::operand::{Operands, Par};
use crate::words::Kind;

/// Stands for a command's own index, until `commands` has put it in its place.
const OWN: u16 = u16::MAX;

macro_rules! setters {
    ($ty:ident: $($method:ident($($name:ident: $of:ty),*) $field:ident = $value:expr;)*) => {
        impl $ty {
            $(#[doc(hidden)]
            #[must_use]
            pub const fn $method(mut self, $($name: $of),*) -> Self {
                self.$field = $value;
                self
            })*
        }
    };
}

setters! { StateInfo:
    within(parent: u16) parent = Some(StateId(parent));
    first_child(child: u16) first_child = Some(StateId(child));
    depth(depth: u8) depth = depth;
    history(word: u32) history = Some(word);
    commands(start: u16, end: u16) commands = start..end;
    chains(start: u32, end: u32) chains = start..end;
    clocks(start: u32, end: u32) clocks = start..end;
    cells(start: u32, end: u32) cells = start..end;
    sampled() sampled = true;
}

setters! { CommandInfo:
    number(number: u16) number = number;
    order(order: u16) order = order;
    first(command: u16) first = CommandId(command);
    next(command: u16) next = Some(CommandId(command));
    breaks() breaks = true;
    chain(chain: u32) chain = Some(chain);
    counters(start: u32, end: u32) counters = start..end;
    register(word: u32) register = Some(word);
    kept_repeats(word: u32) kept_repeats = Some(word);
    kept_chance(word: u32) kept_chance = Some(word);
    cursor(word: u32) cursor = Some(word);
    holder(command: u16) holder = Some(CommandId(command));
    held(start: u16, end: u16) held = start..end;
    with() with = true;
    waits(waits: Waits) waits = Some(waits);
    idles(params: u32) idles = Some(params);
    pries() pries = true;
    ease(curve: fn(f32) -> f32) ease = Some(curve);
    styled() styled = true;
    tweened(par: Par) tweened = Some(par);
    handover(next: u16, operands: &'static Operands<'static>) handover = Some((CommandId(next), operands));
    event(text: &'static str) event = text;
    guard_text(text: &'static str) guard_text = text;
    awaited_text(text: &'static str) awaited_text = text;
}

/// Says that the process struct `From` has a transition function to `To`.
pub trait HasEdge<From, To> {
    const ENDS: Ends;
}

/// The indices of the states that an edge leads from and to.
pub type Ends = (u16, u16);

impl CommandInfo {
    /// Each `go` is given through its transition function, so an edge that has none cannot be taken.
    #[must_use]
    pub const fn go<E: HasEdge<From, To>, From, To>(mut self, edges: E, _: fn(From) -> To) -> Self {
        core::mem::forget(edges);
        self.go = Some(StateId(E::ENDS.1));
        self
    }
}

#[must_use]
pub const fn state(name: &'static str, kinds: u64, shape: u64) -> StateInfo {
    StateInfo { name, kinds, shape, ..StateInfo::PLAIN }
}

#[must_use]
pub const fn command(kind: Kind) -> CommandInfo {
    let first = if kind.is_among(Kind::PROCESSES) { OWN } else { 0 };
    CommandInfo { kind, order: OWN, first: CommandId(first), ..CommandInfo::PLAIN }
}

/// Gives each command its state and its line.
#[must_use]
pub const fn commands<const N: usize>(
    states: &[StateInfo],
    lines: &[u32],
    mut commands: [CommandInfo; N],
) -> [CommandInfo; N] {
    let (mut index, mut state) = (0, 0);
    while index < N {
        while index >= states[state].commands.end as usize {
            state += 1;
        }
        let command = &mut commands[index];
        (command.state, command.line) = (StateId(state as u16), lines[index]);
        if command.order == OWN {
            command.order = index as u16;
        }
        if command.first.0 == OWN {
            command.first.0 = index as u16;
        }
        index += 1;
    }
    commands
}

/// `velocities` is by command, for those that have one.
#[must_use]
pub const fn digests<const N: usize>(values: [u32; N], mut velocities: &[(usize, [u32; 2])]) -> [Digest; N] {
    let (mut digests, mut index) = ([Digest { values: 0, velocity: [0; 2] }; N], 0);
    while index < N {
        digests[index].values = values[index];
        index += 1;
    }
    while let [(command, velocity), rest @ ..] = velocities {
        (digests[*command].velocity, velocities) = (*velocity, rest);
    }
    digests
}
