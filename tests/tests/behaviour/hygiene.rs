//! Generated code assumes nothing about the scope that it lands in.
#![deny(warnings)]

use kareta::{Actor, Stage};
use std::time::Duration;

const SECOND: Duration = Duration::from_secs(1);

#[test]
fn works_inside_a_function_with_its_local_items() {
    const DISTANCE: f32 = 30.0;
    #[derive(Clone, Debug, Default, PartialEq)]
    struct Load(u8);
    kareta::machine! {
        struct Cart { load: Load = Load(2) }
        obj "other": Cart;
        event Fill(Load);
        st = "empty" { on { ev=Fill(load) do=(self.load = load.clone()) go="rolling" } }
        st = "rolling" { move { dx=DISTANCE t=1s } }
    }

    let mut cart = Actor::new(Cart::default());
    cart.send(CartEvent::Fill(Load(7)), &mut ()).unwrap();
    cart.tick(SECOND, &mut ()).unwrap();
    assert_eq!((cart.body().position.x, &cart.data().load), (30.0, &Load(7)));
}

/// A machine that exercises most of the expansion, for modules that are hostile to it.
macro_rules! busy_machine {
    () => {
        ::kareta::machine! {
            pub struct Busy { pub clicks: u8 = 0 }
            obj "twin": Busy;
            event Poke(u8);
            st = "ok" {
                history;
                var { name="home" par="x" }
                on { ev=Poke(3) do=(self.clicks += 3) go="err" }
                st = "some" { click { if=!0 when=(self.clicks == 0) go="none" } if { obj="twin" st="err" } }
                st = "none" { move { tx=home dy=(self.clicks) t=10 loop=1 go="some" } throw {} }
            }
            st = "err" { draw { res="x" ft=5 c2=1 } set { obj="twin" ev=Poke(1) } step {} exit {} }
        }
    };
}

macro_rules! assert_busy_runs {
    ($module:ident) => {{
        let mut stage = Stage::new();
        let busy = stage.spawn($module::Busy::default()).id();
        stage.send(busy, $module::BusyEvent::Click);
        stage.send(busy, $module::BusyEvent::Poke(3));
        stage.tick(SECOND, &mut ()).unwrap();
        assert_eq!(stage.state(busy), "err".parse().ok());
        assert_eq!(stage.state(busy), Some($module::BusyState::Err));
        assert_eq!(stage.data(busy).unwrap().clicks, 3);
    }};
}

#[no_implicit_prelude]
mod no_prelude {
    busy_machine!();
}

#[test]
fn works_with_no_prelude() {
    assert_busy_runs!(no_prelude);
}

#[allow(dead_code, unused_imports, unused_macros)]
mod shadowed {
    macro_rules! shadow {
        ($($name:ident)*) => { $(pub struct $name;)* };
    }
    shadow!(Result Option Some None Ok Err Default Clone Copy Debug Display From Into String Vec Box Sized);
    shadow!(Duration Machine Host Graph Cx Run Flow Input H M T W);
    use ::core::{f32, f64, str};
    mod core {}
    mod std {}
    mod kareta {}
    macro_rules! matches {
        () => {};
    }
    macro_rules! unreachable {
        () => {};
    }
    macro_rules! write {
        () => {};
    }
    macro_rules! line {
        () => {};
    }
    macro_rules! file {
        () => {};
    }

    busy_machine!();
}

#[test]
fn works_beside_items_named_like_the_preludes() {
    assert_busy_runs!(shadowed);
}

#[allow(dead_code, non_upper_case_globals)]
mod constants {
    macro_rules! shadow {
        ($($name:ident)*) => { $(const $name: () = ();)* };
    }
    // A constant in scope turns a binding of its name into a pattern, whatever the binding's span.
    shadow!(STATES COMMANDS GRAPH NAMES VARS ALL NONE);

    busy_machine!();
}

#[test]
fn works_beside_constants_named_like_its_own() {
    assert_busy_runs!(constants);
}

mod odd_names {
    kareta::machine! { pub struct Box; st = "self" { click { go="type" } } st = "type" { click { go="self" } } }
    kareta::machine! { pub struct Crate; st = "crate" { click { go="Option" } } st = "Option" {} }
    kareta::machine! { pub struct Gen; st = "gen" { click { go="2nd" } } st = "2nd" {} }
    kareta::machine! { pub struct Option; st = "none" { click { go="default" } } st = "default" {} }
    kareta::machine! { pub struct Result; st = "ok" {} st = "err" {} st = "error" {} st = "a l l" {} }
    kareta::machine! { pub struct Core; st = "core" {} st = "clone" {} st = "debug" {} st = "h" {} }
    kareta::machine! { pub struct H; st = "state" {} st = "event" {} st = "process" {} }
    kareta::machine! { pub struct Тыква; st = "целая" { click { go="всмятку" } } st = "всмятку" {} }
    kareta::machine! { pub struct 灯; st = "灭" { click { go="亮" } } st = "亮" {} }
    kareta::machine! { pub struct Signs; st = "?" { click { go="🎃" } } st = "🎃" {} st = "" {} st = "a \"b\" {c} `d` [e]" {} }
    kareta::machine! { pub struct Lamp; mod states; st = "walk_left" { click { go="walk_left" } } }
}

