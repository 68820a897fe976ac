//! The calls that a state makes into the runtime.

use crate::model::Op;
use crate::table::{self, Role, Use};

/// What the runtime asks of a state. Those with a number ask it of one command.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Hook {
    /// Run the set-up commands, and start the chains.
    Enter,
    /// Offer one of the machine's own events, by its index in `Plan::events`.
    Receive(usize),
    Guard(usize),
    Probe(usize),
    /// Do a set-up command's work, set a process going, or have an input look for contacts.
    Job(usize),
    /// Run the `do`, starts, `loop` and `go`.
    Fire(usize),
}

/// It gives `true` unless it returns something else, and so does a hook that has no routine.
pub struct Routine {
    pub hook: Hook,
    pub steps: Vec<Step>,
}

#[derive(Clone)]
pub enum Step {
    Call(Call),
    /// Runs an action.
    Rust {
        command: usize,
        piece: usize,
    },
    If {
        test: Test,
        then: Vec<Step>,
        otherwise: Vec<Step>,
    },
    Return(Test),
}

/// `All` and `Any` stop as soon as they know.
#[derive(Clone)]
pub enum Test {
    Call(Call),
    Rust { command: usize, piece: usize },
    Not(Box<Test>),
    All(Vec<Test>),
    Any(Vec<Test>),
}

#[derive(Clone)]
pub struct Call {
    pub method: Method,
    pub command: usize,
    /// By parameter, in the order that they are computed.
    pub operands: Vec<(&'static str, Operand)>,
}

#[derive(Clone, Copy, Debug)]
pub enum Operand {
    Number(f64),
    Flag,
    Op(Op),
    /// An index into `Plan::names`, like the next two.
    Name(usize),
    /// An `obj` that was written with `./`.
    InnerName(usize),
    /// A `par` that is a var of another object.
    ForeignPar(usize),
    BodyPar(&'static str),
    /// A `par` that is this index into `Machine::vars`.
    VarPar(usize),
    /// The value of a var, as it is now.
    Var(usize),
    /// What a piece of Rust gives.
    Rust(usize),
}

impl Operand {
    pub fn is_computed(self) -> bool {
        matches!(self, Self::Var(_) | Self::Rust(_))
    }
}

/// A method of the runtime's `Turn`. Each takes a command.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Method {
    pub name: &'static str,
    pub takes_operands: bool,
    /// It gives a `bool`.
    pub answers: bool,
}

impl From<&Use> for Method {
    fn from(used: &Use) -> Self {
        Self {
            name: used.method,
            takes_operands: true,
            answers: matches!(used.role, Role::Test | Role::Probe),
        }
    }
}

/// The methods that all commands share. The runtime's `turn/control.rs` says what each does.
pub mod control {
    use super::Method;

    macro_rules! methods {
        ($($constant:ident $name:literal $takes_operands:literal $answers:literal;)*) => {
            $(pub const $constant: Method =
                Method { name: $name, takes_operands: $takes_operands, answers: $answers };)*
            pub(super) const ALL: &[Method] = &[$($constant),*];
        };
    }

    methods! {
        SET_UP "set_up" false false;
        ARM "arm" false false;
        OPEN "open" false false;
        START "start" false false;
        OPEN_ALL "open_all" false false;
        RUN_HELD "run_held" false false;
        LISTENS "listens" false true;
        HEAR "hear" false false;
        POST "post" false false;
        TAKE "take" false false;
        GO "go" false false;
        STYLED "styled" true false;
        DELAYS "delays" true true;
        RESUMES "resumes" false true;
        KEEP "keep" true true;
        REPEATS "repeats" true true;
        CHANCE "chance" true true;
    }
}

/// Every method that a plan can call, once each.
pub fn methods() -> Vec<Method> {
    let of_commands = table::kinds().flat_map(|kind| kind.uses()).map(Method::from);
    let mut all: Vec<Method> = control::ALL.iter().copied().chain(of_commands).collect();
    all.sort_unstable();
    all.dedup();
    all
}
