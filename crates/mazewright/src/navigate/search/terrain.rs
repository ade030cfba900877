//! The tuned search for terrain: A* on a [`Wavefront`], in narrow keys for as long as those are exact.

use super::Progress;
use super::targets::Targets;
use super::work::Work;
use crate::base::cost::Scale;
use crate::base::error::Result;
use crate::base::event::{Event, Observer};
use crate::base::geometry::Point;
use crate::base::moves::Moves;
use crate::base::stagger::Stagger;
use crate::map::grid::Grid;
use crate::map::surface::Surface;
use crate::navigate::ground::Ground;
use crate::navigate::wavefront::{Guide, Halt, Wavefront};
use crate::store::key::Key;
use crate::store::layout::Locator;

#[derive(Clone, Default)]
pub(super) struct TerrainSearch {
    narrow: Wavefront<u32>,
    wide: Wavefront<u64>,
    pub(super) is_wide: bool,
    moves: Moves,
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
    /// The same scale, for steps over the cheapest ground.
    least: Scale,
    /// For hexagons.
    surface: Surface,
    targets: &'a Targets,
    /// The target, if there is just one.
    only: Option<Point>,
    observer: Observer<'a>,
}

impl Toward<'_> {
    fn hexagons_to_targets(&self, stagger: Stagger, at: Point) -> u64 {
        self.targets.estimate(|area| {
            let (across, down) = self.surface.gap(at, area);
            stagger.steps_across((across.into(), down.into()))
        })
    }

    fn discover(&mut self, slot: usize, from: Option<usize>, cost: u64) {
        self.observer.note(|| Event::Discover {
            at: self.locator.point(slot),
            from: from.map(|from| self.locator.point(from)),
            cost: Some(self.scale.cost(cost)),
            estimate: Some(self.scale.cost(self.estimate(slot))),
        });
    }
}

impl Guide for Toward<'_> {
    const IS_BACKWARD: bool = false;

    #[inline(always)]
    fn estimate(&self, slot: usize) -> u64 {
        let at = self.locator.point(slot);
        match (self.only, self.surface.stagger) {
            (Some(goal), None) => self.least.across(at.gap(goal)),
            (None, None) => self.targets.estimate(|area| self.least.across(area.gap(at))),
            (Some(goal), Some(stagger)) => self.least.straight * stagger.distance(at, goal),
            (None, Some(stagger)) => self.least.straight * self.hexagons_to_targets(stagger, at),
        }
    }

    #[inline(always)]
    fn is_goal(&self, slot: usize) -> bool {
        self.targets.contains(slot)
    }

    #[inline(always)]
    fn listens(&self) -> bool {
        self.observer.listens()
    }

    fn expanded(&mut self, slot: usize, improved: &mut dyn Iterator<Item = (usize, u64)>) {
        self.observer.note(|| Event::Expand(self.locator.point(slot)));
        improved.for_each(|(next, cost)| self.discover(next, Some(slot), cost));
    }
}

impl TerrainSearch {
    pub(super) fn begin(&mut self, grid: &Grid, moves: Moves, work: &Work, observer: Observer<'_>) -> Result<()> {
        self.moves = moves;
        self.is_wide = false;
        self.seed(grid, work, observer)
    }

    fn scale(&self) -> Scale {
        if self.is_wide { u64::scale(self.moves) } else { u32::scale(self.moves) }
    }

    fn guide<'a>(&self, grid: &Grid, targets: &'a Targets, observer: Observer<'a>) -> Toward<'a> {
        let only = if let [goal] = *targets.points() { Some(goal) } else { None };
        let scale = self.scale();
        let (least, surface) = (scale.times(grid.cheapest()), grid.surface(self.moves));
        Toward { locator: Locator::of(grid.layout()), scale, least, surface, targets, only, observer }
    }

    fn seed<'a>(&mut self, grid: &Grid, work: &'a Work, observer: Observer<'a>) -> Result<()> {
        let start = grid.layout().point(work.start);
        // On hexagons this is at least half of the estimate, which a narrow key has room for.
        let least = work.targets.estimate(|area| self.scale().across(area.gap(start)));
        if least.saturating_mul(grid.cheapest().into()) >= self.scale().limit {
            return self.widen(grid, work, observer);
        }
        let (mut guide, moves) = (self.guide(grid, &work.targets, observer), self.moves);
        with_wavefront!(self, |wavefront| {
            wavefront.reset(grid, moves, guide.estimate(work.start), u64::MAX)?;
            wavefront.seed(work.start, &guide);
        });
        guide.discover(work.start, None, 0);
        Ok(())
    }

    /// Starts again in wide keys.
    fn widen<'a>(&mut self, grid: &Grid, work: &'a Work, observer: Observer<'a>) -> Result<()> {
        if std::mem::replace(&mut self.is_wide, true) {
            Err(Scale::overflow())
        } else {
            self.seed(grid, work, observer)
        }
    }

    pub(super) fn run(&mut self, grid: &Grid, work: &mut Work, observer: Observer<'_>) -> Result<Progress> {
        loop {
            let mut guide = self.guide(grid, &work.targets, observer);
            let mut budget = work.effort.limit - work.effort.expanded;
            let outcome =
                with_wavefront!(self, |wavefront| (wavefront.run(grid, &mut guide, &mut budget), wavefront.goal()));
            work.effort.expanded = work.effort.limit - budget;
            match outcome {
                (Halt::Budget, _) => return Ok(Progress::Paused),
                (_, Some(goal)) => return Ok(Progress::Found(goal)),
                (Halt::Empty, None) => return Ok(Progress::Exhausted),
                (Halt::Bound, None) => self.widen(grid, work, observer)?,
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

    /// Writes the route to a slot that has been reached.
    pub(super) fn trace(&self, grid: &Grid, end: usize, points: &mut Vec<Point>) {
        let mut at = grid.layout().point(end);
        points.push(at);
        let known = |slot| self.cost(slot).unwrap_or(u64::MAX);
        Ground::land_of(grid, self.moves).descend(false, self.scale(), end, known, |direction| {
            at = at.step(direction);
            points.push(at);
        });
        points.reverse();
    }
}
