//! A runaway that is certain gets one warning, and one that is not gets none.

use super::warnings::{assert_one_warning, warnings};

#[test]
fn certain_runaways_are_named() {
    for (commands, culprit) in [
        ("wait { loop=3 go=a }", r#"in `wait` 0 of "a", so"#),
        ("wait { go=a p=1 }", "`wait` 0"),
        ("wait { go=b p=0 } wait { loop=-1 }", r#"`wait` 0 of "a" and `wait` 1 of "a""#),
        ("move { dx=0 v=10 go=a }", "`move` 0"),
        ("rot { da=0 vr=10 loop=-1 }", "`rot` 0"),
        ("history; st = c { call { go=a } }", r#"`call` 0 of "c""#),
        ("history; st = c {} st = d { call { go=a } }", r#"`call` 0 of "d""#),
        ("move { tx=5 v=10 } move { ty=5 v=10 loop=-1 }", "once no way is left"),
        ("move { tx=5 loop=-1 }", "`move` 0"),
        ("init { v=0 } move { dx=5 go=a }", "`move` 0"),
        ("alpha { da=0.1 va=0.001 loop=-1 }", "`alpha` 0"),
        ("phys { ax=5 tvx=9 go=a }", "`phys` 0"),
        ("draw { res=x ft=0 go=a }", "`draw` 0"),
        ("wait { loop=20000 }", "more than 10000 commands"),
        ("wait { loop=200 } wait { loop=200 }", "`wait` 1"),
        ("wait { t=5 break } wait { wait=2 } wait { wait=1 go=b p=0 } click { wait=1 }", "`wait` 2"),
        ("move { dx=(far()) v=1 } play { snd=x when=(loud()) } wait { go=a p=1 }", "`wait` 0"),
    ] {
        assert_one_warning(commands, culprit);
    }
}

#[test]
fn set_up_lists_that_multiply_are_a_runaway() {
    let level =
        |n: usize| format!("init {{ init={0} call={0} break }} call {{ init={0} call={0} break }}", n + 1);
    let levels: String = (0..20).map(level).collect();
    assert_one_warning(&format!("{levels} init {{}} call {{}}"), "runaway");
}

#[test]
fn whatever_may_take_time_or_end_passes_in_silence() {
    for commands in [
        "wait { loop=9000 }",
        "wait { loop=3 go=b }",
        "wait { go=a p=0.99 }",
        "wait { t=1 loop=3 go=a }",
        "wait { loop=(n()) go=a }",
        "wait { when=(ready()) go=a p=1 }",
        "move { dx=1 loop=-1 }",
        "move { dx=1 v=10 go=a }",
        "move { tx=5 v=10 } move { tx=0 v=10 loop=-1 }",
        "init { x=0 } move { tx=5 v=10 go=a }",
        "exit { init=1 } init { break } init { x=0 } move { tx=5 v=10 go=a }",
        "move { tx=5 v=10 do=(cx.set_position([0.0, 0.0])) go=a }",
        "alpha { da=0.1 va=1 } alpha { da=-0.1 va=1 loop=-1 }",
        "phys { vy=-5 ay=9 ty=0 loop=-1 }",
        "call { when=(done()) go=b } wait { go=a p=1 }",
        "move { dx=1 go=b } wait { go=a p=1 }",
        "call { go=b } wait { loop=3 go=a }",
        "history; call { go=d } st = c { call { go=a } } st = d {}",
    ] {
        assert_eq!(warnings(commands), [""; 0], "in {commands}");
    }
}
