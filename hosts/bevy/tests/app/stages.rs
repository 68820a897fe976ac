use bevy::picking::pointer::{PointerAction, PointerId};
use bevy::prelude::*;
use kareta::{Handle, machine};
use kareta_bevy::{Ecs, Faulted, LookThrough, MachineStage, StageObject, Transitioned};

use crate::game::{DOWN, Game, MOVE, assert_near};

#[derive(Resource, Default)]
struct Trips(u32);

machine! {
    struct Cart;
    host Ecs;

    st = "parked" {
        draw  { res="cart" }
        click { go="driving" }
        drag  {}
    }
    st = "driving" {
        call  { do=(cx.host.get_resource_or_init::<Trips>().0 += 1) }
        set   { obj="wheel" st="turning" }
        move  { dx=100 t=1s }
        alpha { ta=0 t=1s }
    }
}

machine! {
    struct Wheel;

    st = "still" { draw { res="wheel" } }
    st = "turning" { rot { vr=180 } }
}

struct Scene {
    game: Game,
    root: Entity,
    cart: Handle<Cart>,
    wheel: Handle<Wheel>,
}

impl Scene {
    /// The camera shows the world at twice its size, in a window of 800 by 600. The cart is at (110, 30) in
    /// the world, which is the pixel (620, 240).
    fn new() -> Self {
        let mut game = Game::new();
        game.add_sheet("cart", 1);
        game.add_sheet("wheel", 1);
        game.add_camera();

        let mut stage = MachineStage::default();
        let cart = stage.spawn(Cart).at(10.0, 20.0).id();
        let wheel = stage.spawn(Wheel).name("wheel").parent(cart).at(-5.0, 8.0).id();
        let root = game.spawn((stage, Transform::from_xyz(100.0, 50.0, 0.0))).id();
        game.frame(0);
        Self { game, root, cart, wheel }
    }

    fn stage(&mut self) -> Mut<'_, MachineStage> {
        self.game.get_mut(self.root).unwrap()
    }

    fn entities(&self) -> [Entity; 2] {
        [self.cart.id(), self.wheel.id()]
            .map(|id| self.game.the::<MachineStage>(self.root).entity(id).unwrap())
    }

    fn state_after_click(&mut self, x: f32, y: f32) -> CartState {
        self.game.click(x, y);
        let cart = self.cart;
        self.stage().state(cart).unwrap()
    }
}

#[test]
fn objects_are_entities_that_compose_with_their_parents() {
    let mut scene = Scene::new();
    let ([cart, wheel], cart_id) = (scene.entities(), scene.cart);
    scene.stage().send(cart_id, CartEvent::Click);
    scene.game.frame(500);

    let [at_cart, at_wheel] = [cart, wheel].map(|entity| *scene.game.the::<GlobalTransform>(entity));
    assert_near(at_wheel.translation().with_z(0.0), [155.0, 22.0, 0.0]);
    assert_near(at_wheel.rotation() * Vec3::Y, [1.0, 0.0, 0.0]);
    assert!(at_wheel.translation().z > at_cart.translation().z);
    assert_eq!(scene.game.the::<Sprite>(wheel).color.alpha(), 0.5);
    assert_eq!(scene.game.the::<StageObject>(wheel).object, scene.wheel.id());
    assert_eq!(scene.game.resource::<Trips>().0, 1);

    let last = scene.game.messages::<Transitioned>().pop().unwrap();
    assert_eq!((last.entity, last.object), (scene.root, Some(scene.wheel.id())));
    assert_eq!(last.entered::<Wheel>(), Some(WheelState::Turning));
}

#[test]
fn a_higher_layer_is_in_front_of_another_objects_children() {
    let mut scene = Scene::new();
    let [_, wheel] = scene.entities();
    let [behind, ahead] = [-1.0, 1.0].map(|z| scene.stage().spawn(Wheel).with_param("z", z).id());
    scene.game.frame(0);
    let [behind, ahead] = [behind, ahead].map(|id| scene.stage().entity(id).unwrap());
    let depths =
        [behind, wheel, ahead].map(|entity| scene.game.the::<GlobalTransform>(entity).translation().z);
    assert!(depths[0] < depths[1] && depths[1] < depths[2], "{depths:?}");
}

#[test]
fn the_pointer_passes_through_the_camera_and_the_stages_transform() {
    let mut scene = Scene::new();
    assert_eq!(scene.state_after_click(620.0, 228.0), CartState::Parked);
    assert_eq!(scene.state_after_click(638.0, 232.0), CartState::Driving);
}

#[test]
fn a_drag_follows_the_pointer_until_it_is_cancelled() {
    let mut scene = Scene::new();
    let [cart, _] = scene.entities();
    scene.game.mouse(DOWN, 620.0, 240.0);
    scene.game.mouse(MOVE, 900.0, 300.0);
    scene.game.mouse(PointerAction::Cancel, 900.0, 300.0);
    scene.game.mouse(MOVE, 0.0, 0.0);
    assert_near(scene.game.the::<GlobalTransform>(cart).translation().with_z(0.0), [250.0, 0.0, 0.0]);
}

#[test]
fn a_press_on_the_interface_does_not_reach_the_stage() {
    let mut scene = Scene::new();
    scene.game.under_mouse = Some(scene.game.spawn_empty().id());
    assert_eq!(scene.state_after_click(620.0, 240.0), CartState::Parked);
    scene.game.under_mouse = None;
    assert_eq!(scene.state_after_click(620.0, 240.0), CartState::Driving);
}

#[test]
fn an_idle_stage_changes_nothing() {
    let mut scene = Scene::new();
    let [_, wheel] = scene.entities();
    assert!(!scene.game.frame_changes::<MachineStage>(100, scene.root));
    assert!(!scene.game.frame_changes::<Transform>(100, wheel));
    assert!(!scene.game.frame_changes::<Sprite>(100, wheel));
}

