//! Rust inside machines: fields, values, events, `step`, `cx` and borrowed hosts.

use WorkerState::*;
use kareta::{Actor, Cx, FaultCause, Handle, Host, machine};
use kareta_tests::{Game, Rig, ms, note, stamp};
use std::time::Duration;

const FADE_MS: u16 = 250;
mod tuning {
    pub const SPEED: f64 = 50.0;
}

machine! {
    struct Worker { health: f32 = 10.0, name: String = "Ada".into(), stepped: Duration, other: Option<Handle<Worker>> }
    host Game;
    event Hit(f32);
    event Say(String, u8);
    event Reload;
    st = "idle" {
        on { ev=Hit(damage) when=(damage >= self.health) go="dead" }
        on { ev=Hit(damage) do=(self.health -= damage; note(cx, format!("{:?}", cx.sender().map(|id| cx.param(id, "x"))))) }
        on { ev=Say(_, 0) do=(note(cx, "silence")) }
        on { ev=Say(text, times) do=(note(cx, text.repeat(times.into()))) }
        on { ev=Reload do=(stamp(cx, "reloaded")) }
        click { when=(self.is_hurt(cx)) do=(note(cx, "ouch")) go="dead" }
    }
    st = "dead" { exit { do=(stamp(cx, "buried")) } }
    st = "values" {
        var  { name="k" val=(3u8) }
        wait { t=FADE_MS }
        wait { t=(Duration::from_millis(50)) }
        wait { t=(self.name.len() * 100) move=1 }
        move { break }
        move { dx=(k * self.health) dy=(-40i64) v=tuning::SPEED go="dead" }
    }
    st = "stepping" { wait { t=25 } wait { t=10 go="dead" } step { do=(self.stepped += cx.dt(); stamp(cx, cx.dt().as_millis())) } }
    st = "step_guarded" { step { when=(cx.now() >= ms(30)) do=(note(cx, cx.dt().as_millis())) } }
    st = "step_leaving" { step { do=(note(cx, cx.dt().as_millis())) go="dead" } step { do=(note(cx, format!("b{}", cx.dt().as_millis()))) } }
    st = "scripted" { move { dx=100 t=100 } wait { t=40 do=(self.script(cx)) } }
    st = "newborn" { call { do=(stamp(cx, "born")) } move { dx=100 t=100 } }
    st = "dice" { wait { t=1 loop=-1 do=(let roll = (cx.random(), cx.random_range(5.0..7.0), cx.random_below(6)); note(cx, format!("{} {} {}", roll.0, roll.1, roll.2))) } }
}

thread_local! {
    static SCRIPT: std::cell::Cell<fn(&mut Worker, &mut Cx<Game>)> = std::cell::Cell::new(|_, _| {});
}

impl Worker {
    fn is_hurt(&self, cx: &Cx<Game>) -> bool {
        self.health < 10.0 && cx.host.purchases.is_empty()
    }

    fn script(&mut self, cx: &mut Cx<Game>) {
        SCRIPT.get()(self, cx);
        note(cx, "done");
    }
}

fn solo(case: WorkerState) -> (Rig, Handle<Worker>) {
    Rig::solo(Worker::default(), case)
}

/// Runs `script` 40 ms into a 100 ms tick, in an object whose `other` idles at x = 5.
fn scripted(script: fn(&mut Worker, &mut Cx<Game>)) -> (Rig, Handle<Worker>, Handle<Worker>) {
    SCRIPT.set(script);
    let mut rig = Rig::new();
    let other = rig.spawn(Worker::default()).name("other").at(5.0, 0.0).size(2.0, 2.0).id();
    let me = rig.spawn(Worker { other: Some(other), ..Worker::default() }).state(Scripted).parent(other).id();
    rig.run(100);
    (rig, me, other)
}

#[test]
fn fields_take_their_written_defaults_or_their_types() {
    let Worker { health, name, stepped, other } = Worker::default();
    assert_eq!((health, name.as_str(), stepped, other), (10.0, "Ada", Duration::ZERO, None));
}

#[test]
fn values_may_be_constants_paths_durations_and_any_number() {
    let (mut rig, worker) = solo(Values);
    assert_eq!(rig.run(5000).trace(worker), "values@0 dead@1600");
    assert_eq!(rig.xy(worker), [30.0, -40.0]);
}

#[test]
fn a_pattern_binds_the_payload_for_guard_and_do() {
    let (mut actor, mut game) = (Actor::new(Worker::default()), Game::default());
    let mut send = |event| actor.send(event, &mut game).unwrap();
    assert!(!send(WorkerEvent::Click));
    assert!(send(WorkerEvent::Say("ha".into(), 2)) && send(WorkerEvent::Say("ha".into(), 0)));
    assert!(send(WorkerEvent::Hit(4.0)) && send(WorkerEvent::Hit(6.0)) && !send(WorkerEvent::Hit(1.0)));
    assert_eq!(
        (actor.data().health, actor.state(), game.notes.join(" ")),
        (6.0, Dead, "haha silence None".into())
    );
}

