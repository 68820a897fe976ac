//! Other parameters that need, or exclude, another

kareta::machine! {
    struct Cart;
    st = "idle" {
        set { obj="gate" par="x" }
        var { val=3 }
        var { name="k" par="x" val=3 }
        apply { rm=8 }
        on { go="idle" }
    }
}

fn main() {}
