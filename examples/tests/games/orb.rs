use crate::{ANY_RATE, FRAME, frames, ms, same_at};
use kareta::{Vec2, vec2};
use kareta_examples::exhibit::Media;
use kareta_examples::games::orb::{Duel, Orb, OrbState};
use std::time::Duration;

/// 120 px below the orb, with nothing between them.
const IN_THE_OPEN: Vec2 = vec2(320.0, 320.0);

fn wait(duel: &mut Duel, milliseconds: u64, frame: Duration) -> OrbState {
    let media = Media::headless("<svg/>");
    frames(ms(milliseconds), frame).for_each(|dt| duel.tick(dt, &media).unwrap());
    duel.orb.state()
}

#[test]
fn it_aims_at_once_and_cools_down_only_after_firing() {
    use OrbState::{Aiming, Cooling, Firing};
    let mut duel = Duel::new(IN_THE_OPEN);
    let states = [1, 598, 1, 799, 1, 1199, 1].map(|time| wait(&mut duel, time, FRAME));
    assert_eq!(states, [Aiming, Aiming, Firing, Firing, Cooling, Cooling, Aiming]);
}

#[test]
fn it_does_not_see_through_a_pillar_or_beyond_its_range() {
    for hidden in [vec2(110.0, 200.0), vec2(600.0, 200.0)] {
        let mut duel = Duel::new(hidden);
        assert_eq!((wait(&mut duel, 10_000, FRAME), duel.player.health), (OrbState::Idle, 100));
    }
}

#[test]
fn it_fires_at_where_the_player_was_when_it_began_to_aim() {
    let mut duel = Duel::new(IN_THE_OPEN);
    wait(&mut duel, 1, FRAME);
    duel.steer(Vec2::NEG_X);
    assert_eq!(wait(&mut duel, 1398, FRAME), OrbState::Firing);
    assert_eq!((duel.orb.data().target, duel.player.health), (IN_THE_OPEN, 100));
}

#[test]
fn the_only_way_into_firing_is_from_aiming() {
    let name = |state: usize| Orb::GRAPH.states()[state].name();
    let into_firing = Orb::GRAPH.edges().filter(|edge| name(edge.to) == "firing");
    assert!(into_firing.map(|edge| name(edge.from)).eq(["aiming"]));
    assert!(Orb::GRAPH.is_sealed());
}

#[test]
fn a_shot_deals_the_same_damage_at_any_frame_rate() {
    let health = same_at(ANY_RATE, |frame| {
        let mut duel = Duel::new(IN_THE_OPEN);
        wait(&mut duel, 2 * 2600, frame);
        duel.player.health
    });
    assert_eq!(health, 100 - 2 * 20);
}

#[test]
fn so_does_a_shot_that_the_player_walks_out_of() {
    let health = same_at(ANY_RATE, |frame| {
        let mut duel = Duel::new(IN_THE_OPEN);
        wait(&mut duel, 600, frame);
        duel.steer(vec2(-1.0, 0.0));
        wait(&mut duel, 1000, frame);
        duel.player.health
    });
    // At 130 px a second the player is 16 px clear after 123 ms, which is three pulses of 40 ms.
    assert_eq!(health, 97);
}

#[test]
fn a_save_in_mid_attack_finishes_the_same_shot() {
    let mut original = Duel::new(IN_THE_OPEN);
    wait(&mut original, 600 + 7 * 40 + 13, FRAME);
    let mut loaded: Duel = serde_json::from_str(&serde_json::to_string(&original).unwrap()).unwrap();
    assert_eq!((loaded.orb.state(), loaded.player.health), (OrbState::Firing, 93));
    for (time, state) in [(13 * 40 - 14, OrbState::Firing), (1, OrbState::Cooling), (100, OrbState::Cooling)]
    {
        assert_eq!([wait(&mut original, time, FRAME), wait(&mut loaded, time, ms(7))], [state; 2]);
        assert_eq!((loaded.orb.body(), &loaded.player), (original.orb.body(), &original.player));
    }
    assert_eq!(loaded.player.health, 80);
}
