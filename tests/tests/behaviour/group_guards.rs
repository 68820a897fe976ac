//! Guards on a group's states stay exact while its members come, go, pause and change.

use kareta::{Handle, ObjectId, machine};
use kareta_tests::{Rig, seeded};
use proptest::prelude::*;

// Each mirrors one question in its state, with waiting guards alone.
macro_rules! mirror {
    ($name:ident, $($question:tt)*) => {
        machine! {
            struct $name;
            st = "no"  { wait { if=0 go="yes" } if { $($question)* } }
            st = "yes" { wait { if=!0 go="no" } if { $($question)* } }
        }
    };
}

mirror!(AnyAtAll, obj = "dog");
mirror!(AnyAwake, obj="dog" st="awake");
mirror!(AnyBarking, obj="dog" st="barking");
mirror!(OwnBarking, obj="./dog" st="barking");

machine! {
    struct Dog;
    st = "asleep" {}
    st = "awake" { st = "sitting" {} st = "barking" {} }
}

const STATES: [(DogState, &str); 3] =
    [(DogState::Asleep, "asleep"), (DogState::Sitting, "sitting"), (DogState::Barking, "barking")];

#[derive(Clone, Copy)]
enum Kind {
    Yard,
    Dog(Handle<Dog>),
    /// A prop named "dog".
    Toy,
    Mirror {
        inner: bool,
        state: Option<&'static str>,
    },
}

#[derive(Clone)]
struct Object {
    id: ObjectId,
    kind: Kind,
    /// Its parent, then that one's, and so on.
    ancestors: Vec<ObjectId>,
}

fn spawn(rig: &mut Rig, choice: usize, parent: Option<&Object>) -> Object {
    macro_rules! placed {
        ($spawn:expr) => {
            match parent {
                Some(parent) => $spawn.parent(parent.id).id(),
                None => $spawn.id(),
            }
        };
    }
    let mirror = |inner, state| Kind::Mirror { inner, state };
    let (id, kind) = match choice {
        0 => (placed!(rig.spawn(AnyAtAll)).id(), mirror(false, None)),
        1 => (placed!(rig.spawn(AnyAwake)).id(), mirror(false, Some("awake"))),
        2 => (placed!(rig.spawn(AnyBarking)).id(), mirror(false, Some("barking"))),
        3 => (placed!(rig.spawn(OwnBarking)).id(), mirror(true, Some("barking"))),
        4 => (placed!(rig.spawn_prop("yard")), Kind::Yard),
        5 => (placed!(rig.spawn_prop("dog").state("barking")), Kind::Toy),
        6 => (placed!(rig.spawn_prop("dog")), Kind::Toy),
        _ => {
            let dog = placed!(rig.spawn(Dog).name("dog").state(STATES[choice % 3].0));
            (dog.id(), Kind::Dog(dog))
        }
    };
    let ancestors = parent.map(|parent| [&[parent.id], &parent.ancestors[..]].concat());
    Object { id, kind, ancestors: ancestors.unwrap_or_default() }
}

