//! The zero-time check refuses what is certain, and nothing else.

use super::{assert_accepted, assert_one_error};

#[test]
fn certain_cycles_of_commands_are_refused() {
    for (commands, cycle) in [
        ("wait { loop=-1 }", "`wait` 0 -> `wait` 0"),
        ("wait { t=0.0004 loop=-1 }", "`wait` 0 -> `wait` 0"),
        ("wait { t=100 } wait { wait=1 }", "`wait` 1 -> `wait` 1"),
        ("alpha { ta=0 } alpha { ta=1 loop=-1 }", "`alpha` 0 -> `alpha` 1 -> `alpha` 0"),
        ("wait { set=0 } set { wait=0 }", "`wait` 0 -> `wait` 0"),
        ("wait { move=0 } move { dx=1 t=0 wait=0 }", "`wait` 0 -> `move` 0 -> `wait` 0"),
        ("wait { break } wait { wait=1 } click { wait=1 }", "`wait` 1 -> `wait` 1"),
        ("wait { loop=-1 } move { dx=1 t=100 go=a }", "`wait` 0 -> `wait` 0"),
    ] {
        assert_one_error(&format!("st = a {{ {commands} }}"), cycle);
    }
}

#[test]
fn certain_cycles_of_states_are_refused() {
    for (states, cycle) in [
        ("st = a { wait { go=a } }", r#""a" -> "a""#),
        ("st = a { call { go=b } } st = b { draw { res=x go=a } }", r#""a" -> "b" -> "a""#),
        ("st = a { scale { tx=2 } scale { tx=1 go=a } wait { t=9 go=b } } st = b {}", r#""a" -> "a""#),
        ("st = a { init { wait=1 } wait { t=9 break } wait { go=a } }", r#""a" -> "a""#),
        ("st = a { st = b { call { go=c } } st = d {} } st = c { call { go=a } }", r#""a" -> "c" -> "a""#),
    ] {
        assert_one_error(states, cycle);
    }
}

#[test]
fn whatever_may_take_time_or_end_is_accepted() {
    for commands in [
        "wait { t=0.0005 loop=-1 }",
        "wait { loop=1000 }",
        "wait { t=5 dt=5 loop=-1 }",
        "wait { t=(self.pause) loop=-1 }",
        "wait { when=(self.ready) loop=-1 }",
        "move { dx=1 loop=-1 }",
        "alpha { da=1 va=1 loop=-1 }",
        "wait { go=a p=0.5 }",
        "wait { break } wait { wait=1 }",
        "move { go=b } wait { loop=-1 }",
        "call { go=b } wait { go=a }",
        "call { when=(self.done) go=b } call { go=a }",
        "init { wait=1 } wait { go=a } wait { t=9 go=a }",
        "wait { set=0 } set { when=(self.again) wait=0 }",
        "draw { res=x ft=10 go=a }",
        "draw { res=x ft=10 draw=0 }",
        "click { go=a }",
    ] {
        assert_accepted(&format!("st = a {{ {commands} }} st = b {{}}"));
    }
    assert_accepted("st = a { history; st = b { call { go=c } } st = d {} } st = c { call { go=a } }");
}
