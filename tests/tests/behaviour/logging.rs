//! The `log` feature.

use kareta::{Actor, Stage, machine};
use log::{Level, LevelFilter, Log, Metadata, Record};
use std::{cell::RefCell, time::Duration};

thread_local! {
    /// A process has one logger, and other tests run beside this one.
    static RECORDS: RefCell<Option<Vec<(Level, String, String)>>> = const { RefCell::new(None) };
}

struct Recorder;

impl Log for Recorder {
    fn enabled(&self, _: &Metadata<'_>) -> bool {
        true
    }

    fn log(&self, record: &Record<'_>) {
        RECORDS.with_borrow_mut(|records| {
            if let Some(records) = records {
                records.push((record.level(), record.target().into(), record.args().to_string()));
            }
        });
    }

    fn flush(&self) {}
}

machine! {
    struct Fuse;
    st = "lit" { wait { t=250 go="spent" } }
    st = "spent" { move { dx=(f32::NAN) } }
}

#[test]
fn both_drivers_log_transitions_and_faults() {
    log::set_logger(&Recorder).unwrap();
    log::set_max_level(LevelFilter::Debug);
    let on_actor = || Actor::new(Fuse).tick(Duration::from_secs(1), &mut ());
    let on_stage = || {
        let mut stage = Stage::new();
        stage.spawn(Fuse);
        stage.tick(Duration::from_secs(1), &mut ())
    };
    for run in [on_actor, on_stage] {
        RECORDS.set(Some(Vec::new()));
        let faults = run().unwrap_err();
        let transition = |text: &str| (Level::Debug, "kareta::transition".into(), text.into());
        let expected = [
            transition(r#"0ns Fuse #0v0: starts in "lit""#),
            transition(r#"250ms Fuse #0v0: "lit" -> "spent" by wait 0"#),
            (Level::Warn, "kareta::fault".into(), format!("250ms #0v0: {faults}")),
        ];
        assert_eq!(RECORDS.take().unwrap(), expected);
    }
}
