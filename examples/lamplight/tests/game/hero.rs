use crate::play::{Play, near};
use kareta::{Pointer, vec2};
use lamplight::Key;

/// Her centre, when she stands on the yard's floor.
const STANDING: f32 = 320.0 - 18.0;

#[test]
fn she_walks_until_a_wall_and_jumps_over_it() {
    let mut play = Play::yard(&[(12, 9, "#")], "", &[]);
    near(play.hold(Key::Right, 1000).run(40).at("hero").x, 176.0 + 150.0, 0.1);
    near(play.hold(Key::Right, 1000).at("hero").x, 12.0 * 32.0 - 13.0, 0.1);
    lamplight::set_key(&mut play.0, Key::Right, true);
    play.hold(Key::Jump, 400).run(600);
    assert!(play.at("hero").x > 13.0 * 32.0);
    near(play.at("hero").y, STANDING, 0.1);
}

#[test]
fn she_cannot_walk_out_of_a_room() {
    let mut play = Play::yard(&[], "", &[]);
    let end = play.hold(Key::Left, 3000).at("hero");
    assert!(end.abs_diff_eq(vec2(13.0, STANDING), 0.1), "{end}");
}

#[test]
fn a_held_jump_is_higher_and_passes_up_through_a_plank() {
    let mut play = Play::yard(&[(5, 8, "=")], "", &[]);
    near(play.hold(Key::Jump, 20).run(1000).at("hero").y, STANDING, 0.1);
    near(play.hold(Key::Jump, 350).at("hero").y, STANDING - 490.0 * 490.0 / 2800.0, 0.1);
    near(play.run(1000).at("hero").y, STANDING - 64.0, 0.1);
}

#[test]
fn she_rides_a_ferry_there_and_back() {
    let mut play = Play::yard(&[(0, 9, "#"), (14, 9, "#")], "ferry raft 4 9 30 0", &[]);
    let offset = |play: &Play| play.at("hero") - play.at("deck");
    let first = offset(play.hold(Key::Jump, 400).run(400));
    near(first.y, -24.0, 0.1);
    let mut furthest = 0.0_f32;
    for _ in 0..24 {
        assert!(offset(play.run(500)).abs_diff_eq(first, 1.5));
        furthest = furthest.max(play.at("hero").x);
    }
    assert!(furthest > 350.0 && play.at("hero").x < 300.0);
}

#[test]
fn she_rides_a_scripted_lift_up_and_down() {
    let lift =
        "st = a { init { w=64 h=8 py=8 } move { dy=-150 v=75 delay=2000 } move { dy=150 v=75 delay=1000 } }";
    let mut play = Play::yard(&[], "deck lift.kareta 5 9", &[("lift.kareta", lift)]);
    near(play.hold(Key::Jump, 400).run(3300).at("hero").y, STANDING - 158.0, 0.1);
    near(play.run(1300).at("hero").y, STANDING - 83.0, 0.1);
}

#[test]
fn water_takes_a_life_and_puts_her_ashore_and_the_last_life_takes_her_home() {
    let mut play = Play::yard(&[(9, 10, "~~")], "", &[]);
    play.hold(Key::Right, 300).hold(Key::Jump, 20).run(1000);
    let shore = play.at("hero").x;
    for (lives, x) in [(2.0, shore), (1.0, shore), (3.0, shore)] {
        near(play.hold(Key::Right, 600).run(2000).at("hero").x, x, 0.1);
        assert_eq!(play.get("lives", "total"), lives);
    }
    assert_eq!(play.state("speech"), "reading");
    near(play.tap(Key::Action).run(1000).at("hero").x, 176.0, 0.1);
}

#[test]
fn the_camera_follows_her_within_the_room_and_shakes_when_she_is_hurt() {
    let mut play = Play::yard(&[(20, 9, "^")], "", &[]);
    near(play.at("camera").x, 320.0, 0.1);
    let still = play.hold(Key::Right, 2600).run(3000).at("camera");
    near(still.x, 176.0 + 390.0 + 24.0, 0.1);
    near(still.y, 384.0 - 180.0, 0.1);
    lamplight::set_key(&mut play.0, Key::Right, true);
    let swings = (0..100).filter(|_| (play.run(10).at("camera").y - still.y).abs() > 1.5).count();
    assert_eq!((swings > 5, play.get("lives", "total")), (true, 2.0));
    near(play.run(2000).at("camera").y, still.y, 0.1);
}

#[test]
fn the_mouse_walks_jumps_and_takes() {
    let mut play = Play::yard(&[(10, 9, "o")], "", &[]);
    near(play.press(vec2(500.0, 300.0), 1000).run(40).at("hero").x, 326.0, 0.1);
    assert_eq!(play.press(vec2(336.0, 304.0), 0).get("coins", "total"), 1.0);
    assert!(play.run(40).press(vec2(326.0, 150.0), 300).at("hero").y < STANDING - 80.0);
}

#[test]
fn two_fingers_walk_and_jump_at_once() {
    let mut play = Play::yard(&[], "", &[]);
    play.0.set_param("thumbs", "visible", 1.0);
    let camera = play.run(0).at("camera");
    // The pad for Right lies to her left, so only as a pad can it send her right.
    play.0.touch(1, Pointer::Down(camera + vec2(-204.0, 138.0)));
    play.0.touch(2, Pointer::Down(camera + vec2(276.0, 138.0)));
    let flying = play.run(300).at("hero");
    assert!(flying.x > 210.0 && flying.y < STANDING - 80.0, "{flying}");
    play.0.touch(1, Pointer::Up(camera));
    assert_eq!(play.run(1000).state("hero"), "standing");
}
