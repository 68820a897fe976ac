//! Machines in different modules that name each other

mod lamp {
    kareta::machine! {
        pub struct Lamp;
        obj "switch": crate::switch::Switch;
        st = "lit" { set { obj="switch" st="dwon" } }
    }
}

mod switch {
    kareta::machine! {
        pub struct Switch;
        obj "lamp": crate::lamp::Lamp;
        st = "down" { set { obj="lamp" st="lid" } }
    }
}

fn main() {}
