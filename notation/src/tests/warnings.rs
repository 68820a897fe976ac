//! Warnings are given for what certainly does nothing, and for nothing else.

use super::analyse;

pub(super) fn warnings(commands: &str) -> Vec<String> {
    let block = format!("struct M; event E(u8); event F; st = a {{ {commands} }} st = b {{}}");
    let (_, report) = analyse(block.parse().unwrap());
    assert!(report.errors.is_empty(), "{} in {commands}", report.errors[0].text);
    report.warnings.into_iter().map(|message| message.text).collect()
}

#[test]
fn dead_commands_are_named_once_with_the_reason() {
    for (commands, warning) in [
        ("wait { t=1 go=b } wait { t=1 } wait { t=1 }", "`wait` 1 never runs, as `wait` 0 has `go`"),
        ("wait { t=1 loop=-1 } wait { t=1 }", "loops for ever"),
        ("wait { t=1 wait=0 } wait { t=1 }", "jumps elsewhere"),
        ("wait { t=1 break } wait { t=1 wait=1 }", "has `break`"),
        ("rot { vr=9 } rot { da=1 t=1 }", "never ends"),
        ("draw { res=x } draw { res=y }", "as every `draw` does"),
        ("call { go=b } call {}", "`call` 1 never runs"),
        ("on { ev=E(n) } on { ev=F } on { ev=E(1) }", "`on` 2 never fires, as `on` 0"),
        ("drop {} drop { obj=x }", "`drop` 1 never fires"),
        ("drop { obj=x } drop { obj=x }", "`drop` 1 never fires"),
        ("click { go=b p=0.5 } click {}", "`click` 1 never fires"),
    ] {
        let warnings = warnings(commands);
        assert!(warnings.len() == 1 && warnings[0].contains(warning), "{warnings:#?} in {commands}");
    }
}

#[test]
fn commands_that_may_run_pass_in_silence() {
    for commands in [
        "wait { t=1 go=b p=0.5 } wait { t=1 }",
        "wait { t=1 go=inner } wait { t=1 } st = inner {}",
        "wait { t=1 loop=2 } wait { t=1 }",
        "set { break } set { obj=x st=y } click { set=1 }",
        "rot { break } rot { da=1 t=1 } init { rot=1 }",
        "rot { vr=9 when=(done()) } rot { da=1 t=1 }",
        "rot { vr=9 t=5 }",
        "draw { res=x if=0 } draw { res=y } if { obj=x }",
        "on { ev=E(1) } on { ev=E(MAX) } on { ev=E(n) }",
        "drop { obj=x } drop { obj=y } drop {}",
        "apply { obj=x } apply { obj=x } step {} step {} exit {} exit {}",
        "click {} st = inner { click {} }",
    ] {
        assert_eq!(warnings(commands), [""; 0], "in {commands}");
    }
}

#[track_caller]
pub(super) fn assert_one_warning(commands: &str, part: &str) {
    let warnings = warnings(commands);
    assert!(warnings.len() == 1 && warnings[0].contains(part), "{warnings:#?} in {commands}");
}

#[test]
fn a_start_that_changes_nothing_and_reads_like_a_body_parameter() {
    for (commands, offer) in [
        ("init { alpha=0 } alpha { ta=1 t=300 }", "`al=0`"),
        ("scale { tx=1 t=300 } init { x=1 Scale=\"0\" }", "`sx=0 sy=0`"),
        ("init { rot=0 when=(f()) } rot { id=turn da=1 t=300 }", "`ang=0`"),
        ("draw { res=x alpha=0 } alpha { ta=1 t=300 }", "`init { al=0 }`"),
    ] {
        assert_one_warning(commands, offer);
    }
    for commands in [
        "init { alpha=fade } alpha { id=fade ta=1 t=300 }",
        "init { al=0 alpha=0 } alpha { ta=1 t=300 }",
        "init { alpha=1 } alpha { break } alpha { ta=1 t=300 }",
        "init { alpha=1 } init { alpha=0 when=(f()) } alpha { break } alpha { ta=1 t=300 }",
        "init { break } init { alpha=0 } click { init=1 } alpha { ta=1 t=300 }",
        "draw { res=x ft=5 alpha=0 } alpha { da=-0.1 t=300 }",
        "click { alpha=0 } alpha { ta=1 t=300 }",
    ] {
        assert_eq!(warnings(commands), [""; 0], "in {commands}");
    }
}

#[test]
fn a_loop_that_its_chain_does_not_run_on_to() {
    for (commands, part) in [
        (
            "wait { break } wait { t=1 loop=2 go=b }",
            "`wait` 0 has `break`, so nothing repeats, and this `go`",
        ),
        ("wait { break } wait { t=1 } wait { t=1 loop=-1 }", "write `wait=1`"),
        ("wait { t=1 go=b } wait { t=1 loop=(n()) }", "`wait` 0 has `go`, so nothing repeats;"),
        ("wait { t=1 loop=-1 } wait { t=1 loop=1 }", "`wait` 0 loops for ever"),
        ("wait { t=1 wait=2 } wait { t=1 loop=1 } wait { t=1 }", "jumps elsewhere, so nothing repeats"),
        ("wait { t=1 wait=1 } wait { t=1 loop=2 go=b }", "begins the count again"),
    ] {
        assert_one_warning(&format!("click {{ wait=1 }} {commands}"), part);
    }
    for commands in [
        "wait { t=1 wait=1 } wait { t=1 loop=-1 }",
        "wait { break } wait { t=1 loop=0 }",
        "wait { t=1 go=b p=0.5 } wait { t=1 loop=2 }",
        "wait { t=1 loop=2 break } wait { t=1 }",
    ] {
        assert_eq!(warnings(&format!("click {{ wait=1 }} {commands}")), [""; 0], "in {commands}");
    }
}
