use crate::{Log, play};
use kareta::{ObjectId, Stage, machine};

machine! {
    struct Shot { radius: f32, parent: ObjectId, param: &'static str, value: f32 }
    host Log;
    st = "flying" {
        apply { obj="target" rm=(self.radius) ro=(self.radius) do=(cx.host.objects.extend(cx.hit())) }
        step  { do=(cx.set_param(self.parent, self.param, self.value)) }
    }
}

/// What shots hit while each changes a parent of the targets. With `is_alone`, each has a tick to itself, and so a grid
/// that has followed nothing.
fn hits(seed: u64, is_alone: bool) -> Vec<ObjectId> {
    let (mut stage, mut log, mut rng) = (Stage::new(), Log::default(), fastrand::Rng::with_seed(seed));
    let world = stage.spawn_prop("world").at(30.0, 10.0).id();
    let parents =
        [world, stage.spawn_prop("near").parent(world).id(), stage.spawn_prop("far").parent(world).id()];
    let mut place = || f32::from(rng.u8(..));
    for n in 0..300 {
        let target = stage.spawn_prop("target").parent(parents[n % 3]).at(place(), place());
        target.size(4.0, 2.0).with_param("solid", f32::from(n % 7 != 0));
    }
    let mut found = Vec::new();
    for _ in 0..80 {
        let (param, value) = match rng.u8(..7) {
            0 => ("ang", f32::from(rng.i8(-30..30))),
            1 => ("sx", [0.0, 0.5, 1.0, 1.0, 2.0][rng.usize(..5)]),
            2 => ("al", rng.f32()),
            3 => ("visible", f32::from(rng.u8(..4) != 0)),
            _ => ("x", f32::from(rng.i8(-50..50))),
        };
        let (radius, parent) = ([0.0, 0.0, 6.0, 40.0][rng.usize(..4)], parents[rng.usize(..3)]);
        let shot = stage.spawn(Shot { radius, parent, param, value });
        let shot = shot.at(rng.u8(..).into(), rng.u8(..).into()).size(30.0, 30.0).id();
        if is_alone {
            found.extend(play(&mut stage, &mut log, 1));
            stage.despawn(shot);
        }
    }
    found.extend(play(&mut stage, &mut log, 1));
    found
}

#[test]
fn hits_are_the_same_when_parents_move_turn_squash_and_hide_between_searches() {
    let mut count = 0;
    for seed in 0..12 {
        let expected = hits(seed, true);
        assert_eq!(hits(seed, false), expected, "seed {seed}");
        count += expected.len();
    }
    assert!(count > 1000);
}

machine! {
    struct Ball { radius: f32 }
    host Log;
    st = "still" { apply { obj="ball" rm=(self.radius) ro=(self.radius) do=(cx.host.objects.extend(cx.hit())) } }
}

#[test]
fn circles_with_no_box_meet_their_neighbours_at_any_scale() {
    for radius in [0.001, 40.0, 100_000.0] {
        let (mut stage, mut log) = (Stage::new(), Log::default());
        let spawn = |n: u8| {
            stage.spawn(Ball { radius }).name("ball").at(f32::from(n) * radius * 1.75, 0.0).id().into()
        };
        let balls: Vec<ObjectId> = (0..100).map(spawn).collect();
        let expected: Vec<_> = balls.windows(2).flat_map(|pair| [pair[1], pair[0]]).collect();
        assert_eq!(play(&mut stage, &mut log, 1), expected);
    }
}