#[test]
fn signal_sends_events_without_payload_and_ignores_the_rest() {
    let (mut rig, worker) = solo(Idle);
    let prop = rig.spawn_prop("prop").id();
    rig.signal(prop, "Reload");
    for event in ["Hit", "Reload", "Honk", "Click"] {
        rig.signal(worker, event);
    }
    assert_eq!(rig.run(0).notes(), "reloaded@0");
    rig.data_mut(worker).unwrap().health = 1.0;
    rig.signal(worker, "Click");
    assert_eq!(rig.run(0).notes(), "ouch");
}

#[test]
fn typed_go_skips_guard_and_do_and_needs_the_source_state() {
    let (mut rig, object) = solo(Idle);
    rig.go(object, worker::Values::go_dead);
    assert_eq!(rig.run(10).state(object), Some(Idle));
    rig.go(object, worker::Idle::go_dead);
    assert_eq!((rig.run(10).trace(object), rig.notes()), ("idle@0 dead@10".into(), String::new()));
    assert_eq!(rig.game.changes[1].cause, kareta::Cause::Go);
}

#[test]
fn the_steps_add_up_to_the_time_in_the_state() {
    let (mut rig, worker) = solo(Stepping);
    assert_eq!(rig.run(16).run(16).run(16).run(16).notes(), "16@16 16@32 3@35");
    assert_eq!(rig.data(worker).unwrap().stepped, ms(35));
    assert_eq!(solo(StepGuarded).0.run(16).run(16).run(16).notes(), "32 16");
}

#[test]
fn a_step_that_leaves_the_state_fires_once_more_with_no_time() {
    assert_eq!(solo(StepLeaving).0.run(16).run(16).notes(), "16 0 b16");
}

#[test]
fn cx_reads_the_exact_moment() {
    let (mut rig, ..) = scripted(|me, cx| {
        let other = me.other.unwrap();
        assert_eq!((cx.now(), cx.time_in_state(), cx.dt()), (ms(40), ms(40), Duration::ZERO));
        assert_eq!((cx.body().position.x, cx.get("x"), cx.get("nothing")), (40.0, Some(40.0), None));
        assert_eq!((cx.hit(), cx.sender(), cx.pointer(), cx.screen()), (None, None, None, None));
        assert_eq!(
            (cx.parent(), cx.pick([5.5, 0.0]), cx.is_paused(other)),
            (Some(other.id()), Some(other.id()), false)
        );
        assert_eq!(
            (cx.state(other), cx.is_in(other, Idle), cx.state_name(cx.id())),
            (Some(Idle), true, Some("scripted"))
        );
        assert_eq!((cx.body_of(other).unwrap().position.x, cx.param(cx.id(), "x")), (5.0, Some(40.0)));
        assert_eq!((cx.handle(other.id()), cx.data(other).unwrap().health), (Some(other), 10.0));
        assert!(cx.data(cx.handle::<Worker>(cx.id()).unwrap()).is_none());
        assert_eq!(cx.find("other").collect::<Vec<_>>(), [other.id()]);
        assert_eq!(cx.find("./other").count(), 0);
        assert_eq!(cx.iter::<Worker>().map(|(handle, _)| handle).collect::<Vec<_>>(), [other]);
    });
    assert_eq!(rig.notes(), "done");
}

#[test]
fn cx_writes_its_own_body_at_once_and_queues_the_rest_in_order() {
    let (mut rig, me, other) = scripted(|me, cx| {
        let other = me.other.unwrap();
        cx.set_position([0.0, 1.0]);
        cx.set("k", 2.0);
        cx.set_param(other, "x", 6.0);
        cx.send(other, WorkerEvent::Hit(1.0));
        cx.signal(other, "Reload");
        cx.go(other, worker::Idle::go_dead);
        cx.set_state(other, Idle);
        assert_eq!((cx.get("x"), cx.get("k"), cx.param(other, "x")), (Some(0.0), Some(2.0), Some(5.0)));
    });
    assert_eq!(rig.notes(), "done Some(Some(0.0)) reloaded@40 buried@40");
    assert_eq!((rig.xy(me), rig.get(other, "x")), ([60.0, 1.0], 6.0));
    assert_eq!(rig.trace(other), "idle@0 dead@40 idle@40");
}

#[test]
fn a_spawned_object_exists_at_once_and_lives_the_rest_of_the_tick() {
    let (mut rig, me, _) = scripted(|me, cx| {
        let parent = cx.id();
        let child = cx.spawn(Worker::default()).name("child").state(Newborn).parent(parent).at(0.0, 3.0).id();
        assert_eq!((cx.find("./child").count(), cx.param(child, "y"), cx.state(child)), (1, Some(3.0), None));
        assert!(!cx.is_in(child, Newborn) && cx.state_name(child).is_none());
        me.other = Some(child);
    });
    let child = rig.data(me).unwrap().other.unwrap();
    assert_eq!(rig.notes(), "done born@40");
    kareta_tests::near_xy(rig.xy(child), [60.0, 3.0]);
}

