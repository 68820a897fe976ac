//! Every way of writing a thing expands to the same code as the plain way.

use super::{assert_accepted, with_runtime};

fn expansion(commands: &str) -> String {
    let conditions = "if { id=a obj=a } if { id=b obj=b } if { id=c obj=c } step { if=0|1|2 }";
    let body = format!("st = on {{ var {{ name=k val=1 }} {conditions} {commands} }} st = off {{}}");
    assert_accepted(&format!("struct M; {body}"));
    crate::compile(with_runtime(format!("#[allow(deprecated)] struct M; {body}").parse().unwrap()))
        .to_string()
}

/// The spellings of one row agree, and those of different rows do not.
#[track_caller]
fn assert_rows(template: &str, rows: &[&[&str]]) {
    let mut seen = Vec::new();
    for row in rows {
        let plain = expansion(&template.replace('@', row[0]));
        assert!(!seen.contains(&plain), "`{}` expands like an earlier row", row[0]);
        for spelling in &row[1..] {
            assert!(
                expansion(&template.replace('@', spelling)) == plain,
                "`{spelling}` differs from `{}`",
                row[0]
            );
        }
        seen.push(plain);
    }
}

#[test]
fn numbers_and_units() {
    assert_rows(
        "wait { t=@ go=off }",
        &[
            &[
                "1500",
                "1_500",
                "1500.0",
                "1500.",
                "+1500",
                "1.5e3",
                "0x5dc",
                "1500u32",
                "\"1500\"",
                "\" 1500 \"",
            ],
            &["250", "250ms", "250 ms", "0.25s", ".25s", "0.25 s", "\"0.25s\"", "\"250 MS\"", "0250"],
            &["50", ".05s", "0.050s"],
            &["k", "\"k\""],
        ],
    );
    assert_rows(
        "move { dx=@ t=1 }",
        &[&["0.5", ".5px"], &["-0.5", "-.5", "- 0.5", "\"-.5\"", "\"−0.5\"", "-0.5px"]],
    );
    assert_rows("rot { da=@ t=1 }", &[&["90", "90deg", "90 deg", "\"90°\""], &["-90", "-90deg"]]);
}

#[test]
fn separators_and_letter_case() {
    assert_rows(
        "@",
        &[
            &[
                "move { dx=1 t=2 break go=\"off\" }",
                "move { dx=1, t=2, break, go=off, },",
                "move { dx=1; t=2; break; go=off; };",
                "move { dx:1 t:2 break:true go:off }",
                "move: { dx : 1, t : 2, break=1, go : r#off }",
                "MOVE { DX=1 T=2 Break=\"1\" Go=off }",
                "/** Sideways. */ move { dx=1 /** Quickly. */ t=2 break go=off }",
            ],
            &[
                "move { dx=1 t=2 go=off }",
                "move { dx=1 t=2 break=0 go=off }",
                "move { dx=1 t=2 break=false go=off }",
            ],
            &["touch_in { if=3 } if { cur_scr=menu }", "touchIn { if=3 } if { curScr=\"menu\" }"],
            &["alpha { ta=0 t=5 ease=quad_in_out }", "alpha { ta=0 dt=5 ease=\"QuadInOut\" }"],
            &["draw { res=x ft=5 loop=2 }", "draw { res=x ft=5 label=2 }"],
            &["play { snd=x preload }", "play { preload=\"x\" }"],
            &["play { snd=x loop }", "play { snd=x loop=1 }", "play { snd=x loop=-1 }"],
            &["wait { id=w t=1 wait=0 }", "wait { id=w t=1 wait=w }", "wait { id=\"w\" t=1 wait=\"0\" }"],
        ],
    );
}

#[test]
fn comparisons() {
    assert_rows(
        "click { if=3 } if { par=x op@ val=1 }",
        &[
            &["=\"=\"", "=\"==\"", "==", "===", ":=", "= ==", "='='"],
            &["=\"!=\"", "=\"<>\"", "=!=", "=<>"],
            &["=\"<\"", "=<", ": <", "=<,"],
            &["=\">\"", "=>", ":>"],
            &["=\"<=\"", "=<=", "= <="],
            &["=\">=\"", "=>=", "=\" >= \""],
        ],
    );
}

#[test]
fn guards() {
    assert_rows(
        "wait { t=1 if=@ break }",
        &[
            &["0", "a", "\"0\"", "(0)", "0,", "a,"],
            &["0&1", "0,1", "0 && 1", "a, b", "\"0, 1\"", "\"a&b\"", "(0,1)"],
            &["(0&1)|!2", "0&1|!2", "a,b || !c", "\"(0 & 1) | !2\""],
            &["0&(1|!2)", "0,(1|!2)"],
            &["!0&1", "(!0)&1"],
            &["!(0&1)"],
        ],
    );
}
