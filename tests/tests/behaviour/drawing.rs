//! `draw`, what a canvas is given, and `play`.

use ShowState::*;
use kareta::{Actor, Handle, machine, vec2};
use kareta_tests::{Game, Rig, Sheet, ms, near_xy, stamp};

machine! {
    #[allow(deprecated, reason = "one case shows that a command is not reached")]
    struct Show;
    host Game;
    st = "plain" {}
    st = "still" { draw { res="sheet" c=2 do=(stamp(cx, "shown")) } draw { res="tile" } }
    st = "hidden" { draw {} }
    st = "only_starts" { draw { break } draw { res="sheet" } click { draw=1 } }
    st = "once" { draw { res="sheet" ft=100 do=(stamp(cx, "ended")) } click { draw=1 } draw { res="tile" } }
    st = "then_go" { draw { res="sheet" ft=100 loop=1 go="plain" } }
    st = "range" { draw { res="sheet" ft=100 c1=1 c2=3 c=2 loop=1 do=(stamp(cx, "ended")) } }
    st = "backwards" { draw { res="sheet" ft=100 c1=3 c2=1 label=-1 } }
    st = "current" { draw { ft=100 loop=-1 } }
    st = "sequence" { draw { res="sheet" ft=10 draw=1 } draw { res=(format!("{}le", "ti")) } }
    st = "guarded" { draw { res="tile" when=(false) } draw { res="sheet" } }

    st = "noisy" { play { snd="step" loop } play { voice="hello" loop } play { mus="theme" loop=1 } play { snd="pop" } }
    st = "preloading" { play { snd="step" mus="theme" preload } }
    st = "quiet" { play { volume=0.25 } }
    st = "stopping" { play { mus_stop } play { snd_stop } }
    st = "swapping" { play { mus="boss" mus_stop snd="roar" snd_stop } }
}

fn frames<const N: usize>(rig: &mut Rig, object: Handle<Show>) -> [u32; N] {
    [(); N].map(|()| {
        let frame = rig.run(0).sprite(object).unwrap().frame;
        rig.run(100);
        frame
    })
}

fn shown(rig: &Rig) -> String {
    rig.drawn().iter().map(|sprite| sprite.res.as_str()).collect::<Vec<_>>().join(" ")
}

#[test]
fn a_still_picture_shows_frame_c_fires_at_once_and_breaks() {
    let (mut rig, object) = Rig::solo(Show, Still);
    assert_eq!(frames(&mut rig, object), [2, 2]);
    assert_eq!((rig.notes(), shown(&rig)), ("shown@0".into(), "sheet".into()));
    assert_eq!(shown(Rig::solo(Show, Guarded).0.run(0)), "sheet");
}

#[test]
fn a_picture_stays_until_a_draw_replaces_or_hides_it() {
    let mut rig = Rig::new();
    let object = rig.spawn(Show).picture("tile").id();
    assert_eq!(shown(rig.run(0)), "tile");
    rig.set_state(object, OnlyStarts);
    assert_eq!(shown(rig.run(0)), "tile");
    rig.send(object, ShowEvent::Click);
    assert_eq!(shown(rig.run(0)), "sheet");
    rig.set_state(object, Hidden);
    assert_eq!(shown(rig.run(0)), "");
}

#[test]
fn an_animation_runs_to_the_last_frame_and_stays() {
    let (mut rig, object) = Rig::solo(Show, Once);
    assert_eq!(frames(&mut rig, object), [0, 1, 2, 3, 3, 3]);
    assert_eq!(rig.notes(), "ended@400");
    let (mut rig, object) = Rig::solo(Show, ThenGo);
    assert_eq!(rig.run(5000).trace(object), "then_go@0 plain@800");
    assert_eq!(shown(Rig::solo(Show, Sequence).0.run(40)), "tile");
}

#[test]
fn the_first_pass_starts_at_c_and_repeats_at_c1() {
    let (mut rig, object) = Rig::solo(Show, Range);
    assert_eq!(frames(&mut rig, object), [2, 3, 1, 2, 3, 3]);
    assert_eq!(rig.notes(), "ended@500");
    let (mut rig, object) = Rig::solo(Show, Backwards);
    assert_eq!(frames(&mut rig, object), [3, 2, 1, 3, 2]);
}

#[test]
fn draw_without_res_animates_the_current_picture() {
    let mut rig = Rig::new();
    let object = rig.spawn(Show).state(Current).picture("sheet").id();
    assert_eq!(frames(&mut rig, object), [0, 1, 2, 3, 0]);
}

#[test]
fn an_animation_outlives_its_state_but_does_not_fire() {
    let (mut rig, object) = Rig::solo(Show, Once);
    rig.run(100).set_state(object, Plain);
    assert_eq!(frames(&mut rig, object), [1, 2, 3, 3]);
    assert_eq!(rig.notes(), "");
}

#[test]
fn a_replaced_animation_does_not_fire() {
    let (mut rig, object) = Rig::solo(Show, Once);
    rig.run(100).send(object, ShowEvent::Click);
    assert_eq!(rig.run(1000).notes(), "");
}

#[test]
fn size_and_pivot_follow_the_picture_until_they_are_set() {
    let mut rig = Rig::new();
    let object = rig.spawn(Show).picture("tile").id();
    let read = |rig: &mut Rig| ["w", "h", "px", "py"].map(|name| rig.run(0).get(object, name));
    assert_eq!(read(&mut rig), [40.0, 20.0, 20.0, 10.0]);
    rig.set_param(object, "w", 100.0);
    rig.set_param(object, "py", 0.0);
    rig.set_state(object, Still);
    assert_eq!(read(&mut rig), [100.0, 16.0, 50.0, 0.0]);
}

