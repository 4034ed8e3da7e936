//! Stable sorts that share one copy of the algorithm. The standard ones cost the wasm 4 KB a call site.

use std::cmp::Ordering;

pub fn by_key<T, K: Ord>(items: &mut [T], key: impl Fn(&T) -> K) {
    by(items, |a, b| key(a).cmp(&key(b)));
}

pub fn by<T>(items: &mut [T], compare: impl Fn(&T, &T) -> Ordering) {
    let swaps = swaps(items.len(), &|a, b| compare(&items[a], &items[b]));
    swaps.into_iter().enumerate().for_each(|(index, other)| items.swap(index, other));
}

/// The position to swap each position with, in turn, to put the items in order.
fn swaps(len: usize, compare: &dyn Fn(usize, usize) -> Ordering) -> Vec<usize> {
    let mut order: Vec<usize> = (0..len).collect();
    order.sort_unstable_by(|&a, &b| compare(a, b).then(a.cmp(&b)));
    for index in 0..len {
        // An item that stood at an earlier position has since been swapped away from it.
        while order[index] < index {
            order[index] = order[order[index]];
        }
    }
    order
}

#[cfg(test)]
mod tests {
    #[test]
    fn it_agrees_with_the_standard_stable_sort() {
        for len in 0..200u32 {
            let mut ours: Vec<_> = (0..len).map(|i| (i.wrapping_mul(2_654_435_761) % 23, i)).collect();
            let mut theirs = ours.clone();
            super::by_key(&mut ours, |item| item.0);
            theirs.sort_by_key(|item| item.0);
            assert_eq!(ours, theirs);
        }
    }
}
