//! No text makes `Script::parse` or `reload` panic or hang. `KARETA_FUZZ` gives a longer run its number of rounds.

use crate::zoo::{Act, Player, Zoo};
use fastrand::Rng;
use kareta_live::{Script, reload};
use kareta_tests::{Rig, ms};

const SCRIPT: &str = r#"
    event Go;
    st = "a" {
        history; was "z";
        init { w=10 h=10 } var { name="n" val=2 } on { ev=Go go="c" } drag { x1=0 x2=50 }
        st = "b" { move { dx=n t=30 loop=2 go="c" p=0.5 } draw { res="sheet" ft=10 loop=-1 } apply { x2=5 go="b" } }
        st = "c" { phys { vy=-9 ay=30 if=0&!1 go="b" } if { par="y" op=">" val=0 } if { obj="it" st="b" } }
    }
"#;

const WORDS: [&str; 30] = [
    "{",
    "}",
    "(",
    ")",
    "\"",
    "'",
    "/*",
    "r#",
    "\\",
    "é",
    "\u{feff}",
    "\0",
    "=",
    ";",
    "-1",
    "0",
    "1e999",
    "7",
    "break",
    "loop=-1",
    "go=a",
    "wait { t=0 }",
    "st = q {}",
    "if=0",
    "rot { vr=1 }",
    "step {}",
    "was",
    "struct",
    "#[x]",
    "sealed",
];

fn rounds(quick: u64) -> u64 {
    std::env::var("KARETA_FUZZ").map_or(quick, |rounds| rounds.parse().unwrap())
}

fn mutated(text: &str, rng: &mut Rng) -> String {
    let mut words: Vec<String> = text.split_inclusive([' ', '=']).map(String::from).collect();
    for _ in 0..rng.usize(1..3) {
        let (at, other) = (rng.usize(..words.len()), words[rng.usize(..words.len())].clone());
        let numbers = (0..words.len()).filter(|&n| words[n].trim().parse::<f32>().is_ok());
        match (rng.u8(..12), rng.choice(numbers.collect::<Vec<_>>())) {
            (0, _) => words.truncate(at + 1),
            (1, _) => words[at].clear(),
            (2, _) => words[at] = other,
            (3..=5, Some(number)) => words[number] = format!("{} ", rng.i32(-1..400)),
            (6..=8, _) if words[at].ends_with("} ") => words[at] += &format!("{} ", WORDS[rng.usize(21..26)]),
            _ => words.insert(at, format!("{} ", WORDS[rng.usize(..WORDS.len())])),
        }
    }
    words.concat()
}

#[test]
fn a_damaged_script_is_refused_or_runs() {
    let mut accepted = 0;
    for seed in 0..rounds(400) {
        let text = mutated(SCRIPT, &mut Rng::with_seed(seed));
        match Script::parse("s", &text) {
            Err(rejected) => {
                assert!(rejected.mistakes()[0].line <= text.split('\n').count(), "{text}\n{rejected}")
            }
            Ok(script) => {
                let mut rig = Rig::new();
                script.spawn(&mut rig.stage).name("it");
                rig.faults(200);
                kareta::Stage::<()>::load(rig.save::<Script>().unwrap()).unwrap();
                accepted += 1;
            }
        }
    }
    assert!(accepted > 20, "{accepted}");
}

#[test]
fn a_damaged_source_changes_nothing_or_leaves_a_sound_stage() {
    let source = include_str!("../saves/zoo.rs");
    let source = &source[source.find("machine! {").unwrap()..source.find("/// A `usize` picks").unwrap()];
    let mut player = Player::new(1);
    (1..4).for_each(|kind| drop(player.play(&Act::Spawn { kind, parent: None, x: 9.0, y: 0.0 })));
    let mut accepted = 0;
    for seed in 0..rounds(200) {
        let (mut rng, sum) = (Rng::with_seed(seed), player.stage.checksum::<Zoo>());
        match reload(&mut player.stage, &mutated(source, &mut rng)) {
            Ok(_) => accepted += 1,
            Err(_) => assert_eq!(player.stage.checksum::<Zoo>(), sum),
        }
        player.play(&Act::Force(rng.usize(..4), rng.usize(..15)));
        player.play(&Act::Tick(ms(rng.u64(..300))));
    }
    assert!(accepted > 10, "{accepted}");
}

#[test]
fn great_depth_and_length_are_refused_even_on_a_small_stack() {
    let texts = [
        ("(".repeat(500_000), "brackets nest at most 256 deep"),
        (format!("{}{}", "st = a {".repeat(250), "}".repeat(250)), "states nest at most 32 deep"),
        (format!("st = a {{ if {{}} wait {{ if={}0 }} }}", "!".repeat(100_000)), "32"),
        (format!("st = a {{ wait {{ t={}1{} }} }}", "(".repeat(250), ")".repeat(250)), "Rust"),
        ("/*".repeat(400_000), "this comment never ends"),
        (" ".repeat((1 << 20) + 1), "at most 1 MiB"),
    ];
    let check = move || {
        for (text, words) in texts {
            let shown = Script::parse("s", &text).unwrap_err().to_string();
            assert!(shown.contains(words), "{words}: {shown:.200}");
            let source = format!("machine! {{ struct Beast; {text} }}");
            assert!(reload(&mut Player::new(0).stage, &source).is_err());
        }
    };
    std::thread::Builder::new().stack_size(256 << 10).spawn(check).unwrap().join().unwrap();
}
