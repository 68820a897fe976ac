//! A bad curve, colour or point

kareta::machine! {
    struct Cart;
    st = "idle" {
        rot   { da=90 t=200 ease=spring(2) }
        tint  { color="orange" t=200 }
        move  { path=[(10, 0), (20)] t=200 }
        tween { par=vx to=10 t=200 }
    }
}

fn main() {}
