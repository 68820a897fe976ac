use crate::{ANY_RATE, FRAME, frames, ms, same_at};
use kareta::Stage;
use kareta_examples::games::scripts::{Script, ScriptState, VERBS, yard};
use std::time::Duration;

/// Lets time pass, and returns what is being said.
fn wait(stage: &mut Stage, milliseconds: u64, frame: Duration) -> Vec<&'static str> {
    frames(ms(milliseconds), frame).for_each(|dt| stage.tick(dt, &mut ()).unwrap());
    let running = stage.iter::<Script>().filter(|&(script, _)| stage.is_in(script, ScriptState::Running));
    running.map(|(_, script)| script.lines[0].text).collect()
}

fn three_at_once() -> Stage {
    let mut stage = yard();
    for (name, verb) in [("cat", "Talk"), ("lantern", "Look"), ("keeper", "Look")] {
        stage.signal(name, verb);
    }
    stage
}

const CAT: [&str; 2] = ["Mrrp?", "Mrrrow."];
const LANTERN: &str = "Cold, but full of oil.";
const KEEPER: &str = "He has been up since dusk.";

#[test]
fn an_event_goes_to_the_objects_own_handler() {
    let mut stage = yard();
    stage.signal("lantern", "Use");
    stage.signal("cat", "Use");
    assert_eq!(wait(&mut stage, 0, FRAME), ["One does not use a cat."]);
    assert_eq!(stage.find("lantern").find_map(|lantern| stage.state_name(lantern)), Some("lit"));
}

#[test]
fn an_event_without_a_handler_is_ignored() {
    let (mut poked, mut untouched) = (yard(), yard());
    VERBS.iter().for_each(|verb| poked.signal("well", verb));
    poked.signal("lantern", "Talk");
    poked.signal("keeper", "Use");
    wait(&mut poked, 100, FRAME);
    wait(&mut untouched, 100, FRAME);
    assert_eq!(format!("{poked:?}"), format!("{untouched:?}"));
}

#[test]
fn a_dialogue_waits_for_a_key_or_a_pause_while_the_game_goes_on() {
    let mut stage = yard();
    stage.signal("keeper", "Talk");
    stage.signal("keeper", "Talk");
    assert_eq!(wait(&mut stage, 2000, FRAME), ["Evening, traveller."]);
    assert_eq!(stage.find("cat").find_map(|cat| stage.param(cat, "x")), Some(280.0 + 2.0 * 30.0));

    // The second key comes during the pause, which does not wait for one.
    stage.signal("script", "Key");
    stage.signal("script", "Key");
    assert_eq!(wait(&mut stage, 1499, FRAME), ["Now, what was it..."]);
    assert_eq!(wait(&mut stage, 1, FRAME), ["Ah! Would you light the lantern?"]);
    stage.signal("script", "Key");
    wait(&mut stage, 0, FRAME);
    assert_eq!(stage.iter::<Script>().count(), 0);
}

#[test]
fn one_at_a_time_they_take_turns_in_order_at_any_frame_rate() {
    let said = same_at(ANY_RATE, |frame| {
        let mut stage = three_at_once();
        [0, 2999, 1, 1999, 1, 2000].map(|time| wait(&mut stage, time, frame))
    });
    assert_eq!(said, [vec![CAT[0]], vec![CAT[1]], vec![LANTERN], vec![LANTERN], vec![KEEPER], vec![]]);
}

#[test]
fn several_at_once_they_run_side_by_side_at_any_frame_rate() {
    let said = same_at(ANY_RATE, |frame| {
        let mut stage = three_at_once();
        stage.signal("rule", "Switch");
        [0, 1999, 1, 1000].map(|time| wait(&mut stage, time, frame))
    });
    assert_eq!(said, [vec![CAT[0], LANTERN, KEEPER], vec![CAT[1], LANTERN, KEEPER], vec![CAT[1]], vec![]]);
}
