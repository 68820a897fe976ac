//! The macro never panics: whatever is done to a valid block, it expands, and its errors have a place.

use super::{analyse, assert_accepted};
use fastrand::Rng;
use kareta_notation::model::{Guard, Kind, Machine, Number, Par, State, Value};
use proc_macro2::{Delimiter, Group, TokenStream, TokenTree};

const ROUNDS: u64 = 2000;

/// Between them, every line, command and form of value.
const BLOCKS: [&str; 4] = [
    r#"/// A turret.
    #[derive(PartialEq)]
    pub struct Turret { pub heat: f32, pub(crate) ammo: Map<u8, u8> = Map::<u8, u8>::new() }
    host Game<'_>; obj "gate": Gate; event Hit(f32, u8); event Reload; start "idle"; mod turret_states;
    st = "idle" {
        draw { res="turret" ft=50 c1=3 c2=0 c=1 loop=1 go=firing }
        click { go="firing" if=0&!busy p=.5 }
        if { obj="gate" st="open" }
        if { id=busy par="heat" op=>= val=3 when=(self.heat > 1.0) }
        on { ev=Hit(n, _) do=(self.heat += n) set=0 }
        set { obj="./gate" ev=Knock(1) break }
        var { name="heat" obj="gate" par="wear" }
    }
    st = "firing" {
        rot { da=30deg t=0.2s ease=quad_out }
        rot { da=-30, t=FADE_MS, loop=2, go="idle" }
        play { snd="shot" loop volume=0.5 }
    }"#,
    r#"struct Game; sealed;
    st = "menu" { press { go=play } release { wait=0 } over {} touch_in {} touch_out {} wait { t=9 dt=3 } }
    st = "play" {
        history;
        exit { init=0 } init { x=1 al=.5 } step { do=(cx.host.tick()) }
        st = "run" { move { tx=1 dy=2 v=(speed()) id=there } move { dx=1 t=5 move=there go=stop } }
        st = "stop" { phys { vy=-3 ay=9 ty=4 go=menu } alpha { ta=0 dt=20 } scale { dx=1 vs=2 } }
    }"#,
    r#"pub struct Key(pub u8, f32 = 1.0);
    st: "held" {
        drag { x1=0 x2=9 y1=-1 y2=1 }; drop { obj="chest" go: "2nd" }; throw { force=2 call=0 };
        apply { obj="wall" rm=1 ro=2 st="hit" if="0,(1|2)" }
        if { Guest="hand" } if { curScr="a" prScr="b" wasScr="c" } if { buy=(self.product()) }
        call { when=(self.0 > 1) go="2nd" } set { obj=names::DOOR par="x" val=-1 }
    }
    st: "2nd" { rot { vr=90 } var { name=k par=x } init { y=-k } draw {} }"#,
    r#"struct Reward; event Take(u8); event Skip;
    st = "hidden" { click { play { snd=pop } call { if=0, with go=shown } } if {} if { id=with } }
    st = "shown" {
        seq { move { dy=4 t=9 rot { da=1 t=2 loop=1 } } wait { t=5 with } click {} on { ev=Take(n) | Skip } despawn {} }
        on { ev=_ set { ev=Take(1) } seq { draw { res=x ft=2 } go=hidden } }
    }"#,
];

/// Tokens that no valid block above has.
const ODD: &str = r#"_ r#fn self Self crate gen 'a 'x' b"x" b'x' c"x" r"x" "" " " "\0" "🎃" "-->" "((" "1e999"
    0x10 1e999 1.5e-400 340282366920938463463374607431768211456 1u8 1.0q 007 тыква 灯 $ # ? @ % () [] {} struct enum"#;

fn pieces(stream: TokenStream, all: &mut Vec<TokenTree>) {
    for token in stream {
        if let TokenTree::Group(group) = &token {
            pieces(group.stream(), all);
        }
        all.push(token);
    }
}

/// Edits the token that `countdown` reaches, counting as [`pieces`] does.
fn mutate(stream: TokenStream, countdown: &mut isize, spare: &[TokenTree], rng: &mut Rng) -> TokenStream {
    let mut tokens: Vec<TokenTree> = Vec::new();
    for mut token in stream {
        if let TokenTree::Group(group) = &token {
            token = regroup(group.delimiter(), mutate(group.stream(), countdown, spare, rng), &token);
        }
        *countdown -= 1;
        if *countdown != -1 {
            tokens.push(token);
            continue;
        }
        let other = spare[rng.usize(..spare.len())].clone();
        let delimiters = [Delimiter::Brace, Delimiter::Parenthesis, Delimiter::Bracket, Delimiter::None];
        match (rng.u8(..8), &token) {
            (0, _) => {}
            (1, _) => tokens.extend([token.clone(), token]),
            (2, _) => tokens.extend([other, token]),
            (3, _) => tokens.insert(tokens.len().saturating_sub(1), token),
            (4, TokenTree::Group(group)) => tokens.extend(group.stream()),
            (5, _) => tokens.push(regroup(delimiters[rng.usize(..4)], token.clone().into(), &token)),
            _ => tokens.push(other),
        }
    }
    tokens.into_iter().collect()
}

