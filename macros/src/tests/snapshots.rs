//! The plans of small machines and what they expand to, so that a change to either can be read in a diff.
//!
//! `INSTA_UPDATE=always cargo test -p kareta-macros` rewrites the files in `snapshots/`.

use super::{analyse, assert_accepted, with_runtime};

#[track_caller]
fn assert_expansion(name: &str, block: &str) {
    assert_accepted(block);
    let file = syn::parse2(crate::compile(with_runtime(block.parse().unwrap()))).unwrap();
    let plan = kareta_notation::lower(&analyse(block.parse().unwrap()).0).to_string();
    insta::with_settings!({ omit_expression => true, prepend_module_to_snapshot => false }, {
        insta::assert_snapshot!(format!("{name}_plan"), plan);
        insta::assert_snapshot!(name, prettyplease::unparse(&file));
    });
}

#[test]
fn two_states() {
    assert_expansion(
        "lamp",
        r#"pub struct Lamp;
        st = off { draw { res="dark" } click { go=on } }
        st = on { draw { res="lit" } wait { t=2s go=off } }"#,
    );
}

#[test]
fn a_chain_that_loops_and_eases() {
    assert_expansion(
        "patrol",
        "pub struct Patrol;
        st = walking {
            move { dx=100 t=1s ease=quad_in_out }
            move { dx=-100 v=50 loop=-1 }
        }",
    );
}

#[test]
fn nested_states_with_a_guard_an_event_a_var_and_rust() {
    assert_expansion(
        "sentry",
        r#"pub struct Sentry { health: f32 = 10.0 }
        event Hit(f32);
        st = alive {
            on { ev=Hit(damage) do=(self.health -= damage) }
            step { when=(self.health <= 0.0) go=dead }
            st = watching {
                var { name=home par=x }
                if { obj="gate" st="open" }
                wait { if=0 go=chasing }
            }
            st = chasing { move { tx=home v=(self.health * 4.0) go=watching } }
        }
        st = dead {}"#,
    );
}
