//! Small random machines, without guards or computed values: those that run away are not compiled in silence.
//!
//! To search further, set `RUNAWAY_SEED` to another number.

use crate::{messages, run};
use fastrand::Rng;

/// How many machines of each verdict are built and run.
const SILENT: usize = 90;
const WARNED: usize = 30;
const STATES: [&str; 3] = ["a", "b", "c"];

/// A kind, its forms that never take time, and its forms that may.
const COMMANDS: [(&str, &[&str], &[&str]); 13] = [
    ("wait", &["", "t=0"], &["t=10", "t=7 dt=2"]),
    ("move", &["dx=0 v=10", "dx=1 t=0"], &["tx=1 v=100", "tx=0 ty=1 v=100", "dx=1 v=100", "tx=1 t=10"]),
    ("rot", &["da=0 vr=10", "ta=5 t=0"], &["ta=1 vr=100", "vr=5 t=10"]),
    ("alpha", &["ta=0", "da=0 va=1"], &["ta=0.5 va=0.1", "da=-0.25 va=0.1"]),
    ("scale", &["dx=1", "dy=0 vs=1"], &["tx=2 vs=100"]),
    ("phys", &["t=0", "ax=0 tvx=3"], &["ay=100 tvy=1", "t=10"]),
    (
        "move",
        &["dx=1 t=0 yoyo repeat=2", "tx=1 t=0 delay=0"],
        &["tx=1 t=0 delay=5", "dx=1 v=100 from", "dx=1 t=9 repeat=-1"],
    ),
    ("scale", &["ds=1", "ds=0 vs=1"], &["ts=2 vs=100", "ds=1 vs=100 yoyo"]),
    ("tint", &["color=f00", "color=f00 t=0 from"], &["color=f00 t=10", "color=f00 delay=5"]),
    ("tween", &["par=z to=1", "par=px by=0 v=1"], &["par=z to=2 v=100", "par=px by=1 t=10"]),
    ("call", &[""], &[]),
    ("init", &["x=0", "x=1 ang=1", "al=1"], &[]),
    ("draw", &["res=p", "res=p ft=0 c2=1"], &["res=p ft=5 c2=1"]),
];

fn commands(rng: &mut Rng, states: &[&str], timed: bool) -> String {
    let few = [(); 2].map(|()| rng.usize(..COMMANDS.len()));
    let kinds: Vec<usize> = (0..rng.usize(1..5)).map(|_| few[rng.usize(..2)]).collect();
    let command = |&kind: &usize| {
        let (keyword, instant, lasting) = COMMANDS[kind];
        let forms = if timed && !lasting.is_empty() && rng.bool() { lasting } else { instant };
        let mut params = vec![rng.choice(forms).unwrap().to_string()];
        if keyword != "init" && rng.u8(..5) < 2 {
            let chance = rng.choice(["", "", "", "p=1", "p=0"]).unwrap();
            params.push(format!("go={} {chance}", rng.choice(states).unwrap()));
        }
        if !matches!(keyword, "call" | "init" | "draw") && rng.u8(..4) == 0 {
            params.push(format!("loop={}", rng.choice([-1, 1, 3]).unwrap()));
        }
        if rng.u8(..4) == 0 {
            let list = *rng.choice(&kinds).unwrap();
            let length = kinds.iter().filter(|&&kind| COMMANDS[kind].0 == COMMANDS[list].0).count();
            params.push(format!("{}={}", COMMANDS[list].0, rng.usize(..length)));
        }
        params.extend((rng.u8(..8) == 0).then(|| "break".to_owned()));
        params.extend((rng.u8(..6) == 0).then(|| held(rng, states, timed)));
        format!("{keyword} {{ {} }} ", params.join(" ").trim())
    };
    let listed: String = kinds.iter().map(command).collect();
    if rng.u8(..3) > 0 {
        return listed;
    }
    let members: String = (0..rng.usize(1..4)).map(|_| held(rng, states, timed)).collect();
    let ending =
        ["", "loop=-1", "loop=2", &format!("go={}", rng.choice(states).unwrap())][rng.usize(..4)].to_owned();
    format!("{listed} seq {{ {members} {ending} }} ")
}

