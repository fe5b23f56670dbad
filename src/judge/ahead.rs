//! Blocks that several threads make ahead, for one that takes them in order.

use std::collections::BTreeMap;
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};

pub(super) struct Ahead<'a, B> {
    new: &'a (dyn Fn() -> B + Sync),
    /// Makes a block the one with this number.
    fill: &'a (dyn Fn(&mut B, u64) + Sync),
    /// The most blocks that are filled but not taken, which bounds memory.
    lead: u64,
    queue: Mutex<Queue<B>>,
    changed: Condvar,
}

struct Queue<B> {
    /// The numbers of the next block to fill and the next to take.
    next_to_fill: u64,
    next_in_order: u64,
    filled: BTreeMap<u64, B>,
    spent: Vec<B>,
    /// The threads that wait. Waking none would still cost a system call.
    waiting: usize,
    is_over: bool,
}

impl<'a, B: Send> Ahead<'a, B> {
    pub fn new(
        new: &'a (dyn Fn() -> B + Sync),
        fill: &'a (dyn Fn(&mut B, u64) + Sync),
        lead: usize,
    ) -> Self {
        Self {
            new,
            fill,
            lead: lead as u64,
            queue: Mutex::new(Queue {
                next_to_fill: 0,
                next_in_order: 0,
                filled: BTreeMap::new(),
                spent: Vec::new(),
                waiting: 0,
                is_over: false,
            }),
            changed: Condvar::new(),
        }
    }

    /// Runs `work`, which takes the blocks, with this thread as one of `threads` that fill them.
    pub fn while_filling<T>(&self, threads: usize, work: impl FnOnce() -> T) -> T {
        std::thread::scope(|scope| {
            let _end = End(self);
            for _ in 1..threads {
                let help = || {
                    let _end = End(self);
                    let mut queue = self.lock();
                    while !queue.is_over {
                        queue = self.fill_or_wait(queue);
                    }
                };
                // A thread that cannot start only costs speed.
                std::thread::Builder::new().spawn_scoped(scope, help).ok();
            }
            work()
        })
    }

    /// Replaces `block` with the next one in order.
    pub fn advance(&self, block: &mut B) {
        let mut queue = self.lock();
        let wanted = queue.next_in_order;
        let next = loop {
            assert!(!queue.is_over, "a thread that reads ahead has panicked");
            match queue.filled.remove(&wanted) {
                Some(next) => break next,
                None => queue = self.fill_or_wait(queue),
            }
        };
        queue.spent.push(std::mem::replace(block, next));
        queue.next_in_order += 1;
        self.announce(queue);
    }

    fn fill_or_wait<'s>(&'s self, mut queue: MutexGuard<'s, Queue<B>>) -> MutexGuard<'s, Queue<B>> {
        let number = queue.next_to_fill;
        if number >= queue.next_in_order + self.lead {
            queue.waiting += 1;
            queue = self
                .changed
                .wait(queue)
                .unwrap_or_else(PoisonError::into_inner);
            queue.waiting -= 1;
            return queue;
        }
        queue.next_to_fill += 1;
        let spent = queue.spent.pop();
        drop(queue);
        let mut block = spent.unwrap_or_else(self.new);
        (self.fill)(&mut block, number);
        queue = self.lock();
        queue.filled.insert(number, block);
        self.announce(queue);
        self.lock()
    }

    /// Unlocks first, or a woken thread would find the lock taken.
    fn announce(&self, queue: MutexGuard<'_, Queue<B>>) {
        let is_awaited = queue.waiting > 0;
        drop(queue);
        if is_awaited {
            self.changed.notify_all();
        }
    }

    fn lock(&self) -> MutexGuard<'_, Queue<B>> {
        self.queue.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// Ends the other threads when one ends, even by a panic.
struct End<'r, 'a, B: Send>(&'r Ahead<'a, B>);

impl<B: Send> Drop for End<'_, '_, B> {
    fn drop(&mut self) {
        let mut queue = self.0.lock();
        queue.is_over = true;
        self.0.announce(queue);
    }
}
