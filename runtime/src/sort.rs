//! A sort for lists that are mostly short or nearly in order.
//!
//! The standard one adds about 6 KB to a program for each place that calls it, and this a few hundred bytes.

use core::cmp::Ordering;

/// Shell's sort. It is not stable, and allocates nothing.
pub fn sort_by<T: Copy>(items: &mut [T], compare: impl Fn(T, T) -> Ordering) {
    if items.is_sorted_by(|&a, &b| compare(a, b).is_le()) {
        return;
    }
    let mut gap = items.len();
    while gap > 1 {
        // Odd gaps at a ratio that is not whole, so that each pass mixes what the last one left apart.
        gap = if gap < 12 { 1 } else { (gap / 11 * 5) | 1 };
        for next in gap..items.len() {
            let (item, mut at) = (items[next], next);
            while at >= gap && compare(item, items[at - gap]).is_lt() {
                items[at] = items[at - gap];
                at -= gap;
            }
            items[at] = item;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::sort_by;
    use alloc::vec::Vec;
    use core::cell::Cell;

    #[test]
    fn agrees_with_the_standard_sort_in_few_comparisons() {
        let mut rng = fastrand::Rng::with_seed(1);
        for length in (0..40).chain([1000, 20_000]) {
            let shuffled: Vec<u32> = (0..length).map(|_| rng.u32(..length)).collect();
            let halves = (0..length).map(|n| n % 2 * length + n).collect();
            for mut items in [shuffled, (0..length).rev().collect(), halves] {
                let (mut expected, comparisons) = (items.clone(), Cell::new(0));
                expected.sort_unstable();
                sort_by(&mut items, |a, b| {
                    comparisons.set(comparisons.get() + 1);
                    a.cmp(&b)
                });
                assert_eq!(items, expected);
                assert!(comparisons.get() <= 40 * length);
            }
        }
    }
}
