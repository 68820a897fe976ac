//! Machines from text.

use kareta::{FaultCause, Save, SaveError, Stage};
use kareta_live::Script;
use kareta_tests::{Game, Rig};

const DOOR: &str = "event Knock;
// It opens once.
st = \"shut\" { on { ev=Knock go=\"open\" } }
st = \"open\" { move { dy=-64 t=400 } set { obj=\"bell\" st=\"rung\" } }
";

fn through_json(stage: &Stage<Game>) -> (String, Stage<Game>) {
    let json = serde_json::to_string(&stage.save::<Script>().unwrap()).unwrap();
    let loaded = Stage::load(serde_json::from_str::<Save<Script>>(&json).unwrap()).unwrap();
    (json, loaded)
}

#[test]
fn a_save_holds_each_text_once_even_if_two_scripts_share_a_name() {
    let (mut rig, texts) = (Rig::new(), [DOOR, DOOR, &DOOR.replace("400", "800")]);
    let doors =
        texts.map(|text| Script::parse("door", text).unwrap().spawn(&mut rig.stage).at(0.0, 64.0).id());
    let bell = rig.spawn_prop("bell").id();
    rig.signal(doors[0], "Knock");
    rig.run(100).signal(doors[2], "Knock");
    let (json, stage) = through_json(&rig);
    assert_eq!(json.matches("It opens once").count(), 2);
    assert_eq!(stage.checksum::<Script>(), rig.checksum::<Script>());
    assert_eq!(rig.save::<()>().unwrap_err(), SaveError::UnlistedMachine("Script".into()));
    let unlisted = Stage::<Game>::load(serde_json::from_str::<Save<()>>(&json).unwrap());
    assert_eq!(unlisted.unwrap_err(), SaveError::UnlistedMachine("Script".into()));

    rig.stage = stage;
    rig.run(100);
    assert_eq!(
        (doors.map(|door| rig.get(door, "y")), rig.state_name(bell)),
        ([32.0, 64.0, 56.0], Some("rung"))
    );
}

#[test]
fn a_damaged_script_in_a_save_is_an_error() {
    let mut rig = Rig::new();
    Script::parse("door", DOOR).unwrap().spawn(&mut rig.stage);
    let (json, _) = through_json(&rig);
    for (old, new) in [("t=400", "t=-4"), ("script 0", "script 1")] {
        let loaded =
            Stage::<Game>::load(serde_json::from_str::<Save<Script>>(&json.replace(old, new)).unwrap());
        assert!(matches!(loaded, Err(SaveError::Damaged { .. })), "{loaded:?}");
    }
}

#[test]
fn a_file_as_people_save_it_reads_the_same() {
    let sums = [DOOR.to_owned(), format!("\u{feff}{}", DOOR.replace('\n', "\r\n")), DOOR.trim_end().into()]
        .map(|text| {
            let mut rig = Rig::new();
            Script::parse("door", &text).unwrap().spawn(&mut rig.stage);
            let mistake = Script::parse("door", &text.replace("dy", "dz")).unwrap_err().mistakes()[0].clone();
            (rig.run(1).checksum::<Script>().unwrap(), mistake.line, mistake.column)
        });
    assert_eq!(sums, [(sums[0].0, 4, 22); 3]);
}

#[test]
fn rust_is_refused_and_a_struct_line_is_not() {
    assert!(Script::parse("s", "pub struct Door; st = a {}").is_ok());
    for (text, column) in [
        ("st = a { wait { t=(1 + 1) } }", 19),
        ("st = a { wait { t=SLOW } }", 19),
        ("event Hit(Vec2); st = a {}", 11),
    ] {
        let shown = Script::parse("s", text).unwrap_err().to_string();
        assert!(shown.starts_with(&format!("s:1:{column}: this needs Rust")), "{shown}");
    }
}

#[test]
fn a_running_script_has_the_limits_of_any_machine() {
    let mut rig = Rig::new();
    let text = "st = idle {} st = a { call { if=0 go=a } if { par=x val=0 } }";
    Script::parse("spinner", text).unwrap().spawn(&mut rig.stage).state("a");
    let faults = rig.faults(1);
    assert_eq!((faults.len(), faults[0].machine, &faults[0].cause), (1, "spinner", &FaultCause::Runaway));
}

#[test]
fn a_script_can_send_itself_an_event() {
    let mut rig = Rig::new();
    let text = "event Go; st = a { wait { t=5 set { ev=Go } } on { ev=Go go=b } } st = b {}";
    let object = Script::parse("echo", text).unwrap().spawn(&mut rig.stage).id();
    assert_eq!(rig.run(10).trace(object), "a@0 b@5");
}
