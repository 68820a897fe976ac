//! The words for hiding, blocking, rates, parents and flicks.

use super::{assert_accepted, assert_one_error};

#[test]
fn each_mistake_names_its_cause() {
    for (commands, part) in [
        ("init { rate=-1 }", "`rate` runs from 0 to 1000"),
        ("init { rate=1000.5 }", "`rate` runs from 0 to 1000"),
        ("init { rate=true }", "takes a number"),
        ("init { block }", "`block` needs a value, as in `block=1`"),
        ("var { name=seen par=\"Visible\" }", "did you mean \"visible\"?"),
        ("attach { object=\"hand\" }", "did you mean `obj`?"),
        ("throw { flick=2 }", "`flick` is a flag"),
    ] {
        assert_one_error(&format!("st = a {{ {commands} }}"), part);
    }
}

#[test]
fn switches_take_true_and_false_and_rates_reach_both_ends() {
    assert_accepted("st = a { init { visible=false block=true rate=0 } init { rate=1000 } }");
    assert_accepted("st = a { set { obj=b par=block val=true } }");
}
