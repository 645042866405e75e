//! Finds the pairs of sets that share half of their members, without comparing every pair.

use rustc_hash::FxHashMap;

/// A set is compared with at most this many others for each of its members.
const NEIGHBOURS: usize = 64;

/// Calls `take` with the indices of two sets, and the size of their intersection, where that is at least half of their
/// union. Each set is in order. A pair may come more than once.
pub(super) fn pairs(sets: &[&[u32]], mut take: impl FnMut(usize, usize, usize)) {
    let sketch = |set: &&[u32]| set.iter().fold(0_u128, |bits, member| bits ^ 1 << (member % 128));
    let sketches: Vec<_> = sets.iter().map(sketch).collect();
    let mut compare = |a: usize, b: usize| {
        // Each bit that differs is a member that only one of the two has, and a third of all may be such.
        let total = sets[a].len() + sets[b].len();
        if 3 * (sketches[a] ^ sketches[b]).count_ones() as usize <= total {
            let shared = sets[a].iter().filter(|member| sets[b].binary_search(member).is_ok()).count();
            if shared > 0 && 3 * shared >= total {
                take(a, b, shared);
            }
        }
    };
    if sets.len() <= NEIGHBOURS {
        return (0..sets.len()).for_each(|b| (0..b).for_each(|a| compare(a, b)));
    }
    let mut frequency = FxHashMap::<u32, usize>::default();
    sets.iter().copied().flatten().for_each(|member| *frequency.entry(*member).or_default() += 1);
    let mut smallest_first: Vec<_> = (0..sets.len()).collect();
    smallest_first.sort_by_key(|index| sets[*index].len());
    // Two such sets meet within the rarer half of the larger and the rarest third of the smaller.
    let mut holders = FxHashMap::<u32, Vec<usize>>::default();
    for b in smallest_first {
        let mut rarest_first = sets[b].to_vec();
        rarest_first.sort_by_cached_key(|member| (frequency[member], *member));
        for (rank, member) in rarest_first.into_iter().enumerate().take(sets[b].len() / 2 + 1) {
            let earlier = holders.entry(member).or_default();
            earlier.iter().rev().take(NEIGHBOURS).for_each(|a| compare(*a, b));
            earlier.extend((rank <= sets[b].len() / 3).then_some(b));
        }
    }
}
