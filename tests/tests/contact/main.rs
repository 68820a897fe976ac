//! Rules that no frame rate can change: a fixed period of sampling, `hit` and `part`.

mod sampling;
