//! A machine of another crate

kareta::machine! {
    struct Cart;
    obj "gate": kareta_tests_foreign::Gate;
    st = "idle" { set { obj="gate" st="swining" } }
}

fn main() {}
