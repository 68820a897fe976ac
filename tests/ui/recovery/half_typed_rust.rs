//! Unfinished Rust, and code that uses the machine

use kareta::Actor;

kareta::machine! {
    pub struct Cart { pub fuel: f32 = 1.0 }
    st = "idle" {
        click { do=(self.fuel +=) go="running" }
    }
    st = "running" {
        move { dx=(2.0 *) t=100 }
    }
}

fn main() {
    let mut cart = Actor::new(Cart::default());
    let _ = cart.send(CartEvent::Click, &mut ());
    let _ = cart.state() == CartState::Running;
}
