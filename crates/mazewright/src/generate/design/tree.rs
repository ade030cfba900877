//! A perfect maze as a tree that hangs from its start, in which one passage can be swapped for another quickly.

/// The cells that a passage could join, by their indexes.
pub(super) struct Web {
    /// For each cell, the neighbours whose wall may stand or fall.
    pub(super) loose: Vec<Vec<usize>>,
    /// Those, and the ones that it must stay joined to.
    pub(super) all: Vec<Vec<usize>>,
}

/// Cuts `cut` from its parent, and hangs what comes loose by `low` from `high`.
#[derive(Clone, Copy)]
pub(super) struct Swap {
    low: usize,
    high: usize,
    cut: usize,
    /// Where the two sides of the loop meet. Nothing changes above it.
    top: usize,
}

pub(super) struct Tree {
    /// The next cell toward the start, which is its own.
    pub(super) parents: Vec<usize>,
    /// How many cells hang from each, with itself.
    pub(super) sizes: Vec<u64>,
    pub(super) exits: Vec<u8>,
    pub(super) dead_ends: u64,
    marks: Vec<u64>,
    stamp: u64,
}

impl Tree {
    /// `passages` lists the cells that each is joined to.
    pub(super) fn new(passages: &[Vec<usize>], start: usize) -> Self {
        let mut parents = vec![start; passages.len()];
        let mut order = vec![start];
        let mut next = 0;
        while let Some(&cell) = order.get(next) {
            next += 1;
            for &child in &passages[cell] {
                if child != parents[cell] {
                    parents[child] = cell;
                    order.push(child);
                }
            }
        }
        let mut sizes = vec![1; passages.len()];
        for &cell in order[1..].iter().rev() {
            sizes[parents[cell]] += sizes[cell];
        }
        let exits: Vec<u8> = passages.iter().map(|joined| joined.len() as u8).collect();
        let dead_ends = exits.iter().filter(|&&count| count == 1).count() as u64;
        Self { parents, sizes, exits, dead_ends, marks: vec![0; passages.len()], stamp: 0 }
    }

    pub(super) fn joins(&self, one: usize, other: usize) -> bool {
        self.parents[one] == other || self.parents[other] == one
    }

    /// Climbs from both cells by turns, so that a small loop is found in few steps.
    fn meeting(&mut self, mut climbers: [usize; 2]) -> usize {
        self.stamp += 2;
        loop {
            for (side, climber) in (0..).zip(&mut climbers) {
                if self.marks[*climber] == self.stamp + 1 - side {
                    return *climber;
                }
                self.marks[*climber] = self.stamp + side;
                *climber = self.parents[*climber];
            }
        }
    }

    /// Lists every swap that opens the wall between two cells: one for each passage of the loop that this would make.
    pub(super) fn list_swaps(&mut self, one: usize, other: usize, swaps: &mut Vec<Swap>) {
        let top = self.meeting([one, other]);
        swaps.clear();
        for (low, high) in [(one, other), (other, one)] {
            let mut cut = low;
            while cut != top {
                swaps.push(Swap { low, high, cut, top });
                cut = self.parents[cut];
            }
        }
    }

    pub(super) fn allows(&self, swap: Swap, web: &Web) -> bool {
        web.loose[swap.cut].contains(&self.parents[swap.cut])
    }

    /// Returns the swap that undoes it.
    pub(super) fn swap(&mut self, Swap { low, high, cut, top }: Swap) -> Swap {
        let moved = self.sizes[cut];
        let former = self.parents[cut];
        self.for_each_above(former, top, |size| *size -= moved);
        self.for_each_above(high, top, |size| *size += moved);

        // The cells from `low` up to `cut` now hang the other way.
        let mut parent = high;
        let mut cell = low;
        let mut left_behind = 0;
        while parent != cut {
            let next = std::mem::replace(&mut self.parents[cell], parent);
            left_behind = std::mem::replace(&mut self.sizes[cell], moved - left_behind);
            parent = cell;
            cell = next;
        }
        for (cell, change) in [(low, 1), (high, 1), (cut, -1), (former, -1)] {
            self.dead_ends -= u64::from(self.exits[cell] == 1);
            self.exits[cell] = self.exits[cell].wrapping_add_signed(change);
            self.dead_ends += u64::from(self.exits[cell] == 1);
        }
        Swap { low: cut, high: former, cut: low, top }
    }

    fn for_each_above(&mut self, mut cell: usize, top: usize, change: impl Fn(&mut u64)) {
        while cell != top {
            change(&mut self.sizes[cell]);
            cell = self.parents[cell];
        }
    }
}
