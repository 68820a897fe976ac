//! A parameter that the other machine lacks

kareta::machine! {
    pub struct Gate;
    event Knock(u8);
    st = "shut" { var { name="wear" val=0 } }
    st = "open" {}
}

kareta::machine! {
    struct Cart;
    obj "gate": Gate;
    st = "idle" {
        set { obj="gate" par="waer" val=1 }
        var { name="turn" obj="gate" par="angle" }
    }
}

fn main() {}