/// A command to stand inside another.
fn held(rng: &mut Rng, states: &[&str], timed: bool) -> String {
    let (keyword, instant, lasting) = COMMANDS[rng.usize(..COMMANDS.len())];
    let forms = if timed && !lasting.is_empty() && rng.bool() { lasting } else { instant };
    let go = (keyword != "init" && rng.u8(..5) == 0).then(|| format!("go={}", rng.choice(states).unwrap()));
    format!("{keyword} {{ {} {} }} ", rng.choice(forms).unwrap(), go.unwrap_or_default())
}

fn block(rng: &mut Rng, timed: bool) -> String {
    let states = &STATES[..rng.usize(1..=STATES.len())];
    let is_nested = states.len() > 1 && rng.bool();
    let history = if rng.bool() { "history;" } else { "" };
    let bodies: Vec<String> = states.iter().map(|_| commands(rng, states, timed)).collect();
    let rest: String =
        (1..states.len()).map(|n| format!("st = {} {{ {} }} ", states[n], bodies[n])).collect();
    if is_nested {
        format!("struct M; st = a {{ {history} {} {rest} }}", bodies[0])
    } else {
        format!("struct M; st = a {{ {} }} {rest}", bodies[0])
    }
}

/// Whether two values go to targets at a speed. A cycle through both takes no time only once each has arrived, in
/// an instant of its own, and the compiler knows only what the current instant has set.
fn has_several_aims(block: &str) -> bool {
    let aims = ["x=1 v=100", "ta=1 vr=100", "va=0.1", "=2 vs=100", "tvy=1", "to=2 v=100"];
    aims.iter().filter(|&aim| block.contains(aim)).count() > 1
}

/// A module whose `runs_away` starts the machine in each of its states, and gives it no input.
fn module(number: usize, block: &str) -> String {
    format!(
        "mod m{number} {{
            kareta::machine! {{ {block} }}
            pub fn runs_away() -> bool {{
                MState::ALL.iter().any(|&state| {{
                    let tick = kareta::Actor::new(M).with_state(state).tick(kareta_tests::ms(1000), &mut ());
                    tick.err().into_iter().flatten().any(|fault| fault.cause == kareta::FaultCause::Runaway)
                }})
            }}
        }}\n"
    )
}

#[test]
fn the_compiler_foresees_the_runaways_of_random_machines() {
    let mut rng = Rng::with_seed(std::env::var("RUNAWAY_SEED").map_or(1, |seed| seed.parse().unwrap()));
    // The compiler and the runtime each know the limit of work. These two lie on either side of it.
    let [mut silent, mut warned] = [(9_990, false), (10_010, true)].map(|(count, is_foreseen)| {
        let block = format!("struct M; st = a {{ wait {{ loop={count} }} }}");
        assert_eq!(messages(&block).1.len(), usize::from(is_foreseen), "in {block}");
        vec![(block, is_foreseen)]
    });
    for _ in 0..5000 {
        let timed = rng.bool();
        let block = block(&mut rng, timed);
        let (errors, warnings) = messages(&block);
        let is_foreseen = warnings.iter().any(|warning| warning.contains("runaway"));
        // With time, a cycle may lie behind a command that never gets to end, so a run need not meet it.
        if errors.is_empty() && !(is_foreseen && timed) && !has_several_aims(&block) {
            if is_foreseen { &mut warned } else { &mut silent }.push((block, is_foreseen));
        }
        if silent.len() >= SILENT && warned.len() >= WARNED {
            break;
        }
    }
    let (mut modules, mut rows) = (String::new(), String::new());
    for (number, (block, is_foreseen)) in silent[..SILENT].iter().chain(&warned[..WARNED]).enumerate() {
        modules += &module(number, block);
        rows += &format!("(m{number}::runs_away(), {is_foreseen}, {block:?}),\n");
    }
    let main = r#"let wrong: Vec<_> = rows.iter().filter(|row| row.0 != row.1).collect();
        assert!(wrong.is_empty(), "(runs away, has a warning, block): {wrong:#?}");"#;
    run(
        "runaways",
        &format!("#![allow(dead_code, deprecated)]\n{modules}fn main() {{ let rows = [{rows}]; {main} }}"),
    );
}
