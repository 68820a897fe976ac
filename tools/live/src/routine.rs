//! The interpreter. It makes a plan's calls, and knows nothing of any command.

use kareta::__private::Answer;
use kareta::__private::live::{Method, Operands, Value};
use kareta::__private::terms::{C, Key, Turn};
use smallvec::SmallVec;
use std::any::TypeId;

pub type Routine = Box<[Step]>;

pub enum Step {
    Call(Call),
    Rust(C, u32),
    If { test: Test, then: Routine, otherwise: Routine },
    Return(Test),
}

pub enum Test {
    Call(Call),
    Rust(C, u32),
    Not(Box<Test>),
    All(Box<[Test]>),
    Any(Box<[Test]>),
}

pub struct Call {
    pub method: Method,
    pub command: C,
    /// Those that are computed hold `Nothing`.
    pub operands: Box<Operands<'static>>,
    /// Each with its place among the operands, in order.
    pub computed: Box<[(usize, Computed)]>,
}

pub enum Computed {
    Var(u16),
    /// By the build's number.
    Rust(u32),
    /// An event without payload, for the machine of this type or else for its own.
    Signal(Option<TypeId>, &'static str),
}

/// `None` unless a step returns.
#[inline]
pub fn run(steps: &[Step], turn: &mut Turn<'_>) -> Option<bool> {
    for step in steps {
        match step {
            Step::Call(call) => drop(call.make(turn)),
            Step::Rust(command, piece) => drop(turn.rust(*command, *piece)),
            Step::If { test, then, otherwise } => {
                if let Some(answer) = run(if test.holds(turn) { then } else { otherwise }, turn) {
                    return Some(answer);
                }
            }
            Step::Return(test) => return Some(test.holds(turn)),
        }
    }
    None
}

impl Test {
    fn holds(&self, turn: &mut Turn<'_>) -> bool {
        match self {
            Self::Call(call) => call.make(turn),
            Self::Rust(command, piece) => turn.rust(*command, *piece).holds(),
            Self::Not(test) => !test.holds(turn),
            Self::All(tests) => tests.iter().all(|test| test.holds(turn)),
            Self::Any(tests) => tests.iter().any(|test| test.holds(turn)),
        }
    }
}

impl Call {
    #[inline]
    fn make(&self, turn: &mut Turn<'_>) -> bool {
        if self.computed.is_empty() {
            return (self.method)(turn, self.command, &self.operands);
        }
        self.make_with(turn, |_| true)
    }

    /// Makes the call without the operands that are not wanted, which are not computed either.
    pub fn make_with(&self, turn: &mut Turn<'_>, is_wanted: impl Fn(Key) -> bool) -> bool {
        let mut answers: SmallVec<[Answer; 4]> = SmallVec::new();
        for (place, computed) in &self.computed {
            answers.push(match *computed {
                _ if !is_wanted(self.operands[*place].0) => Answer::Nothing,
                Computed::Var(var) => turn.value_of(var),
                Computed::Rust(piece) => turn.rust(self.command, piece),
                Computed::Signal(machine, event) => turn.signal_for(machine, event),
            });
        }
        let mut operands: SmallVec<[(Key, Value<'_>); 8]> = SmallVec::from_slice(&self.operands);
        for ((place, _), answer) in self.computed.iter().zip(&answers) {
            operands[*place].1 = answer.value();
        }
        operands.retain(|operand| is_wanted(operand.0));
        (self.method)(turn, self.command, &operands)
    }
}
