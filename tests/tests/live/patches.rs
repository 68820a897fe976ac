//! The table of what an edit does. Each row is tried through a save, on a stage and an actor, and by a reload.

use kareta::{Actor, Handle, MachinesOn, RunsOn, Save, Stage, Standalone};
use kareta_tests::{Game, Rig, ms, near, near_xy};
use serde::{Serialize, de::DeserializeOwned};

/// One build of a machine, with its text.
macro_rules! build {
    ($module:ident $name:ident: $($block:tt)*) => {
        #[allow(unused_imports, dead_code)]
        mod $module {
            use kareta_tests::{Game, note};

            kareta::machine! {
                #[derive(serde::Serialize, serde::Deserialize)]
                pub struct $name;
                host Game;
                $($block)*
            }

            pub const TEXT: &str = stringify!(machine! {
                #[derive(serde::Serialize, serde::Deserialize)]
                pub struct $name;
                host Game;
                $($block)*
            });

            fn cubed(t: f32) -> f32 {
                t * t * t * 0.5 + t * 0.5
            }
        }
    };
}

trait Build:
    RunsOn<Game, Event: Send + Sync>
    + MachinesOn<Game>
    + Standalone
    + Default
    + Send
    + Sync
    + Serialize
    + DeserializeOwned
{
}

impl<M> Build for M where
    M: RunsOn<Game, Event: Send + Sync>
        + MachinesOn<Game>
        + Standalone
        + Default
        + Send
        + Sync
        + Serialize
        + DeserializeOwned
{
}

fn carry<Old: MachinesOn<Game>, New: MachinesOn<Game>>(stage: &Stage<Game>) -> Stage<Game> {
    let bytes = postcard::to_allocvec(&stage.save::<Old>().unwrap()).unwrap();
    Stage::load(postcard::from_bytes::<Save<New>>(&bytes).unwrap()).unwrap()
}

fn begun<Old: Build>(milliseconds: u64) -> (Rig, Handle<Old>) {
    let mut rig = Rig::new();
    let object = rig.spawn(Old::default()).id();
    rig.run(milliseconds).notes();
    (rig, object)
}

/// Patches at 500 ms, and runs on for `rest`. All ways must agree; `text` is the new one if it has no new Rust.
fn patched<Old: Build, New: Build>(text: Option<&str>, rest: u64) -> (Rig, Handle<Old>) {
    let (mut reloaded, object) = begun::<Old>(500);
    // What is still to happen can itself be saved.
    let stage = carry::<New, New>(&carry::<Old, New>(&reloaded));
    assert_eq!(stage.body(object), reloaded.body(object));
    let mut loaded = Rig { stage, game: Game::default() };
    loaded.run(rest);
    let (body, sprite) = (loaded.body(object).unwrap(), loaded.sprite(object).map(|it| it.frame));

    let (mut actor, mut game) = (Actor::new(Old::default()), Game::default());
    actor.tick(ms(500), &mut Game::default()).unwrap();
    let json = serde_json::to_string(&actor).unwrap();
    let again = serde_json::to_string(&serde_json::from_str::<Actor<New>>(&json).unwrap()).unwrap();
    let mut patched: Actor<New> = serde_json::from_str(&again).unwrap();
    patched.tick(ms(rest), &mut game).unwrap();
    assert_eq!((patched.body(), &game.notes), (body, &loaded.game.notes));
    assert_eq!(patched.sprite().map(|it| it.frame), sprite);

    if let Some(text) = text {
        kareta_live::reload(&mut reloaded.stage, text).unwrap();
        assert_eq!(reloaded.run(rest).body(object), Some(body));
        assert_eq!(
            (&reloaded.game.notes, reloaded.state_name(object)),
            (&game.notes, loaded.state_name(object))
        );
        assert_eq!(reloaded.sprite(object).map(|it| it.frame), sprite);
        kareta_live::reload(&mut actor, text).unwrap();
        actor.tick(ms(rest), &mut Game::default()).unwrap();
        assert_eq!((actor.body(), Some(actor.state_name())), (body, loaded.state_name(object)));
    }
    (loaded, object)
}

