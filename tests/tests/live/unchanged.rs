//! A reload that changes nothing about an object changes no bit of its future.

use crate::zoo::{Player, Zoo, act};
use kareta_live::reload;
use kareta_tests::seeded;
use proptest::prelude::*;

const SOURCES: [&str; 2] = [include_str!("../saves/zoo.rs"), include_str!("../saves/menagerie.rs")];

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn at_any_moment(seed: u64, acts in prop::collection::vec((act(), 0..16_u8), 1..70)) {
        // Another state renumbers every command and register, so objects are carried over the long way.
        let renumbered = SOURCES.map(|source| {
            ["asleep", "springing", "bumped"].iter().fold(source.to_owned(), |source, state| {
                let next = format!("    st = {state:?} {{");
                source.replace(&next, &format!("st = unused {{ wait {{ t=1 loop=2 }} }} {next}"))
            })
        });
        prop_assert!(renumbered.iter().zip(SOURCES).all(|(new, old)| new != old));
        let (mut compiled, mut reloaded) = (Player::new(seed), Player::new(seed));
        for (act, choice) in &acts {
            match choice {
                0 | 1 => SOURCES.iter().for_each(|it| drop(reload(&mut reloaded.stage, it).unwrap())),
                2 => renumbered.iter().for_each(|it| drop(reload(&mut reloaded.stage, it).unwrap())),
                _ => {}
            }
            prop_assert_eq!(compiled.play(act), reloaded.play(act));
        }
        prop_assert_eq!(compiled.stage.checksum::<Zoo>(), reloaded.stage.checksum::<Zoo>());
    }
}
