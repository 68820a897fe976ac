//! Styles that exclude each other

kareta::machine! {
    struct Cart;
    st = "idle" {
        scale { ds=1 t=200 from yoyo }
        move  { dx=90 t=200 orient }
        rot   { da=90 t=200 }
        alpha { ta=0 repeat=-1 }
    }
}

fn main() {}
