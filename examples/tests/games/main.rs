//! Plays each game with no window.

mod breakout;
mod flow;
mod meadow;
mod orb;
mod platform;
mod screens;
mod scripts;

use std::fmt::Debug;
use std::time::Duration;

const FRAME: Duration = Duration::from_nanos(1_000_000_000 / 60);

fn ms(milliseconds: u64) -> Duration {
    Duration::from_millis(milliseconds)
}

/// Cuts a time into frames and a shorter last one, so that the next input comes at the same moment.
fn frames(total: Duration, frame: Duration) -> impl Iterator<Item = Duration> {
    let whole = u32::try_from(total.as_nanos() / frame.as_nanos()).unwrap();
    (0..whole).map(move |_| frame).chain([total - frame * whole])
}

/// Plays at each of these frame rates, and returns the outcome that all must share.
fn same_at<T: PartialEq + Debug>(rates: &[u32], play: impl Fn(Duration) -> T) -> T {
    let outcome = play(FRAME);
    for &rate in rates {
        assert_eq!(play(Duration::from_secs(1) / rate), outcome, "at {rate} frames a second");
    }
    outcome
}

const ANY_RATE: &[u32] = &[1, 7, 30, 144];
/// For what depends on `apply`, which is sampled once a tick.
const PLAYABLE_RATES: &[u32] = &[24, 30, 144];
