//! An unknown var

kareta::machine! {
    struct Cart;
    st = "idle" {
        var { name="home_x" par="x" }
        move { tx=homex ty=y v=speed }
    }
}

fn main() {}