build! { chest Chest: st = "open" {
    call { do=(note(cx, "paid")) }
    call { when=(!cx.restarted()) do=(note(cx, "once")) }
    move { dx=100 t=1000 ease=quad_in }
    move { dy=10 t=100 }
}}
build! { retuned Chest: st = "open" {
    click { go="open" }
    call { do=(note(cx, "paid")) }
    call { when=(!cx.restarted()) do=(note(cx, "once")) }
    move { dx=7 t=9 ease=bounce_out }
    move { dy=40 t=200 }
}}
build! { reshaped Chest: st = "open" {
    call { do=(note(cx, "paid")) }
    call { when=(!cx.restarted()) do=(note(cx, "once")) }
    move { dx=100 t=1000 }
}}

#[test]
fn a_retuned_state_goes_on_and_its_running_command_keeps_its_curve() {
    let (mut rig, chest) = patched::<chest::Chest, retuned::Chest>(Some(retuned::TEXT), 250);
    near_xy(rig.xy(chest), [100.0 * 0.75 * 0.75, 0.0]);
    near_xy(rig.run(350).xy(chest), [100.0, 20.0]);
    assert_eq!(rig.notes(), "");
}

#[test]
fn a_new_shape_restarts_the_state_and_only_that_entry_is_a_restart() {
    let (mut rig, chest) = patched::<chest::Chest, reshaped::Chest>(Some(reshaped::TEXT), 250);
    near(rig.get(chest, "x"), 25.0 + 25.0);
    assert_eq!(rig.notes(), "paid");
    let chest = rig.handle::<reshaped::Chest>(chest).unwrap();
    rig.set_state(chest, reshaped::ChestState::Open);
    assert_eq!(rig.run(0).notes(), "paid once");
}

#[test]
fn a_save_of_version_1_has_no_shapes_so_any_change_restarts_its_state() {
    let saved = serde_json::to_value(begun::<chest::Chest>(500).0.save::<chest::Chest>().unwrap()).unwrap();
    let old = r#"{"version":1,"actor":{"now":"5","stream":"1","body":{"params":{},"res":null,"traits":[]},"picture":null,
        "machine":{"name":"Chest","states":[{"name":"open","fingerprint":PRINT,"entered":"0","greeted":false,"commands":[]}],
        "entering":null,"history":{},"vars":{}},"faults":{"listed":[],"omitted":"0"}},"data":null}"#;
    let print = &saved["stage_v2"]["objects"][0]["role"]["machine"]["states"][0]["fingerprint"];
    let (old, mut game) = (old.replace("PRINT", &print.to_string()), Game::default());
    serde_json::from_str::<Actor<chest::Chest>>(&old).unwrap().tick(ms(0), &mut game).unwrap();
    assert_eq!(game.notes, [""; 0]);
    serde_json::from_str::<Actor<retuned::Chest>>(&old).unwrap().tick(ms(0), &mut game).unwrap();
    assert_eq!(game.notes, ["paid"]);
}

build! { curved Cart: st = "a" { move { dx=100 t=1000 ease=(cubed) } } }
build! { uncurved Cart: st = "a" { move { dx=100 t=1000 ease=quad_out } } }

#[test]
fn a_glide_whose_own_curve_is_gone_finishes_in_a_straight_line() {
    let (rig, cart) = patched::<curved::Cart, uncurved::Cart>(None, 250);
    near(rig.get(cart, "x"), f32::midpoint(100.0 * (0.0625 + 0.25), 100.0));
}

build! { gate Gate:
    st = "a" { wait { t=100 if=0 go="b" } if { par="x" val=1 } rot { vr=10 } alpha { da=-0.1 t=200 loop=9 } }
    st = "b" {}
}
build! { unguarded Gate:
    st = "a" { wait { t=100 go="b" } rot { vr=10 } alpha { da=-0.1 t=200 loop=9 } }
    st = "b" {}
}
build! { guarded Gate:
    st = "a" {
        wait { t=100 if=0 go="b" } if { par="x" val=1 }
        rot { vr=10 if=1 } if { par="ang" op=">" val=1 } alpha { da=-0.1 t=200 loop=3 }
    }
    st = "b" {}
}

#[test]
fn a_removed_guard_finishes_its_command_a_new_one_is_tried_and_used_repeats_count() {
    let (rig, gate) = patched::<gate::Gate, unguarded::Gate>(Some(unguarded::TEXT), 0);
    assert_eq!(rig.trace(gate), "b@500");
    let (rig, gate) = patched::<gate::Gate, guarded::Gate>(Some(guarded::TEXT), 5000);
    near(rig.get(gate, "ang"), 5.0);
    near(rig.get(gate, "al"), 1.0 - 4.0 * 0.1);
}

