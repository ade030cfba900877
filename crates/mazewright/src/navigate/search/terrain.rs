//! The tuned search for any grid: A* on a [`Wavefront`], in narrow keys for as long as those are exact.

use fearless_simd::Simd;

use super::Progress;
use super::estimate::Estimate;
use super::targets::Targets;
use super::work::Work;
use crate::base::cost::{Cost, Scale};
use crate::base::error::Result;
use crate::base::event::{Event, Observer};
use crate::base::geometry::Point;
use crate::base::moves::Moves;
use crate::map::grid::Grid;
use crate::navigate::ground::Ground;
use crate::navigate::retrace::{ByTile, Retrace, Stop};
use crate::navigate::wavefront::{Guide, Halt, Wavefront};
use crate::store::key::{Key, MOST_LANES};
use crate::store::layout::Locator;

/// How many dead ends the walk back may meet before the search goes on, and how far that then goes for each.
const FIRST_PATIENCE: u64 = 16;
const EXPANSIONS_FOR_A_FAILURE: u64 = 64;

#[derive(Clone, Default)]
pub(super) struct TerrainSearch {
    narrow: Wavefront<u32>,
    wide: Wavefront<u64>,
    pub(super) is_wide: bool,
    moves: Moves,
    /// What the cheapest step cost at the beginning, which the estimate counts on.
    pub(super) cheapest: u16,
    estimate: Estimate,
    retrace: Retrace,
}

/// Evaluates `body` with `wavefront` bound to the wavefront that is in use.
macro_rules! with_wavefront {
    ($search:expr, |$wavefront:ident| $body:expr) => {
        match $search {
            TerrainSearch { is_wide: true, wide: $wavefront, .. } => $body,
            TerrainSearch { narrow: $wavefront, .. } => $body,
        }
    };
}

/// Draws the search toward its targets.
struct Toward<'a> {
    locator: Locator,
    scale: Scale,
    targets: &'a Targets,
    estimate: &'a Estimate,
    observer: Observer<'a>,
}

/// A [`Toward`] that leaves the wavefronts of a search free to change.
macro_rules! toward {
    ($search:ident, $grid:expr, $work:expr, $observer:expr) => {
        Toward {
            locator: Locator::of($grid.layout()),
            scale: $search.scale(),
            targets: &$work.targets,
            estimate: &$search.estimate,
            observer: $observer,
        }
    };
}

impl Toward<'_> {
    fn discover(&self, slot: usize, from: Option<usize>, cost: u64) {
        self.observer.note(|| Event::Discover {
            at: self.locator.point(slot),
            from: from.map(|from| self.locator.point(from)),
            cost: Some(self.scale.cost(cost.min(self.scale.limit))),
            estimate: Some(self.scale.cost(self.estimate(slot).min(self.scale.limit))),
        });
    }
}

impl Guide for Toward<'_> {
    const IS_BACKWARD: bool = false;

    #[inline(always)]
    fn estimate(&self, slot: usize) -> u64 {
        self.estimate.from(self.locator.point(slot))
    }

    #[inline(always)]
    fn estimates<S: Simd, K: Key>(&self, simd: S, slots: &[u32; MOST_LANES]) -> K::Lanes<S> {
        self.estimate.of::<S, K>(simd, self.locator, slots)
    }

    #[inline(always)]
    fn is_goal(&self, slot: usize) -> bool {
        self.targets.contains(slot)
    }

    #[inline(always)]
    fn listens(&self) -> bool {
        self.observer.listens()
    }

    fn expanded(&mut self, slot: usize) {
        self.observer.note(|| Event::Expand(self.locator.point(slot)));
    }

    fn improved(&mut self, slot: usize, improved: &mut dyn Iterator<Item = (usize, u64)>) {
        improved.for_each(|(next, cost)| self.discover(next, Some(slot), cost));
    }
}

impl TerrainSearch {
    pub(super) fn begin(&mut self, grid: &Grid, moves: Moves, work: &Work, observer: Observer<'_>) -> Result<()> {
        let ground = Ground::of(grid, moves)?;
        self.moves = moves;
        self.cheapest = ground.cheapest;
        self.is_wide = !Wavefront::<u32>::suits(&ground);
        self.seed(&ground, work, observer)
    }

    fn scale(&self) -> Scale {
        if self.is_wide { u64::scale(self.moves) } else { u32::scale(self.moves) }
    }