#[test]
fn a_picture_that_is_still_loading_is_asked_for_again() {
    let (mut rig, object) = Rig::solo(Show, Still);
    let mut actor = Actor::new(Show).with_state(Still);
    for (loading, width) in [(true, 0.0), (false, 16.0)] {
        rig.game.loading = loading;
        actor.tick(ms(10), &mut rig.game).unwrap();
        assert_eq!([rig.run(10).param(object, "w"), actor.param("w")], [Some(width); 2]);
    }
}

#[test]
fn an_animation_takes_its_length_from_a_picture_that_loads_late() {
    let mut rig = Rig::new();
    rig.game.loading = true;
    let object = rig.spawn(Show).state(Current).picture("sheet").id();
    rig.run(0).game.loading = false;
    assert_eq!(frames(&mut rig, object), [0, 1, 2, 3, 0]);
}

#[test]
fn sprites_come_back_to_front() {
    let mut rig = Rig::new();
    let mut add = |name: &str, z: f32, parent: Option<kareta::ObjectId>| {
        let prop = rig.spawn_prop(name).picture(name).with_param("z", z);
        if let Some(parent) = parent { prop.parent(parent).id() } else { prop.id() }
    };
    let gone = add("gone", 0.0, None);
    let cart = add("cart", 0.0, None);
    add("cloud", 1.0, None);
    add("tree", -0.0, None);
    add("driver", 50.0, Some(cart));
    add("wheel", -50.0, Some(cart));
    add("sky", -1.0, None);
    rig.despawn(gone);
    rig.run(0).spawn_prop("bird").picture("bird");
    assert_eq!(shown(rig.run(0)), "sky cart wheel driver tree bird cloud");
}

#[test]
fn a_childs_transform_and_opacity_compose_with_its_parents() {
    let mut rig = Rig::new();
    let arm = rig.spawn_prop("arm").at(100.0, 100.0).with_param("ang", 90.0).with_param("sx", 2.0);
    let arm = arm.with_param("al", 0.5).id();
    let hand = rig.spawn_prop("hand").parent(arm).at(10.0, 0.0).picture("tile").with_param("px", 0.0);
    let hand = hand.with_param("al", 0.5).with_param("z", 3.0).id();
    let [sprite] = &rig.run(0).drawn()[..] else { panic!("one sprite") };
    assert_eq!((sprite.object, sprite.size, sprite.alpha, sprite.z), (hand, vec2(40.0, 20.0), 0.25, 3.0));
    for (corner, expected) in sprite.corners.into_iter().zip([[110.0, 120.0], [110.0, 200.0], [90.0, 200.0]])
    {
        near_xy(corner, expected);
    }
    assert_eq!(rig.xy(hand), [10.0, 0.0]);
}

#[test]
fn an_actor_draws_too() {
    let (mut actor, mut sheet) = (Actor::new(Show).with_state(Once).at(100.0, 50.0), Sheet::default());
    actor.tick(ms(250), &mut Game::default()).unwrap();
    actor.draw(&mut sheet);
    assert_eq!((sheet.0.len(), sheet.0[0].frame, sheet.0[0].corners[0]), (1, 2, vec2(92.0, 42.0)));
}

#[test]
fn play_starts_effects_voices_and_music_and_a_voice_never_loops() {
    let expected =
        ["Effect step looped at 1", "Voice hello at 1", "Music theme looped at 1", "Effect pop at 1"];
    assert_eq!(Rig::solo(Show, Noisy).0.run(0).sounds(), expected);
}

#[test]
fn preload_plays_nothing() {
    assert_eq!(Rig::solo(Show, Preloading).0.run(0).sounds(), ["preload step", "preload theme"]);
}

#[test]
fn volume_applies_to_this_objects_sounds_playing_and_to_come() {
    let (mut rig, object) = Rig::solo(Show, Quiet);
    assert_eq!(rig.run(0).sounds(), ["volume 0.25"]);
    rig.set_state(object, Noisy);
    assert!(rig.run(0).sounds().iter().all(|sound| sound.ends_with("at 0.25")));
    rig.spawn(Show).state(Noisy);
    assert_eq!(rig.run(0).sounds()[0], "Effect step looped at 1");
}

#[test]
fn stops_come_before_the_sounds_of_the_same_command() {
    assert_eq!(Rig::solo(Show, Stopping).0.run(0).sounds(), ["stop music", "stop sounds"]);
    let sounds = Rig::solo(Show, Swapping).0.run(0).sounds();
    assert_eq!(sounds[2..], ["Effect roar at 1", "Music boss at 1"]);
}

#[test]
fn each_objects_loops_are_its_own_and_keep_their_order() {
    let mut rig = Rig::new();
    let [a, b, c] = [(); 3].map(|()| rig.spawn(Show).state(Noisy).id());
    rig.run(0).despawn(b);
    let d = rig.run(0).spawn(Show).state(Noisy).id();
    // A loop that is started again is still one loop.
    rig.set_state(a, Noisy);
    rig.set_state(c, Quiet);
    let loops: Vec<_> = rig.run(0).playing().skip(1).map(|sound| (sound.object, sound.volume)).collect();
    assert_eq!(loops, [(a.id(), 1.0), (c.id(), 0.25), (d.id(), 1.0)]);
}

#[test]
fn despawning_stops_an_objects_sounds_but_not_the_music() {
    let (mut rig, object) = Rig::solo(Show, Noisy);
    rig.run(0).sounds();
    assert_eq!(rig.playing().map(|sound| sound.name).collect::<Vec<_>>(), ["theme", "step"]);
    rig.despawn(object);
    assert_eq!(rig.run(0).sounds(), ["stop sounds"]);
    assert_eq!(rig.playing().map(|sound| sound.name).collect::<Vec<_>>(), ["theme"]);
}
