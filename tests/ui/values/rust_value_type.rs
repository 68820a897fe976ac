//! Rust that gives the wrong type for its parameter

kareta::machine! {
    struct Cart { moving: bool = true }
    st = "idle" {
        move { dx=(self.moving) t=100 }
        click { when=(1) }
    }
}

fn main() {}
