use crate::Play;
use kareta::Pointer::{Down, Move, Up};
use kareta::{Vec2, vec2};
use kareta_examples::scenes::{button, key, pumpkin};

const KEY: Vec2 = vec2(130.0, 210.0);
const SHELL: Vec2 = vec2(110.0, 262.0);

#[test]
fn the_key_stays_within_its_limits_and_comes_home_after_a_miss() {
    let mut play = Play::new(key::set_up);
    play.pointer(Down(KEY));
    play.pointer(Move(vec2(900.0, 900.0)));
    assert_eq!(play.at("key"), [570.0, 300.0]);
    play.pointer(Up(vec2(-50.0, -50.0)));
    assert_eq!(play.at("key"), [70.0, 130.0]);
    play.run(400);
    assert_eq!((play.state("key"), play.body("key").position, play.state("chest")), ("ready", KEY, "shut"));
}

#[test]
fn the_chest_fades_while_the_key_shrinks_and_comes_home() {
    let mut play = Play::new(key::set_up);
    play.pointer(Down(KEY));
    play.pointer(Up(vec2(460.0, 260.0)));
    play.run(400);
    assert_eq!((play.body("chest").alpha, play.body("key").scale.x), (0.5, 0.75));
    play.run(400);
    assert_eq!((play.body("chest").alpha, play.body("key").scale.x), (0.0, 0.5));
    assert_eq!(play.body("key").position, KEY);
    play.run(2600);
    assert_eq!((play.body("chest").alpha, play.body("key").scale.x, play.state("key")), (1.0, 1.0, "ready"));
}

fn throw(play: &mut Play, way: Vec2) {
    play.run(300);
    play.pointer(Down(SHELL));
    play.pointer(Move(SHELL + way));
    assert_eq!(play.stage.find("dot").count(), 10);
    play.pointer(Up(SHELL + way));
    assert_eq!((play.state("shell"), play.stage.find("dot").count()), ("flying", 0));
}

#[test]
fn the_pumpkin_bursts_once() {
    let mut play = Play::new(pumpkin::set_up);
    for _ in 0..2 {
        // After 1.1 s at (360, -315) px/s, the shell is at (506, 278).
        throw(&mut play, vec2(120.0, -105.0));
        play.run(1500);
        assert_eq!((play.state("pumpkin"), play.frame("pumpkin")), ("burst", 5));
    }
    assert_eq!(play.sounds(), ["pop"]);
}

#[test]
fn a_shell_that_misses_returns_from_the_ground() {
    let mut play = Play::new(pumpkin::set_up);
    // Thrown level, it falls the 42 px in 374 ms.
    throw(&mut play, vec2(50.0, 0.0));
    play.run(370);
    assert_eq!(play.state("shell"), "flying");
    play.run(10);
    assert_eq!((play.state("shell"), play.body("shell").position), ("ready", SHELL));
    assert_eq!(play.state("pumpkin"), "whole");
}

#[test]
fn the_button_has_three_looks_and_sounds_only_for_a_click() {
    let mut play = Play::new(button::set_up);
    let (on, off) = (vec2(320.0, 200.0), Vec2::ZERO);
    let steps = [
        (Move(on), 1, 0),
        (Move(off), 0, 0),
        (Down(on), 2, 0),
        (Up(off), 0, 0),
        (Down(on), 2, 0),
        (Up(on), 1, 1),
    ];
    for (input, frame, sounds) in steps {
        play.pointer(input);
        play.run(200);
        assert_eq!((play.frame("button"), play.sounds().len()), (frame, sounds), "{input:?}");
    }
}

#[test]
fn a_click_swings_the_ball_to_the_middle_and_the_beetle_keeps_to_its_track() {
    let mut play = Play::new(kareta_examples::scenes::curves::set_up);
    play.run(100);
    play.click("slider");
    play.run(1000);
    assert_eq!((play.at("slider"), play.body("slider").scale), ([320.0, 198.0], Vec2::ONE));
    for _ in 0..100 {
        play.run(100);
        assert!((play.body("beetle").position - vec2(320.0, 310.0)).abs().cmplt(vec2(205.0, 47.0)).all());
    }
}
