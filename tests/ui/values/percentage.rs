//! A chance or volume outside 0 to 1

kareta::machine! {
    struct Cart;
    st = "idle" {
        click { go="idle" p=50 }
        play { snd="horn" volume=1.5 }
    }
}

fn main() {}
