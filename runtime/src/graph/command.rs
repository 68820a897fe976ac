//! What the runtime knows about a command without running it.

use super::NONE;

macro_rules! kinds {
    ($($kind:ident $keyword:literal)*) => {
        /// In the order of the macro's own `Kind`, which computes the same bits.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Kind {
            $($kind),*
        }

        impl Kind {
            #[inline]
            pub(crate) const fn keyword(self) -> &'static str {
                match self {
                    $(Self::$kind => $keyword),*
                }
            }
        }
    };
}

kinds! {
    Init "init" Draw "draw" Set "set" Play "play" Var "var" Call "call"
    Wait "wait" Move "move" Rot "rot" Alpha "alpha" Scale "scale" Phys "phys"
    Click "click" Press "press" Release "release" TouchIn "touch_in" TouchOut "touch_out" Over "over"
    Drag "drag" Drop "drop" Throw "throw" Apply "apply" On "on" Step "step" Exit "exit" If "if"
}

impl Kind {
    /// The inputs that make an object take a press.
    pub(crate) const PRESSABLE: [Self; 5] =
        [Self::Click, Self::Press, Self::Release, Self::Drag, Self::Throw];
    pub(crate) const MOTION: u32 =
        Self::Move.bit() | Self::Rot.bit() | Self::Alpha.bit() | Self::Scale.bit() | Self::Phys.bit();
    pub(crate) const TOUCH: u32 = Self::TouchIn.bit() | Self::TouchOut.bit();

    #[inline]
    pub(crate) const fn bit(self) -> u32 {
        1 << self as u32
    }
}

/// When a command that waits for its guard tries it again.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GuardKind {
    None,
    /// It has only `obj`/`st` conditions: whenever one of those objects changes.
    Watched,
    /// At the end of each tick.
    Polled,
}

#[derive(Debug)]
pub struct CommandInfo {
    pub kind: Kind,
    pub state: u16,
    /// Its number in its list.
    pub number: u16,
    /// Its rank in the block, where states interleave.
    pub order: u16,
    pub line: u32,
    /// The next command of its list.
    pub next: u16,
    /// Its list stops after it.
    pub breaks: bool,
    /// Its chain among the state's registers.
    pub chain: u16,
    /// The cells that count its chain's loops.
    pub counters: (u16, u16),
    /// The cell of its own loop counter or its `apply` or `Guest` flag, or the clock of a `step`.
    pub register: u16,
    /// The cells that keep its computed `loop` and `p` while it runs.
    pub kept_repeats: u16,
    pub kept_chance: u16,
    pub guard: GuardKind,
    pub go: u16,
    pub ease: Option<fn(f32) -> f32>,
    /// What follows it, if that needs no turn.
    pub stride: Option<crate::scene::Stride>,
    /// The event of an `on`, with its pattern.
    pub event: &'static str,
    /// Its conditions and chance in words.
    pub guard_text: &'static str,
    /// The conditions alone, for a command that can wait for them.
    pub awaited_text: &'static str,
}

impl CommandInfo {
    pub const PLAIN: Self = Self {
        kind: Kind::Call,
        state: 0,
        number: 0,
        order: 0,
        line: 0,
        next: NONE,
        breaks: false,
        chain: NONE,
        counters: (0, 0),
        register: NONE,
        kept_repeats: NONE,
        kept_chance: NONE,
        guard: GuardKind::None,
        go: NONE,
        ease: None,
        stride: None,
        event: "",
        guard_text: "",
        awaited_text: "",
    };

    /// What labels its edge.
    pub(crate) const fn cause(&self) -> &'static str {
        if self.event.is_empty() { self.kind.keyword() } else { self.event }
    }
}

/// A command's mention of another object by a literal name.
#[derive(Debug)]
pub struct Reference {
    pub command: u16,
    pub obj: crate::value::Obj<'static>,
    /// An index into `Graph::names`, or `NONE`.
    pub st: u16,
    /// The name of a body parameter or a var, or empty.
    pub par: &'static str,
    /// The event that it sends, or empty.
    pub event: &'static str,
    /// The machine that the event belongs to.
    pub receiver: Option<fn() -> core::any::TypeId>,
}
