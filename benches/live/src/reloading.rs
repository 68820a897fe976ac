//! From a saved file to the changed machine, and what many reloads leave behind.

use crate::{ALLOCATOR, median};
use kareta::Stage;
use kareta_live::{Outcome, Watcher, reload};
use std::time::{Duration, Instant};

include!(concat!(env!("OUT_DIR"), "/guards.rs"));

const PATH: &str = concat!(env!("OUT_DIR"), "/guards.rs");
const SOURCE: &str = include_str!(concat!(env!("OUT_DIR"), "/guards.txt"));

fn save(text: &str) {
    let scratch = format!("{PATH}.new");
    std::fs::write(&scratch, text).unwrap();
    std::fs::rename(scratch, PATH).unwrap();
}

/// Puts the file back, since the next build compiles it.
struct Original;

impl Drop for Original {
    fn drop(&mut self) {
        save(SOURCE);
    }
}

pub fn latency(objects: usize, rounds: usize) {
    let _original = Original;
    let edits = [
        ("a number", "dx=100", "dx=50"),
        ("an `init`", "w=16", "w=32"),
        ("an endless `rot`", "vr=90", "vr=45"),
        ("a new command", "rot   {", "wait { t=5 } rot {"),
    ];
    for kinds in [50, 1] {
        for (edit, old, new) in edits {
            let times = (0..rounds).map(|_| one_edit(objects, kinds, &SOURCE.replacen(old, new, 1)));
            let time = median(times.collect()) * 1e3;
            println!(
                "{edit}, with {} of {objects} objects in the edited machine: {time:.1} ms",
                objects / kinds
            );
        }
    }
}

/// In seconds.
fn one_edit(objects: usize, kinds: usize, edited: &str) -> f64 {
    save(SOURCE);
    let (mut stage, mut watcher) = (Stage::new(), Watcher::new());
    SPAWNERS.iter().for_each(|spawn| _ = spawn(&mut stage));
    (SPAWNERS.len()..objects).for_each(|number| _ = SPAWNERS[number % kinds](&mut stage));
    assert_eq!(watcher.poll(&mut stage), []);
    stage.tick(Duration::from_millis(100), &mut ()).unwrap();
    let start = Instant::now();
    save(edited);
    loop {
        match &watcher.poll(&mut stage)[..] {
            [] => std::thread::sleep(Duration::from_micros(200)),
            [Outcome::Reloaded(reloaded)] if reloaded.machines() == ["Guard0"] => {
                return start.elapsed().as_secs_f64();
            }
            other => panic!("{other:?}"),
        }
    }
}

pub fn memory(reloads: usize) {
    let mut stage = Stage::new();
    let guard = SPAWNERS[0](&mut stage);
    let block = &SOURCE[..SOURCE.find("\n}\n").unwrap() + 2];
    let mut held = Vec::with_capacity(reloads);
    for number in 100_000..100_000 + reloads {
        let edited = ["dx=100", "w=16", "vr=90", "val=1"].iter().fold(block.to_owned(), |text, old| {
            text.replacen(old, &format!("{}={number}", old.split('=').next().unwrap()), 1)
        });
        reload(&mut stage, &edited).unwrap();
        stage.tick(Duration::from_millis(1), &mut ()).unwrap();
        assert_eq!(stage.param(guard, "w"), Some(number as f32));
        let stats = ALLOCATOR.stats();
        held.push(stats.bytes_allocated as i64 - stats.bytes_deallocated as i64);
    }
    println!("memory gained from reload 10 to reload {reloads}: {} bytes", held[reloads - 1] - held[9]);
}
