//! Commands inside commands, the members of a `seq`, and the `ev` of `on` and `set`.

use super::warnings::{assert_one_warning, warnings};
use super::{assert_accepted, assert_one_error};

fn block(commands: &str) -> String {
    format!("event E(u8); event F; st = a {{ {commands} }} st = b {{}}")
}

#[test]
fn each_mistake_has_one_error() {
    for (commands, part) in [
        ("click { press {} }", "it holds only set-up commands and processes"),
        ("if { init {} } click { if=0 }", "a condition holds no commands"),
        ("seq { press {} }", "its members are"),
        ("seq { seq {} }", "not a member"),
        ("click { mvoe { dx=1 } }", "did you mean `move`?"),
        ("click { move { id=m } }", "has no id"),
        ("click { move=0 move {} }", "only inside others"),
        ("exit { call { wait { t=1 } } }", "`exit` cannot hold `wait`"),
        ("seq { wait { t=1 break } }", "no `break`"),
        ("seq { wait { t=1 loop=2 } }", "no `loop`"),
        ("seq { wait { t=1 with } }", "this is the first"),
        ("wait { t=1 with }", "not in a `seq`"),
        ("seq { move { t=1 } rot { t=1 with } move { t=1 with } }", "same chain"),
        ("wait { t=1 loop=1 wait { t=1 } }", "the `wait` that it holds"),
        ("move {} st = c { seq { move {} } }", "also has `move`"),
        ("click { wait { loop=-1 } }", "take no time"),
        ("seq { init { x=1 } move { t=0 } loop=-1 }", "take no time"),
        ("seq { init {} call { go=a } }", "take no time"),
        ("seq { go=a }", "take no time"),
        ("init { call { go=a } }", "take no time"),
        ("call { init { call=0 } }", "in a circle"),
        ("set { ev=Ff }", "did you mean `F`?"),
        ("var { name=coins } draw { text=\"{coin}\" }", "did you mean `{coins}`?"),
        ("draw { text=\"{x\" }", "lone `{`"),
        ("draw { text=\"x}\" }", "lone `}`"),
        ("draw { text=\"{}\" }", "name one"),
        ("draw { text=\"{x:5}\" }", "unknown format"),
        ("draw { text=a align=top }", "no alignment"),
        ("draw { text=a ft=5 }", "no frames"),
        ("draw { res=a size=5 }", "needs `text`"),
        ("set { ev=E }", "has a payload"),
        ("set { ev=F(1) }", "has no payload"),
        ("on { ev=F | G }", "no event `G`"),
        ("on { ev=F | _ }", "alone"),
        ("on { ev=F | }", "takes an event's name"),
    ] {
        assert_one_error(&block(commands), part);
    }
    assert_one_error("st = a { on { ev=_ } }", "has none");
}

#[test]
fn nesting_is_limited() {
    let nest = |levels: usize| block(&("call { ".repeat(levels) + &"}".repeat(levels)));
    assert_accepted(&nest(32));
    assert_one_error(&nest(33), "at most 32 deep");
    assert_one_error(&nest(300), "at most 32 deep");
}

#[test]
fn what_certainly_does_nothing_is_a_warning() {
    for (commands, part) in [
        ("click { go=b move { dx=1 t=5 } }", "cut at once"),
        ("click { call { seq { wait { t=5 } } } go=b }", "cut at once"),
        ("click { wait { t=1 break } wait { t=1 } }", "never runs"),
        ("seq { click { go=b } wait { t=1 } }", "the `click` before it has `go`"),
        ("seq { rot { vr=1 } wait { t=1 with } init {} }", "the `rot` before it never ends"),
        ("on { ev=_ } on { ev=F }", "never fires"),
        ("on { ev=E } on { ev=F } on { ev=E | F }", "never fires"),
        ("seq { call { seq=0 } }", "runaway"),
        ("seq { move { tx=1 v=10 } loop=-1 }", "runaway"),
    ] {
        let found = warnings(commands);
        assert!(found.iter().any(|warning| warning.contains(part)), "{found:#?} in {commands}");
    }
    assert_one_warning("if {} seq { wait { t=1 } }", "nothing uses");
}

#[test]
fn sound_commands_pass_in_silence() {
    for commands in [
        "click { go=b p=0.5 move { dx=1 t=5 } }",
        "click { go=b move { dx=1 t=0 } }",
        "click { go=c move { dx=1 t=5 } } st = c { seq { wait { t=1 } } } seq { wait { t=1 } }",
        "click {} seq { click {} click {} loop=-1 }",
        "seq { wait { t=1 } call { go=a } }",
        "seq { call { go=b when=(f()) } wait { t=1 go=a } }",
        "seq { rot { vr=1 } init {} } click { rot {} }",
        "seq { wait { t=1 } wait { t=2 with } draw { res=x ft=1 loop=2 } }",
        "on { ev=F } on { ev=\"E | F\" }",
        "if { id=with } if {} seq { init {} init { if=1, with } }",
        "if {} seq { init {} init { if=0, with } }",
    ] {
        assert_eq!(warnings(commands), [""; 0], "in {commands}");
    }
}
