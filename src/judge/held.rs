//! A case while it is read. A long list stays in machine words until something needs it in another form.

use std::sync::Arc;

use crate::base::int::Int;
use crate::base::wide::widen;
use crate::kernel::game::{Problem, State};

/// A list of so many members repays a batch of its own.
const LONG: usize = 64;

pub(super) struct HeldCase {
    /// It has older members for the lists that are `pending`.
    whole: State,
    pending: Vec<usize>,
    outline: State,
    /// The members of each list, with 0 for those that no word holds.
    words: Vec<Vec<i64>>,
}

impl HeldCase {
    pub fn new(problem: &Problem) -> Self {
        Self {
            whole: problem.blank_case(),
            pending: Vec::new(),
            outline: problem.blank_case(),
            words: vec![Vec::new(); problem.lists.len()],
        }
    }

    /// What was read, with each list cut to its least and greatest member.
    pub fn outline(&self) -> &State {
        &self.outline
    }

    pub fn whole(&mut self) -> &mut State {
        for list in self.pending.drain(..) {
            store(&self.words[list], &mut self.whole.lists[list]);
        }
        &mut self.whole
    }

    /// The outline, unless one `needs_lists`.
    pub fn enough(&mut self, needs_lists: bool) -> &State {
        if needs_lists {
            self.whole()
        } else {
            &self.outline
        }
    }

    /// The members of each list, if words hold them all and some list is long.
    pub fn long_words(&self) -> Option<&[Vec<i64>]> {
        let mut extremes = self.outline.lists.iter().flat_map(|list| list.iter());
        (!self.pending.is_empty() && extremes.all(|member| member.small().is_some()))
            .then_some(&self.words)
    }

    pub fn set(&mut self, variable: usize, value: Int) {
        self.outline.values[variable] = value.clone();
        self.whole.values[variable] = value;
    }

    /// Empty memory to read `list` into.
    pub fn room_for(&mut self, list: usize) -> Vec<i64> {
        self.pending.retain(|&other| other != list);
        let mut words = std::mem::take(&mut self.words[list]);
        words.clear();
        words
    }

    /// Takes `words` as records of `width` lists from `first` on. `large` has the list, the index and the value of each
    /// member that no word holds.
    pub fn set_lists(
        &mut self,
        first: usize,
        width: usize,
        mut words: Vec<i64>,
        large: Vec<(usize, usize, Int)>,
    ) {
        for column in 1..width {
            let mut own = self.room_for(first + column);
            own.extend(words.chunks_exact(width).map(|record| record[column]));
            self.words[first + column] = own;
        }
        if width > 1 {
            let length = words.len() / width;
            (0..length).for_each(|index| words[index] = words[index * width]);
            words.truncate(length);
        }
        self.words[first] = words;
        for list in first..first + width {
            let (words, members) = (&self.words[list], &mut self.whole.lists[list]);
            if words.len() >= LONG && large.is_empty() {
                self.pending.push(list);
                self.outline.lists[list] = extremes(words).map(Int::from).into();
                continue;
            }
            store(words, members);
            for (_, index, value) in large.iter().filter(|member| member.0 == list) {
                Arc::make_mut(members)[*index] = value.clone();
            }
            let extremes = members.iter().min().zip(members.iter().max());
            self.outline.lists[list] = match extremes {
                Some((least, greatest)) => [least.clone(), greatest.clone()].into(),
                None => Arc::default(),
            };
        }
    }
}

/// The least and the greatest of some words.
fn extremes(words: &[i64]) -> [i64; 2] {
    widen(
        #[inline(always)]
        || {
            words
                .iter()
                .fold([i64::MAX, i64::MIN], |[least, greatest], &word| {
                    [least.min(word), greatest.max(word)]
                })
        },
    )
}

fn store(words: &[i64], list: &mut Arc<[Int]>) {
    let members = words.iter().map(|&word| Int::Small(word));
    let is_same = Arc::strong_count(list) > 1 && list.iter().cloned().eq(members.clone());
    match Arc::get_mut(list).filter(|old| old.len() == words.len()) {
        Some(old) => old
            .iter_mut()
            .zip(members)
            .for_each(|(old, new)| *old = new),
        // A solver that holds it can then tell at a glance that nothing has changed.
        None if is_same => {}
        None => *list = members.collect(),
    }
}

/// The lines that the members of a list are on.
#[derive(Default)]
pub(super) struct MemberLines(Vec<Turn>);

/// A member that is not where those before it foretell.
struct Turn {
    index: usize,
    line: u64,
    /// How many lines on each next member is.
    step: u64,
}

impl MemberLines {
    pub fn clear(&mut self) {
        self.0.clear();
    }

    pub fn of(&self, index: usize) -> Option<u64> {
        let turn = self.0.iter().rfind(|turn| turn.index <= index)?;
        Some(turn.line + turn.step * (index - turn.index) as u64)
    }

    pub fn add(&mut self, index: usize, line: u64, step: u64) {
        if self.0.last().is_none_or(|turn| turn.step != step) || self.of(index) != Some(line) {
            self.0.push(Turn { index, line, step });
        }
    }
}
