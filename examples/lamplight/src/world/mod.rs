//! The rooms, and all that lives in them.

mod creatures;
mod director;
mod hero;
mod orb;
mod room;
mod spots;

pub use creatures::{Arrow, Creature, Drip};
pub use director::{Director, DirectorEvent, DirectorState};
pub use hero::{Hero, HeroEvent, LIVES, hero_body};
pub use orb::{Beam, Orb};
pub use room::{MATERIALS, Room, RoomState, TILE, feet};
pub use spots::{Door, Pickup, Prompt, Spot, nearest_spot};

/// For saves.
pub type Machines = ((Arrow, Creature, Drip, Beam, Orb), Director, Hero, Room, Door, Pickup, Prompt, Spot);
