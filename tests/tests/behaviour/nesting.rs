//! Nested states and `history`.

use TreeState::*;
use kareta::{Actor, Handle, machine};
use kareta_tests::{Rig, ms, note, stamp};

machine! {
    struct Tree { deaf: bool = false }
    host kareta_tests::Game;
    event Own;
    event Sibling;
    event Parent;
    event Restart;
    event Child;
    event Out;
    event Back;
    event Deep;
    st = "game" {
        history;
        call { do=(note(cx, "+game")) }
        exit { do=(note(cx, "-game")) }
        move { dx=1000 t=1000 do=(stamp(cx, "moved")) }
        click { do=(note(cx, "game clicked")) }
        on { ev=Restart go="game" }
        on { ev=Child go="walk" }
        on { ev=Out go="menu" }
        st = "play" {
            call { do=(note(cx, "+play")) }
            exit { do=(note(cx, "-play")) }
            st = "walk" {
                call { do=(note(cx, "+walk")) }
                exit { do=(note(cx, "-walk")) }
                click { when=(!self.deaf) do=(note(cx, "walk clicked")) }
                on { ev=Own go="walk" }
                on { ev=Sibling go="run" }
                on { ev=Parent go="play" }
            }
            st = "run" {
                call { do=(note(cx, "+run")) }
                exit { do=(note(cx, "-run")) }
                rot { da=100 t=100 go="bag" }
            }
        }
        st = "bag" {
            call { do=(note(cx, "+bag")) }
            exit { do=(note(cx, "-bag")) }
        }
    }
    st = "menu" {
        on { ev=Back go="game" }
        on { ev=Deep go="run" }
    }
    st = "timers" {
        wait { t=250 do=(stamp(cx, format!("outer:{:?}", cx.time_in_state()))) }
        wait { t=50 go="menu" }
        st = "tick" { wait { t=100 go="tock" } }
        st = "tock" { wait { t=100 do=(stamp(cx, format!("inner:{:?}", cx.time_in_state()))) go="tick" } }
    }
    st = "hasty" {
        call { go="menu" }
        st = "brief" { call { do=(note(cx, "+brief")) } }
    }
    st = "steps" {
        step { do=(note(cx, format!("outer:{:?}", cx.dt()))) }
        st = "step_a" { step { do=(note(cx, format!("a:{:?}", cx.dt()))) } wait { t=30 go="step_b" } }
        st = "step_b" { step { do=(note(cx, format!("b:{:?}", cx.dt()))) } }
    }
}

fn walking() -> (Rig, Handle<Tree>) {
    let mut rig = Rig::new();
    let tree = rig.spawn(Tree::default()).id();
    rig.run(0).notes();
    rig.game.notes_changes = true;
    (rig, tree)
}

fn after(events: &[TreeEvent]) -> String {
    let (mut rig, tree) = walking();
    for event in events {
        rig.run(0).notes();
        rig.send(tree, *event);
    }
    rig.run(0).notes()
}

#[test]
fn entering_a_parent_goes_on_into_its_first_child() {
    let mut rig = Rig::new();
    rig.game.notes_changes = true;
    let tree = rig.spawn(Tree::default()).id();
    assert_eq!(rig.state(tree), Some(Walk));
    assert_eq!(rig.run(0).notes(), ">walk +game +play +walk");
    assert_eq!(
        [Game, Play, Walk, Run, Menu].map(|state| rig.is_in(tree, state)),
        [true, true, true, false, false]
    );
}

#[test]
fn a_transition_keeps_the_states_that_hold_both_the_command_and_the_target() {
    assert_eq!(after(&[TreeEvent::Own]), "-walk >walk +walk");
    assert_eq!(after(&[TreeEvent::Sibling]), "-walk >run +run");
    assert_eq!(after(&[TreeEvent::Parent]), "-walk -play >walk +play +walk");
    assert_eq!(after(&[TreeEvent::Child]), "-walk -play >walk +play +walk");
    assert_eq!(after(&[TreeEvent::Restart]), "-walk -play -game >walk +game +play +walk");
    assert_eq!(after(&[TreeEvent::Out]), "-walk -play -game >menu");
    assert_eq!(after(&[TreeEvent::Out, TreeEvent::Deep]), ">run +game +play +run");
}

