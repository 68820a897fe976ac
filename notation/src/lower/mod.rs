//! Lowers a checked machine to a plan. Nothing here can fail.

mod describe;
pub mod digest;
mod fingerprint;
mod idling;
mod layout;
mod operands;
mod routines;

use crate::model::{self, Ease, Guard, Kind, Machine, Number, Par, StateId, Text, Value};
use crate::plan::{Call, Command, Hook, Operand, Place, Plan, Reference, Routine, Step, Waits, control};
use crate::table::{self, Group, Trait};
use crate::tokens::{is_constant, mentions};
use operands::Operands;
use routines::StateLowering;
use std::collections::HashMap;

pub fn lower(machine: &Machine) -> Plan<'_> {
    let ((mut states, places), inputs) = (layout::of(machine), inputs(machine));
    let (mut operands, mut commands) = (Operands::default(), Vec::new());
    machine.peers.iter().for_each(|peer| _ = operands.name(&peer.name));
    let (declared, first_own_event) = (operands.names.len(), inputs.len());
    for (id, (state, written)) in states.iter_mut().zip(&machine.states).enumerate() {
        let (first, places) = (state.commands.start, &places[state.commands.clone()]);
        state.fingerprint = fingerprint::of(machine, written);
        (state.shape, state.digests) =
            (digest::shape(machine, written), digest::all(machine, written, places));
        state.routines = StateLowering {
            commands: &written.commands,
            first,
            places,
            first_own_event,
            operands: &mut operands,
        }
        .routines();
        let literal_jobs: HashMap<usize, &Call> = state.routines.iter().filter_map(literal_job).collect();
        commands.extend(written.commands.iter().zip(places).map(|(written, place)| {
            let handover = silent_successor(written, place).and_then(|next| literal_jobs.get(&next));
            let handover = handover.filter(|call| call.method != control::STYLED).map(|&call| call.clone());
            Command { handover, ..command(machine, id, written, place) }
        }));
    }
    idling::mark(machine, &mut commands);
    let references = written(machine).enumerate();
    let references =
        references.filter_map(|(n, command)| reference(machine, n, command, &mut operands)).collect();
    let needs_others = written(machine).position(needs_others);
    let needs_stage = needs_others.or_else(|| written(machine).position(|it| it.kind == Kind::Drag));
    Plan {
        machine,
        chains: states.iter().map(|state| state.chains.end).max().unwrap_or(0),
        words: states.iter().map(|state| state.cells.end).max().unwrap_or(0),
        standalone: machine.broken || needs_stage.is_none(),
        embeddable: machine.broken || needs_others.is_none(),
        states,
        commands,
        inputs,
        names: operands.names,
        declared,
        references,
        pieces: operands.pieces,
        notes: None,
        needs_stage,
    }
}

fn written(machine: &Machine) -> impl Iterator<Item = &model::Command> {
    machine.states.iter().flat_map(|state| &state.commands)
}

fn inputs(machine: &Machine) -> Vec<Kind> {
    let built_in = table::kinds().filter(|kind| kind.has(Trait::Event));
    built_in.filter(|&kind| written(machine).any(|command| command.kind == kind)).collect()
}

fn needs_others(command: &model::Command) -> bool {
    (command.kind.has(Trait::NeedsStage) && command.kind != Kind::Drag)
        || command.args.iter().any(|arg| table::STAGE_PARAMS.contains(&arg.name))
}

fn command<'m>(machine: &Machine, id: StateId, written: &'m model::Command, place: &Place) -> Command<'m> {
    let (state, kind) = (&machine.states[id], written.kind);
    let waits = waits(state, written);
    let ease = match written.arg("ease") {
        Some(Value::Ease(Ease::Named("linear"))) => None,
        Some(Value::Ease(ease)) => Some(ease),
        _ => None,
    };
    let guard_text = (kind.group() != Group::Condition).then(|| describe::guard(machine, state, written));
    Command {
        kind,
        state: id,
        order: written.order,
        span: written.span,
        place: place.clone(),
        breaks: written.breaks
            || kind.has(Trait::Breaks)
            || (kind.has(Trait::Branches) && written.go.is_some()),
        waits,
        idles: None,
        pries: idling::pries(written),
        go: written.go,
        ease,
        styled: written.is_styled(),
        tweened: written.tweened().and_then(|par| match par {
            Par::Body(name) => Some(Operand::BodyPar(name)),
            Par::Var(var) => Some(Operand::VarPar(*var)),
            Par::Foreign(_) => None,
        }),
        handover: None,
        event_text: describe::pattern(machine, written).unwrap_or_default(),
        guard_text: guard_text.unwrap_or_default(),
        awaited_text: waits.map(|_| describe::conditions(machine, state, written)).unwrap_or_default(),
    }
}

