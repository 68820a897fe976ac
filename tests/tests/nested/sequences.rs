//! `seq`.

use TaleState::*;
use kareta::{Actor, FaultCause, Handle, machine};
use kareta_tests::{Game, Rig, ms, near, near_xy, note, stamp};

machine! {
    #[derive(serde::Serialize, serde::Deserialize)]
    #[allow(deprecated, reason = "one case is a runaway")]
    struct Tale { open: bool = false }
    host Game;
    event Next(u8);
    st = "end" {}
    st = "mixed" {
        seq {
            call { do=(stamp(cx, "a")) }
            move { dx=100 t=100 }
            rot  { da=90 t=300 with }
            wait { t=50 with } wait { t=70 with do=(stamp(cx, "b")) }
            call { when=(self.open) do=(stamp(cx, "skipped")) }
            draw { res="sheet" ft=10 }
            draw { res="sheet" ft=10 loop=-1 do=(stamp(cx, "never")) }
            wait { t=60 }
            go="end"
        }
        wait { t=1 } wait { t=380 do=(stamp(cx, "own")) }
    }
    st = "chained" { seq { wait { t=10 } do=(stamp(cx, "a")) } seq { wait { t=20 } loop=1 } seq { when=(self.open) go="end" } }
    st = "cut_member" { seq { move { dx=100 t=100 do=(note(cx, "fired")) } call { do=(stamp(cx, "on")) } } click { move { dy=10 t=10 } } }
    st = "cut_whole" { seq { move { dx=100 t=100 } on { ev=Next with do=(note(cx, "heard")) } } seq { break } click { seq=1 } }
    st = "cutting" { move { dx=100 t=100 go="end" } seq { wait { t=50 } move { dy=10 t=10 } } }
    st = "opened_later" { seq { move { dy=100 t=100 } call { do=(stamp(cx, "on")) } } move { dx=10 t=10 } }
    st = "listening" {
        click { do=(note(cx, "outer")) }
        on    { ev=Next do=(note(cx, "other")) }
        seq   { wait { t=10 } click { do=(note(cx, "member")) } on { ev=Next(n @ 2..) init { x=(n) } } go="end" }
    }
    st = "branching" { seq { call { when=(self.open) go="end" } call { do=(note(cx, "stayed")) } } }
    st = "replaced" { seq { draw { res="sheet" ft=100 } call { do=(stamp(cx, "on")) } } wait { t=30 draw { res="tile" } } }
    st = "again" { seq { move { dx=10 t=100 seq=0 } call { do=(note(cx, "never")) } } }
    st = "spinning" { seq { call { seq=0 } } }
    st = "parent" {
        seq { wait { t=10 go="second" } wait { t=10 go="end" } }
        st = "first" { seq { wait { t=100 do=(note(cx, "never")) } } }
        st = "second" {}
    }
}

fn solo(state: TaleState) -> (Rig, Handle<Tale>) {
    Rig::solo(Tale::default(), state)
}

fn click(rig: &mut Rig, object: Handle<Tale>) -> &mut Rig {
    rig.send(object, TaleEvent::Click);
    rig
}

#[test]
fn members_follow_one_another_at_any_tick_length() {
    for tick in [1, 7, 1000] {
        let (mut rig, object) = solo(Mixed);
        (0..1000 / tick).for_each(|_| _ = rig.run(tick));
        assert_eq!(rig.notes(), "a@0 b@70 own@381");
        assert_eq!(rig.trace(object), "mixed@0 end@400");
        near(rig.get(object, "ang"), 90.0);
    }
}

#[test]
fn sequences_form_a_chain_with_loops_and_guards() {
    let (mut rig, object) = solo(Chained);
    assert_eq!(rig.run(100).notes(), "a@10 a@40");
    rig.data_mut(object).unwrap().open = true;
    assert_eq!(rig.run(5).trace(object), "chained@0 end@105");
}

#[test]
fn a_member_that_is_cut_counts_as_finished_without_firing() {
    let (mut rig, object) = solo(CutMember);
    assert_eq!(click(rig.run(30), object).run(200).notes(), "on@30");
    near_xy(rig.xy(object), [30.0, 10.0]);
    assert_eq!(solo(Replaced).0.run(500).notes(), "on@30");
    let (mut rig, object) = solo(OpenedLater);
    assert_eq!(rig.run(500).notes(), "on@0");
    near_xy(rig.xy(object), [10.0, 0.0]);
}

#[test]
fn cutting_a_sequence_cuts_its_members() {
    let (mut rig, object) = solo(CutWhole);
    click(rig.run(30), object).send(object, TaleEvent::Next(0));
    assert_eq!(rig.run(200).notes(), "");
    near_xy(rig.xy(object), [30.0, 0.0]);
}

#[test]
fn what_a_member_cuts_does_not_resume() {
    let (mut rig, object) = solo(Cutting);
    near_xy(rig.run(500).xy(object), [50.0, 10.0]);
    assert_eq!(rig.state(object), Some(Cutting));
}

#[test]
fn an_input_listens_only_in_its_turn_and_then_comes_first() {
    let (mut rig, object) = solo(Listening);
    assert_eq!(click(&mut rig, object).run(10).notes(), "outer");
    let report = rig.inspect(object).unwrap().to_string();
    assert!(
        report.contains("seq 0 -> \"end\": at member 2 of 3") && report.contains("click in seq 0"),
        "{report}"
    );
    assert_eq!(click(click(&mut rig, object), object).run(10).notes(), "member outer");
    rig.send(object, TaleEvent::Next(1));
    rig.send(object, TaleEvent::Next(5));
    assert_eq!(rig.run(0).notes(), "other");
    assert_eq!((rig.get(object, "x"), rig.state(object)), (5.0, Some(End)));
}

#[test]
fn a_go_is_taken_before_the_next_member() {
    assert_eq!(Rig::solo(Tale { open: true }, Branching).0.run(0).notes(), "");
    assert_eq!(solo(Branching).0.run(0).notes(), "stayed");
    let (mut rig, object) = solo(Parent);
    assert_eq!(rig.run(500).trace(object), "first@0 second@10 end@20");
    assert_eq!(rig.notes(), "");
}

#[test]
fn a_member_may_start_its_own_sequence() {
    let (mut rig, object) = solo(Again);
    near_xy(rig.run(350).xy(object), [35.0, 0.0]);
    assert_eq!(rig.notes(), "");
    assert_eq!(solo(Spinning).0.causes(1), [FaultCause::Runaway]);
}

#[test]
fn a_save_at_any_moment_goes_on_the_same() {
    for state in TaleState::ALL.into_iter().filter(|&state| state != Spinning) {
        let mut actors = [(); 2].map(|()| (Actor::new(Tale::default()).with_state(state), Game::default()));
        for step in 0..45 {
            for (actor, game) in &mut actors {
                actor.tick(ms(10), game).unwrap();
                match step {
                    3 => drop(actor.send(TaleEvent::Click, game).unwrap()),
                    6 => drop(actor.send(TaleEvent::Next(2), game).unwrap()),
                    _ => {}
                }
            }
            actors[1].0 = postcard::from_bytes(&postcard::to_allocvec(&actors[1].0).unwrap()).unwrap();
            assert_eq!(actors[0].0.checksum().unwrap(), actors[1].0.checksum().unwrap(), "{state} at {step}");
        }
        assert_eq!(actors[0].1.notes, actors[1].1.notes);
    }
}