#[test]
fn a_state_set_from_outside_is_a_go_in_the_innermost_state() {
    let expected = [
        (Walk, "-walk >walk +walk"),
        (Play, "-walk -play >walk +play +walk"),
        (Bag, "-walk -play >bag +bag"),
        (Game, "-walk -play -game >walk +game +play +walk"),
    ];
    for (state, notes) in expected {
        let (mut rig, tree) = walking();
        rig.set_state(tree, state);
        assert_eq!(rig.run(0).notes(), notes);
    }
}

#[test]
fn history_returns_to_the_last_child_for_one_level() {
    assert_eq!(after(&[TreeEvent::Sibling, TreeEvent::Out, TreeEvent::Back]), ">walk +game +play +walk");
    let (mut rig, tree) = walking();
    rig.set_state(tree, Bag);
    rig.send(tree, TreeEvent::Out);
    rig.run(0).notes();
    rig.send(tree, TreeEvent::Back);
    assert_eq!(rig.run(0).notes(), ">bag +game +bag");
    rig.send(tree, TreeEvent::Restart);
    assert_eq!(rig.run(0).notes(), "-bag -game >bag +game +bag");
}

#[test]
fn a_parents_chains_run_on_while_its_children_change() {
    let (mut rig, tree) = walking();
    rig.run(300).send(tree, TreeEvent::Sibling);
    assert!(rig.run(2000).notes().ends_with("+bag moved@1000"));
    assert_eq!((rig.get(tree, "x"), rig.get(tree, "ang")), (1000.0, 100.0));
}

#[test]
fn a_parent_and_its_child_each_have_a_wait_chain_and_a_clock() {
    let (mut rig, tree) = Rig::solo(Tree::default(), Timers);
    assert_eq!(rig.run(1000).notes(), "inner:100ms@200 outer:250ms@250");
    assert_eq!(rig.trace(tree), "tick@0 tock@100 tick@200 menu@300");
}

#[test]
fn an_input_tries_the_innermost_state_first() {
    let (mut rig, tree) = walking();
    rig.send(tree, TreeEvent::Click);
    assert_eq!(rig.run(0).notes(), "walk clicked");
    rig.data_mut(tree).unwrap().deaf = true;
    rig.send(tree, TreeEvent::Click);
    assert_eq!(rig.run(0).notes(), "game clicked");
}

#[test]
fn a_parents_go_waits_for_its_childs_entry() {
    let (mut rig, tree) = Rig::solo(Tree::default(), Hasty);
    assert_eq!((rig.run(0).notes(), rig.trace(tree)), ("+brief".into(), "brief@0 menu@0".into()));
}

#[test]
fn each_level_steps_with_its_own_time() {
    assert_eq!(Rig::solo(Tree::default(), Steps).0.run(100).notes(), "a:30ms b:70ms outer:100ms");
}

#[test]
fn despawning_leaves_from_the_innermost_outwards() {
    let (mut rig, tree) = walking();
    rig.despawn(tree);
    assert_eq!(rig.run(0).notes(), "-walk -play -game");
}

#[test]
fn a_parents_edge_can_be_taken_from_any_of_its_children() {
    let (mut actor, mut game) = (Actor::new(Tree::default()).with_state(Run), kareta_tests::Game::default());
    actor.tick(ms(10), &mut game).unwrap();
    assert!(actor.is_in(Play) && !actor.is_in(Walk));
    assert_eq!(actor.go(tree::Walk::go_run, &mut game), Ok(false));
    assert_eq!(actor.go(tree::Game::go_menu, &mut game), Ok(true));
    assert_eq!(game.notes.join(" "), "+game +play +run -run -play -game");
}
