//! Follows each message that shows code: what it shows must compile without a word, and do what was meant.

use crate::advice_cases::CASES;
use crate::{messages, run};
use std::collections::BTreeSet;

/// The pieces of `text` that stand between backticks.
fn code(text: &str) -> impl Iterator<Item = &str> {
    text.split('`').skip(1).step_by(2)
}

/// The text with its blanks filled in, and as a message shows it.
fn forms(text: &str) -> (String, String) {
    let form = |(n, piece): (usize, &str)| {
        let (filled, blank) =
            if n % 2 == 0 { (piece, piece) } else { piece.split_once(" for ").unwrap_or((piece, "…")) };
        (filled.to_owned(), blank.to_owned())
    };
    text.split(['‹', '›']).enumerate().map(form).unzip()
}

/// A case of [`CASES`], taken apart.
#[derive(Default)]
struct Case {
    wrong: String,
    mended: String,
    /// What the mend takes from the message.
    shown: Vec<String>,
}

impl Case {
    fn new(text: &str) -> Case {
        let header = if text.contains("struct") || text.starts_with('«') { "" } else { "struct M; " };
        let mut case = Case::default();
        for (n, piece) in format!("{header}{text}").split(['«', '»']).enumerate() {
            let (wrong, right) = if n % 2 == 0 { (piece, piece) } else { piece.split_once('→').unwrap() };
            case.wrong += wrong;
            case.mended += &forms(right).0.replace('`', "");
            case.shown.extend(code(right).map(|shown| forms(shown).1));
        }
        case
    }

    fn messages(&self) -> Vec<String> {
        let mut said = <[_; 2]>::from(messages(&self.wrong)).concat();
        // Only rustc can evaluate the check against a sealed machine. `ui` pins its words in the catalogue.
        if said.is_empty() && self.wrong.contains("sealed;") {
            said.extend(catalogue().filter(|text| text.contains("so `st` cannot force")).map(str::to_owned));
        }
        said
    }
}

/// The messages that `docs/errors.md` lists: each is the line under some marks.
fn catalogue() -> impl Iterator<Item = &'static str> {
    let lines = include_str!("../../../docs/errors.md").lines();
    lines.clone().zip(lines.skip(1)).filter(|(marks, _)| marks.ends_with('^')).map(|(_, message)| message)
}

/// Each machine is spawned as `"me"`, beside a prop `"lamp"`, and is clicked. See [`CASES`] for the rest.
const PROGRAM: &str = r#"
#![deny(deprecated)]
#![allow(dead_code)]
use kareta::ObjectId;
use kareta_tests::{Game, Rig};

const PAUSE: u32 = 100;
kareta::machine! { pub struct Gate; event Knock; st = shut { on { ev=Knock go=open } } st = open {} }
// The catalogue's advice for rustc's "the name `player` is defined multiple times".
mod player {}
kareta::machine! { struct Player; mod player_states; st = idle {} }

fn story(mut rig: Rig, me: ObjectId) -> String {
    let lamp = rig.spawn_prop("lamp").id();
    let gate = rig.spawn(Gate).name("gate").id();
    let look = |rig: &Rig| {
        let mut facts = vec![rig.state_name(me).unwrap().to_owned()];
        for (name, usual) in [("x", 0.0), ("ang", 0.0), ("al", 1.0), ("sx", 1.0), ("sy", 1.0), ("k", 0.0)] {
            facts.extend(rig.param(me, name).filter(|&value| value != usual).map(|value| format!("{name}={value}")));
        }
        facts.extend(rig.state_name(lamp).map(|state| format!("lamp={state}")));
        facts.extend(Some(rig.get(lamp, "x")).filter(|&x| x != 0.0).map(|x| format!("lamp.x={x}")));
        facts.extend((rig.state(gate) == Some(GateState::Open)).then(|| "gate=open".to_owned()));
        facts.extend(rig.drawn().into_iter().map(|sprite| sprite.res));
        facts.join(" ")
    };
    let first = look(rig.run(0));
    let [x, y] = rig.xy(me);
    format!("{first} | {}", look(rig.click(x, y).run(1000)))
}

macro_rules! spawned {
    ($machine:expr) => {{
        let mut rig = Rig::new();
        let me = rig.spawn($machine).name("me").size(10.0, 10.0).id();
        story(rig, me.into())
    }};
}
"#;

#[test]
fn what_a_message_shows_compiles_and_does_what_was_meant() {
    let (mut rows, mut mistakes) = (String::new(), Vec::new());
    for (text, story) in CASES {
        let case = Case::new(text);
        let said = case.messages();
        let is_shown = |shown: &String| said.iter().any(|message| code(message).any(|piece| piece == shown));
        if case.shown.is_empty() || !case.shown.iter().all(is_shown) {
            mistakes.push(format!("{:?} is not in {said:?}", case.shown));
        }
        let block = case.mended;
        let name = block.split_once("struct ").unwrap().1.split([';', ' ']).next().unwrap();
        rows += &format!(
            "({{ mod case {{ use super::*; kareta::machine! {{ {block} }} pub fn run() -> String {{ spawned!({name}::default()) }} }} case::run() }}, {story:?}, {block:?}),\n"
        );
    }
    assert!(mistakes.is_empty(), "{mistakes:#?}");
    let main = r#"let wrong: Vec<_> = rows.iter().filter(|row| row.0 != row.1).collect();
        assert!(wrong.is_empty(), "(seen, meant, block): {wrong:#?}");"#;
    run("advice", &format!("{PROGRAM}fn main() {{ let rows = [{rows}]; {main} }}"));
}

/// The advice of a message that shows code, without the names and numbers of one block.
fn pattern(message: &str) -> Option<String> {
    let (_, advice) = message.split_once("; ")?;
    let words = advice.split('`').step_by(2).collect::<Vec<_>>().join("_").replace(char::is_numeric, "");
    code(advice).any(|piece| piece.contains(['=', '{', ';'])).then_some(words)
}

#[test]
fn every_message_of_the_catalogue_that_shows_code_has_a_case() {
    let followed: BTreeSet<String> = CASES
        .iter()
        .flat_map(|case| Case::new(case.0).messages())
        .filter_map(|text| pattern(&text))
        .collect();
    let showing: Vec<(&str, String)> = catalogue().filter_map(|text| Some((text, pattern(text)?))).collect();
    assert!(showing.len() > 50, "the catalogue's form has changed");
    let missing = showing.iter().filter(|(_, advice)| !followed.contains(advice));
    assert_eq!(missing.map(|row| row.0).collect::<Vec<_>>(), [""; 0]);
}
