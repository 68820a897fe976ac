//! The items that a block generates.

use kareta::{Actor, Handle, Machine, ObjectId, Stage, machine, vec2};
use kareta_tests::{Game, ms};
use std::{fmt::Debug, hash::Hash};

machine! {
    #[derive(Clone, Debug, PartialEq)]
    struct StreetLamp;
    start "walk_left";
    event Surge(u8);
    st = "тыква" { click { go="2nd" } }
    st = "walk_left" {
        throw { force=0.5 go="тыква" }
        on { ev=Surge(_) p=0.5 go="self" }
        touch_in {} touch_out {} over {} press {} release {} drop {}
    }
    st = "2nd" { wait { t=1 } wait { t=1 loop=3 } move { dx=1 t=1 go="2nd" } }
    st = "self" {}
}

machine! {
    struct Box;
    mod lid;
    st = "shut" { click { go="open" } }
    st = "open" {}
}

use StreetLampState::*;

#[test]
fn states_are_an_enum_that_keeps_the_names_as_written() {
    assert_eq!(StreetLampState::ALL, [Тыква, WalkLeft, _2nd, Self_]);
    for (state, name) in StreetLampState::ALL.iter().zip(["тыква", "walk_left", "2nd", "self"]) {
        assert_eq!((state.name(), state.to_string().as_str(), name.parse().ok()), (name, name, Some(*state)));
    }
    assert!(Тыква < WalkLeft && format!("{WalkLeft:?} {_2nd:>4}") == "WalkLeft  2nd");
    assert!("walk".parse::<StreetLampState>().unwrap_err().to_string().contains("walk"));
}

#[test]
fn the_event_enum_has_just_the_inputs_that_are_handled() {
    use StreetLampEvent::*;
    let mut lamp = Actor::new(StreetLamp);
    for event in [TouchIn, TouchOut, Over, Press, Release, Drop, Click, Throw(vec2(10.0, -20.0)), Surge(1)] {
        let handled = match event {
            TouchIn | TouchOut | Over | Press | Release | Drop | Throw(_) => true,
            Click | Surge(_) => false,
        };
        assert_eq!(lamp.send(event, &mut ()), Ok(handled));
    }
    assert_eq!((lamp.state(), lamp.body().velocity), (Тыква, vec2(5.0, -10.0)));
    let BoxEvent::Click = BoxEvent::Click;
}

#[test]
fn each_edge_is_a_function_between_process_structs() {
    let edge: fn(street_lamp::WalkLeft) -> street_lamp::Self_ = street_lamp::WalkLeft::go_self;
    let mut lamp = Actor::new(StreetLamp);
    assert_eq!((lamp.state(), lamp.go(edge, &mut ()), lamp.state()), (WalkLeft, Ok(true), Self_));
    assert_eq!(Actor::new(Box).go(lid::Shut::go_open, &mut ()), Ok(true));
}

#[test]
fn a_process_struct_holds_only_what_its_state_needs() {
    assert_eq!(size_of::<lid::Open>(), 0);
    assert!(size_of::<street_lamp::_2nd>() > 0);
}

#[test]
fn the_graph_lists_states_and_labelled_edges() {
    let graph = StreetLamp::GRAPH;
    assert_eq!((graph.name(), graph.start(), graph.states().len()), ("StreetLamp", 1, 4));
    let edges: Vec<_> =
        graph.edges().map(|edge| (edge.from, edge.to, edge.cause, edge.guard.is_some())).collect();
    assert_eq!(
        edges,
        [(0, 2, "click", false), (1, 0, "throw", false), (1, 3, "Surge(_)", true), (2, 2, "move", false)]
    );
}

#[test]
fn a_clone_of_either_driver_is_a_snapshot() {
    fn shareable<T: Clone + Debug + Send + Sync>(value: &T) -> T {
        value.clone()
    }
    fn key<T: Copy + Eq + Hash + Debug + Send + Sync>(id: T) -> T {
        id
    }
    fn new<M: Machine + Default>() -> M {
        M::default()
    }
    let mut actor = Actor::new(new::<StreetLamp>()).with_state(_2nd);
    let mut stage = Stage::<Game>::new();
    let lamp = key::<Handle<_>>(stage.spawn(StreetLamp).state(_2nd).id());
    let (mut actor_before, mut stage_before) = (shareable(&actor), shareable(&stage));
    actor.tick(ms(9), &mut ()).unwrap();
    stage.tick(ms(9), &mut Game::default()).unwrap();
    actor_before.tick(ms(2), &mut ()).unwrap();
    stage_before.tick(ms(2), &mut Game::default()).unwrap();
    let lamp = key::<ObjectId>(lamp.into());
    assert_eq!([actor.param("x"), stage.param(lamp, "x")], [Some(9.0); 2]);
    assert_eq!([actor_before.param("x"), stage_before.param(lamp, "x")], [Some(2.0); 2]);
    assert!(stage.handle::<Box>(lamp).is_none());
}
