//! The procedural macro behind `kareta::machine!`.

mod model;
