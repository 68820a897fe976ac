//! An event that the other machine lacks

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
        set { obj="gate" ev=Knok(1) }
    }
}

fn main() {}
