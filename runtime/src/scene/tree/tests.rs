use super::Tree;
use crate::FaultCause;
use crate::body::{Param, Pose};
use crate::limits::DEEPEST;
use crate::random::Stream;
use crate::scene::index::ObjectIndex;
use alloc::vec::Vec;

/// For the tests of every part.
impl Tree {
    pub(in crate::scene) fn of_props<const N: usize>() -> (Self, [ObjectIndex; N]) {
        let mut tree = Self::default();
        let objects = core::array::from_fn(|_| tree.add());
        (tree, objects)
    }

    /// Makes an object a square of side 10 around a point of its parent's space.
    pub(in crate::scene) fn put_square(&mut self, index: ObjectIndex, x: f32, y: f32) {
        self.body_mut(index, 0).write(&[(Param::X, x), (Param::Y, y), (Param::W, 10.0), (Param::H, 10.0)]);
    }
}

fn family(tree: &Tree, root: ObjectIndex) -> Vec<ObjectIndex> {
    let mut family = Vec::new();
    tree.collect_family(root, &mut family);
    family
}

#[test]
fn a_reused_index_has_a_new_id_and_nothing_of_the_old_object() {
    let (mut tree, [old, other]) = Tree::of_props();
    let old_id = tree.id(old);
    tree.details_mut(old).z = 3.0;
    tree.remove(old);
    assert_eq!(tree.indices().collect::<Vec<_>>(), [other]);
    let new = tree.add();
    assert_eq!((new, tree.index(old_id), tree.index(tree.id(new))), (old, None, Some(new)));
    assert_eq!((tree.node(new).place(), tree.details(new).z), (2, 0.0));
}

#[test]
fn an_index_retires_when_its_generations_are_used_up() {
    let (mut tree, [worn]) = Tree::of_props();
    tree.poses[0] = Pose::at_rest(u32::MAX - 1, 0);
    tree.remove(worn);
    assert_ne!(tree.add(), worn);
}

#[test]
fn a_stream_follows_from_the_seed_and_the_place() {
    let mut tree = Tree::with_seed(7);
    let first = tree.add();
    tree.remove(first);
    let second = tree.add();
    assert_eq!(tree.node(second).stream().0, Stream::new(7, 1).0);
}

#[test]
fn any_child_can_leave_its_siblings() {
    for leaving in 1..4 {
        let (mut tree, objects) = Tree::of_props::<4>();
        objects[1..].iter().for_each(|&child| tree.set_parent(child, objects[0]));
        tree.remove(objects[leaving]);
        let mut rest = objects.to_vec();
        rest.remove(leaving);
        assert_eq!(family(&tree, objects[0]), rest);
    }
}

#[test]
fn a_new_parent_takes_the_whole_branch() {
    let (mut tree, [old, branch, leaf, new]) = Tree::of_props();
    tree.set_parent(branch, old);
    tree.set_parent(leaf, branch);
    tree.set_parent(branch, new);
    assert_eq!(family(&tree, old), [old]);
    assert_eq!(family(&tree, new), [branch, leaf, new]);
    assert_eq!(tree.lineage(leaf).collect::<Vec<_>>(), [leaf, branch, new]);
}

#[test]
fn a_parent_is_another_live_object_that_is_not_too_deep() {
    let (mut tree, [line @ .., child]) = Tree::of_props::<{ DEEPEST as usize + 2 }>();
    line.windows(2).for_each(|pair| tree.set_parent(pair[1], pair[0]));
    let [.., deepest_parent, too_deep] = line;
    let id = tree.id(too_deep);
    assert_eq!(tree.check_parent(child, tree.id(deepest_parent)), Ok(deepest_parent));
    assert_eq!(tree.check_parent(child, id), Err(FaultCause::TooDeep));
    assert_eq!(tree.check_parent(child, tree.id(child)), Err(FaultCause::NoParent));
    tree.remove(too_deep);
    assert_eq!(tree.check_parent(child, id), Err(FaultCause::NoParent));
}

#[test]
fn a_paused_body_is_read_at_the_start_of_its_pause_and_cannot_be_hit() {
    let (mut tree, [object]) = Tree::of_props();
    tree.stop_clock(object, 5);
    assert_eq!((tree.view(object, 9, None).now, tree.is_tangible(object)), (5, false));
    tree.start_clock(object);
    assert_eq!((tree.view(object, 9, None).now, tree.is_tangible(object)), (9, true));
}
