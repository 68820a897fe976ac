use crate::Play;
use kareta::vec2;
use kareta_examples::scenes::{ball, cart, lamp, laps, patrol, switch, traffic};
use kareta_examples::tour::STOPS;
use std::time::Duration;

#[test]
fn the_lamp_goes_out_three_seconds_after_the_first_click() {
    let mut play = Play::new(lamp::set_up);
    play.click("lamp");
    play.run(1000);
    play.click("lamp");
    play.run(1999);
    assert_eq!((play.state("lamp"), play.frame("lamp")), ("on", 1));
    play.run(1);
    assert_eq!((play.state("lamp"), play.frame("lamp")), ("off", 0));
}

#[test]
fn the_switched_lamp_takes_clicks_only_while_the_switch_is_on() {
    let mut play = Play::new(switch::set_up);
    let states = ["lamp", "switch", "lamp", "lamp", "switch", "lamp"].map(|name| {
        play.click(name);
        play.state("lamp").to_owned()
    });
    assert_eq!(states, ["dark", "lit", "dark", "lit", "dark", "dark"]);
}

#[test]
fn the_star_runs_three_laps_and_spins_half_a_turn_a_side() {
    let mut play = Play::new(laps::set_up);
    let corners = [[420.0, 100.0], [420.0, 300.0], [220.0, 300.0], [220.0, 100.0]];
    for side in 0..12 {
        assert_eq!(play.state("star"), "running");
        play.run(600);
        assert_eq!(
            (play.at("star"), play.body("star").angle),
            (corners[side % 4], 180.0 * (side + 1) as f32)
        );
    }
    assert_eq!(play.state("star"), "resting");
}

#[test]
fn the_beetle_moves_and_turns_by_turns() {
    let mut play = Play::new(patrol::set_up);
    for round in [0.0, 360.0] {
        for (millis, x, angle) in
            [(2000, 500.0, 0.0), (500, 500.0, 180.0), (2000, 140.0, 180.0), (500, 140.0, 360.0)]
        {
            play.run(millis);
            assert_eq!((play.at("beetle"), play.body("beetle").angle), ([x, 200.0], round + angle));
        }
    }
}

#[test]
fn the_cart_wraps_round_and_its_wheels_and_smoke_run_only_meanwhile() {
    let mut play = Play::new(cart::set_up);
    let angles = |play: &Play| -> Vec<f32> {
        play.stage.find("wheel").map(|wheel| play.stage.body(wheel).unwrap().angle.round()).collect()
    };
    let puffs = |play: &Play| {
        play.stage
            .iter::<cart::Puff>()
            .filter(|(puff, _)| play.stage.body(*puff).unwrap().alpha > 0.0)
            .count()
    };
    play.run(1000);
    assert_eq!((angles(&play), play.state("smoke"), puffs(&play)), (vec![0.0; 2], "off", 0));
    play.click("cart");
    play.run(1000);
    assert_eq!((angles(&play), play.state("smoke"), puffs(&play)), (vec![440.0; 2], "on", 4));
    // Each half of the trip is 460 px at 200 px/s.
    play.run(1300);
    assert_eq!((play.state("cart"), play.at("cart")[0]), ("returning", -140.0));
    play.run(2300 + 1000);
    assert_eq!((play.state("cart"), play.at("cart")[0]), ("parked", 320.0));
    assert_eq!((angles(&play), play.state("smoke"), puffs(&play)), (vec![2024.0; 2], "off", 0));
}

#[test]
fn the_ball_squashes_on_the_ground_and_always_rebounds_to_the_mark() {
    let mut play = Play::new(ball::set_up);
    // 245 px at 1440 px/s/s take 583 ms, and the squash is deepest 70 ms later.
    play.run(653);
    assert_eq!(play.at("ball"), [320.0, 320.0]);
    assert!(play.body("ball").scale.abs_diff_eq(vec2(1.4, 0.6), 0.001));
    for _ in 0..5 {
        // A bounce is 500 ms up, 500 down and 140 on the ground.
        let heights = (0..114).map(|_| {
            play.tick(10);
            play.at("ball")[1]
        });
        assert!((heights.fold(f32::MAX, f32::min) - 140.0).abs() < 0.01);
    }
}

#[test]
fn the_controller_runs_both_lights_and_the_car_waits_for_green() {
    let mut play = Play::new(traffic::set_up);
    let seconds = ["green", "green", "green", "amber", "red", "red", "red"];
    for (second, road) in seconds.into_iter().enumerate().cycle().take(21) {
        let crossing = if second == 4 || second == 5 { "green" } else { "red" };
        assert_eq!((play.state("road"), play.state("crossing")), (road, crossing));
        if second == 6 {
            assert!(play.state("car") == "arriving" && play.at("car")[0] <= 230.0);
        }
        play.run(1000);
    }
}

#[test]
fn a_timeline_is_the_same_at_any_frame_rate() {
    for stop in &STOPS {
        let [fine, coarse] = [7, 60_000].map(|millis| stop.timeline(Duration::from_millis(millis)).unwrap());
        assert_eq!(fine, coarse, "{}", stop.entry.name);
        assert!(fine.len() >= 5 && fine.is_sorted_by_key(|line| line.at), "{}", stop.entry.name);
    }
}

#[test]
fn a_timeline_says_when_who_what_and_why() {
    let last = STOPS[0].timeline(Duration::from_secs(1)).unwrap().pop().unwrap().to_string();
    assert_eq!(last.split_whitespace().collect::<Vec<_>>().join(" "), "3.500 s lamp on -> off (wait 0)");
}
