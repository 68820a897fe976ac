//! The watcher, on a copy of `watched.rs` that the build script has made.

use kareta::{Actor, Stage};
use kareta_live::{Outcome, Watcher};
use kareta_tests::ms;
use std::time::Instant;

include!(concat!(env!("OUT_DIR"), "/watched.rs"));

const PATH: &str = concat!(env!("OUT_DIR"), "/watched.rs");
const SOURCE: &str = include_str!("watched.rs");

/// Puts the file back, since the next build compiles it.
struct Original;

impl Drop for Original {
    fn drop(&mut self) {
        save_by_renaming(SOURCE);
    }
}

fn save_by_renaming(text: &str) {
    let scratch = format!("{PATH}.new");
    std::fs::write(&scratch, text).unwrap();
    std::fs::rename(scratch, PATH).unwrap();
}

fn next_outcome(watcher: &mut Watcher, stage: &mut Stage) -> String {
    let start = Instant::now();
    loop {
        if let [outcome] = &watcher.poll(stage)[..] {
            return outcome.to_string();
        }
        assert!(start.elapsed().as_secs() < 30, "the watcher has said nothing");
        std::thread::sleep(ms(2));
    }
}

#[test]
fn a_saved_file_reaches_every_driver_and_a_bad_one_reaches_none() {
    let _original = Original;
    let (mut watcher, mut stage) = (Watcher::new(), Stage::new());
    let fan = stage.spawn(Fan).id();
    stage.spawn(Sign);
    assert!(matches!(&watcher.poll(&mut stage)[..], [Outcome::PassedOver(why)] if why.contains("`Sign`")));
    let turned = |stage: &mut Stage| {
        let before = stage.param(fan, "ang").unwrap();
        stage.tick(ms(1000), &mut ()).unwrap();
        stage.param(fan, "ang").unwrap() - before
    };
    assert_eq!((turned(&mut stage), watcher.poll(&mut stage)), (10.0, vec![]));

    let faster = SOURCE.replace("vr=10", "vr=20").replace("t=100", "t=5000");
    save_by_renaming(&faster);
    assert_eq!((&*next_outcome(&mut watcher, &mut stage), turned(&mut stage)), ("reloaded `Fan`", 20.0));

    save_by_renaming(&faster[..40]);
    assert!(next_outcome(&mut watcher, &mut stage).ends_with("watched.rs:1:18: this `{` is never closed"));
    assert_eq!((turned(&mut stage), watcher.rejections().len()), (20.0, 1));
    std::fs::write(PATH, format!("\u{feff}{}", faster.replace("vr=20", "vr=30").replace('\n', "\r\n")))
        .unwrap();
    assert_eq!((&*next_outcome(&mut watcher, &mut stage), turned(&mut stage)), ("reloaded `Fan`", 30.0));
    assert_eq!(watcher.rejections(), []);

    // Its first entry is already the edited one, with no poll in between.
    let fuse = stage.spawn(Fuse).id();
    assert_eq!((turned(&mut stage), stage.state(fuse)), (30.0, Some(FuseState::Lit)));

    let mut actor = Actor::new(Fan);
    watcher.poll(&mut actor);
    actor.tick(ms(1000), &mut ()).unwrap();
    assert_eq!(actor.body().angle, 30.0);
}
