//! Random games, interrupted at random by saves and rollbacks.

use crate::zoo::{Act, Player, Zoo, act};
use crate::{FORMATS, Format};
use kareta::{FaultCause, Stage};
use kareta_tests::{Game, Sheet, ms, seeded};
use proptest::{collection::vec, option::weighted, prelude::*};

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn a_loaded_stage_has_the_same_future(seed: u64, acts in vec((act(), weighted(0.25, 0..FORMATS.len())), 80)) {
        let (mut original, mut loaded) = (Player::new(seed), Player::new(seed));
        for (act, format) in acts {
            if let Some(format) = format {
                loaded.stage = FORMATS[format].carry::<Zoo, Zoo>(&loaded.stage)?;
                let json = |player: &Player| serde_json::to_string(&player.stage.save::<Zoo>().unwrap()).unwrap();
                prop_assert_eq!(json(&loaded), json(&original));
            }
            prop_assert_eq!(loaded.play(&act), original.play(&act));
        }
        prop_assert_eq!(loaded.stage.checksum::<Zoo>()?, original.stage.checksum::<Zoo>()?);
    }
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn a_rollback_forgets_what_was_mispredicted(seed: u64, acts in vec((act(), vec(act(), 0..4)), 50)) {
        let (mut straight, mut rolled, mut snapshot) = (Player::new(seed), Player::new(seed), Stage::new());
        for (act, guesses) in acts {
            snapshot.clone_from(&rolled.stage);
            guesses.iter().for_each(|guess| drop(rolled.play(guess)));
            rolled.stage.clone_from(&snapshot);
            rolled.objects.clone_from(&straight.objects);
            prop_assert_eq!(rolled.play(&act), straight.play(&act));
        }
        prop_assert_eq!(rolled.stage.checksum::<Zoo>()?, straight.stage.checksum::<Zoo>()?);
    }
}

#[test]
fn a_chain_of_100_000_parents_is_cut_every_256() {
    let (mut stage, game) = (Stage::new(), &mut Game::default());
    let first = stage.spawn_prop("link").id();
    (1..100_000)
        .fold(first, |parent, _| stage.spawn_prop("link").picture("tile").at(1.0, 0.0).parent(parent).id());

    let mut stage = Format::Postcard.carry::<(), ()>(&stage).unwrap();
    let faults = stage.tick(ms(1), game).unwrap_err();
    assert!(faults.iter().all(|fault| fault.cause == FaultCause::TooDeep));
    assert_eq!(faults.len(), 100_000 / 256);
    let mut sheet = Sheet::default();
    stage.draw(&mut sheet);
    assert_eq!(sheet.0.len(), 99_999);
    stage.despawn(first);
    stage.tick(ms(1), game).unwrap();
    assert_eq!(stage.bodies().count(), 100_000 - 256);
}

#[test]
fn a_stage_near_the_end_of_its_clock_can_be_saved() {
    let mut original = Player::new(1);
    original.play(&Act::Tick(std::time::Duration::from_nanos((1 << 62) - 900_000_000)));
    original.play(&Act::Spawn { kind: 0, parent: None, x: 0.0, y: 0.0 });
    for _ in 0..5 {
        let mut loaded =
            Player { stage: Format::Json.carry::<Zoo, Zoo>(&original.stage).unwrap(), ..original.clone() };
        assert_eq!(loaded.play(&Act::Tick(ms(250))), original.play(&Act::Tick(ms(250))));
    }
}
