//! Each limit, just within it and just past it.

use super::{assert_accepted, assert_one_error};

fn repeat(count: usize, piece: impl Fn(usize) -> String) -> String {
    (0..count).map(piece).collect()
}

#[track_caller]
fn assert_limit(most: usize, message: &str, block: impl Fn(usize) -> String) {
    assert_accepted(&block(most));
    assert_one_error(&block(most + 1), message);
}

#[test]
fn states() {
    assert_limit(10_000, "at most 10000 states", |count| {
        repeat(count, |n| format!("st = s{n} {{ click {{ go=s{} }} }}", (n + 1) % count))
    });
}

#[test]
fn commands_in_a_machine() {
    assert_limit(60_000, "at most 60000 commands", |count| {
        repeat(count.div_ceil(1000), |n| {
            format!("st = s{n} {{ {} }}", "step {}".repeat(1000.min(count - n * 1000)))
        })
    });
}

#[test]
fn commands_in_a_list() {
    assert_limit(1000, "at most 1000 `wait` commands", |count| {
        format!("st = a {{ click {{ wait={} }} {} }}", count - 1, "wait { t=1 }".repeat(count))
    });
}

#[test]
fn vars() {
    assert_limit(1000, "at most 1000 vars", |count| {
        repeat(count, |n| format!("st = s{n} {{ var {{ name=v{n} val=1 }} move {{ tx=v{n} }} }}"))
    });
}

#[test]
fn nested_states() {
    let nest = |depth| format!("{}{}", repeat(depth, |n| format!("st = s{n} {{")), "}".repeat(depth));
    assert_limit(32, "nest at most 32", nest);
    assert_one_error(&nest(500), "nest at most 32");
}

#[test]
fn nested_guards() {
    let guarded = |guard: String| format!("st = a {{ if {{ obj=b }} click {{ if={guard} }} }}");
    let parenthesised = |depth| format!("{}0{}", "(".repeat(depth), ")".repeat(depth));
    assert_limit(32, "guard nests at most 32", |depth| guarded(parenthesised(depth)));
    assert_limit(32, "guard nests at most 32", |depth| guarded(format!("{}0", "!".repeat(depth))));
    assert_one_error(&guarded(format!("\"{}\"", parenthesised(100_000))), "guard nests at most 32");
    assert_accepted(&guarded(format!("0{}", "|0&0".repeat(10_000))));
}

#[test]
fn set_up_lists_that_start_one_another() {
    assert_limit(32, "at most 32 deep", |depth| {
        format!("st = a {{ {} init {{}} }}", repeat(depth, |n| format!("init {{ init={} break }}", n + 1)))
    });
}

#[test]
fn numbers() {
    assert_accepted("st = a { move { dx=-1e18 t=1e18 loop=2147483647 } }");
    assert_one_error("st = a { move { dx=-1.1e18 } }", "too large");
    assert_one_error("st = a { move { dx=1e999 } }", "too large");
    assert_one_error("st = a { wait { t=1e16s } }", "too large");
    assert_one_error("st = a { wait { t=1 loop=2147483648 } }", "counts repeats");
    assert_one_error(
        "st = a { wait { t=1 wait=18446744073709551616 } }",
        "there is no number 18446744073709551616",
    );
}

#[test]
fn a_long_cycle_is_named_by_its_ends() {
    let ring = repeat(5000, |n| format!("st = s{n} {{ call {{ go=s{} }} }}", (n + 1) % 5000));
    assert_one_error(&ring, r#""s10" -> (4988 more) -> "s4999" -> "s0""#);
}
