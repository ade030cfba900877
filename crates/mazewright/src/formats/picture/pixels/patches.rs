//! The connected patches of a bitmap.

use std::ops::Range;

use super::bitmap::{Bitmap, Run};
use super::bounds::Bounds;
use crate::base::geometry::Point;

#[derive(Clone, Debug)]
pub(crate) struct Patch {
    pub(crate) bounds: Bounds,
    pub(crate) size: u64,
    /// Half the length of its outline, which measures how intricate it is.
    pub(crate) edge: u64,
    pub(crate) holes: u32,
    /// Its part of `Patches::order`.
    runs: Range<u32>,
}

pub(crate) struct Patches {
    pub(crate) all: Vec<Patch>,
    /// Row by row.
    runs: Vec<Run>,
    /// The patch of each run.
    labels: Vec<u32>,
    /// The indexes of the runs, patch by patch.
    order: Vec<u32>,
}

fn root(parents: &mut [u32], mut index: u32) -> u32 {
    while parents[index as usize] != index {
        parents[index as usize] = parents[parents[index as usize] as usize];
        index = parents[index as usize];
    }
    index
}

/// Calls `visit` with the indexes of each run and of each one above it that it touches.
fn for_each_contact(runs: &[Run], slack: u32, mut visit: impl FnMut(usize, usize)) {
    let mut first = 0;
    for (index, run) in runs.iter().enumerate() {
        while runs[first].y + 1 < run.y || runs[first].y + 1 == run.y && runs[first].end + slack <= run.start {
            first += 1;
        }
        let touches = |&above: &usize| runs[above].y + 1 == run.y && runs[above].start < run.end + slack;
        (first..index).take_while(touches).for_each(|above| visit(index, above));
    }
}

impl Patches {
    /// Pixels that touch at a side or a corner are joined, as a line of ink is.
    pub(crate) fn of_ink(bitmap: &Bitmap) -> Self {
        Self::find(bitmap, 1)
    }

    /// Only pixels that share a side are joined, as floor is.
    pub(crate) fn of_floor(bitmap: &Bitmap) -> Self {
        Self::find(bitmap, 0)
    }

    fn find(bitmap: &Bitmap, slack: u32) -> Self {
        let runs: Vec<Run> = bitmap.runs().collect();
        let mut labels: Vec<u32> = (0..runs.len() as u32).collect();
        let mut loops = Vec::new();
        let mut covered = vec![0; runs.len()];
        for_each_contact(&runs, slack, |index, above| {
            covered[index] += runs[index].end.min(runs[above].end) - runs[index].start.max(runs[above].start);
            let [one, other] = [index, above].map(|index| root(&mut labels, index as u32));
            labels[one.max(other) as usize] = one.min(other);
            if one == other {
                loops.push(index);
            }
        });
        // A parent comes before its child, so it has its label by the time that the child asks.
        let mut all = Vec::<Patch>::new();
        for (index, run) in runs.iter().enumerate() {
            if labels[index] as usize == index {
                labels[index] = all.len() as u32;
                all.push(Patch { bounds: run.bounds(), size: 0, edge: 0, holes: 0, runs: 0..0 });
            } else {
                labels[index] = labels[labels[index] as usize];
            }
            let patch = &mut all[labels[index] as usize];
            patch.bounds = patch.bounds.joined(run.bounds());
            patch.size += u64::from(run.end - run.start);
            patch.edge += u64::from(1 + run.end - run.start - covered[index]);
            patch.runs.end += 1;
        }
        for index in loops {
            all[labels[index] as usize].holes += 1;
        }
        let mut taken = 0;
        for patch in &mut all {
            let count = patch.runs.end;
            patch.runs = taken..taken;
            taken += count;
        }
        let mut order = covered;
        for (index, &label) in (0..).zip(&labels) {
            let place = &mut all[label as usize].runs.end;
            order[*place as usize] = index;
            *place += 1;
        }
        Self { all, runs, labels, order }
    }

    pub(crate) fn runs_of(&self, patch: &Patch) -> impl Iterator<Item = Run> + Clone + use<'_> {
        self.order[patch.runs.start as usize..patch.runs.end as usize].iter().map(|&index| self.runs[index as usize])
    }

    /// The index of the patch that has a pixel.
    pub(crate) fn at(&self, at: Point) -> Option<usize> {
        let index = self.runs.partition_point(|run| (run.y, run.end) <= (at.y, at.x));
        self.runs.get(index).filter(|run| run.y == at.y && run.start <= at.x).map(|_| self.labels[index] as usize)
    }

    pub(crate) fn largest(&self) -> Option<&Patch> {
        self.all.iter().max_by_key(|patch| patch.size)
    }

    /// The runs of all the patches that pass a test.
    pub(crate) fn runs_where(&self, mut test: impl FnMut(&Patch) -> bool) -> impl Iterator<Item = Run> {
        self.all.iter().filter(move |patch| test(patch)).flat_map(|patch| self.runs_of(patch))
    }
}