machine! {
    /// Only a `set` can change a prop's state.
    struct Squeeze { state: &'static str }
    st = "once" { set { obj="dog" st=(self.state) } call { do=(cx.despawn(cx.id())) } }
}

/// The rule for `obj`, by looking at every object.
fn answer(rig: &Rig, all: &[Object], asker: &Object, inner: bool, state: Option<&str>) -> bool {
    let dogs = || all.iter().filter(|object| matches!(object.kind, Kind::Dog(_) | Kind::Toy));
    let under = |scope| dogs().filter(move |dog| dog.id == scope || dog.ancestors.contains(&scope)).collect();
    let mut scopes: Vec<Vec<&Object>> = vec![under(asker.id)];
    if !inner {
        scopes.extend(asker.ancestors.iter().copied().map(under));
        scopes.push(dogs().collect());
    }
    let group = scopes.into_iter().find(|scope| !scope.is_empty()).unwrap_or_default();
    group.iter().any(|dog| match (dog.kind, state) {
        (_, None) => true,
        (Kind::Dog(dog), Some("awake")) => rig.is_in(dog, DogState::Awake),
        _ => rig.state_name(dog.id) == state,
    })
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn a_waiting_guard_agrees_with_looking_at_every_object(
        steps in prop::collection::vec((0..10, 0..10usize, 0..1000usize), 1..70),
    ) {
        let (mut rig, mut all) = (Rig::new(), Vec::<Object>::new());
        for (action, choice, place) in steps {
            let chosen = all.get(place % (all.len() + 2)).cloned();
            match (action, &chosen) {
                (0, Some(object)) => rig.despawn(object.id),
                (1, Some(object)) if choice < 3 => rig.pause(object.id),
                (1 | 2, Some(object)) => rig.resume(object.id),
                (3 | 4, Some(Object { kind: Kind::Dog(dog), .. })) => rig.set_state(*dog, STATES[choice % 3].0),
                (3 | 4, Some(Object { kind: Kind::Toy, id, .. })) if !rig.is_paused(*id) => {
                    rig.spawn(Squeeze { state: STATES[choice % 3].1 }).parent(*id);
                }
                _ if chosen.as_ref().is_some_and(|parent| rig.is_paused(parent.id)) => {}
                _ => all.push(spawn(&mut rig, choice, chosen.as_ref())),
            }
            rig.run(0);
            all.retain(|object| rig.body(object.id).is_some());
            for object in all.iter().filter(|object| !rig.is_paused(object.id)) {
                if let Kind::Mirror { inner, state } = object.kind {
                    let expected = if answer(&rig, &all, object, inner, state) { "yes" } else { "no" };
                    prop_assert_eq!(rig.state_name(object.id), Some(expected));
                }
            }
        }
    }
}

#[test]
fn a_guard_is_woken_at_the_moment_that_the_last_member_leaves_a_state() {
    machine! {
        struct Nap { length: u32 }
        st = "barking" { wait { t=(self.length) go="asleep" } }
        st = "asleep" {}
    }
    let mut rig = Rig::new();
    let mirror = rig.spawn(AnyBarking).id();
    for length in [30, 70, 50] {
        rig.spawn(Nap { length }).name("dog");
    }
    assert_eq!(rig.run(1000).trace(mirror), "no@0 yes@0 no@70");
}

mod names {
    pub const DOG: &str = "dog";
    pub const OWN_DOG: &str = "./dog";
}
const BARKING: &str = "barking";

mirror!(ConstantDog, obj = names::DOG);
mirror!(ConstantBarking, obj=names::DOG st=BARKING);
mirror!(ConstantOwnBarking, obj=names::OWN_DOG st=BARKING);

#[test]
fn a_name_in_a_constant_is_as_exact_as_a_literal() {
    machine! {
        struct Kennel;
        st = "empty" { wait { t=20 do=(let id = cx.id(); cx.spawn(Pup).name("dog").parent(id);) } }
    }
    machine! {
        struct Pup;
        st = "asleep" { wait { t=10 go="barking" } }
        st = "barking" { wait { t=40 do=(cx.despawn(cx.id())) } }
    }
    let mut rig = Rig::new();
    // No object has either name yet, and in the end none has again.
    let (any, barking) = (rig.spawn(ConstantDog).id(), rig.spawn(ConstantBarking).id());
    let (owner, stranger) = (rig.spawn(ConstantOwnBarking).id(), rig.spawn(ConstantOwnBarking).id());
    rig.spawn(Kennel).parent(owner);
    rig.run(1000);
    assert_eq!(rig.trace(any), "no@0 yes@20 no@70");
    assert_eq!(rig.trace(barking), "no@0 yes@30 no@70");
    assert_eq!(rig.trace(owner), "no@0 yes@30 no@70");
    assert_eq!(rig.trace(stranger), "no@0");
}
