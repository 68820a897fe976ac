use crate::play::{CONTENT, Play};
use lamplight::flow::Wish;
use lamplight::{Key, Machines, content::Content};

fn wish(play: &mut Play) -> Option<Wish> {
    let flow = lamplight::flow(&play.0);
    play.0.data_mut(flow).unwrap().wish.take()
}

#[test]
fn the_title_offers_to_continue_only_if_there_is_a_save() {
    let mut play = Play::of(&CONTENT, true);
    assert_eq!((wish(play.tap(Key::Action)), play.state("flow")), (Some(Wish::Continue), "title"));
    assert_eq!(play.tap(Key::Down).tap(Key::Action).state("flow"), "playing");
    let mut play = Play::of(&CONTENT, false);
    assert_eq!((wish(play.tap(Key::Action)), play.state("flow")), (None, "playing"));
}

#[test]
fn the_pause_menu_stops_the_world_and_takes_every_key_and_click() {
    let mut play = Play::yard(&[], "creature wasp 20 4 30 0", &[]);
    let places = |play: &Play| [play.at("hero"), play.at("creature")];
    let before = places(play.hold(Key::Jump, 100).tap(Key::Menu));
    let bag_button = play.at("camera") + kareta::vec2(262.0, -160.0);
    play.hold(Key::Left, 500).press(bag_button, 500).tap(Key::Bag);
    assert_eq!((places(&play), play.state("flow"), play.state("bag")), (before, "paused", "shut"));
    let save = play.nth_at("choice", 1);
    assert_eq!((wish(play.press(save, 0)), play.state("flow")), (Some(Wish::Save), "playing"));
    assert_eq!(play.run(1000).at("creature").x.round(), (before[1].x + 30.0).round());
    assert_eq!(play.press(bag_button, 0).state("bag"), "open");
}

#[test]
fn the_bag_can_be_looked_into_anywhere() {
    let mut play = Play::yard(&[], "", &[]);
    assert_eq!(play.tap(Key::Bag).state("bag"), "open");
    play.tap(Key::Right).tap(Key::Action);
    assert_eq!((play.state("director"), play.items()), ("free", vec!["biscuit".to_owned()]));
    assert_eq!((play.tap(Key::Bag).tap(Key::Menu).state("bag"), play.state("flow")), ("shut", "playing"));
}

#[test]
fn the_credits_end_the_program_when_they_have_rolled_or_are_skipped() {
    let mut play = Play::yard(&[], "", &[]);
    assert_eq!(play.tap(Key::Menu).tap(Key::Up).tap(Key::Action).state("flow"), "credits");
    assert_eq!(wish(play.tap(Key::Action).run(2000)), None);
    assert_eq!(wish(play.clone().tap(Key::Action)), Some(Wish::Quit));
    assert_eq!(wish(play.run(15_000)), Some(Wish::Quit));
}

#[test]
fn a_save_at_any_moment_has_the_same_future() {
    let cat = r#"event Use; st = idle { on { ev=Use go=talking } }
        st = talking { wait { obj=speech until=closed go=idle ev=Say("Pip: Good evening, cat.") } }"#;
    let mut play = Play::yard(&[], "thing cat.kareta 5 9\norb 9 5\ndrip 8 3 0 -9", &[("cat.kareta", cat)]);
    // In mid-air, paused, in the middle of a word, with the bag open, and so on.
    for key in
        [Key::Jump, Key::Menu, Key::Menu, Key::Action, Key::Action, Key::Action, Key::Right, Key::Action]
    {
        play.tap(key).run(77);
        let text = lamplight::save(&play.0).unwrap();
        let both = [play.clone(), Play(lamplight::load(&Content::default(), &text).unwrap())];
        let sums = both.map(|mut play| play.tap(Key::Action).run(1500).0.checksum::<Machines>().unwrap());
        assert_eq!(sums[0], sums[1], "after {key:?}");
    }
    assert_eq!(play.state("director"), "shrugging");
}

#[test]
fn what_is_no_save_of_this_game_is_refused() {
    let empty = lamplight::save(&kareta::Stage::<()>::new()).unwrap();
    for text in ["", "{}", &empty] {
        assert!(lamplight::load::<()>(&Content::default(), text).is_err());
    }
}