#[test]
fn machines_and_states_may_be_named_like_keywords_or_in_any_script() {
    use odd_names::*;
    macro_rules! assert_edge {
        ($machine:expr, $edge:path, $target:expr, $name:literal) => {
            let mut actor = Actor::new($machine);
            assert!(actor.go($edge, &mut ()).unwrap());
            assert_eq!((actor.state(), actor.state().name()), ($target, $name));
        };
    }
    assert_edge!(Box, r#box::Self_::go_type, BoxState::Type, "type");
    assert_edge!(Crate, crate_::Crate::go_option, CrateState::Option, "Option");
    assert_edge!(Gen, r#gen::Gen::go_2nd, GenState::_2nd, "2nd");
    assert_edge!(Option, option::None::go_default, OptionState::Default, "default");
    assert_edge!(Тыква, тыква::Целая::go_всмятку, ТыкваState::Всмятку, "всмятку");
    assert_edge!(灯, 灯_states::灭::go_亮, 灯State::亮, "亮");
    assert_edge!(Signs, signs::U3f::go_u1f383, SignsState::U1f383, "🎃");
    assert_edge!(Lamp, states::WalkLeft::go_walk_left, LampState::WalkLeft, "walk_left");
    assert_eq!("a l l".parse(), Ok(ResultState::ALL_));
    assert_eq!("".parse(), Ok(SignsState::Unnamed));
    assert_eq!(SignsState::ABCDE.to_string(), "a \"b\" {c} `d` [e]");
    assert_eq!((Actor::new(Result).state(), Actor::new(Core).state()), (ResultState::Ok, CoreState::Core));
    assert_eq!(Actor::new(H).state(), HState::State);
}

#[test]
fn vars_and_bindings_may_be_named_like_the_expansions_own() {
    kareta::machine! {
        struct Sum { total: f32 = 0.0 }
        event Add(f32, f32);
        st = "adding" {
            var { name="run" val=1 } var { name="type" val=2 } var { name="cx" val=4 } var { name="a b" val=8 }
            var { name="value" val=16 }
            init { x=cx y="a b" }
            on { ev=Add(event, input) do=(self.total = run + r#type + value + event + input + cx.body().position.x) }
        }
    }

    let mut sum = Actor::new(Sum::default());
    sum.send(SumEvent::Add(32.0, 64.0), &mut ()).unwrap();
    assert_eq!((sum.data().total, sum.body().position.y), (119.0, 8.0));
}

#[test]
fn works_through_a_re_export_and_with_a_machine_of_another_crate() {
    use kareta_tests_foreign::{Gate, GateState};
    kareta_tests_foreign::machine! {
        struct Visitor;
        obj "gate": Gate;
        st = "knocking" {
            set { obj="gate" ev=Knock(2) }
            wait { if=0 go="inside" }
            if { obj="gate" st="wide" }
        }
        st = "inside" { var { name="seen" obj="gate" par="wear" } }
    }

    let mut stage = Stage::new();
    let gate = stage.spawn(Gate::default()).name("gate").id();
    let visitor = stage.spawn(Visitor).id();
    stage.tick(SECOND, &mut ()).unwrap();
    assert_eq!(
        (stage.state(gate), stage.state(visitor)),
        (Some(GateState::Wide), Some(VisitorState::Inside))
    );
    assert_eq!(stage.param(visitor, "seen"), Some(1.0));
}

#[test]
fn attributes_reach_the_generated_items() {
    kareta::machine! {
        #[derive(Clone, Copy, core::fmt::Debug, PartialEq)]
        #[allow(deprecated)]
        struct Quiet { #[cfg(any())] absent: u8, level: u8 = 3 }
        st = "idle" { if { par="x" val=1 } }
    }
    kareta::machine! {
        #[cfg(any())]
        struct Quiet;
        obj "gate": Missing;
        st = "idle" { if { obj="gate" st="open" } }
    }

    assert_eq!(Quiet::default(), Quiet { level: 3 });
    assert_eq!(Actor::new(Quiet::default()).state(), QuietState::Idle);
}

#[allow(dead_code, non_camel_case_types)]
mod primitives_shadowed {
    macro_rules! shadow {
        ($($name:ident)*) => { $(pub struct $name;)* };
    }
    shadow!(u16 u32 u64 usize f32 f64 bool str);
    busy_machine!();
}

#[test]
fn works_where_primitive_types_are_shadowed() {
    assert_busy_runs!(primitives_shadowed);
}

#[test]
#[allow(non_camel_case_types)]
fn a_machine_may_have_the_name_of_a_primitive_type() {
    kareta::machine! {
        struct u16;
        mod sixteen;
        st = "low" { wait { t=500 go="high" } }
        st = "high" {}
    }

    let mut actor = Actor::new(u16);
    actor.tick(SECOND, &mut ()).unwrap();
    assert_eq!(actor.state(), u16State::High);
}
