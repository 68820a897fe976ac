//! `despawn`, `pause`, `resume` and `signal`, given a name in place of an id.

use kareta::{Actor, FaultCause, Handle, Stage, machine};
use std::time::Duration;

machine! {
    struct Cart;
    event Scrap;
    event Brake;
    event Roll;
    event Oil;
    st = "whole" {
        on { ev=Scrap do=(cx.despawn("./wheel")) }
        on { ev=Brake do=(cx.pause("wheel")) }
        on { ev=Roll do=(cx.resume("wheel")) }
        on { ev=Oil do=(cx.signal("wheel", "Oil")) }
    }
}

machine! {
    struct Wheel { oiled: u32 = 0 }
    event Oil;
    st = "turning" { on { ev=Oil do=(self.oiled += 1) } }
}

fn two_carts() -> (Stage, [Handle<Cart>; 2]) {
    let mut stage = Stage::new();
    let carts = [(); 2].map(|()| stage.spawn(Cart).id());
    for cart in [carts, carts].concat() {
        stage.spawn(Wheel::default()).name("wheel").parent(cart);
    }
    (stage, carts)
}

/// For each wheel, whether it is paused and how often it was oiled. The two carts' wheels alternate.
fn wheels(stage: &mut Stage) -> Vec<(bool, u32)> {
    stage.tick(Duration::ZERO, &mut ()).unwrap();
    stage.iter::<Wheel>().map(|(wheel, data)| (stage.is_paused(wheel), data.oiled)).collect()
}

#[test]
fn in_a_machine_a_name_means_the_nearest_group() {
    let (mut stage, [first, second]) = two_carts();
    stage.send(first, CartEvent::Oil);
    stage.send(second, CartEvent::Brake);
    assert_eq!(wheels(&mut stage), [(false, 1), (true, 0), (false, 1), (true, 0)]);
    stage.send(second, CartEvent::Roll);
    stage.send(first, CartEvent::Scrap);
    assert_eq!(wheels(&mut stage), [(false, 0); 2]);
    stage.send(first, CartEvent::Scrap);
    assert_eq!(wheels(&mut stage), [(false, 0); 2], "\"./wheel\" stays inside its own cart");
}

#[test]
fn on_a_stage_a_name_means_every_object_that_has_it() {
    let (mut stage, _) = two_carts();
    stage.pause("wheel");
    stage.signal("wheel", "Oil");
    assert_eq!(wheels(&mut stage), [(true, 0); 4]);
    stage.resume("wheel");
    stage.despawn("nobody");
    assert_eq!(wheels(&mut stage), [(false, 1); 4]);
}

#[test]
fn a_name_is_resolved_when_the_call_is_made() {
    let (mut stage, _) = two_carts();
    stage.despawn("wheel");
    stage.spawn(Wheel { oiled: 7 }).name("wheel");
    assert_eq!(wheels(&mut stage), [(false, 7)]);
}

#[test]
fn on_an_actor_a_name_is_a_fault_as_an_id_is() {
    let faults = Actor::new(Cart).send(CartEvent::Scrap, &mut ()).unwrap_err();
    assert!(faults.iter().map(|fault| &fault.cause).eq([&FaultCause::NeedsStage("despawn")]));
}
