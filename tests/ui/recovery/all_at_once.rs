//! Several mistakes, and code that uses the machine

use kareta::Actor;

kareta::machine! {
    pub struct Cart { pub fuel: f32 = 1.0 }
    event Refill(f32);
    st = "idle" {
        clik { go="runing" }
        on { ev=Refil(litres) do=(self.fuel += litres) }
    }
    st = "running" {
        move { dx=100 t=-5 if=0 go="idle" }
    }
}

kareta::machine! {
    struct Driver;
    obj "cart": Cart;
    st = "driving" { set { obj="cart" st="running" } }
}

fn main() {
    let mut cart = Actor::new(Cart::default());
    let _ = cart.send(CartEvent::Click, &mut ());
    let _ = cart.send(CartEvent::Refill(2.0), &mut ());
    let _ = cart.go(cart::Idle::go_running, &mut ());
    let _ = (cart.state() == CartState::Running, cart.data().fuel, Driver);
}
