//! A plan as text, for reading a change to the lowering in a diff.

use super::{Call, Operand, Plan, Step, Test};
use crate::table;
use std::fmt::{self, Display, Formatter};

impl Display for Plan<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        writeln!(f, "{}: {} chains, {} words", self.machine.item.name, self.chains, self.words)?;
        for (state, written) in self.states.iter().zip(&self.machine.states) {
            write!(f, "\nstate {:?}: chains {:?}, ", written.name, state.chains)?;
            writeln!(f, "clocks {:?}, cells {:?}", state.clocks, state.cells)?;
            for number in state.commands.clone() {
                let command = &self.commands[number];
                write!(
                    f,
                    "  command {number} is `{}` {}",
                    table::keyword(command.kind),
                    command.place.number
                )?;
                command.waits.iter().try_for_each(|waits| write!(f, ", {waits:?}"))?;
                command.handover.iter().try_for_each(|next| write!(f, ", hands over to {}", next.command))?;
                writeln!(f)?;
            }
            for routine in &state.routines {
                writeln!(f, "  {:?}:", routine.hook)?;
                self.show_steps(f, &routine.steps, 4)?;
            }
        }
        Ok(())
    }
}

impl Plan<'_> {
    fn show_steps(&self, f: &mut Formatter<'_>, steps: &[Step], indent: usize) -> fmt::Result {
        for step in steps {
            write!(f, "{:indent$}", "")?;
            match step {
                Step::Call(call) => writeln!(f, "{}", self.show_call(call))?,
                Step::Rust { piece, .. } => writeln!(f, "{}", self.show_piece(*piece))?,
                Step::Return(test) => writeln!(f, "return {}", self.show_test(test))?,
                Step::If { test, then, otherwise } => {
                    writeln!(f, "if {}", self.show_test(test))?;
                    self.show_steps(f, then, indent + 2)?;
                    if !otherwise.is_empty() {
                        writeln!(f, "{:indent$}else", "")?;
                        self.show_steps(f, otherwise, indent + 2)?;
                    }
                }
            }
        }
        Ok(())
    }

    fn show_test(&self, test: &Test) -> String {
        let each =
            |tests: &[Test]| tests.iter().map(|test| self.show_test(test)).collect::<Vec<_>>().join(", ");
        match test {
            Test::Call(call) => self.show_call(call),
            Test::Rust { piece, .. } => self.show_piece(*piece),
            Test::Not(test) => format!("not {}", self.show_test(test)),
            Test::All(tests) => format!("all({})", each(tests)),
            Test::Any(tests) => format!("any({})", each(tests)),
        }
    }

    fn show_call(&self, call: &Call) -> String {
        let operands = call.operands.iter().map(|&(key, operand)| match operand {
            Operand::Number(number) => format!(", {key}={number}"),
            Operand::Name(name) => format!(", {key}={:?}", self.names[name]),
            Operand::Rust(piece) => format!(", {key}={}", self.show_piece(piece)),
            other => format!(", {key}={other:?}"),
        });
        format!("{}({}{})", call.method.name, call.command, operands.collect::<String>())
    }

    fn show_piece(&self, piece: usize) -> String {
        format!(
            "rust {piece} `{}`",
            self.pieces[piece].rust.map(|rust| rust.tokens.to_string()).unwrap_or_default()
        )
    }
}
