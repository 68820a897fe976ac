//! `loop` on a command that jumps in its own chain

kareta::machine! {
    struct Cart;
    st = "idle" {
        move { dx=10 t=100 loop=2 move=0 }
        wait { t=100 loop=2 init=0 }
        init { wait=0 }
    }
}

fn main() {}
