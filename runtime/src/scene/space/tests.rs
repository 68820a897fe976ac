use super::grids::FEW;
use super::{Contacts, Layout, Space};
use crate::graph::CommandId;
use crate::scene::groups::{Group, Groups};
use crate::scene::index::NameId;
use crate::scene::names::Names;
use crate::scene::pointer::{Grab, PointerId::Mouse, PointerState, Press};
use crate::scene::tree::Tree;
use alloc::vec::Vec;
use glam::{Vec2, vec2};

#[derive(Default)]
struct Surroundings {
    names: Names,
    pointer: PointerState,
}

impl Surroundings {
    fn layout<'a>(&'a self, tree: &'a Tree) -> Layout<'a> {
        Layout::new(tree, &self.names, &self.pointer, 0)
    }
}

#[test]
fn a_search_finds_what_a_plain_scan_does_while_objects_and_their_parents_move() {
    let (mut rng, around, name) = (fastrand::Rng::with_seed(1), Surroundings::default(), NameId::new(0));
    for size in [FEW, 60] {
        let (mut space, mut groups) = (Space::default(), Groups::default());
        let (mut tree, objects) = Tree::of_props::<61>();
        let (parent, members) = (objects[0], &objects[1..=size]);
        members.iter().step_by(2).for_each(|&child| tree.set_parent(child, parent));
        for &member in members {
            let _ = tree.node_mut(member).replace_name(name);
            groups.join(&mut tree, member);
            tree.put_square(member, 0.0, 0.0);
        }
        for _ in 0..500 {
            let (moved, asker) = (objects[rng.usize(..=size)], members[rng.usize(..size)]);
            tree.put_square(moved, rng.u8(..60).into(), rng.u8(..60).into());
            space.note_moved(moved);
            let layout = around.layout(&tree);
            let shape = layout.shape(asker);
            space.find_hits(&layout, &groups, asker, Group::everywhere(name), &shape, 0.0);
            let is_near = |other| (layout.shape(other).centre - shape.centre).abs().max_element() < 10.0;
            let expected: Vec<_> =
                members.iter().copied().filter(|&other| other != asker && is_near(other)).collect();
            assert_eq!(core::iter::from_fn(|| space.next_hit()).collect::<Vec<_>>(), expected);
        }
        assert_eq!(space.grids.built.len(), usize::from(size > FEW));
    }
}

#[test]
fn a_drop_lands_on_the_largest_overlap_and_then_on_the_first_spawned() {
    let (mut tree, objects @ [dropped, left, right, near, _]) = Tree::of_props();
    objects.iter().zip([0.0, -8.0, 8.0, 2.0, 10.0]).for_each(|(&index, x)| tree.put_square(index, x, 0.0));
    let mut space = Space::default();
    space.find_landings(&Surroundings::default().layout(&tree), dropped, objects.into_iter());
    assert_eq!([(); 4].map(|()| space.next_landing()), [Some(near), Some(left), Some(right), None]);
}

#[test]
fn a_branch_is_in_front_as_a_whole_and_a_child_before_its_parent() {
    let (mut tree, objects @ [parent, child, younger]) = Tree::of_props();
    objects.iter().for_each(|&index| tree.put_square(index, 0.0, 0.0));
    tree.set_parent(child, parent);
    tree.details_mut(child).z = 9.0;
    let (around, mut found) = (Surroundings::default(), Vec::from(objects));
    around.layout(&tree).keep_under(Vec2::ZERO, &mut found);
    assert_eq!(found, [younger, child, parent]);
    tree.details_mut(parent).z = 1.0;
    assert_eq!([0.0, 6.0].map(|x| around.layout(&tree).pick(vec2(x, 0.0))), [Some(child), None]);
}

#[test]
fn a_held_object_follows_the_pointer_in_its_parents_space() {
    let (mut tree, [parent, child]) = Tree::of_props();
    tree.set_parent(child, parent);
    tree.put_square(parent, 100.0, 0.0);
    let mut around = Surroundings::default();
    let grab = Some(Grab { object: Vec2::ZERO, pointer: vec2(1.0, 2.0) });
    around
        .pointer
        .begin_press(Mouse, Press { object: tree.id(child), origin: vec2(101.0, 2.0), grab, dragged: false });
    around.pointer.set_position(Mouse, Some(vec2(131.0, 42.0)));
    let wanted = [parent, child].map(|index| around.layout(&tree).dragged_position(index));
    assert_eq!(wanted, [None, Some(vec2(30.0, 40.0))]);
}

#[test]
fn each_command_has_its_own_contacts() {
    let (mut tree, [object, wall, floor]) = Tree::of_props();
    let (mut contacts, wall, floor) = (Contacts::default(), tree.id(wall), tree.id(floor));
    for (command, other) in [(1, wall), (2, floor), (3, floor)] {
        contacts.add(&mut tree, object, CommandId(command), other);
    }
    contacts.recall(&mut tree, object, CommandId(1));
    contacts.forget(&mut tree, object, 3..4);
    assert_eq!([contacts.is_new(wall), contacts.is_new(floor)], [false, true]);
    assert_eq!(contacts.of(&tree, object).collect::<Vec<_>>(), [(CommandId(2), floor)]);
    contacts.recall(&mut tree, object, CommandId(1));
    assert!(contacts.is_new(wall));
}