#[test]
fn despawning_takes_the_descendants_runs_exit_and_drops_later_deliveries() {
    let (mut rig, me, other) = scripted(|me, cx| {
        let other = me.other.unwrap();
        let child = cx.spawn(Worker::default()).state(Dead).parent(other).id();
        cx.despawn(other);
        cx.send(other, WorkerEvent::Reload);
        cx.set_state(child, Newborn);
        cx.despawn(other);
    });
    assert_eq!(rig.notes(), "done buried@40");
    assert_eq!((rig.state(me), rig.body(other), rig.bodies().count()), (None, None, 0));
}

#[test]
fn a_stale_handle_reads_as_nothing_even_when_its_place_is_reused() {
    let (mut rig, old) = solo(Idle);
    rig.despawn(old);
    let new = rig.run(0).spawn(Worker::default()).id();
    rig.send(old, WorkerEvent::Reload);
    rig.set_state(old, Dead);
    rig.set_param(old, "x", 1.0);
    rig.pause(old);
    rig.despawn(old);
    assert_eq!((rig.run(0).notes(), rig.state(new), rig.is_paused(new)), (String::new(), Some(Idle), false));
    assert!(rig.state(old).is_none() && rig.state_name(old).is_none() && rig.param(old, "x").is_none());
    assert!(rig.data(old).is_none() && rig.data_mut(old).is_none() && rig.handle::<Worker>(old).is_none());
    assert_eq!(rig.bodies().map(|(id, _)| id).collect::<Vec<_>>(), [new.id()]);
}

#[test]
fn cx_pauses_and_resumes_at_the_exact_moment() {
    let (rig, me, _) = scripted(|me, cx| cx.pause(me.other.unwrap()));
    assert_eq!((rig.is_paused(me), rig.get(me, "x")), (true, 40.0));
    let (rig, me, _) = scripted(|_, cx| {
        cx.pause(cx.id());
        cx.resume(cx.id());
    });
    assert_eq!((rig.is_paused(me), rig.get(me, "x")), (false, 100.0));
}

#[test]
fn on_an_actor_look_ups_find_nothing_and_stage_calls_are_faults() {
    SCRIPT.set(|_, cx| {
        assert_eq!((cx.find("other").count(), cx.iter::<Worker>().count(), cx.parent()), (0, 0, None));
        cx.spawn(Worker::default()).name("child").at(1.0, 2.0);
        cx.despawn(cx.id());
        cx.set_screen("menu");
    });
    let mut actor = Actor::new(Worker::default()).with_state(Scripted);
    let faults = actor.tick(ms(100), &mut Game::default()).unwrap_err();
    let causes: Vec<_> = faults.into_iter().map(|fault| fault.cause).collect();
    assert_eq!(causes, ["spawn", "despawn", "set_screen"].map(FaultCause::NeedsStage));
    assert_eq!(actor.body().position.x, 100.0);
}

#[test]
fn a_random_stream_depends_only_on_the_seed_and_the_place_in_spawn_order() {
    let rolls = |seed, earlier: usize, later: usize| {
        let mut rig = Rig::with_seed(seed);
        (0..earlier).for_each(|_| _ = rig.spawn_prop("earlier"));
        rig.spawn(Worker::default()).state(Dice);
        (0..later).for_each(|_| _ = rig.spawn_prop("later"));
        std::mem::take(&mut rig.run(600).game.notes)
    };
    assert_eq!(rolls(1, 0, 0), rolls(1, 0, 3));
    assert_ne!(rolls(1, 0, 0), rolls(2, 0, 0));
    assert_ne!(rolls(1, 0, 0), rolls(1, 1, 0));
    assert_ne!(rolls(1, 1, 0), rolls(2, 0, 0));
    let mut faces = [0; 6];
    for roll in rolls(1, 0, 0) {
        let roll: Vec<f32> = roll.split(' ').map(|number| number.parse().unwrap()).collect();
        assert!((0.0..1.0).contains(&roll[0]) && (5.0..=7.0).contains(&roll[1]));
        faces[roll[2] as usize] += 1;
    }
    assert!(faces.iter().all(|count| (65..135).contains(count)), "{faces:?}");
}

struct Level<'a> {
    score: &'a mut u32,
}

impl Host for Level<'_> {}

machine! {
    struct Coin;
    host Level<'_>;
    st = "shining" { wait { t=(10 + *cx.host.score) loop=-1 do=(*cx.host.score += 10) } }
}

#[test]
fn an_actor_takes_a_host_that_is_borrowed_afresh_each_tick() {
    let (mut coin, mut score) = (Actor::new(Coin), 0);
    for expected in [20, 30, 30, 40] {
        coin.tick(ms(30), &mut Level { score: &mut score }).unwrap();
        assert_eq!(score, expected);
    }
}
