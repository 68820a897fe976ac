//! Finds the moments at which shapes meet and part, for `hit` and `part`.
//!
//! The moment of a pair's next change is a function of the two motions and of what the pair remembers. It does not
//! depend on when it is searched for, so neither where ticks end nor a save can move it. Only a real change, which
//! is said to *stir* an object, also has its pairs looked at on the spot.
//!
//! | Module | Answers |
//! |---|---|
//! | `gap` | How far apart are two shapes, and in which direction? |
//! | `mover`, `pair` | Where will they be, and how fast do they close? |
//! | `search` | When does that gap next leave a range? |
//! | `senses`, `changes`, `resting`, `footing` | What does one object look for, touch and rest on? |
//! | `layers`, `world`, `forecast` | Which pairs of a stage are near, and which contact is next? |

mod around;
mod changes;
mod footing;
mod forecast;
mod gap;
mod layers;
mod mover;
mod pair;
mod resting;
mod search;
mod senses;
mod world;

pub use around::Around;
pub use changes::Event;
pub use footing::Footing;
#[cfg(feature = "serde")]
pub use senses::Touch;
pub use senses::{Bounce, Impact, Other, Rest, Senses, Sensor, Sought, Task, Wedge};
pub use world::World;