build! { ball Ball: st = "a" { draw { res="sheet" ft=100 loop=-1 } phys { vx=10 vy=-100 ay=100 } rot { vr=90 } } }
build! { heavier Ball: st = "a" { draw { res="sheet" ft=400 loop=-1 } phys { vx=30 vy=-100 ay=200 } rot { vr=-10 } } }

#[test]
fn a_command_with_no_end_begins_again_and_a_phys_keeps_the_velocity_that_was_not_edited() {
    let (rig, ball) = patched::<ball::Ball, heavier::Ball>(Some(heavier::TEXT), 1000);
    near_xy(rig.xy(ball), [5.0 + 30.0, (-50.0 + 12.5) + (-50.0 + 100.0)]);
    near(rig.get(ball, "ang"), 45.0 - 10.0);
    assert_eq!(rig.sprite(ball).unwrap().frame, 1000 / 400);
}

build! { lines Probe: st = "a" {
    apply { x2=-1 do=(note(cx, "one")) } apply { y2=-1 do=(note(cx, "two")) }
}}
build! { line_edited Probe: st = "a" {
    apply { x2=-2 do=(note(cx, "one")) } apply { y2=-1 do=(note(cx, "two")) }
}}
build! { lines_swapped Probe: st = "a" {
    apply { y2=-1 do=(note(cx, "two")) } apply { x2=-2 do=(note(cx, "one")) }
}}

#[test]
fn only_an_edited_input_forgets_wherever_the_others_have_moved() {
    assert_eq!(patched::<lines::Probe, line_edited::Probe>(Some(line_edited::TEXT), 10).0.notes(), "one");
    assert_eq!(patched::<lines::Probe, lines_swapped::Probe>(Some(lines_swapped::TEXT), 10).0.notes(), "one");
}

build! { old_boss OldBoss:
    st = "fight" { history; var { name="anger" val=3 } st = "hop" { move { dx=100 t=1000 } } st = "jump" {} }
}
build! { boss Boss:
    was "OldBoss";
    st = "battle" {
        was fight history
        var { name="rage" was="anger" val=9 }
        st = "rest" {}
        st = "leap" { was "jump", "hop"; move { dx=100 t=1000 } }
    }
}
build! { calm_boss OldBoss:
    st = "fight" { history; var { name="anger" val=3 } st = "hop" { wait { t=1 } } }
}

#[test]
fn was_carries_machines_states_vars_and_queued_calls() {
    let (rig, boss) = patched::<old_boss::OldBoss, boss::Boss>(None, 250);
    assert_eq!((rig.state_name(boss), rig.get(boss, "rage"), rig.get(boss, "x")), (Some("leap"), 3.0, 75.0));
    let (mut rig, boss) = begun::<old_boss::OldBoss>(500);
    rig.set_param(boss, "anger", 5.0);
    rig.set_state(boss, old_boss::OldBossState::Jump);
    rig.stage = carry::<old_boss::OldBoss, boss::Boss>(&rig);
    assert_eq!(rig.restarts().count(), 0);
    assert_eq!((rig.run(100).get(boss, "rage"), rig.get(boss, "x")), (5.0, 60.0));
}

#[test]
fn restarts_names_the_outermost_state_that_restarts_until_the_first_tick() {
    let (mut rig, boss) = begun::<old_boss::OldBoss>(500);
    rig.spawn(old_boss::OldBoss);
    rig.stage = carry::<old_boss::OldBoss, calm_boss::OldBoss>(&rig);
    assert_eq!(Vec::from_iter(rig.restarts()), [(boss.id(), "hop")]);
    assert_eq!(rig.run(0).restarts().count(), 0);
}

#[test]
fn an_old_name_that_is_in_use_or_claimed_twice_is_an_error() {
    for (text, message) in [
        ("st = a { was b; } st = b {}", "s:1:14: \"b\" is still the name of a state"),
        ("st = a { was c; } st = b { was c; }", "s:1:32: \"c\" is already an old name of the state \"a\""),
        ("struct M; was \"M\"; st = a {}", "s:1:15: \"M\" is still the name of a machine"),
        ("st = a { var { name=u was=w1 } var { name=w1 } }", "s:1:27: \"w1\" is still the name of a var"),
        ("st = a { was; }", "s:1:10: this `was` line is incomplete"),
    ] {
        let shown = kareta_live::Script::parse("s", text).unwrap_err().to_string();
        assert!(shown.starts_with(message) && shown.lines().count() == 1, "{shown}");
    }
}

