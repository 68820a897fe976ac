//! The routines of each state, as a `match` of direct calls, and the function that chooses the state.

use super::{list, variant};
use kareta_notation::plan::{Call, Hook, Operand, Plan, Routine, Step, Test};
use std::fmt::Write;

/// An `Actor` can then be as quick as a `match`. While a game is developed, it would undo the separate units.
const INLINE: &str = "#[cfg_attr(not(debug_assertions),inline(always))]";

/// Each state has a function of its own, so that none grows with the machine and checking stays linear.
pub fn print(plan: &Plan<'_>) -> String {
    let (mut text, mut routes) = (String::new(), String::new());
    let inline = if plan.standalone && plan.chains == 0 { INLINE } else { "" };
    for (id, state) in plan.states.iter().enumerate().filter(|(_, state)| !state.routines.is_empty()) {
        let arms: String = state.routines.iter().map(arm).collect();
        let _ = write!(
            text,
            "{inline}fn state_{id}(t:&mut Turn<'_>,hook:Hook)->bool{{match hook{{{arms}_=>{{}}}}true}}"
        );
        let _ = write!(routes, "{id}=>state_{id}(t,hook),");
    }
    text + &format!(
        "{inline}pub fn code(t:&mut Turn<'_>,id:S,hook:Hook)->bool{{match id.0{{{routes}_=>true}}}}"
    )
}

fn arm(Routine { hook, steps }: &Routine) -> String {
    let steps = block(steps);
    match hook {
        Hook::Enter => format!("Enter=>{steps}"),
        Hook::Receive(event) => format!("Receive({event})=>{steps}"),
        Hook::Guard(command) => format!("Guard(C({command}))=>{steps}"),
        Hook::Probe(command) => format!("Probe(C({command}))=>{steps}"),
        Hook::Job(command) => format!("Job(C({command}))=>{steps}"),
        Hook::Fire(command) => format!("Fire(C({command}))=>{steps}"),
    }
}

fn block(steps: &[Step]) -> String {
    format!("{{{}}}", steps.iter().map(step).collect::<String>())
}

fn step(step: &Step) -> String {
    match step {
        Step::Call(called) => call(called) + ";",
        Step::Rust { command, piece } => format!("t.rust(C({command}),{piece});"),
        Step::If { test: tested, then, otherwise } if otherwise.is_empty() => {
            format!("if {}{}", test(tested), block(then))
        }
        Step::If { test: tested, then, otherwise } => {
            format!("if {}{}else{}", test(tested), block(then), block(otherwise))
        }
        Step::Return(tested) => format!("return {};", test(tested)),
    }
}

fn test(tested: &Test) -> String {
    let joined = |tests: &[Test], operator: &str, of_none: bool| match tests {
        [] => of_none.to_string(),
        _ => format!("({})", tests.iter().map(test).collect::<Vec<String>>().join(operator)),
    };
    match tested {
        Test::Call(called) => call(called),
        Test::Rust { command, piece } => format!("t.rust(C({command}),{piece}).holds()"),
        Test::Not(tested) => format!("!{}", test(tested)),
        Test::All(tests) => joined(tests, "&&", true),
        Test::Any(tests) => joined(tests, "||", false),
    }
}

/// What needs the turn is computed first, since the call borrows it too.
fn call(called: &Call) -> String {
    let Call { method, command, operands } = called;
    let computed = operands.iter().enumerate().filter_map(|(n, (_, operand))| match operand {
        Operand::Var(var) => Some(format!("let v{n}=t.value_of({var});")),
        Operand::Rust(piece) => Some(format!("let v{n}=t.rust(C({command}),{piece});")),
        _ => None,
    });
    let computed: String = computed.collect();
    let values = if method.takes_operands { format!(",{}", values(called)) } else { String::new() };
    let call = format!("t.{}(C({command}){values})", method.name);
    if computed.is_empty() { call } else { format!("({{{computed}{call}}})") }
}

/// Empty for an operand that is not a `par`.
pub fn par(operand: Operand) -> String {
    match operand {
        Operand::ForeignPar(name) => format!("Par::Foreign({name})"),
        Operand::BodyPar(name) => format!("Par::Body(Param::{})", variant(name)),
        Operand::VarPar(var) => format!("Par::Var({var})"),
        _ => String::new(),
    }
}

/// A call's operands, as a slice.
pub fn values(call: &Call) -> String {
    let values = call.operands.iter().enumerate().map(|(n, &(key, operand))| {
        let value = match operand {
            Operand::Number(number) => format!("Number({number:?})"),
            Operand::Flag => "Flag".into(),
            Operand::Op(op) => format!("Compare(Op::{op:?})"),
            Operand::Name(name) => format!("Listed({name})"),
            Operand::InnerName(name) => format!("Inner({name})"),
            Operand::ForeignPar(_) | Operand::BodyPar(_) | Operand::VarPar(_) => {
                format!("Of({})", par(operand))
            }
            Operand::Var(_) | Operand::Rust(_) => format!("v{n}.value()"),
        };
        format!("(Key::{},{value})", variant(key))
    });
    format!("&[{}]", list(values))
}
