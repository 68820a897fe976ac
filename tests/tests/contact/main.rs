//! Rules that no frame rate can change: a fixed period of sampling, `hit` and `part`.

mod bouncing;
mod cast;
mod churn;
mod extremes;
mod meeting;
mod random;
mod resting;
mod sampling;
