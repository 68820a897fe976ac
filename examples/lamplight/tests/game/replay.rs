//! The whole game, from the keys that `examples/record.rs` wrote down.

use crate::play::{CONTENT, Play};
use lamplight::{Key, Machines, art::Headless, flow::Wish};
use std::time::Duration;

/// The keys that are held in each sixth of a second.
fn beats() -> Vec<Vec<Key>> {
    let runs = include_str!("recording.txt").lines().filter(|line| !line.starts_with("//")).map(|line| {
        let mut words = line.split_whitespace();
        let count = words.next().unwrap().parse().unwrap();
        vec![words.map(|key| serde_json::from_value(key.into()).unwrap()).collect(); count]
    });
    runs.flatten().collect()
}

/// In whole frames, with a save and a load before the frame of this number.
fn replay(rate: u32, saved_frame: Option<u32>) -> Play {
    let (mut stage, mut held) = (lamplight::new_game(&CONTENT, false), Vec::new());
    for (keys, beat) in beats().into_iter().zip(0..) {
        held.iter().filter(|it| !keys.contains(it)).for_each(|&it| lamplight::set_key(&mut stage, it, false));
        keys.iter().filter(|it| !held.contains(it)).for_each(|&it| lamplight::set_key(&mut stage, it, true));
        held = keys;
        for frame in beat * rate / 6..(beat + 1) * rate / 6 {
            if saved_frame == Some(frame) {
                stage = lamplight::load(&CONTENT, &lamplight::save(&stage).unwrap()).unwrap();
            }
            let end = Duration::from_secs((frame + 1).into()) / rate;
            stage.tick(end.saturating_sub(stage.now()), &mut Headless).unwrap();
        }
    }
    Play(stage)
}

#[test]
fn it_is_won_with_one_result_at_any_frame_rate_and_through_a_save() {
    let middle = beats().len() as u32 / 12;
    let runs = [
        (30, None),
        (30, Some(30 * (middle - 20) + 2)),
        (60, Some(60 * middle + 1)),
        (144, Some(144 * (middle + 9) + 5)),
    ];
    let ends = std::thread::scope(|scope| {
        runs.map(|(rate, save)| scope.spawn(move || replay(rate, save))).map(|run| run.join().unwrap())
    });
    for end in &ends {
        assert_eq!(
            (end.state("lamp"), end.items()),
            ("lit", ["biscuit", "feather"].map(String::from).into())
        );
        assert_eq!(end.0.data(lamplight::flow(&end.0)).unwrap().wish, Some(Wish::Quit));
    }
    let sums = ends.map(|end| end.0.checksum::<Machines>().unwrap());
    assert_eq!(sums, [sums[0]; 4]);
}
