//! What `hit` and `part` refuse.

use super::{assert_accepted, assert_one_error};

#[test]
fn each_mistake_gives_one_error_with_its_cure() {
    for (commands, cure) in [
        ("hit { obj=wall y2=400 }", "give `y2` a `hit` of its own"),
        ("hit {}", "add `obj`, or a bound"),
        ("hit { y2=400 rm=3 }", "`rm` needs `obj`"),
        ("part { rm=3 }", "`part` needs `obj`"),
        ("hit { y2=400 bounce=1 }", "add `phys {}`"),
        ("phys {} hit { y2=400 bounce=2.5 }", "runs from 0 to 2"),
    ] {
        assert_one_error(&format!("st = a {{ {commands} }}"), cure);
    }
}

#[test]
fn a_bounce_may_use_the_phys_of_an_ancestor_or_a_descendant_but_not_of_a_sibling() {
    assert_accepted("st = a { phys {} st = b { hit { y2=9 bounce=1 } } }");
    assert_accepted("st = a { hit { y2=9 bounce=1 } st = b { st = c { phys {} } } }");
    assert_one_error("st = a { st = b { hit { y2=9 bounce=1 } } st = c { phys {} } }", "no `phys`");
}
