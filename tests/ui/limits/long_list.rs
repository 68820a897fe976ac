//! A list that is too long

/// Doubles the commands once for each `x`.
macro_rules! doubled {
    ([] $($commands:tt)*) => { kareta::machine! { struct Cart; st = "idle" { $($commands)* } } };
    ([x $($rest:tt)*] $($commands:tt)*) => { doubled! { [$($rest)*] $($commands)* $($commands)* } };
}

doubled! { [x x x x x x x x x x] wait { t=100 } }

fn main() {}
