//! What running machines asks of the allocator. It is a binary of its own, as it replaces the allocator.

use allocation_counter::measure;
use kareta::{Actor, Canvas, Pointer, Sprite, Stage, machine, vec2};
use std::{hint::black_box, time::Duration};

const FRAME: Duration = Duration::from_nanos(16_666_667);

machine! {
    struct Patrol;
    st = "walking" {
        move { dx=100 t=1000 } move { dy=100 t=1000 } move { dx=-100 t=1000 } move { dy=-100 t=1000 loop=-1 }
        rot  { da=360 t=3000 loop=-1 }
    }
}

machine! {
    struct Target { hits: u32 = 0 }
    event Hit;
    st = "standing" {
        draw  { res="target" ft=50 c2=3 loop=-1 }
        on    { ev=Hit do=(self.hits += 1) }
        click { go="flinching" }
        st = "calm" { wait { t=200 dt=100 go="flinching" } }
        st = "flinching" {
            var   { name="home" par="y" }
            scale { tx=1.2 t=50 ease=quad_out } scale { tx=1 t=50 }
            phys  { vy=-50 ay=1000 ty=home go="calm" }
        }
    }
}

machine! {
    struct Gun;
    obj "target": Target;
    st = "firing" {
        wait { t=100 loop=-1 do=(let y = cx.body().position.y; cx.spawn(Gun).state(GunState::Shot).name("shot").at(0.0, y).size(4.0, 4.0)) }
    }
    st = "shot" {
        draw  { res="shot" }
        phys  { vx=300 }
        apply { obj="target" ev=Hit do=(cx.despawn(cx.id())) }
        apply { x2=400 do=(cx.despawn(cx.id())) }
    }
}

struct Screen;

impl Canvas for Screen {
    fn draw(&mut self, sprite: &Sprite<'_>) {
        black_box(sprite);
    }
}

/// Counts the allocations of 10 s of frames, after 20 s in which every buffer finds its size.
fn steady_allocations(stage: &mut Stage, each_frame: impl Fn(&mut Stage)) -> u64 {
    let mut play = |frames| {
        for _ in 0..frames {
            each_frame(stage);
            stage.tick(FRAME, &mut ()).unwrap();
            stage.bodies().for_each(|body| _ = black_box(body));
        }
    };
    play(1200);
    measure(|| play(600)).count_total
}

#[test]
fn patrolling_allocates_nothing() {
    let mut stage = Stage::new();
    for n in 0..300 {
        stage.spawn(Patrol);
        stage.tick(Duration::from_millis(n % 17), &mut ()).unwrap();
    }
    assert_eq!(steady_allocations(&mut stage, |_| {}), 0);
}

#[test]
fn spawning_colliding_clicking_and_despawning_allocate_nothing() {
    let mut stage = Stage::new();
    for row in 0..8u8 {
        let y = f32::from(row) * 100.0;
        stage.spawn(Gun).at(0.0, y);
        stage.spawn(Target::default()).name("target").at(200.0, y * 2.0).size(30.0, 30.0);
    }
    let click = |stage: &mut Stage| {
        stage.pointer(Pointer::Down(vec2(200.0, 0.0)));
        stage.pointer(Pointer::Up(vec2(200.0, 0.0)));
    };
    assert_eq!(steady_allocations(&mut stage, click), 0);
    assert!(stage.iter::<Target>().filter(|(_, target)| target.hits > 250).count() >= 3);
}

#[test]
fn an_actor_never_allocates() {
    let used = measure(|| {
        let mut actor = Actor::new(Target::default()).at(1.0, 2.0).picture("target");
        for _ in 0..600 {
            actor.tick(FRAME, &mut ()).unwrap();
            actor.send(TargetEvent::Hit, &mut ()).unwrap();
            actor.set_param("ang", 1.0);
            actor.clone().draw(&mut Screen);
        }
        assert_eq!(actor.data().hits, 600);
    });
    assert_eq!(used.count_total, 0);
}

#[test]
fn a_patrolling_object_takes_at_most_320_bytes() {
    // One batch gives every object the same deadline, which is the dearest case.
    for (batches, batch) in [(1, 100_000), (1, 33_000), (100, 500)] {
        let mut stage = Stage::new();
        let used = measure(|| {
            for _ in 0..batches {
                (0..batch).for_each(|_| _ = stage.spawn(Patrol));
                stage.tick(Duration::from_millis(10), &mut ()).unwrap();
            }
            stage.tick(Duration::from_millis(1100), &mut ()).unwrap();
        });
        let each = used.bytes_current / (batches * batch);
        assert!((1..=320).contains(&each), "{each} bytes, in {batches} batches of {batch}");
    }
}

machine! {
    struct Firefly { route: [[f32; 2]; 3] = [[9.0, 0.0], [9.0, 9.0], [0.0, 0.0]] }
    st = "flying" {
        var   { name="glow" }
        move  { path=(self.route) smooth orient t=300 }
        move  { path=[(5, glow), (0, 0)] t=200 delay=20 loop=-1 }
        tint  { color="#ff0" t=90 yoyo loop=-1 }
        tween { par=glow by=1 t=500 ease=spring }
        wait  { t=70 tween=0 loop=-1 }
    }
}

#[test]
fn tweens_tints_springs_and_paths_allocate_nothing() {
    let mut stage = Stage::new();
    (0..20).for_each(|_| _ = stage.spawn(Firefly::default()).id());
    assert_eq!(steady_allocations(&mut stage, |_| {}), 0);
}