fn waits(state: &model::State, command: &model::Command) -> Option<Waits> {
    // Without `cx`, a name changes only in the object's own turns, each of which tries it again.
    let reads_others = |key| match command.arg(key) {
        Some(Value::Text(Text::Rust(rust))) => mentions(&rust.tokens).contains_key("cx"),
        _ => false,
    };
    match (&command.guard, &command.when) {
        _ if !command.kind.is_process() || !command.has_conditions() => None,
        _ if command.kind == Kind::Wait && ["obj", "until"].into_iter().any(reads_others) => {
            Some(Waits::Polled)
        }
        (None, None) => Some(Waits::Watched),
        (Some(guard), None) if asks_only_states(state, guard) => Some(Waits::Watched),
        _ => Some(Waits::Polled),
    }
}

/// Whether a guard only asks which objects exist and what state they are in, by names that cannot change.
fn asks_only_states(state: &model::State, guard: &Guard) -> bool {
    let is_fixed_name = |arg: &model::Arg| match (arg.name, &arg.value) {
        ("obj" | "st", Value::Text(Text::Literal(_))) => true,
        ("obj" | "st", Value::Text(Text::Rust(rust))) => is_constant(&rust.tokens),
        _ => false,
    };
    match guard {
        Guard::If(index) => {
            let condition = &state.commands[*index];
            condition.when.is_none() && condition.args.iter().all(is_fixed_name)
        }
        Guard::Not(guard) => asks_only_states(state, guard),
        Guard::All(guards) | Guard::Any(guards) => guards.iter().all(|guard| asks_only_states(state, guard)),
    }
}

/// The command that always follows this process, if nothing else happens as it ends.
fn silent_successor(command: &model::Command, place: &Place) -> Option<usize> {
    let fires = command.action.is_some() || !command.starts.is_empty() || command.go.is_some();
    let is_silent = !fires && !command.has_conditions();
    match command.repeats {
        _ if !command.kind.is_process() || command.kind == Kind::Seq || !is_silent => None,
        _ if command.is_styled() || command.arg("delay").is_some() => None,
        Some(Number::Literal(..0.0)) => Some(place.first),
        None if !command.breaks => place.next,
        _ => None,
    }
}

fn literal_job(routine: &Routine) -> Option<(usize, &Call)> {
    let (Hook::Job(command), [Step::Call(call)]) = (routine.hook, &routine.steps[..]) else { return None };
    call.operands.iter().all(|(_, operand)| !operand.is_computed()).then_some((command, call))
}

fn reference<'m>(
    machine: &Machine,
    number: usize,
    command: &'m model::Command,
    operands: &mut Operands<'m>,
) -> Option<Reference> {
    let literal = |key: &str| match command.arg(key)? {
        Value::Text(Text::Literal(text)) => Some(text.as_str()),
        _ => None,
    };
    let obj = literal("obj")?;
    let inner = obj.strip_prefix("./");
    let par = if let Some(Value::Par(par)) = command.arg("par") { describe::par(machine, par) } else { "" };
    Some(Reference {
        command: number,
        obj: operands.name(inner.unwrap_or(obj)),
        inner: inner.is_some(),
        st: literal("st").or(literal("until")).map(|st| operands.name(st)),
        par: par.into(),
        event: describe::event(command).unwrap_or_default(),
        receiver: if let Some(Value::Send { peer, .. }) = command.arg("ev") { *peer } else { None },
    })
}
