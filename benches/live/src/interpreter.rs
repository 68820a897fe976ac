//! The same stage, compiled and interpreted.

use crate::median;
use kareta::{Stage, machine};
use std::time::{Duration, Instant};

machine! {
    struct Walker;
    st = "patrol" { move { dx=100 t=100 } move { dx=-100 t=100 loop=-1 } rot { da=360 t=300 loop=-1 } }
}

machine! {
    struct Thinker { speed: f32 = 500.0 }
    st = "look" {
        var  { name="home" par="x" }
        call { if=0&!1 go="walk" }
        if   { par="home" op="<" val=1e9 }
        if   { par="y" op=">" val=(self.speed) }
    }
    st = "walk" { move { dx=4 ty=home v=(self.speed) } wait { t=8 dt=3 go="look" } }
}

machine! {
    struct Counter { steps: u32 = 0 }
    st = "count" { step { do=(self.steps += 1) } }
}

type Spawner = fn(&mut Stage);

pub fn compare(objects: usize, rounds: usize) {
    let spawners: [(&str, Spawner); 3] = [
        ("patrol", |stage| _ = stage.spawn(Walker)),
        ("guards, vars and Rust", |stage| _ = stage.spawn(Thinker::default())),
        ("a `step`", |stage| _ = stage.spawn(Counter::default())),
    ];
    for (name, spawn) in spawners {
        let mut compiled = Stage::new();
        (0..objects).for_each(|_| spawn(&mut compiled));
        let mut interpreted = compiled.clone();
        assert_eq!(
            kareta_live::reload(&mut interpreted, include_str!("interpreter.rs")).unwrap().machines().len(),
            1
        );
        let ratio = median((0..rounds).map(|_| time(&mut interpreted) / time(&mut compiled)).collect());
        assert!(compiled.bodies().eq(interpreted.bodies()));
        println!("{name}: interpreted / compiled = {ratio:.2}");
    }
}

fn time(stage: &mut Stage) -> f64 {
    let start = Instant::now();
    (0..20).for_each(|_| stage.tick(Duration::from_micros(16_667), &mut ()).unwrap());
    start.elapsed().as_secs_f64()
}
