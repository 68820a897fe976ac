//! Whole headless Bevy frames of 20,000 entities: Kareta's host beside bevy_tweening, and beside no plugin at all.

use bevy::picking::{InteractionPlugin, PickingPlugin};
use bevy::prelude::*;
use bevy::time::TimeUpdateStrategy;
use bevy_tweening::lens::TransformPositionLens;
use bevy_tweening::{Lens, RepeatCount, RepeatStrategy, Tween, TweenAnim, TweeningPlugin};
use kareta::machine;
use kareta_bevy::{Bind, KaretaPlugin, Pictures, StateMachine};
use std::time::{Duration, Instant};

const COUNT: usize = 20_000;
const ROUNDS: usize = 31;
const SECOND: Duration = Duration::from_secs(1);

machine! {
    struct Lift;
    st = "busy" {
        move { dy=-60 t=1s ease=cubic_in_out }
        move { dy=60 t=1s ease=cubic_in_out loop=-1 }
    }
}

machine! {
    struct Ghost;
    st = "busy" {
        alpha { ta=0 t=1s ease=cubic_in_out }
        alpha { ta=1 t=1s ease=cubic_in_out loop=-1 }
    }
}

machine! {
    struct Pump;
    st = "busy" { var { name="level" } tween { par=level to=60 t=1s ease=cubic_in_out yoyo repeat=-1 } }
}

#[derive(Component, Default)]
struct Tank(f32);

struct Fill;

impl Lens<Tank> for Fill {
    fn lerp(&mut self, mut tank: Mut<Tank>, ratio: f32) {
        tank.0 = 60.0 * ratio;
    }
}

machine! {
    struct Coin;
    st = "lying" { draw { res="coin" } click { go="taken" } }
    st = "taken" {}
}

/// Its own lens for sprites would bring in Bevy's renderer.
struct Fade;

impl Lens<Sprite> for Fade {
    fn lerp(&mut self, mut sprite: Mut<Sprite>, ratio: f32) {
        sprite.color.set_alpha(1.0 - ratio);
    }
}

/// Spawns over 50 frames, so that the entities are out of step.
fn app<B: Bundle>(plugin: impl Plugin, entity: impl Fn() -> B) -> App {
    let mut app = App::new();
    app.add_plugins((
        MinimalPlugins,
        AssetPlugin::default(),
        TransformPlugin,
        PickingPlugin,
        InteractionPlugin,
    ))
    .init_asset::<Image>()
    .insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_millis(16)))
    .add_plugins(plugin)
    .update();
    for _ in 0..50 {
        (0..COUNT / 50).for_each(|_| _ = app.world_mut().spawn((Transform::IDENTITY, entity())));
        app.update();
    }
    app
}

fn kareta(app: &mut App) {
    let image = app.world_mut().resource_mut::<Assets<Image>>().add(Image::default());
    app.add_plugins(KaretaPlugin).world_mut().resource_mut::<Pictures>().insert("coin", image);
}

fn there_and_back(tween: Tween) -> TweenAnim {
    TweenAnim::new(tween.with_repeat(RepeatCount::Infinite, RepeatStrategy::MirroredRepeat))
}

/// How many entities have a sprite, and the sums of all heights, opacities and tanks.
fn outcome(app: &mut App) -> [f64; 4] {
    let mut all = app.world_mut().query::<(&Transform, Option<&Sprite>, Option<&Tank>)>();
    all.iter(app.world()).fold([0.0; 4], |sums, (transform, sprite, tank)| {
        let (alpha, level) = (sprite.map_or(0.0, |it| it.color.alpha()), tank.map_or(0.0, |it| it.0));
        let own = [f32::from(sprite.is_some()), transform.translation.y, alpha, level];
        std::array::from_fn(|n| sums[n] + f64::from(own[n]))
    })
}

fn compare(name: &str, mut apps: [App; 2]) {
    let time = |app: &mut App| {
        app.update();
        let start = Instant::now();
        (0..20).for_each(|_| app.update());
        start.elapsed().as_secs_f64() * 1e3 / 20.0
    };
    let mut times = Vec::from_iter((0..ROUNDS).map(|_| apps.each_mut().map(time)));
    let [ours, theirs] = apps.each_mut().map(outcome);
    let agree = ours.iter().zip(theirs).all(|(ours, theirs)| (ours - theirs).abs() <= theirs * 1e-3);
    assert!(agree && ours != [0.0; 4], "{name}: {ours:?} should be {theirs:?}");
    times.sort_by(|a, b| (a[0] / a[1]).total_cmp(&(b[0] / b[1])));
    let [ours, theirs] = times[ROUNDS / 2];
    println!("{name}: {ours:.3} ms against {theirs:.3} ms, {:.2} times as long", ours / theirs);
}

fn main() {
    let curve = EaseFunction::CubicInOut;

    let lift = || Tween::new(curve, SECOND, TransformPositionLens { start: Vec3::ZERO, end: Vec3::Y * 60.0 });
    let apps = [app(kareta, || StateMachine::new(Lift)), app(TweeningPlugin, || there_and_back(lift()))];
    compare("moving, against bevy_tweening", apps);

    let fade = || Tween::new(curve, SECOND, Fade);
    let apps = [
        app(kareta, || (Sprite::default(), StateMachine::new(Ghost))),
        app(TweeningPlugin, || (Sprite::default(), there_and_back(fade()))),
    ];
    compare("fading, against bevy_tweening", apps);

    let level = || Bind::component("level", |tank: &mut Tank, level| tank.0 = level);
    let apps = [
        app(kareta, || (Tank::default(), StateMachine::new(Pump), level())),
        app(TweeningPlugin, || (Tank::default(), there_and_back(Tween::new(curve, SECOND, Fill)))),
    ];
    compare("bound, against bevy_tweening", apps);

    let apps = [
        app(kareta, || StateMachine::new(Coin)),
        app(|_: &mut App| (), || (Sprite::default(), Pickable::default())),
    ];
    compare("idle, against no plugin", apps);
}