build! { talk Talk: st = "a" {
    seq { move { dx=10 t=100 } click { when=(true) } move { dx=10 t=100 } }
}}
build! { retold Talk: st = "a" {
    click { when=(true) init { y=9 } }
    seq { if=0 move { dx=99 t=100 } click {} move { dx=30 t=100 } } if { par="y" val=0 }
}}
build! { hurried Talk: st = "a" {
    seq { move { dx=10 t=100 } click { when=(true) } move { dx=10 t=100 } rot { da=1 with } }
}}

#[test]
fn a_sequence_keeps_its_place_until_its_members_change() {
    let (mut rig, talk) = patched::<talk::Talk, retold::Talk>(Some(retold::TEXT), 100);
    rig.signal(talk, "Click");
    assert_eq!(rig.run(100).xy(talk), [40.0, 0.0]);
    let (rig, talk) = patched::<talk::Talk, hurried::Talk>(Some(hurried::TEXT), 100);
    assert_eq!(rig.xy(talk), [20.0, 0.0]);
}

build! { fancy Coin: st = "a" {
    var { name="n" } tween { par=n to=100 t=1000 ease=quad_in }
    move { dx=100 t=1000 arc=10 } scale { dx=1 t=1000 } rot { da=100 t=1000 repeat=-1 }
}}
build! { plainer Coin: st = "a" {
    var { name="n" } tween { par=n to=5 t=5 }
    move { dx=1 t=1 } scale { dx=1 t=10 yoyo } rot { da=10 t=1000 repeat=-1 }
}}

#[test]
fn styled_glides_finish_as_they_began_and_an_endless_one_begins_again() {
    let (mut rig, coin) = patched::<fancy::Coin, plainer::Coin>(Some(plainer::TEXT), 250);
    near(rig.get(coin, "n"), 100.0 * 0.75 * 0.75);
    near_xy(rig.xy(coin), [75.0, -4.0 * 10.0 * 0.75 * 0.25]);
    near(rig.get(coin, "ang"), 50.0 + 2.5);
    rig.run(500);
    assert_eq!((rig.xy(coin), rig.get(coin, "n"), rig.get(coin, "sx")), ([100.0, 0.0], 100.0, 2.0));
}

build! { pebble Pebble: st = "a" { phys { vx=100 ay=1000 } hit { x2=10 do=(note(cx, "out")) } hit { y2=20 bounce=0 } } }
build! { lowered Pebble: st = "a" { phys { vx=100 ay=1000 } hit { x2=10 do=(note(cx, "out")) } hit { y2=65 bounce=0 } } }
build! { fenced Pebble: st = "a" {
    phys { vx=100 ay=1000 }
    hit { x2=60 bounce=0 }
    hit { y2=20 bounce=0 }
    hit { x2=10 do=(note(cx, "out")) }
}}
build! { widened Pebble: st = "a" { phys { vx=100 ay=1000 } hit { x2=11 do=(note(cx, "out")) } hit { y2=20 bounce=0 } } }
build! { unbounded Pebble: st = "a" { phys { vx=100 ay=1000 } } }

#[test]
fn a_hit_that_is_edited_added_or_removed_takes_effect_at_once_and_the_others_remember() {
    fn outcome<New: Build>(text: &str, rest: u64) -> ([f32; 2], String) {
        let (mut rig, pebble) = patched::<pebble::Pebble, New>(Some(text), rest);
        (rig.xy(pebble).map(f32::round), rig.notes())
    }
    assert_eq!(outcome::<lowered::Pebble>(lowered::TEXT, 500), ([100.0, 65.0], String::new()));
    assert_eq!(outcome::<fenced::Pebble>(fenced::TEXT, 500), ([60.0, 20.0], String::new()));
    assert_eq!(outcome::<widened::Pebble>(widened::TEXT, 500), ([100.0, 20.0], "out".into()));
    assert_eq!(outcome::<unbounded::Pebble>(unbounded::TEXT, 200), ([70.0, 40.0], String::new()));
}
