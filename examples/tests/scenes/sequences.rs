use super::Play;
use kareta::{Actor, machine};
use kareta_examples::scenes::{patrol, reward};
use std::time::Duration;

#[test]
fn the_patrol_goes_as_it_would_with_chains_that_start_each_other() {
    machine! {
        struct Classic;
        st = "patrolling" {
            // Each move starts a turn, and stops its own chain.
            move { dx=360 t=2s rot=1 break }
            move { dx=-360 t=2s rot=2 break }

            // Turn 0 does nothing, so the beetle walks first.
            rot  { break }
            rot  { da=180 t=500 ease=sine_in_out move=1 break }
            rot  { da=180 t=500 ease=sine_in_out move=0 break }
        }
    }
    let (mut play, mut classic) = (Play::new(patrol::set_up), Actor::new(Classic).at(140.0, 200.0));
    for _ in 0..100 {
        play.run(130);
        classic.tick(Duration::from_millis(130), &mut ()).unwrap();
        assert_eq!(play.body("beetle"), classic.body());
    }
}

#[test]
fn the_menu_slides_in_line_by_line_and_no_coin_is_lost_to_a_quick_second_click() {
    let mut play = Play::new(reward::set_up);
    play.run(150);
    assert!(play.at("A purse")[0] > 200.0);
    assert_eq!(play.at("A hoard"), [200.0, 300.0]);
    play.run(550);
    assert_eq!(play.at("A hoard"), [320.0, 300.0]);

    let shown = |play: &Play| play.stage.param(play.stage.find("score").next().unwrap(), "shown").unwrap();
    play.click("A chest");
    play.run(400);
    // `quad_out` is three quarters of the way at half time.
    assert_eq!(shown(&play), 187.5);
    play.click("A purse");
    play.run(800);
    assert_eq!(shown(&play), 275.0);
}
