//! Graphs are never freed, so edits of numbers must not make new ones.

use kareta::machine;
use kareta_tests::Rig;

machine! {
    struct Dial;
    st = "a" { init { y=1 } rot { vr=1 } move { dx=1 t=10 } move { dx=-1 t=10 loop=-1 } wait { if=0 } if { par="y" val=-1 } }
}

#[test]
fn edits_of_numbers_share_one_graph_and_do_not_pile_up() {
    let mut rig = Rig::new();
    let dial = rig.spawn(Dial).id();
    rig.run(1);
    let mut snapshots = (2..12).map(|n| {
        let source = include_str!("memory.rs").replace("=1 ", &format!("={n} "));
        kareta_live::reload(&mut rig.stage, &source).unwrap();
        (
            std::ptr::from_ref(rig.inspect(dial).unwrap().graph.unwrap()),
            allocation_counter::measure(|| drop(rig.clone())).bytes_total,
        )
    });
    let first = snapshots.next().unwrap();
    assert!(snapshots.all(|snapshot| snapshot == first));
    assert_eq!((rig.run(1000).get(dial, "y"), rig.get(dial, "ang").round()), (11.0, 11.0));
}
