//! Other objects: scopes, groups, props, `set`, `var` and `if`; and the order in which an instant settles.

use NodeState::*;
use kareta::{Cause, FaultCause, Handle, ObjectId, machine};
use kareta_tests::{Game, Rig, note, stamp};

machine! {
    struct Node { tag: &'static str = "" }
    host Game;
    obj "peer": Node;
    event Ping(u32);
    st = "idle" { on { ev=Ping(n) do=(note(cx, format!("{}{n}", self.tag))) } }
    st = "marked" {
        if { Guest="boss" }
        call { do=(note(cx, self.tag)) }
        call { if=0 do=(note(cx, "(boss)")) }
        st = "deep" {}
    }
    st = "marking" { set { obj="t" st="marked" } }
    st = "marking_own" { set { obj="./t" st="marked" } }
    st = "writing" { set { obj="t" par="x" val=7 } var { name="before" obj="t" par="x" } }
    st = "writing_var" { set { obj="t" par="before" val=(1 + 2) } }
    st = "pinging" { set { obj="peer" ev=Ping(1) } set { obj="peer" ev=Ping(2) } wait { do=(note(cx, "sender")) } }
    st = "asking" {
        if { obj="t" } if { obj="t" st="marked" } if { obj="t" par="x" op=">" val=5 }
        if { obj="t" st="marked" par="x" op=">" val=5 }
        call { if=0 do=(note(cx, "exists")) } call { if=1 do=(note(cx, "marked")) }
        call { if=2 do=(note(cx, "far")) } call { if=3 do=(note(cx, "both")) }
    }
    st = "watching" { if { obj="t" st="marked" } wait { t=10 if=0 go="idle" } }
    st = "watching_absence" { if { obj="t" } wait { if=!0 go="idle" } }
    st = "watching_presence" { if { obj="t" } wait { if=0 go="idle" } }
    st = "watching_value" { if { obj="t" par="x" op=">" val=5 } wait { if=0 go="idle" } }
    st = "slow" { wait { t=35 go="marked" } }
    st = "slow_marking" { wait { t=35 go="marking" } }
    st = "mortal" { wait { t=35 do=(cx.despawn(cx.id())) } }
    st = "creator" { wait { t=35 do=(cx.spawn_prop("t")) } }
    st = "mover" { move { dx=100 t=100 } }
    st = "timer" { wait { t=35 do=(stamp(cx, self.tag)) } }
    st = "relay" { on { ev=Ping(n) do=(note(cx, format!("{}{n}", self.tag))) go="relayed" } }
    st = "relayed" { set { obj="t" st="marked" } wait { do=(note(cx, "due")) } on { ev=Ping(n) do=(note(cx, format!("again{n}"))) } }
    st = "computed" { set { obj=(self.tag) st=(String::from("marked")) } }
}

fn add(rig: &mut Rig, name: &str, tag: &'static str, state: NodeState) -> Handle<Node> {
    rig.spawn(Node { tag }).name(name).state(state).id()
}

fn child(rig: &mut Rig, parent: impl Into<ObjectId>, name: &str, tag: &'static str) -> Handle<Node> {
    rig.spawn(Node { tag }).name(name).parent(parent).id()
}

#[test]
fn a_name_means_every_object_of_the_nearest_scope() {
    let mut rig = Rig::new();
    add(&mut rig, "t", "stage", Idle);
    let root = add(&mut rig, "t", "root", Idle);
    let parent = child(&mut rig, root, "parent", "");
    let me = child(&mut rig, parent, "me", "");
    let aunt = child(&mut rig, root, "aunt", "");
    let cousin = child(&mut rig, aunt, "t", "cousin");
    let sibling = child(&mut rig, parent, "t", "sibling");
    let son = child(&mut rig, me, "son", "");
    child(&mut rig, son, "t", "grandson");
    let daughter = child(&mut rig, me, "t", "daughter");
    let reached = |rig: &mut Rig| {
        rig.set_state(me, Marking);
        rig.run(0).notes()
    };
    assert_eq!(reached(&mut rig), "grandson daughter");
    rig.despawn(son);
    rig.despawn(daughter);
    assert_eq!(reached(&mut rig), "sibling");
    rig.despawn(sibling);
    assert_eq!(reached(&mut rig), "root cousin");
    rig.despawn(cousin);
    assert_eq!(reached(&mut rig), "root");
}

#[test]
fn a_dot_slash_name_looks_only_among_descendants() {
    let mut rig = Rig::new();
    add(&mut rig, "t", "outside", Idle);
    let me = add(&mut rig, "t", "me", MarkingOwn);
    assert_eq!(rig.causes(0), [FaultCause::NoObject("./t".into())]);
    child(&mut rig, me, "t", "inside");
    rig.set_state(me, MarkingOwn);
    assert_eq!(rig.run(0).notes(), "inside");
}

#[test]
fn a_group_includes_the_object_itself_and_keeps_spawn_order_when_places_are_reused() {
    let mut rig = Rig::new();
    let gone = add(&mut rig, "t", "gone", Idle);
    let me = add(&mut rig, "t", "me", Idle);
    rig.despawn(gone);
    let late = add(rig.run(0), "t", "late", Idle);
    rig.set_state(me, Marking);
    assert_eq!(rig.run(0).notes(), "me late");
    assert_eq!(rig.find("t").collect::<Vec<_>>(), [me.id(), late.id()]);
    assert_eq!(rig.iter::<Node>().map(|(_, node)| node.tag).collect::<Vec<_>>(), ["me", "late"]);
}

#[test]
fn set_restarts_a_state_and_guest_names_the_setter() {
    let mut rig = Rig::new();
    let target = add(&mut rig, "t", "t", Marked);
    assert_eq!(rig.run(0).notes(), "t");
    let boss = add(&mut rig, "boss", "", Marking);
    assert_eq!(rig.run(0).notes(), "t (boss)");
    assert!(matches!(rig.game.changes[2].cause, Cause::Set { by, .. } if by == Some(boss.id())));
    add(&mut rig, "other", "t", Computed);
    rig.set_state(target, Marked);
    assert_eq!(rig.run(0).notes(), "t t");
}

#[test]
fn a_write_reaches_the_group_after_the_writer_has_run_and_var_reads_the_first() {
    let mut rig = Rig::new();
    let me = add(&mut rig, "me", "", Writing);
    let prop = rig.spawn_prop("t").at(3.0, 0.0).id();
    let node = add(&mut rig, "t", "", Idle);
    rig.run(0);
    assert_eq!([rig.get(me, "before"), rig.get(prop, "x"), rig.get(node, "x")], [3.0, 7.0, 7.0]);
    rig.despawn(prop);
    rig.set_state(me, WritingVar);
    assert_eq!(rig.run(0).get(node, "before"), 3.0);
}

#[test]
fn a_props_state_is_any_text() {
    let mut rig = Rig::new();
    let prop = rig.spawn_prop("t").state("на ходу").id();
    assert_eq!(rig.state_name(prop), Some("на ходу"));
    let me = add(&mut rig, "me", "", Marking);
    rig.set_state(me, Asking);
    assert_eq!((rig.run(0).notes().as_str(), rig.state_name(prop)), ("exists marked", Some("marked")));
}

#[test]
fn if_needs_one_object_of_the_group_to_meet_all_that_it_names() {
    let mut rig = Rig::new();
    let me = add(&mut rig, "me", "", Idle);
    let ask = |rig: &mut Rig| {
        rig.run(0).notes();
        rig.set_state(me, Asking);
        rig.run(0).notes()
    };
    assert_eq!(ask(&mut rig), "");
    rig.spawn_prop("t").at(9.0, 0.0);
    assert_eq!(ask(&mut rig), "exists far");
    let nested = add(&mut rig, "t", "", Deep);
    assert_eq!(ask(&mut rig), "exists marked far");
    rig.set_param(nested, "x", 9.0);
    assert_eq!(ask(&mut rig), "exists marked far both");
}

#[test]
fn until_its_first_entry_an_object_is_in_no_state() {
    let mut rig = Rig::new();
    add(&mut rig, "me", "", Asking);
    add(&mut rig, "t", "entered", Marked);
    add(&mut rig, "me", "", Asking);
    assert_eq!(rig.run(0).notes(), "exists entered exists marked");
}

#[test]
fn a_guard_on_objects_and_states_is_due_the_moment_it_holds() {
    let cases = [(Watching, "t", Slow), (WatchingAbsence, "t", Mortal), (WatchingPresence, "other", Creator)];
    for (watching, name, watched) in cases {
        let mut rig = Rig::new();
        let me = add(&mut rig, "me", "", watching);
        add(&mut rig, name, "", watched);
        assert_eq!(rig.run(100).trace(me), format!("{watching}@0 idle@35"));
    }
    let mut rig = Rig::new();
    let me = add(&mut rig, "me", "", Watching);
    add(&mut rig, "setter", "", SlowMarking);
    rig.spawn_prop("t");
    assert_eq!(rig.run(100).trace(me), "watching@0 idle@35");
}

#[test]
fn a_guard_sees_the_outer_scope_once_the_inner_one_is_empty() {
    let mut rig = Rig::new();
    let me = add(&mut rig, "me", "", Watching);
    rig.spawn(Node::default()).name("t").parent(me).state(Mortal);
    rig.spawn_prop("t").state("marked");
    assert_eq!(rig.run(100).trace(me), "watching@0 idle@35");
}

#[test]
fn a_guard_on_a_value_is_sampled() {
    let mut rig = Rig::new();
    let me = add(&mut rig, "me", "", WatchingValue);
    add(&mut rig, "t", "", Mover);
    assert_eq!(rig.run(4).run(40).trace(me), "watching_value@0 idle@44");
}

#[test]
fn objects_due_together_run_in_spawn_order() {
    let mut rig = Rig::new();
    let gone = add(&mut rig, "", "", Idle);
    let first = add(&mut rig, "", "a", Idle);
    rig.despawn(gone);
    add(rig.run(0), "", "b", Timer);
    rig.set_state(first, Timer);
    assert_eq!(rig.run(100).notes(), "a@35 b@35");
}

#[test]
fn deliveries_are_first_in_first_out_and_each_receiver_runs_until_nothing_is_due() {
    let mut rig = Rig::new();
    add(&mut rig, "peer", "a", Relay);
    add(&mut rig, "peer", "b", Idle);
    add(&mut rig, "t", "t", Idle);
    let me = add(&mut rig, "me", "", Idle);
    rig.set_state(me, Pinging);
    assert_eq!(rig.run(0).notes(), "sender a1 due b1 again2 b2 t");
}

#[test]
fn a_delivery_acts_before_what_is_due_in_its_receiver() {
    let mut rig = Rig::new();
    add(&mut rig, "me", "", SlowMarking);
    add(&mut rig, "t", "t", Timer);
    assert_eq!(rig.run(100).notes(), "t");
}

#[test]
fn new_objects_all_enter_before_anything_is_delivered() {
    let mut rig = Rig::new();
    add(&mut rig, "me", "", Marking);
    let target = add(&mut rig, "t", "", Idle);
    assert_eq!(rig.run(0).trace(target), "idle@0 deep@0");
}

#[test]
fn a_set_on_a_name_with_an_obj_line_may_find_nobody() {
    assert_eq!(Rig::solo(Node::default(), Pinging).0.run(0).notes(), "sender");
}
