//! A mistake in embedded Rust, which rustc reports on the same tokens

kareta::machine! {
    struct Cart { fuel: f32 = 1.0 }
    st = "idle" {
        click { when=(self.fule > 0.0) }
    }
}

fn main() {}
