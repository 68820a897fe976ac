//! A machine that needs a stage, used as an `Actor`

use kareta::Actor;

kareta::machine! {
    struct Switch;
    st = "on" { set { obj="lamp" st="on" } }
}

fn main() {
    let _ = Actor::new(Switch);
}
