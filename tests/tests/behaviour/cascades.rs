//! Long work within one instant, and circles of causes that never end.

use ClerkState::*;
use kareta::{FaultCause, Handle, machine};
use kareta_tests::Rig;

/// More than one object may cause itself.
const MANY: u32 = 12_000;

machine! {
    struct Clerk { seen: Vec<u32>, left: u32 = 0, next: Option<Handle<Clerk>> }
    obj "desk": Clerk;
    obj "crowd": Clerk;
    event Note(u32);
    event Flip;

    st = "filing" {
        on { ev=Note(n) do=(self.seen.push(n); if let Some(next) = self.next { cx.send(next, ClerkEvent::Note(n)) }) }
        st = "even" { on { ev=Flip go="odd" } }
        st = "odd"  { on { ev=Flip go="even" } }
    }
    st = "noting"   { wait { t=10 set=1 } set { break } set { obj="desk" ev=Note(0) } }
    st = "flipping" { wait { t=10 set=1 } set { break } set { obj="desk" ev=Flip } }
    st = "calling"  { set { obj="crowd" ev=Flip } on { ev=Note(n) do=(self.seen.push(n)) } }
    st = "replying" { on { ev=Flip set=1 } set { break } set { obj="desk" ev=Note(0) } }
    st = "domino"   { on { ev=Flip set=1 do=(if let Some(next) = self.next { cx.send(next, ClerkEvent::Flip) }) } set { break } set { obj="desk" ev=Note(0) } }
    st = "counting" { on { ev=Flip when=(self.left > 0) do=(self.left -= 1; cx.signal(cx.id(), "Flip")) } }
    st = "breeding" { on { ev=Flip do=(cx.spawn(Clerk::default()).name("young"); cx.signal(cx.id(), "Flip")) } }
    st = "saw_even" { if { obj="desk" st="odd" } wait { if=0 do=(self.seen.push(0)) go="saw_odd" } }
    st = "saw_odd"  { if { obj="desk" st="even" } wait { if=0 do=(self.seen.push(0)) go="saw_even" } }
    st = "nag_even" { set { obj="desk" ev=Flip } if { obj="desk" st="odd" } wait { if=0 go="nag_odd" } }
    st = "nag_odd"  { set { obj="desk" ev=Flip } if { obj="desk" st="even" } wait { if=0 go="nag_even" } }
}

fn hire(rig: &mut Rig, name: &str, state: ClerkState, next: Option<Handle<Clerk>>) -> Handle<Clerk> {
    rig.spawn(Clerk { next, ..Clerk::default() }).name(name).state(state).id()
}

fn hire_crowd(rig: &mut Rig, state: ClerkState) {
    (0..MANY).for_each(|_| _ = hire(rig, "crowd", state, None));
}

fn seen(rig: &Rig, clerk: Handle<Clerk>) -> u32 {
    rig.data(clerk).unwrap().seen.len() as u32
}

/// Twelve clerks that each forward to the next, named "desk" at the front. Gives the first and the last.
fn pipeline(rig: &mut Rig) -> [Handle<Clerk>; 2] {
    let last = hire(rig, "relay", Filing, None);
    let second = (0..10).fold(last, |next, _| hire(rig, "relay", Filing, Some(next)));
    [hire(rig, "desk", Filing, Some(second)), last]
}

#[test]
fn a_backlog_arrives_whole_and_in_order_however_far_it_is_forwarded() {
    let mut rig = Rig::new();
    let [first, last] = pipeline(&mut rig);
    rig.pause(first);
    (0..MANY).for_each(|n| rig.send(first, ClerkEvent::Note(n)));
    rig.run(1).resume(first);
    assert_eq!(rig.run(1).data(last).unwrap().seen, Vec::from_iter(0..MANY));
}

#[test]
fn many_senders_at_one_moment_all_arrive() {
    let mut rig = Rig::new();
    let [_, last] = pipeline(&mut rig);
    hire_crowd(&mut rig, Noting);
    assert_eq!(seen(rig.run(10), last), MANY);
}

#[test]
fn every_reply_to_a_roll_call_arrives() {
    let mut rig = Rig::new();
    let desk = hire(&mut rig, "desk", Calling, None);
    hire_crowd(&mut rig, Replying);
    assert_eq!(seen(rig.run(0), desk), MANY);
}

#[test]
fn a_long_row_of_dominoes_can_report_to_one_object() {
    let mut rig = Rig::new();
    let desk = hire(&mut rig, "desk", Filing, None);
    let first = (0..MANY).fold(None, |next, _| Some(hire(&mut rig, "crowd", Domino, next)));
    rig.send(first.unwrap(), ClerkEvent::Flip);
    assert_eq!(seen(rig.run(0), desk), MANY);
}

#[test]
fn a_guard_that_many_others_wake_is_no_runaway() {
    let mut rig = Rig::new();
    let watcher = hire(&mut rig, "watcher", SawEven, None);
    hire(&mut rig, "desk", Filing, None);
    hire_crowd(&mut rig, Flipping);
    assert_eq!(seen(rig.run(10), watcher), MANY);
}

#[test]
fn a_circle_through_a_guard_is_a_runaway() {
    let mut rig = Rig::new();
    hire(&mut rig, "desk", Filing, None);
    hire(&mut rig, "nag", NagEven, None);
    assert_eq!(rig.causes(0), [FaultCause::Runaway]);
}

#[test]
fn what_an_object_sends_itself_counts_towards_its_limit() {
    for (left, causes) in [(9_900, vec![]), (10_100, vec![FaultCause::Runaway])] {
        let (mut rig, clerk) = Rig::solo(Clerk { left, ..Clerk::default() }, Counting);
        rig.send(clerk, ClerkEvent::Flip);
        assert_eq!(rig.causes(0), causes);
    }
}

#[test]
fn a_circle_cannot_hide_behind_the_objects_that_it_spawns() {
    let (mut rig, clerk) = Rig::solo(Clerk::default(), Breeding);
    rig.send(clerk, ClerkEvent::Flip);
    assert_eq!(rig.causes(0), [FaultCause::Runaway]);
    assert!(rig.find("young").count() < 10_100);
}
