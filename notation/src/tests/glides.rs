//! The checks on tweens, tints, curves, paths and plays.

use super::{analyse, assert_accepted, assert_one_error};

fn state(commands: &str) -> String {
    format!("st = a {{ var {{ name=n }} {commands} }} st = b {{}}")
}

fn warnings(commands: &str) -> Vec<String> {
    let (_, report) = analyse(format!("struct M; {}", state(commands)).parse().unwrap());
    assert!(report.errors.is_empty(), "in {commands}");
    report.warnings.into_iter().map(|message| message.text).collect()
}

#[test]
fn each_mistake_has_one_message() {
    let many = format!("move {{ path=[{}] }}", "(1, 2),".repeat(10_001));
    for (commands, part) in [
        ("move { dx=1 t=1 from yoyo }", "`from` cannot go with `yoyo`"),
        ("move { tx=1 path=[(1, 2)] }", "`path` cannot go with `tx`"),
        ("move { arc=1 path=[(1, 2)] }", "`arc` cannot go with `path`"),
        ("rot { obj=o ta=1 }", "`obj` cannot go with `ta`"),
        ("rot { da=1 short }", "`short` needs `ta`"),
        ("rot { vr=1 yoyo }", "needs a turn that ends"),
        ("move { dx=1 smooth }", "`smooth` needs `path`"),
        ("move { path=[(1, 2), (3)] }", "two numbers"),
        ("move { path=[(1, 2s)] }", "wrong unit"),
        ("move { path=points }", "a list of points"),
        (&many, "at most 10000 points"),
        ("move { dx=1 t=1 delay=-1 }", "cannot be negative"),
        ("move { dx=1 t=1 repeat=1.5 }", "counts repeats"),
        ("move { dx=1 t=0 repeat=-1 }", "takes no time"),
        ("tint { color=\"f00\" repeat=-1 }", "takes no time"),
        ("move { dx=1 t=1 repeat=-1 go=b }", "`repeat=-1` plays for ever"),
        ("move { dx=1 t=1 ease=bezier(2, 0, 1, 1) }", "run from 0 to 1"),
        ("move { dx=1 t=1 ease=bezier(0, 1) }", "four numbers"),
        ("move { dx=1 t=1 ease=steps(0) }", "whole number from 1"),
        ("move { dx=1 t=1 ease=spring(1) }", "from 0 to 0.9"),
        ("move { dx=1 t=1 ease=spring(n) }", "plain numbers"),
        ("move { dx=1 t=1 ease=sprong }", "did you mean `spring`"),
        ("tint { color=\"#ff80\" }", "not a colour"),
        ("tint { color=orange }", "not a colour"),
        ("init { red=255 }", "out of 255"),
        ("tween { to=1 }", "`to` needs `par`"),
        ("tween { par=vx to=1 }", "cannot be tweened"),
        ("tween { par=al to=100 }", "from 0 to 1"),
        ("tween { par=n to=1 v=0 }", "never reached"),
        ("tween { par=n to=1 loop=-1 }", "take no time"),
        ("tween { par=n to=1 tween=1 } tween { par=x to=1 tween=0 }", "take no time"),
        ("tween { par=x to=1 t=5 } tween { par=n to=1 go=a }", "take no time"),
        ("tween { par=n to=1 t=1 loop=1 tween=0 }", "makes that chain jump"),
        ("tint { color=\"f00\" delay=0 go=a }", "take no time"),
        ("move { dx=1 t=1 orient } rot { da=1 }", "both `rot` and a `move` with `orient`"),
        ("rot { da=1 } st = c { move { dx=1 t=1 orient } }", "`orient` counts as one"),
        ("tint {} st = c { tint {} }", "also has `tint`"),
        ("tween { par=n } st = c { tween { par=n } }", "a `tween` of this `par`"),
    ] {
        assert_one_error(&state(commands), part);
    }
}

#[test]
fn what_is_sound_has_no_message() {
    for commands in [
        "tween { par=n to=1 t=1 loop=-1 } tween { par=x to=1 t=1 loop=-1 }",
        "tween { par=n to=1 t=1 loop=1 tween=1 } tween { par=x to=1 t=1 }",
        "tween { par=n to=1 t=1 } st = c { tween { par=x to=1 t=1 } }",
        "move { dx=1 delay=1 loop=-1 t=0 }",
        "phys { t=0 delay=(n) go=a }",
        "scale { ds=1 vs=1 loop=-1 }",
        "move { tx=1 v=1 yoyo loop=-1 }",
        "move { tx=1 v=1 from loop=-1 }",
        "move { obj=o v=1 loop=-1 }",
        "move { dx=1 t=1 repeat=-1 when=(true) go=b }",
        "move { dx=1 t=1 ease=\"cubic-bezier(.25, -0.1, 0.25, 1)\" from=false yoyo }",
        "if { id=from par=n val=1 } click { if=0,from }",
    ] {
        assert_eq!(warnings(commands), [""; 0], "in {commands}");
    }
    assert_accepted(&state("move { dx=1 t=1 ease=SPRING }"));
}

#[test]
fn what_is_suspect_has_a_warning() {
    for (commands, part) in [
        ("tween { par=x t=1 } tween { par=n t=1 break } tween { par=n t=1 }", "start it with `tween=2`"),
        ("tween { break } tween { par=n t=1 }", "each `par` has a chain of its own"),
        ("tween { par=n to=1 by=1 }", "`by` overrides it"),
        ("move { dx=1 t=1 repeat=-1 } move { dx=1 }", "never ends"),
        ("tween { par=x to=1 v=1 loop=-1 }", "runaway"),
        ("scale { ts=2 vs=1 loop=-1 }", "runaway"),
    ] {
        let found = warnings(commands);
        assert!(matches!(&found[..], [text] if text.contains(part)), "{found:?} in {commands}");
    }
}
