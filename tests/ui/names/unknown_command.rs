//! An unknown command

kareta::machine! {
    struct Cart;
    st = "idle" {
        clik { go="idle" }
        rotate { da=90 t=100 }
        explode {}
    }
}

fn main() {}
