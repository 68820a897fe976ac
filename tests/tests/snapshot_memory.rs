//! Memory stays flat under spawning and rollback. The allocator counts all threads, so this is one test.

use kareta::{Stage, machine};
use stats_alloc::{INSTRUMENTED_SYSTEM, Region, StatsAlloc};
use std::{alloc::System, time::Duration};

#[global_allocator]
static ALLOCATOR: &StatsAlloc<System> = &INSTRUMENTED_SYSTEM;

machine! {
    struct Gun { shots: u32 = 0 }
    st = "firing" { wait { t=1 do=(self.shots += 1; cx.spawn(Shot).name("shot")) loop=-1 } }
}

machine! {
    struct Shot;
    st = "flying" { alpha { ta=0 t=50 do=(cx.despawn(cx.id())) } }
}

fn bytes_gained(work: impl FnOnce()) -> isize {
    let region = Region::new(ALLOCATOR);
    work();
    let change = region.change();
    change.bytes_allocated.cast_signed() - change.bytes_deallocated.cast_signed()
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
    assert!(bytes_gained(|| run(&mut stage, 1000)) < 1000);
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
    let region = Region::new(ALLOCATOR);
    roll_back(100);
    assert_eq!((region.change().allocations, region.change().reallocations), (0, 0));
}
