//! Scripts that are edited while they run.

use kareta::Stage;
use kareta_live::{Script, Watcher};
use kareta_tests::{Rig, ms};
use std::time::Instant;

const FAN: &str =
    "event Stop(f32); st = on { init { x=1 } rot { vr=10 } on { ev=Stop(3) go=off } } st = off {}";

fn fan(old: &str, new: &str) -> Script {
    Script::parse("fan.kareta", &FAN.replace(old, new)).unwrap()
}

#[test]
fn a_reload_reaches_every_version_of_that_name_and_later_objects() {
    let (mut rig, first) = (Rig::new(), fan("", ""));
    let other = Script::parse("other", FAN).unwrap();
    let fans = [&first, &fan("10", "20"), &other].map(|script| script.spawn(&mut rig.stage).id());
    rig.run(1000);
    fan("x=1 } rot { vr=10", "x=2 } rot { vr=100").reload(&mut rig.stage).unwrap();
    assert_eq!(fans.map(|fan| rig.get(fan, "x")), [2.0, 2.0, 1.0]);
    let late = first.spawn(&mut rig.stage).id();
    rig.stage = Stage::load(rig.save::<Script>().unwrap()).unwrap();
    rig.run(1000);
    assert_eq!((fans.map(|fan| rig.get(fan, "ang")), rig.get(late, "ang")), ([110.0, 120.0, 20.0], 100.0));
}

#[test]
fn an_event_on_its_way_arrives_unless_the_edit_has_no_place_for_it() {
    for (edit, state) in [
        (fan("event", "event Go; event"), "off"),
        (fan("Stop", "Halt"), "on"),
        (
            Script::parse("fan.kareta", "event Stop; st = on { on { ev=Stop go=off } } st = off {}").unwrap(),
            "on",
        ),
    ] {
        let mut rig = Rig::new();
        let object = fan("", "").spawn(&mut rig.stage).id();
        rig.run(1).signal_with(object, "Stop", 3);
        edit.reload(&mut rig.stage).unwrap();
        assert_eq!(rig.run(1).state_name(object), Some(state));
    }
}

#[test]
fn a_watcher_reloads_a_saved_script_and_keeps_the_last_good_one() {
    let folder = format!("{}/scripts-{}", env!("CARGO_TARGET_TMPDIR"), std::process::id());
    std::fs::create_dir_all(&folder).unwrap();
    let save = |old: &str, new: &str| {
        std::fs::write(format!("{folder}/new"), FAN.replace(old, new)).unwrap();
        std::fs::rename(format!("{folder}/new"), format!("{folder}/fan.kareta")).unwrap();
    };
    let (mut watcher, mut stage) = (Watcher::new(), Stage::new());
    let next = |watcher: &mut Watcher, stage: &mut Stage| {
        let start = Instant::now();
        loop {
            if let [outcome] = &watcher.poll(stage)[..] {
                return outcome.to_string();
            }
            assert!(start.elapsed().as_secs() < 30, "the watcher has said nothing");
            std::thread::sleep(ms(2));
        }
    };
    save("", "");
    watcher.watch_scripts(&folder);
    let object = fan("", "").spawn(&mut stage).id();
    Script::parse("../fan.kareta", FAN).unwrap().spawn(&mut stage);
    assert!(next(&mut watcher, &mut stage).starts_with("the script `../fan.kareta` is not watched"));
    stage.tick(ms(1), &mut ()).unwrap();
    let mut earlier = stage.clone();

    save("x=1", "x=7");
    assert_eq!(next(&mut watcher, &mut stage), "reloaded `fan.kareta`");
    save("x=1", "xx=9");
    assert!(next(&mut watcher, &mut stage).starts_with("fan.kareta:1:35: "));
    assert!(watcher.poll(&mut earlier).is_empty());
    assert_eq!([&stage, &earlier].map(|stage| stage.param(object, "x")), [Some(7.0); 2]);
    assert_eq!(watcher.rejections().len(), 1);
    save("", "");
    next(&mut watcher, &mut stage);
    assert_eq!((stage.param(object, "x"), watcher.rejections().len()), (Some(1.0), 0));
    std::fs::remove_dir_all(folder).unwrap();
}