fn regroup(delimiter: Delimiter, stream: TokenStream, at: &TokenTree) -> TokenTree {
    let mut group = Group::new(delimiter, stream);
    group.set_span(at.span());
    group.into()
}

/// Whether every index names a thing of the right sort, as the model promises even after mistakes.
fn is_sound(machine: &Machine) -> bool {
    let states = machine.states.len();
    let number = |number: &Number| !matches!(*number, Number::Var(var) if var >= machine.vars.len());
    let value = |value: &Value| match value {
        Value::Number(value) | Value::Time(value) => number(value),
        Value::Par(Par::Var(var)) => *var < machine.vars.len(),
        Value::Pattern { alternatives, .. } => alternatives.iter().all(|it| it.event < machine.events.len()),
        Value::Send { peer, .. } => peer.is_none_or(|peer| peer < machine.peers.len()),
        _ => true,
    };
    let has_start = machine.start < states || (machine.broken && states == 0);
    has_start
        && machine.states.iter().enumerate().all(|(id, state)| {
            let can_start = |&at: &usize| {
                state.commands.get(at).is_some_and(|other| other.kind.is_set_up() || other.kind.is_process())
            };
            state.parent.is_none_or(|parent| parent < id)
                && state.commands.iter().all(|command| {
                    command.go.is_none_or(|target| target < states)
                        && command.starts.iter().all(can_start)
                        && command.guard.iter().all(|guard| names_conditions(guard, state))
                        && command.args.iter().all(|arg| value(&arg.value))
                        && command.chance.iter().chain(&command.repeats).all(number)
                })
        })
}

fn names_conditions(guard: &Guard, state: &State) -> bool {
    match guard {
        Guard::If(at) => state.commands.get(*at).is_some_and(|command| command.kind == Kind::If),
        Guard::Not(inner) => names_conditions(inner, state),
        Guard::All(parts) | Guard::Any(parts) => parts.iter().all(|part| names_conditions(part, state)),
    }
}

#[test]
fn a_block_is_broken_by_a_mistake_of_any_stage_but_not_by_a_warning() {
    for (body, broken) in [
        ("st = a {}", false),
        ("st = a { click {} click {} }", false),
        ("st = a { @ }", true),
        ("st = a { wait { t=-1 } }", true),
        ("st = a { wait { go=a } }", true),
        ("sealed; st = a {} st = b {}", true),
    ] {
        assert_eq!(analyse(format!("struct M; {body}").parse().unwrap()).0.broken, broken, "{body}");
    }
}

#[test]
fn the_blocks_are_valid_before_they_are_mutated() {
    for block in BLOCKS {
        assert_accepted(block);
    }
}

#[test]
fn a_mutated_block_expands_and_its_errors_are_on_tokens() {
    let blocks = BLOCKS.map(|block| block.parse::<TokenStream>().unwrap());
    let mut spare = Vec::new();
    blocks.iter().cloned().chain([ODD.parse().unwrap()]).for_each(|block| pieces(block, &mut spare));
    let mut refused = 0;
    for seed in 0..ROUNDS {
        let mut rng = Rng::with_seed(seed);
        let mut block = blocks[rng.usize(..blocks.len())].clone();
        for _ in 0..rng.usize(1..5) {
            let mut all = Vec::new();
            pieces(block.clone(), &mut all);
            block = mutate(block, &mut rng.isize(0..all.len().cast_signed()), &spare, &mut rng);
        }
        let outcome = std::panic::catch_unwind(|| {
            let (machine, report) = analyse(block.clone());
            let output =
                [report.to_tokens(&machine), crate::print::plan(&kareta_notation::lower(&machine), None)];
            (output.into_iter().flatten().collect::<Vec<_>>(), machine, report)
        });
        let Ok((output, machine, report)) = outcome else { panic!("seed {seed} panicked on: {block}") };
        let is_name =
            |token: &TokenTree| matches!(token, TokenTree::Ident(name) if *name == machine.item.name);
        assert!(output.iter().any(is_name), "seed {seed} lost the struct: {block}");
        assert!(is_sound(&machine), "seed {seed} left an index that names nothing: {block}");
        for message in report.errors.iter().chain(&report.warnings) {
            let is_placed =
                [message.place.first, message.place.last].iter().all(|span| !span.byte_range().is_empty());
            assert!(is_placed, "seed {seed}: {:?} has no place in: {block}", message.text);
        }
        refused += u64::from(machine.broken);
    }
    assert!(refused > ROUNDS / 2 && refused < ROUNDS, "{refused} of {ROUNDS} were refused");
}
