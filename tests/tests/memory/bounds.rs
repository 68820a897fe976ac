//! Mistakes and odd loads that must not fill the memory.

use allocation_counter::measure;
use kareta::{FaultCause, Stage, machine};
use kareta_tests::ms;

machine! {
    struct Guard;
    st = "calm" {}
    st = "alarmed"  { set { obj="guard" st="alarmed" } }
    st = "shouting" { wait { when=(true) set=1 loop=-1 } set { break } set { obj="guard" st="calm" } }
    st = "soon"     { wait { t=5 go="calm" } }
    st = "later"    { wait { t=10 dt=4 go="calm" } }
}

#[test]
fn a_runaway_that_sends_to_a_group_is_a_fault_in_bounded_memory() {
    for (mistake, is_paused) in [(GuardState::Alarmed, false), (GuardState::Shouting, true)] {
        let mut stage = Stage::new();
        let leader = stage.spawn(Guard).id();
        (0..2000).for_each(|_| _ = stage.spawn(Guard).name("guard"));
        if is_paused {
            stage.pause("guard");
        }
        stage.set_state(leader, mistake);
        let used = measure(|| {
            let faults = stage.tick(ms(1), &mut ()).unwrap_err();
            assert!(faults.iter().all(|fault| fault.cause == FaultCause::Runaway));
        });
        assert!(used.bytes_max < 300 << 20, "{mistake} took {} MiB", used.bytes_max >> 20);
        stage.set_state(leader, GuardState::Soon);
        stage.tick(ms(5), &mut ()).unwrap();
        assert_eq!(stage.state(leader), Some(GuardState::Calm));
    }
}

#[test]
fn deadlines_that_are_replaced_while_the_clock_stands_do_not_pile_up() {
    let mut stage = Stage::new();
    let guards = [(); 3].map(|()| stage.spawn(Guard).id());
    let mut frames = |count: u32| {
        for _ in 0..count {
            let passing = stage.spawn(Guard).state(GuardState::Soon).id();
            stage.despawn(passing);
            // The same deadline again and again, a new one each time, and one that a pause cancels.
            stage.set_state(guards[0], GuardState::Calm);
            stage.set_state(guards[0], GuardState::Soon);
            stage.set_state(guards[1], GuardState::Later);
            stage.set_state(guards[2], GuardState::Soon);
            stage.pause(guards[2]);
            stage.resume(guards[2]);
            stage.tick(ms(0), &mut ()).unwrap();
        }
    };
    frames(100);
    assert_eq!(measure(|| frames(5_000)).bytes_max, 0);
    stage.tick(ms(14), &mut ()).unwrap();
    assert_eq!(guards.map(|guard| stage.state(guard)), [Some(GuardState::Calm); 3]);
}
