//! An event written with its enum, or with a payload that it lacks

kareta::machine! {
    struct Cart;
    event Honk;
    st = "idle" {
        on { ev=CartEvent::Honk }
        on { ev=Honk(n) }
    }
}

fn main() {}
