//! Choosing the plan that makes a table of heaps quick to fill. A few of the latest heaps are worked out again in
//! full, which tells what each plan would have cost them.

use crate::base::repeats::repeats;
use crate::kernel::grundy::{HeapValues, Nimber, Parity, Plan, Takes, class};

/// How many heaps are worked out again.
const SAMPLES: usize = 8;
/// A plan stands until so many times its own work is done.
const PATIENCE: u64 = 24;
/// The work of looking at one split here, in marks.
const WORK_OF_A_LOOK: u64 = 6;

/// The classes in groups of growing size, the least frequent first. A plan lists the first few groups.
struct Groups {
    of_class: Vec<u8>,
    /// By group, its heaps that are not rare by the parity, and those that are.
    sizes: Vec<[usize; 2]>,
}

/// A value that a sample had to find among its splits, or to rule out.
#[derive(Clone, Copy)]
struct Need {
    /// The least part of a split that has it, or else the most that is looked at.
    part: u32,
    /// The first group with a part of such a split.
    group: u8,
    /// Whether it needs no search once the rare heaps are listed.
    yields_to_parity: bool,
}

pub(super) fn plan(takes: &Takes, values: &[Nimber]) -> Plan {
    let count = values.len();
    let mut plan = Plan {
        repeat: repeats(values).min_by_key(|(start, period)| start + period),
        lifetime: PATIENCE * WORK_OF_A_LOOK * (2 * count as u64 + 256),
        ..Plan::default()
    };
    if takes.to_two.is_empty() || count < 8 * SAMPLES {
        return plan;
    }
    let bound = (usize::from(values.iter().copied().max().unwrap_or(0)) + 1).next_power_of_two();
    let mut counts: Vec<usize> = vec![0; 2 * bound];
    for (heap, &value) in values.iter().enumerate() {
        counts[class(value.into(), heap)] += 1;
    }
    let parity = most_lopsided(&counts);
    let groups = Groups::of(&counts, parity);
    // An odd stride meets heaps of both parities.
    let samples = (0..SAMPLES).map(|sample| count - 1 - 7 * sample);
    let needs: Vec<Need> = samples
        .flat_map(|heap| needs(takes, values, heap, bound, parity, &groups))
        .collect();

    let smalls = std::iter::successors(Some(8), |small| Some(small + small / 2));
    let choices = smalls
        .take_while(|&small| small <= count / 2)
        .flat_map(|small| [(small, false), (small, true)]);
    let priced = choices.map(|(small, by_parity)| {
        let (work, listed) = groups.cheapest(&needs, small, by_parity);
        (work, small, by_parity, listed)
    });
    if let Some((_, small, by_parity, listed)) = priced.min() {
        plan.small = small;
        plan.parity = if by_parity { parity } else { Parity::default() };
        let is_listed = |&group: &u8| usize::from(group) < listed;
        plan.is_listed = groups.of_class.iter().map(is_listed).collect();
    }
    let looks = SAMPLES as u64 * takes.to_two.len() as u64 * count as u64 / 2;
    plan.lifetime += PATIENCE * WORK_OF_A_LOOK * (looks + 16 * needs.len() as u64);
    plan
}

/// The parity that leaves the fewest heaps rare. The Walsh-Hadamard transform of the
/// counts of the classes gives, for every mask at once, how many more heaps are even than odd.
fn most_lopsided(counts: &[usize]) -> Parity {
    let mut excess: Vec<i64> = counts.iter().map(|&count| count as i64).collect();
    for half in (0..excess.len().ilog2()).map(|bit| 1_usize << bit) {
        for block in excess.chunks_mut(2 * half) {
            let (low, high) = block.split_at_mut(half);
            for (low, high) in low.iter_mut().zip(high) {
                (*low, *high) = (*low + *high, *low - *high);
            }
        }
    }
    // Where most heaps are even, so are most values that must be ruled out, unless the heap's own parity counts.
    let gain = |mask: usize| {
        if mask % 2 == 1 {
            excess[mask].abs()
        } else {
            -excess[mask]
        }
    };
    let mask = (1..excess.len())
        .max_by_key(|&mask| gain(mask))
        .unwrap_or(0);
    Parity {
        mask,
        are_most_odd: excess[mask] < 0,
    }
}

/// What `heap` asks of its splits: the values below its own, and its own.
fn needs(
    takes: &Takes,
    values: &[Nimber],
    heap: usize,
    bound: usize,
    parity: Parity,
    groups: &Groups,
) -> Vec<Need> {
    let unmet = Need {
        part: (heap / 2) as u32,
        group: u8::MAX,
        yields_to_parity: false,
    };
    let mut needs: Vec<Need> = vec![unmet; bound];
    let mex = usize::from(values[heap]);
    needs[mex].yields_to_parity = true;
    for (rest, half) in takes.to_two.iter().filter_map(|split| split.of(heap)) {
        needs[mex].yields_to_parity &= parity.is_odd(class(mex, rest));
        for part in 1..half + 1 {
            let [one, other] = [part, rest - part].map(|part| class(values[part].into(), part));
            let need = &mut needs[(one ^ other) / 2];
            need.part = need.part.min(part as u32);
            need.group = need
                .group
                .min(groups.of_class[one].min(groups.of_class[other]));
            need.yields_to_parity |= parity.is_rare(one) | parity.is_rare(other);
        }
    }
    for taken in takes.to_one.iter().take_while(|&&taken| taken < heap) {
        needs[usize::from(values[heap - taken])].part = 0;
    }
    needs.truncate(mex + 1);
    needs
}

impl Groups {
    fn of(counts: &[usize], parity: Parity) -> Self {
        let mut classes: Vec<usize> = (0..counts.len()).collect();
        classes.sort_by_key(|&class| counts[class]);
        let mut groups = Self {
            of_class: vec![0; counts.len()],
            sizes: vec![[0; 2]],
        };
        let (mut total, mut room): (usize, usize) = (0, 16);
        for class in classes {
            total += counts[class];
            if total > room {
                room = total + total / 3;
                groups.sizes.push([0; 2]);
            }
            let group = groups.sizes.len() - 1;
            groups.of_class[class] = group as u8;
            groups.sizes[group][usize::from(parity.is_rare(class))] += counts[class];
        }
        groups
    }

    /// The least work of the samples for each way to split, and how many groups to list for it.
    fn cheapest(&self, needs: &[Need], small: usize, by_parity: bool) -> (u64, usize) {
        let mut searches: Vec<u64> = vec![0; self.sizes.len() + 1];
        for need in needs {
            if need.part as usize > small && !(by_parity && need.yields_to_parity) {
                let chunks = (need.part as usize - small) / HeapValues::LANES;
                searches[usize::from(need.group).min(self.sizes.len())] +=
                    (HeapValues::WORK_OF_A_SEARCH + chunks * HeapValues::WORK_OF_LANES) as u64;
            }
        }
        let marks = |heaps: usize| (SAMPLES * heaps) as u64;
        let all_rare: usize = self.sizes.iter().map(|[_, rare]| rare).sum();
        let mut work =
            searches.iter().sum::<u64>() + marks(small + if by_parity { all_rare } else { 0 });
        let mut best = (work, 0);
        for (group, &[common, rare]) in self.sizes.iter().enumerate() {
            work = work + marks(common + if by_parity { 0 } else { rare }) - searches[group];
            best = best.min((work, group + 1));
        }
        best
    }
}
