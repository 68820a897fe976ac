//! Turns a plan's routines into the interpreter's, with each name looked up once.

use crate::pieces::{Link, Links};
use crate::routine::{Call, Computed, Routine, Step, Test};
use kareta::__private::live::{Value, method_named};
use kareta::__private::terms::{C, Key, Op, Par, Param};
use kareta_notation::model;
use kareta_notation::plan::{self, Operand};

/// The runtime's words and the plan's come from one declaration.
pub fn declared<T>(word: Option<T>) -> T {
    word.unwrap_or_else(|| unreachable!("the runtime has each word of the notation"))
}

impl Links {
    pub fn routine(&self, steps: &[plan::Step]) -> Routine {
        steps.iter().map(|step| self.step(step)).collect()
    }

    fn step(&self, step: &plan::Step) -> Step {
        match step {
            plan::Step::Call(call) => Step::Call(self.call(call)),
            plan::Step::Rust { command, piece } => Step::Rust(C(*command as u16), self.compiled(*piece)),
            plan::Step::If { test, then, otherwise } => Step::If {
                test: self.test(test),
                then: self.routine(then),
                otherwise: self.routine(otherwise),
            },
            plan::Step::Return(test) => Step::Return(self.test(test)),
        }
    }

    fn test(&self, test: &plan::Test) -> Test {
        let each = |tests: &[plan::Test]| tests.iter().map(|test| self.test(test)).collect();
        match test {
            plan::Test::Call(call) => Test::Call(self.call(call)),
            plan::Test::Rust { command, piece } => Test::Rust(C(*command as u16), self.compiled(*piece)),
            plan::Test::Not(test) => Test::Not(self.test(test).into()),
            plan::Test::All(tests) => Test::All(each(tests)),
            plan::Test::Any(tests) => Test::Any(each(tests)),
        }
    }

    fn compiled(&self, piece: usize) -> u32 {
        match self.pieces[piece] {
            Link::Compiled(number) => number,
            Link::Signal(..) => unreachable!("an event is only ever an operand"),
        }
    }

    pub fn call(&self, call: &plan::Call) -> Call {
        let computed = call.operands.iter().enumerate().filter_map(|(place, (_, operand))| match *operand {
            Operand::Var(var) => Some((place, Computed::Var(var as u16))),
            Operand::Rust(piece) => Some(match self.pieces[piece] {
                Link::Compiled(number) => (place, Computed::Rust(number)),
                Link::Signal(machine, event) => (place, Computed::Signal(machine, event)),
            }),
            _ => None,
        });
        Call {
            method: declared(method_named(call.method.name)),
            command: C(call.command as u16),
            operands: call
                .operands
                .iter()
                .map(|(key, it)| (declared(Key::named(key)), literal(it)))
                .collect(),
            computed: computed.collect(),
        }
    }
}

pub fn literal(operand: &Operand) -> Value<'static> {
    match *operand {
        Operand::Number(number) => Value::Number(number),
        Operand::Flag => Value::Flag,
        Operand::Op(op) => Value::Compare(comparison(op)),
        Operand::Name(name) => Value::Listed(name as u16),
        Operand::InnerName(name) => Value::Inner(name as u16),
        Operand::ForeignPar(name) => Value::Of(Par::Foreign(name as u16)),
        Operand::BodyPar(name) => Value::Of(Par::Body(declared(Param::named(name)))),
        Operand::VarPar(var) => Value::Of(Par::Var(var as u16)),
        Operand::Var(_) | Operand::Rust(_) => Value::Nothing,
    }
}

fn comparison(op: model::Op) -> Op {
    match op {
        model::Op::Eq => Op::Eq,
        model::Op::Ne => Op::Ne,
        model::Op::Lt => Op::Lt,
        model::Op::Gt => Op::Gt,
        model::Op::Le => Op::Le,
        model::Op::Ge => Op::Ge,
    }
}
