//! Set-up lists that start each other

kareta::machine! {
    struct Cart;
    st = "idle" {
        init { x=0 var=0 }
        var { name="laps" val=0 init=0 }
    }
}

fn main() {}
