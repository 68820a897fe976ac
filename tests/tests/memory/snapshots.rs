//! Memory stays flat under spawning and rollback.

use allocation_counter::measure;
use kareta::{Stage, machine};
use std::time::Duration;

machine! {
    struct Gun { shots: u32 = 0 }
    st = "firing" { wait { t=1 do=(self.shots += 1; cx.spawn(Shot).name("shot")) loop=-1 } }
}

machine! {
    struct Shot;
    st = "flying" { alpha { ta=0 t=50 do=(cx.despawn(cx.id())) } }
}

#[test]
fn spawning_and_rolling_back_leave_memory_flat() {
    let (mut stage, second) = (Stage::new(), Duration::from_secs(1));
    let gun = stage.spawn(Gun::default()).id();
    let run = |stage: &mut Stage, seconds: u32| {
        for unique in 0..seconds {
            let marker = stage.spawn_prop(format!("marker {unique:04}")).parent(gun).id();
            stage.despawn(marker);
            stage.tick(second, &mut ()).unwrap();
        }
    };
    run(&mut stage, 10);
    // One byte lost in every thousand spawns would show.
    assert!(measure(|| run(&mut stage, 1000)).bytes_current < 1000);
    assert_eq!((stage.data(gun).unwrap().shots, stage.iter::<Shot>().count()), (1_010_000, 50));

    let mut snapshot = stage.clone();
    let mut roll_back = |times: u32| {
        for _ in 0..times {
            snapshot.clone_from(&stage);
            stage.tick(second / 10, &mut ()).unwrap();
            stage.clone_from(&snapshot);
            stage.tick(second / 60, &mut ()).unwrap();
        }
    };
    roll_back(100);
    assert_eq!(measure(|| roll_back(100)).count_total, 0);
}
