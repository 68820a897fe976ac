use crate::play::{CONTENT, Play, YARD, near, yard_map};
use kareta::vec2;
use lamplight::{FILES, Key, content::Content};

/// At the title, where the room has just begun.
fn fresh(marks: &[(usize, usize, &str)], lines: &str, files: &[(&str, &str)]) -> Play {
    let (main, map) = (format!("{YARD}\n{lines}"), yard_map(marks));
    let files = [&[("main.txt", &*main), ("yard/map.txt", &map)], files, FILES].concat();
    Play::of(&Content::read(&files).unwrap(), false)
}

#[test]
fn each_creature_has_its_own_speed_on_each_axis() {
    let mut play = fresh(&[], "creature wasp 20 4 30 -10\ncreature wasp 20 4 -5 60", &[]);
    let start = play.at("creature");
    play.run(1000);
    assert_eq!(
        [0, 1].map(|n| (play.nth_at("creature", n) - start).round()),
        [vec2(30.0, -10.0), vec2(-5.0, 60.0)]
    );
}

#[test]
fn a_creature_turns_at_every_material_on_the_axis_that_meets_it() {
    for mark in ["#", "=", "~", "^"] {
        let mut play = fresh(&[(20, 6, &mark.repeat(4))], "creature wasp 21 4 10 100", &[]);
        assert_eq!(["vx", "vy"].map(|axis| play.run(500).get("creature", axis)), [10.0, -100.0], "{mark}");
        assert!(play.at("creature").y < 200.0, "{mark}");
    }
}

#[test]
fn a_creature_turns_at_the_rooms_edge_and_faces_its_way() {
    let mut play = fresh(&[], "creature gull 38 2 100 0", &[]);
    // From 1,232 it has 28 px to go.
    near(play.run(1000).at("creature").x, 1260.0 - 72.0, 0.1);
    assert_eq!(play.get("creature", "sx"), -1.0);
}

#[test]
fn a_creature_hurts_once_while_she_blinks() {
    let mut play = Play::yard(&[], "creature snail 8 9 -40 0", &[]);
    assert_eq!(play.run(2500).get("lives", "total"), 2.0);
}

#[test]
fn an_arrow_stops_only_at_stone_and_runs_its_script() {
    let script = "event Struck(f32, f32);
        st = a { set { obj=arrow ev=Fire } on { ev=Struck(x, _) var { name=at val=(x) } go=b } } st = b {}";
    let lines = "script trap.kareta 10 4.2\narrow dart 320 0";
    let mut play = fresh(&[(12, 4, "~.^.....#"), (16, 5, "=")], lines, &[("trap.kareta", script)]);
    play.0.set_param("plank", "y", 150.0);
    assert_eq!((play.run(900).state("arrow"), play.state("trap")), ("flying", "a"));
    assert_eq!((play.run(20).state("arrow"), play.state("trap")), ("stuck", "b"));
    near(play.get("trap", "at"), 20.0 * 32.0 - 13.0, 0.1);
}

#[test]
fn a_drip_that_starts_upward_is_on_its_ceiling_at_once() {
    let marks = [(20, 1, "#####"), (20, 3, "#")];
    let mut play = fresh(&marks, "drip 20 8 0 -50\ndrip 22 8 0 -50\ndrip 24 8 0 50", &[]);
    let heights = |play: &Play| [0, 1, 2].map(|n| play.nth_at("drip", n).y);
    assert_eq!(heights(&play), [128.0 + 8.0, 64.0 + 8.0, 272.0]);
    let mut states = vec![play.state("drip")];
    while states.len() < 4 {
        states.push(play.run(20).state("drip"));
        states.dedup();
    }
    assert_eq!(
        (states.join(" ").as_str(), heights(&play)[0]),
        ("swelling falling splashing swelling", 136.0)
    );
}

#[test]
fn the_orb_aims_as_soon_as_it_is_spawned_and_cools_down_only_after_firing() {
    let mut play = fresh(&[], "orb 8 6", &[]);
    assert_eq!(play.state("orb"), "aiming");
    let states = [899, 1, 299, 1, 1499, 1].map(|time| play.run(time).state("orb"));
    assert_eq!(states, ["aiming", "firing", "firing", "cooling", "cooling", "aiming"]);
}

#[test]
fn the_orbs_beam_hurts_only_if_she_stays() {
    let mut stays = Play::yard(&[], "orb 13 6", &[]);
    assert_eq!(stays.state("orb"), "watching");
    assert_eq!(stays.hold(Key::Right, 500).run(40).state("orb"), "aiming");
    let mut runs = stays.clone();
    assert_eq!(stays.run(1200).get("lives", "total"), 2.0);
    assert_eq!(runs.hold(Key::Left, 1200).get("lives", "total"), 3.0);
}

#[test]
fn a_room_that_she_is_not_in_stands_still() {
    let mut play = Play::of(&CONTENT, false);
    let before = play.at("deck");
    assert_eq!((play.run(3000).at("deck"), play.state("orb")), (before, "watching"));
}
