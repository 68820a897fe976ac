//! Two `obj` lines for one name

kareta::machine! {
    pub struct Gate;
    event Knock(u8);
    st = "shut" { var { name="wear" val=0 } }
    st = "open" {}
}

kareta::machine! {
    struct Cart;
    obj "gate": Gate;
    obj "gate": Gate;
    st = "idle" {
    }
}

fn main() {}