#[test]
fn entities_go_with_their_objects_and_a_missing_name_is_a_fault() {
    let mut scene = Scene::new();
    let ([cart, wheel], cart_id, wheel_id) = (scene.entities(), scene.cart, scene.wheel);
    scene.stage().despawn(wheel_id);
    scene.stage().send(cart_id, CartEvent::Click);
    scene.game.frame(0);
    assert!(scene.game.get_entity(cart).is_ok() && scene.game.get_entity(wheel).is_err());
    let faults: Vec<_> =
        scene.game.messages::<Faulted>().into_iter().map(|m| (m.entity, m.fault.command)).collect();
    assert_eq!(faults, [(scene.root, "set")]);
}

#[test]
fn entities_go_with_a_stage_that_is_replaced() {
    let mut scene = Scene::new();
    scene.game.entity_mut(scene.root).insert(MachineStage::default());
    scene.game.frame(0);
    assert_eq!(scene.game.query::<&StageObject>().iter(&scene.game).count(), 0);
}

#[test]
fn a_snapshot_brings_despawned_objects_back() {
    let mut scene = Scene::new();
    let (snapshot, cart) = (kareta::Stage::clone(&scene.stage()), scene.cart);
    scene.stage().despawn(cart);
    scene.game.frame(0);
    **scene.stage() = snapshot;
    scene.game.frame(0);
    let [_, wheel] = scene.entities();
    assert_near(scene.game.the::<GlobalTransform>(wheel).translation().with_z(0.0), [105.0, 22.0, 0.0]);
}

#[test]
fn what_bevy_hides_takes_no_click() {
    for hides_all in [true, false] {
        let mut scene = Scene::new();
        let hidden = if hides_all { scene.root } else { scene.entities()[0] };
        scene.game.entity_mut(hidden).insert(Visibility::Hidden);
        assert_eq!(scene.state_after_click(620.0, 240.0), CartState::Parked);
        scene.game.entity_mut(hidden).insert(Visibility::Inherited);
        assert_eq!(scene.state_after_click(620.0, 240.0), CartState::Driving);
    }
}

#[test]
fn visible_tint_and_attach_reach_the_entities() {
    let mut scene = Scene::new();
    let ([cart, wheel], cart_id, wheel_id) = (scene.entities(), scene.cart, scene.wheel);
    scene.stage().set_param(cart_id, "green", 0.5);
    scene.game.frame(0);
    assert_eq!(scene.game.the::<Sprite>(wheel).color, Color::srgb(1.0, 0.5, 1.0));

    scene.stage().detach(wheel_id);
    scene.stage().set_param(cart_id, "visible", 0.0);
    scene.game.frame(0);
    assert_eq!(scene.game.the::<Visibility>(cart), Visibility::Hidden);
    assert_eq!(scene.game.the::<ChildOf>(wheel).parent(), scene.root);
    assert_near(scene.game.place(wheel).with_z(0.0), [5.0, -28.0, 0.0]);
}

#[test]
fn two_fingers_drag_two_objects() {
    let mut scene = Scene::new();
    let other = scene.stage().spawn(Cart).at(-100.0, 50.0).id();
    scene.stage().allow_fingers(true);
    scene.game.frame(0);
    for (finger, action, x, y) in
        [(1, DOWN, 620.0, 240.0), (2, DOWN, 400.0, 300.0), (1, MOVE, 640.0, 240.0), (2, MOVE, 400.0, 340.0)]
    {
        scene.game.pointer(PointerId::Touch(finger), action, x, y);
    }
    let places = [scene.cart, other].map(|id| scene.stage().body(id).unwrap().position);
    assert_near(Vec3::new(places[0].x, places[1].y, 0.0), [20.0, 70.0, 0.0]);
}

#[test]
fn a_camera_looks_through_an_object() {
    let mut scene = Scene::new();
    let (root, cart) = (scene.root, scene.cart);
    let camera = scene.game.spawn((LookThrough::new(root, cart), Transform::from_xyz(0.0, 0.0, 9.0))).id();
    scene.stage().set_param(cart, "ang", 90.0);
    scene.stage().set_param(cart, "sx", 2.0);
    scene.game.frame(0);
    assert_near(scene.game.the::<Transform>(camera).transform_point(Vec3::X), [110.0, 28.0, 9.0]);
}

#[test]
fn a_cloned_stage_runs_on_with_entities_of_its_own() {
    let mut scene = Scene::new();
    let twin = scene.game.entity_mut(scene.root).clone_and_spawn();
    scene.game.get_mut::<MachineStage>(twin).unwrap().send(scene.cart, CartEvent::Click);
    scene.game.frame(500);
    let carts =
        [scene.root, twin].map(|root| scene.game.the::<MachineStage>(root).entity(scene.cart).unwrap());
    assert_eq!(carts.map(|cart| scene.game.place(cart).x), [10.0, 60.0]);
}

#[test]
fn observers_of_an_objects_entity_can_read_the_stage() {
    fn count<E: EntityEvent>(_: On<E, StageObject>, stage: Single<&MachineStage>, mut seen: ResMut<Trips>) {
        seen.0 = stage.bodies().count() as u32;
    }
    let mut scene = Scene::new();
    scene.game.init_resource::<Trips>();
    scene.game.add_observer(count::<Add>);
    scene.game.add_observer(count::<Remove>);
    let spare = scene.stage().spawn(Wheel).id();
    scene.game.frame(0);
    assert_eq!(scene.game.resource::<Trips>().0, 3);
    scene.stage().despawn(spare);
    scene.game.frame(0);
    assert_eq!(scene.game.resource::<Trips>().0, 2);
}
