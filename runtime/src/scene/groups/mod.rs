//! Finds the objects that share a name, in the nearest scope that has any.

mod lists;
mod waiters;
mod watches;

pub(super) use lists::{Key, KeyMap, Lists, WHOLE_STAGE};
pub(super) use watches::Watches;

use super::index::{NameId, ObjectIndex};
use super::tree::Tree;

/// The objects of one name in one scope.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Group {
    pub(super) key: Key,
    /// The scope's own object, if it has the name too.
    pub(super) head: Option<ObjectIndex>,
    /// How many of the others were spawned before the head.
    older: u32,
}

impl Group {
    /// Every object of this name.
    pub fn everywhere(name: NameId) -> Self {
        Self { key: Key::new(name, WHOLE_STAGE), head: None, older: 0 }
    }
}

#[derive(Debug, Default)]
pub struct Groups {
    /// Each named object is listed under its name once for each ancestor, and once for the whole stage. Each list
    /// is in spawn order.
    members: Lists<ObjectIndex>,
}

clone_reusing_memory!(Groups { members });

impl Groups {
    /// Lists the newest object, which has a name, in each scope around it. Returns whether it is the first of any group.
    pub fn join(&mut self, tree: &mut Tree, index: ObjectIndex) -> bool {
        let name = tree.node(index).name();
        let (mut scope, mut is_first) = (index, false);
        while scope != WHOLE_STAGE {
            scope = tree.node(scope).parent();
            is_first |=
                self.members.join(Key::new(name, scope), index, &mut tree.node_mut(index).memberships);
        }
        is_first
    }

    /// Returns whether it was the last of any group.
    pub fn leave(&mut self, tree: &mut Tree, index: ObjectIndex) -> bool {
        self.members.leave(&mut tree.node_mut(index).memberships)
    }

    /// Takes an object out of the lists of these scopes. Returns whether it was the last of any group.
    pub fn leave_scopes(&mut self, tree: &mut Tree, index: ObjectIndex, scopes: &[ObjectIndex]) -> bool {
        self.members.leave_some(&mut tree.node_mut(index).memberships, |key| scopes.contains(&key.scope))
    }

    /// Lists a named object of any age in these scopes. Returns whether it is the first of any group. Objects that
    /// share `hints` must come with the newest first.
    pub fn join_scopes(
        &mut self,
        tree: &mut Tree,
        index: ObjectIndex,
        scopes: &[ObjectIndex],
        hints: &mut KeyMap<u32>,
    ) -> bool {
        let (name, mut own, mut is_first) = (tree.node(index).name(), tree.node(index).memberships, false);
        for &scope in scopes {
            let place = |&member: &ObjectIndex| tree.node(member).place();
            let links_of = |&member: &ObjectIndex| tree.node(member).memberships;
            is_first |= self.members.insert(Key::new(name, scope), index, &mut own, (place, links_of), hints);
        }
        tree.node_mut(index).memberships = own;
        is_first
    }

    /// What a name means to `asker`; with `inner`, only its descendants count. With nobody, it is the widest
    /// scope that was searched.
    pub fn nearest(&self, tree: &Tree, asker: ObjectIndex, name: NameId, inner: bool) -> Group {
        let own = Key::new(name, asker);
        if name.is_none() {
            return Group::everywhere(name);
        }
        if inner || (tree.node(asker).has_children() && self.members.contains(own)) {
            return Group { key: own, head: None, older: 0 };
        }
        let mut around = tree.lineage(tree.node(asker).parent()).map(|scope| {
            let (key, head) = (Key::new(name, scope), (tree.node(scope).name() == name).then_some(scope));
            let is_older = |&member: &ObjectIndex| tree.node(member).place() < tree.node(scope).place();
            Group {
                key,
                head,
                older: head.map_or(0, |_| self.listed(key).take_while(is_older).count() as u32),
            }
        });
        around
            .find(|group| group.head.is_some() || self.members.contains(group.key))
            .unwrap_or(Group::everywhere(name))
    }

    /// In spawn order.
    pub fn members(&self, group: Group) -> impl Iterator<Item = ObjectIndex> + Clone {
        let (Group { mut head, mut older, .. }, mut listed) = (group, self.listed(group.key));
        core::iter::from_fn(move || {
            let is_heads_turn = older == 0;
            older = older.saturating_sub(1);
            head.take_if(|_| is_heads_turn).or_else(|| listed.next())
        })
    }

    /// A group's members, without its head.
    pub fn listed(&self, key: Key) -> impl Iterator<Item = ObjectIndex> + Clone {
        self.members.iter(key).copied()
    }

    /// The lists that an object is in.
    pub fn keys_of(&self, tree: &Tree, index: ObjectIndex) -> impl Iterator<Item = Key> {
        self.members.keys(tree.node(index).memberships)
    }
}

#[cfg(test)]
mod tests {
    use super::{Groups, NameId, ObjectIndex, Tree};
    use alloc::vec::Vec;

    const LAMP: NameId = NameId::new(0);

    fn name_lamp(groups: &mut Groups, tree: &mut Tree, index: ObjectIndex) -> bool {
        let _ = tree.node_mut(index).replace_name(LAMP);
        groups.join(tree, index)
    }

    fn lamps(groups: &Groups, tree: &Tree, asker: ObjectIndex, inner: bool) -> Vec<ObjectIndex> {
        groups.members(groups.nearest(tree, asker, LAMP, inner)).collect()
    }

    #[test]
    fn a_name_means_the_nearest_scope_that_has_it() {
        let (mut tree, [room, switch, near, far]) = Tree::of_props();
        let mut groups = Groups::default();
        tree.set_parent(switch, room);
        tree.set_parent(near, room);
        assert!(name_lamp(&mut groups, &mut tree, near));
        assert!(!name_lamp(&mut groups, &mut tree, far));
        assert_eq!(lamps(&groups, &tree, switch, false), [near]);
        assert_eq!(lamps(&groups, &tree, room, false), [near]);
        assert_eq!(lamps(&groups, &tree, far, false), [near, far]);
        assert_eq!(lamps(&groups, &tree, switch, true), []);
        assert!(groups.leave(&mut tree, near));
        assert_eq!(lamps(&groups, &tree, switch, false), [far]);
    }

    #[test]
    fn a_scope_that_is_joined_in_any_order_lists_in_spawn_order() {
        let (mut tree, mut objects) = Tree::of_props::<100>();
        let (room, mut groups) = (objects[0], Groups::default());
        objects[1..].iter().for_each(|&index| _ = name_lamp(&mut groups, &mut tree, index));
        fastrand::Rng::with_seed(1).shuffle(&mut objects[1..]);
        for &index in &objects[1..70] {
            tree.set_parent(index, room);
            groups.join_scopes(&mut tree, index, &[room], &mut super::KeyMap::default());
        }
        objects[1..70].sort_unstable();
        assert_eq!(lamps(&groups, &tree, room, true), objects[1..70]);
    }

    #[test]
    fn an_ancestor_of_that_name_heads_the_group() {
        let (mut tree, [outside, lamp, switch, bulb]) = Tree::of_props();
        let mut groups = Groups::default();
        tree.set_parent(switch, lamp);
        tree.set_parent(bulb, lamp);
        for index in [outside, lamp, bulb] {
            name_lamp(&mut groups, &mut tree, index);
        }
        assert_eq!(lamps(&groups, &tree, switch, false), [lamp, bulb]);
    }
}
