//! Keeps each distinct name and graph once, for the life of the process, since the runtime's are `'static`.

use std::any::{Any, TypeId};
use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Debug;
use std::sync::{Mutex, MutexGuard, PoisonError};

static NAMES: Mutex<BTreeSet<&'static str>> = Mutex::new(BTreeSet::new());
static VALUES: Mutex<BTreeMap<(TypeId, String), &'static (dyn Any + Sync)>> = Mutex::new(BTreeMap::new());

/// Nothing here is ever left half changed, so a panic elsewhere does not matter.
pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

pub fn name(text: &str) -> &'static str {
    let mut names = lock(&NAMES);
    names.get(text).copied().unwrap_or_else(|| {
        let kept = String::from(text).leak();
        names.insert(kept);
        kept
    })
}

pub fn names<T: AsRef<str>>(texts: impl IntoIterator<Item = T>) -> &'static [&'static str] {
    list(texts.into_iter().map(|text| name(text.as_ref())))
}

/// Items are the same if `Debug` shows them so, which overlooks no field.
pub fn list<T: Debug + Sync + 'static>(items: impl IntoIterator<Item = T>) -> &'static [T] {
    let items: Vec<T> = items.into_iter().collect();
    value(format!("{items:?}"), items).as_slice()
}

/// The first value that was kept with this key.
pub fn value<T: Sync + 'static>(key: String, value: T) -> &'static T {
    let kept: &'static dyn Any =
        *lock(&VALUES).entry((TypeId::of::<T>(), key)).or_insert_with(|| Box::leak(Box::new(value)));
    kept.downcast_ref().unwrap_or_else(|| unreachable!("the key holds the type"))
}
