//! The scenes that have something to reach, searched by the explorer.

use kareta::Stage;
use kareta_examples::exhibit::{Key, Media};
use kareta_examples::games::scripts;
use kareta_examples::scenes::explored::explorer;
use kareta_examples::scenes::{ART, SetUp, button, key, lamp, pumpkin, switch, well};
use kareta_explore::{Explorer, Report, Trace};
use std::time::Duration;

fn is_in(stage: &Stage<Media>, name: &str, state: &str) -> bool {
    stage.find(name).any(|id| stage.state_name(id) == Some(state))
}

fn replay(trace: &Trace<Media>, set_up: SetUp) -> Stage<Media> {
    let mut stage = Stage::new();
    set_up(&mut stage);
    trace.replay(&mut stage, &mut Media::headless(ART)).unwrap();
    stage
}

/// Searches for a state, and replays the solution.
fn search(set_up: SetUp, name: &'static str, state: &'static str) -> Report<Media> {
    let report = explorer(set_up).goal(move |stage, _| is_in(stage, name, state)).limit(20_000).run();
    println!("{report}");
    assert!(report.solution().is_none_or(|solution| is_in(&replay(solution, set_up), name, state)));
    report
}

#[test]
fn the_key_the_lamps_and_the_button_are_each_one_move_away_and_never_out_of_reach() {
    let scenes: [(SetUp, _, _); 4] = [
        (key::set_up, "chest", "gone"),
        (lamp::set_up, "lamp", "on"),
        (switch::set_up, "lamp", "lit"),
        (button::set_up, "button", "clicked"),
    ];
    for (set_up, name, state) in scenes {
        let report = search(set_up, name, state);
        report.assert_ok();
        assert_eq!(report.solution().unwrap().len(), 1, "{report}");
    }
}

#[test]
fn the_pendant_is_never_lit_while_its_switch_is_off() {
    let is_wrong =
        |stage: &Stage<Media>, _: &Media| is_in(stage, "lamp", "lit") && is_in(stage, "switch", "off");
    let report = explorer(switch::set_up).never("it burns with no power", is_wrong).run();
    assert_eq!((report.is_complete(), report.situations()), (true, 3));
    assert!(report.violation().is_none() && report.unreached().is_empty(), "{report}");
}

#[test]
fn the_pumpkin_needs_a_throw_which_the_report_owns_to_not_trying() {
    let report = search(pumpkin::set_up, "pumpkin", "burst");
    assert_eq!(report.unreached(), [("Pumpkin", "burst"), ("Shell", "flying")]);
    assert!(report.to_string().contains("\n  `throw`"), "{report}");
}

#[test]
fn the_key_can_go_down_the_well() {
    let report = search(well::set_up, "chest", "open");
    let (solution, dead_end) = (report.solution().unwrap(), report.dead_end().unwrap());
    assert_eq!((report.is_complete(), solution.len(), dead_end.len()), (true, 2, 2));
    assert!(is_in(&replay(dead_end, well::set_up), "key", "lost"));
}

#[test]
fn the_wells_traces_can_be_watched() {
    let mut exhibit = (well::ENTRY.open)(Media::headless(ART));
    for (letter, state) in [('d', "lost"), ('s', "used")] {
        exhibit.key(Key::Char(letter), true);
        let mut seen = Vec::new();
        for _ in 0..300 {
            exhibit.tick(Duration::from_millis(16)).unwrap();
            seen.extend(exhibit.states().iter().filter(|it| it.graph.name() == "Key").map(|it| it.state));
        }
        seen.dedup();
        assert_eq!(seen, ["dark", "seen", state]);
    }
}

/// The cat only strolls and talks, so the search leaves it out.
#[test]
fn no_order_of_verbs_keeps_the_yards_lantern_from_being_lit() {
    let (stage, media) = (scripts::yard(), Media::headless(ART));
    let mut explorer = Explorer::new(stage.clone(), media.clone()).ignore("cat");
    for (name, verb) in
        ["keeper", "lantern"].into_iter().flat_map(|name| scripts::VERBS.map(|verb| (name, verb)))
    {
        explorer = explorer.action(format!("{verb} {name}"), move |stage, _| stage.signal(name, verb));
    }
    let explorer = explorer.action("press a key", |stage, _| stage.signal("script", "Key"));
    let talks_at_once = |stage: &Stage<Media>, _: &Media| {
        stage
            .iter::<scripts::Script>()
            .filter(|&(it, _)| stage.is_in(it, scripts::ScriptState::Running))
            .count()
            > 1
    };
    let report = explorer
        .goal(|stage, _| is_in(stage, "lantern", "lit"))
        .never("two talk at once", talks_at_once)
        .run();
    println!("{report}");
    report.assert_ok();
    let (mut stage, mut media) = (stage, media);
    report.solution().unwrap().replay(&mut stage, &mut media).unwrap();
    assert!(is_in(&stage, "lantern", "lit"));
}
