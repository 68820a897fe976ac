use crate::play::{Play, YARD, yard_map};
use kareta_live::Script;
use lamplight::Key;

const CAT: &str = r#"
    event Use;
    event Offer(String);
    st = "idle" {
        on { ev=Use go="purring" }
        on { ev=Offer("biscuit") set { obj="bag" ev=Remove("biscuit") } go="eating" }
    }
    st = "purring" { wait { t=300 go="idle" } }
    st = "eating" { wait { t=100 go="idle" } }"#;

fn beside(cat: &str, more: &str) -> Play {
    Play::yard(&[], &format!("thing cat.kareta 5 9\n{more}"), &[("cat.kareta", cat)])
}

#[test]
fn coins_lives_and_items_are_taken_with_the_action_key_and_the_score_counts_up() {
    let mut play = Play::yard(&[(7, 9, "o..+")], "item key 13 9", &[]);
    let held = |play: &Play| (play.get("coins", "total"), play.get("lives", "total"), play.items().len());
    for (before, after) in
        [((0.0, 3.0, 1), (1.0, 3.0, 1)), ((1.0, 3.0, 1), (1.0, 4.0, 1)), ((1.0, 4.0, 1), (1.0, 4.0, 2))]
    {
        assert_eq!(held(play.hold(Key::Right, 560).run(600)), before);
        assert_eq!(held(play.tap(Key::Action).tap(Key::Action)), after);
    }
    // Halfway through a `quad_out`, three quarters of the last 50 are counted.
    assert_eq!([0, 250, 250].map(|time| play.run(time).get("score", "shown")), [100.0, 137.5, 150.0]);
}

#[test]
fn using_a_thing_runs_its_script_then_opens_the_bag_and_an_item_runs_it_again() {
    let mut play = beside(CAT, "");
    assert_eq!((play.tap(Key::Action).run(299).state("cat"), play.state("bag")), ("purring", "shut"));
    assert_eq!(play.run(1).state("bag"), "open");
    assert_eq!((play.tap(Key::Right).tap(Key::Action).state("cat"), play.items().len()), ("eating", 0));
    assert_eq!((play.run(100).state("director"), play.state("bag")), ("free", "shut"));
}

#[test]
fn a_script_can_keep_the_bag_shut() {
    let mut play = beside(&CAT.replace("ev=Use go", "ev=Use set { obj=director ev=KeepBagShut } go"), "");
    assert_eq!(play.tap(Key::Action).state("cat"), "purring");
    assert_eq!((play.run(300).state("director"), play.state("bag")), ("free", "shut"));
}

#[test]
fn an_item_that_the_script_has_no_handler_for_is_ignored() {
    let mut play = beside(&CAT.replace("Offer(\"biscuit\")", "Offer(\"fish\")"), "");
    play.tap(Key::Action).run(300).tap(Key::Right).tap(Key::Action);
    assert_eq!((play.state("cat"), play.items().len()), ("idle", 1));
    assert_eq!(play.said(), ["Pip: I don't think that will help here."]);
}

#[test]
fn a_script_calls_another_and_goes_on_when_that_has_ended() {
    let cat = CAT.replace("t=300", "obj=dog ev=Bark(400) until=idle");
    let dog = "event Bark(f32);
        st = idle { on { ev=Bark(time) var { name=time val=(time) } go=barking } }
        st = barking { wait { t=time go=idle } }";
    let files = [("cat.kareta", &*cat), ("dog.kareta", dog)];
    let mut play = Play::yard(&[], "thing cat.kareta 5 9\ndialogue dog.kareta", &files);
    assert_eq!((play.tap(Key::Action).run(399).state("cat"), play.state("dog")), ("purring", "barking"));
    assert_eq!((play.run(1).state("cat"), play.state("bag")), ("idle", "open"));
}

#[test]
fn an_arrival_tells_the_rooms_story_where_she_has_come_from() {
    let story = r#"event Arrive(String); st = idle { on { ev=Arrive("yard") go=told } } st = told {}"#;
    let lines = "door gate 5 9 shed 9 9\nroom shed sky_sea sand shanty drop Shed\ndialogue shed_story.kareta
        door gate 9 9 yard 7 9";
    let mut play = Play::yard(&[], lines, &[("shed/map.txt", &yard_map(&[])), ("shed_story.kareta", story)]);
    assert_eq!((play.tap(Key::Action).run(500).state("shed_story"), play.at("hero").x), ("told", 304.0));
    // The yard has no story to tell.
    assert_eq!((play.tap(Key::Action).run(500).state("director"), play.at("hero").x), ("free", 240.0));
}

#[test]
fn a_request_during_another_script_is_dropped_or_queued_as_the_room_chooses() {
    let cat = CAT.replace("ev=Use go", r#"ev=Use set { obj=director ev=Request("dog", "Bark") } go"#);
    let dog = "event Bark; st = idle { on { ev=Bark go=barking } } st = barking { wait { t=50 go=idle } }";
    for (choice, afterwards) in [("drop", "idle"), ("queue", "barking")] {
        let main = format!("{}\nthing cat.kareta 5 9\ndialogue dog.kareta", YARD.replace("drop", choice));
        let mut play = Play::begun(&main, &yard_map(&[]), &[("cat.kareta", &cat), ("dog.kareta", dog)]);
        assert_eq!(play.tap(Key::Action).run(300).state("dog"), "idle");
        assert_eq!(play.tap(Key::Action).state("dog"), afterwards);
    }
}

#[test]
fn dialogue_holds_her_and_turns_its_pages_by_key_or_click() {
    let words = "obj=speech until=closed ev=Say(\"Mole: One,\n two.\n Pip: Three: four.\")";
    let mut play = beside(&CAT.replace("t=300", words), "");
    assert_eq!(play.tap(Key::Action).said(), ["Mole: One, two.", "Pip: Three: four."]);
    assert_eq!(play.hold(Key::Right, 500).at("hero").x, 176.0);
    assert_eq!(play.tap(Key::Jump).said(), ["Pip: Three: four."]);
    let anywhere = play.at("camera");
    assert_eq!(play.press(anywhere, 0).state("speech"), "reading");
    assert_eq!((play.press(anywhere, 0).state("speech"), play.state("bag")), ("closed", "open"));
}

#[test]
fn a_script_that_is_edited_while_it_runs_goes_on() {
    let mut play = beside(CAT, "");
    play.tap(Key::Action).run(100);
    let edit = CAT.replace("t=300 go=\"idle\"", "t=300 go=\"eating\"");
    Script::parse("cat.kareta", &edit).unwrap().reload(&mut play.0).unwrap();
    assert_eq!(play.run(200).state("cat"), "eating");
    assert_eq!(play.run(100).state("bag"), "open");
}

#[test]
fn the_manuals_thing_does_what_the_manual_says() {
    let page = include_str!("../../../../docs/lamplight.md");
    let mut play = beside(page.split("```text").nth(1).unwrap().split("```").next().unwrap(), "");
    assert_eq!(play.tap(Key::Action).run(1000).said(), ["Pinch: Got any food?"]);
    play.tap(Key::Action).tap(Key::Right).tap(Key::Action);
    assert_eq!((play.said(), play.get("score", "total")), (vec!["Pinch: Ginger!".into()], 100.0));
}
