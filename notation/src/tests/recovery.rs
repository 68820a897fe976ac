//! One mistake gives one error, and the model keeps what the author most likely meant.

use super::{analyse, assert_one_error, errors};

#[test]
fn one_mistake_is_one_error() {
    for (body, part) in [
        ("st = a { wiat { t=1 } click { wait=0 } }", "did you mean `wait`?"),
        ("st = a { wai }", "did you mean `wait { … }`?"),
        ("st = running { click { go=run } }", "did you mean \"running\"?"),
        ("st = a { zzz { t=1 } click { wait=0 if=3 } }", "no command `zzz`"),
        ("st = a { wait { t=1 p=0.5 og=a } }", "did you mean `go`?"),
        ("st = a { wait { tt=1 go=a } }", "did you mean `t`?"),
        ("st = a { wait { t=-1 dt=5 go=a } }", "cannot be negative"),
        ("st = a { wait { t=1 p=0.5 go=zzz } }", "no state"),
        ("st = a { wait { t 100 go=a } }", "write `t=100`"),
        ("st = a { wait { t=1 loop -1 } }", "write `loop=-1`"),
        ("st = a { var { name \"k\" val=1 } move { tx=k } }", "`=` is missing"),
        ("st = a { var { val=1 } move { tx=k } }", "needs `name`"),
        ("st = a { if { id busy obj=b } click { if=busy } }", "write `id=busy`"),
        ("st = a { click { da=\"x\" } }", "no parameter `da`"),
        ("obj b: Gate: st = a {}", "incomplete"),
        ("host Game<; st = a {}", "incomplete"),
        ("host game::; st = a {}", "incomplete"),
        ("st = a { wait { t= go=a } }", "needs a value"),
        ("st = a { move { dx=self.n as f32 t=5 } }", "write `dx=(self.n as f32)`"),
        ("st = a { move { dx=5 as f32 break } }", "write `dx=(5 as f32)`"),
        ("st = a { wait { t=-1 go=as break } } st = as {}", "cannot be negative"),
        ("st = a { phys { ty=zzz go=a } }", "no var"),
        ("st = a { phys { vx=1 if=7 go=a } }", "no number 7"),
        ("st = a { move { tz=1 v=5 } }", "did you mean `tx`?"),
        ("st = a { set { ojb=b st=on } }", "did you mean `obj`?"),
        ("st = a { click { obj=b st=on } }", "write `set { obj=b st=on }` in place of `obj` and `st`"),
        ("st = a { click { par=x val=1 obj=b } }", "`set { obj=b par=x val=1 }`"),
        ("st = a { var { nmae=k val=1 } move { tx=k } }", "did you mean `name`?"),
        ("st = a { click { st=b } } st = b {} sealed;", "write `go=b`"),
        ("st = a { st = b } st = b {} sealed;", "has no braces"),
        ("st = a { click go=b wait { t=1 } } st = b { click { go=a } } sealed;", "has no braces"),
        ("st = a { click { go=b st = b { wait { t=1 } } } }", "still open"),
        ("st = a { click { go=b } } st = b; sealed;", "has no braces"),
        ("st = a { click { go=b } } state b {}", "begins with `st`"),
        ("st = a { click { go=zzz } } st = b {} sealed;", "no state"),
        ("st = a { click { go=b } } st = { }", "no name"),
        ("st = a {} st = a {} sealed;", "already has a state"),
        ("evnt Hit; st = a { on { ev=Hit } }", "did you mean `event`?"),
        ("obj \"b\"; st = a { set { obj=b ev=Hit } }", "incomplete"),
        ("st = a { event Hit; on { ev=Hit } }", "move it out"),
    ] {
        assert_one_error(body, part);
    }
}

#[test]
fn mistakes_of_every_stage_come_together() {
    let body =
        "st = a { clik { go=b } wait { t=-1 } move { v=1 } } st = b { wait { go=b } } st = c {} sealed;";
    let errors = errors(body);
    let parts = ["no command `clik`", "negative", "`v` needs", "take no time", "cannot be reached"];
    assert_eq!(errors.len(), parts.len(), "{errors:#?}");
    assert!(errors.iter().zip(parts).all(|(error, part)| error.contains(part)), "{errors:#?}");
}

#[test]
fn a_misspelt_command_and_target_keep_their_edge() {
    let (machine, _) =
        analyse("struct M; st = idle { clikc { go=runing } } st = running {}".parse().unwrap());
    let command = &machine.states[0].commands[0];
    assert!(machine.broken);
    assert_eq!((command.kind, command.go), (crate::model::Kind::Click, Some(1)));
}

#[test]
fn rust_names_may_look_like_the_notation() {
    let block =
        "pub struct Event { a: u8 } host dyn Host obj b: St obj c: event::Start event St(u8) st = a {}";
    let (machine, report) = analyse(block.parse().unwrap());
    assert!(report.errors.is_empty(), "{}", report.errors[0].text);
    assert_eq!(machine.item.name, "Event");
    assert_eq!(machine.host.unwrap().to_string(), "dyn Host");
    assert_eq!(
        machine.peers.iter().map(|peer| peer.ty.to_string()).collect::<Vec<_>>(),
        ["St", "event :: Start"]
    );
    assert_eq!(machine.events[0].name, "St");
}

#[test]
fn a_field_is_kept_if_its_type_is_whole() {
    let errors =
        |ty: &str| analyse(format!("struct M {{ a: {ty} }} st = a {{}}").parse().unwrap()).1.errors.len();
    for ty in [
        "&'static mut [u8]",
        "::a::B<'static, C<3>, D = fn(u8) -> u8>",
        "<A as B>::C",
        "Box<dyn Fn(u8) -> u8 + Send>",
        "&'static dyn A",
        "*const u8",
        "for<'a> unsafe extern \"C\" fn(&'a u8) -> !",
        "kind!()",
        "(u8, u8)",
    ] {
        assert_eq!(errors(ty), 0, "{ty}");
    }
    for ty in ["", "Vec<", "a::", "&", "dyn", "3", "f32 f32", "a.b"] {
        assert_eq!(errors(ty), 1, "{ty}");
    }
}