    fn seed(&mut self, ground: &Ground<'_>, work: &Work, observer: Observer<'_>) -> Result<()> {
        let (grid, start) = (ground.grid, ground.grid.layout().point(work.start));
        // Past this, the estimate across the map would overflow.
        if u64::from(grid.width() + grid.height()) * u64::from(self.cheapest) > u64::MAX / 64 / self.scale().diagonal {
            self.cheapest = 1;
        }
        let ground = &Ground { cheapest: self.cheapest, ..*ground };
        let greatest = self.estimate.prepare(ground, self.scale(), start, &work.targets);
        let guide = toward!(self, grid, work, observer);
        let least = guide.estimate(work.start);
        if least >= self.scale().limit || !self.is_wide && greatest > u32::MAX.into() {
            return self.widen(ground, work, observer);
        }
        if self.is_wide {
            self.wide.reset(ground, least, u64::MAX).map(|()| self.wide.seed(work.start, least, &guide))?;
        } else {
            self.narrow.reset(ground, least, u64::MAX).map(|()| self.narrow.seed(work.start, least, &guide))?;
        }
        guide.discover(work.start, None, 0);
        Ok(())
    }

    /// Starts again in wide keys.
    fn widen(&mut self, ground: &Ground<'_>, work: &Work, observer: Observer<'_>) -> Result<()> {
        if std::mem::replace(&mut self.is_wide, true) {
            Err(Scale::overflow())
        } else {
            self.seed(ground, work, observer)
        }
    }

    pub(super) fn run(&mut self, grid: &Grid, work: &mut Work, observer: Observer<'_>) -> Result<Progress> {
        let ground = &Ground::of(grid, self.moves)?;
        // Since the last stretch, tiles that it has not reached may have got dearer.
        if !self.is_wide && !Wavefront::<u32>::suits(ground) {
            self.widen(ground, work, observer)?;
        }
        loop {
            let mut guide = toward!(self, grid, work, observer);
            let mut budget = work.effort.limit - work.effort.expanded;
            let halt = match self.is_wide {
                true => self.wide.run(ground, &mut guide, &mut budget),
                false => self.narrow.run(ground, &mut guide, &mut budget),
            };
            work.effort.expanded = work.effort.limit - budget;
            match (halt, with_wavefront!(&*self, |wavefront| wavefront.goal())) {
                (Halt::Budget, _) => return Ok(Progress::Paused),
                (_, Some(goal)) => return Ok(Progress::Found(goal)),
                (Halt::Empty, None) => return Ok(Progress::Exhausted),
                (Halt::Bound, None) => self.widen(ground, work, observer)?,
            }
        }
    }

    #[inline]
    pub(super) fn cost(&self, slot: usize) -> Option<u64> {
        with_wavefront!(self, |wavefront| wavefront.cost(slot))
    }

    /// Every slot that has been reached, some of them several times.
    pub(super) fn reached(&self) -> &[u32] {
        with_wavefront!(self, |wavefront| wavefront.reached())
    }

    /// Writes the route to a slot that has been reached. If the search `is_over`, it is the lockstep rule's, and its
    /// cost is returned.
    pub(super) fn trace(
        &mut self,
        grid: &Grid,
        work: &Work,
        end: usize,
        is_over: bool,
        points: &mut Vec<Point>,
    ) -> Result<Option<Cost>> {
        let (ground, scale, layout) = (&Ground::of(grid, self.moves)?, self.scale(), grid.layout());
        let (start, best) = (layout.point(work.start), self.cost(end).unwrap_or(0));
        let end = Stop { slot: end, at: layout.point(end), key: best };
        // Ties can be tried back from the goal, or searched onward. Either may be far less work, so they take turns.
        let (mut patience, mut has_doubts) = (if is_over { FIRST_PATIENCE } else { u64::MAX }, is_over);
        loop {
            let mut retrace = std::mem::take(&mut self.retrace);
            let may_tie =
                |Stop { at, key, .. }| key + self.estimate.from(at) == best && key >= self.estimate.so_far(at);
            let known = |slot| self.cost(slot).unwrap_or(u64::MAX);
            let mut findings = ByTile { ground, scale, known, may_tie, is_among_ties: has_doubts };
            let is_done = retrace.run((ground, scale), (start, end), patience, &mut findings, points)?;
            self.retrace = retrace;
            if is_done {
                break;
            }
            let mut guide = toward!(self, grid, work, Observer::SILENT);
            let mut budget = EXPANSIONS_FOR_A_FAILURE * patience;
            let halt = match self.is_wide {
                true => self.wide.run_through_ties(ground, &mut guide, &mut budget),
                false => self.narrow.run_through_ties(ground, &mut guide, &mut budget),
            };
            has_doubts = halt == Halt::Budget;
            patience = if has_doubts { 4 * patience } else { u64::MAX };
        }
        Ok(is_over.then(|| scale.cost(best)))
    }
}
