//! A consistent lower bound on what remains of a route, on any floors, joined edges and links.
//!
//! It is the least, over some *beacons*, of the way to one as the crow flies and what is left from there. The targets
//! are beacons with nothing left. With few links, so is the start of each that is worth taking, as a small Dijkstra among
//! them finds. With many, the floors are laid on each other instead, and the crow is as fast as the fastest link.

use std::convert::identity;

use fearless_simd::prelude::*;

use super::targets::Targets;
use crate::base::area::Area;
use crate::base::cost::Scale;
use crate::base::geometry::Point;
use crate::map::surface::{Surface, Wrap};
use crate::navigate::ground::Ground;
use crate::store::key::{Key, MOST_LANES};
use crate::store::layout::{Divisor, Locator};

/// With more links than this, or on a trip of so few tiles, weighing each link would take longer than it saves.
const MOST_LINKS: usize = 256;
const SHORT_TRIP: u32 = 12;

/// An x, a y and a floor. The first two are in the units of [`Surface::spot`], from the top of that floor.
type Spot = [u32; 3];

/// The corners of a box, and what is left from there.
#[derive(Clone, Copy)]
struct Beacon {
    low: Spot,
    high: Spot,
    rest: u64,
}

#[derive(Clone, Copy)]
struct Metric {
    /// The rows of a floor, if there are several.
    floor_height: Option<Divisor>,
    /// 1 for the axis along which hexagons count in halves, and then which of their lines are not shifted.
    halves: [u32; 2],
    parity: u32,
    /// After how many units the map repeats, if it does. Along an axis that is not joined, that is a huge number.
    periods: Option<[u32; 2]>,
    least: Scale,
    /// What each floor on the way adds, and how many count at most.
    per_floor: u64,
    most_floors: u32,
}

// These three are written once, for numbers and for vectors. `all` makes one of those from a number.

macro_rules! gap {
    ($beacon:expr, $axis:literal, $place:expr, $all:ident) => {
        $place.max($all(u64::from($beacon.low[$axis]))) - $place.min($all(u64::from($beacon.high[$axis])))
    };
}

/// The way to a beacon as if it were on the same floor, and on from there.
macro_rules! by_way_of {
    ($metric:expr, $beacon:expr, $x:expr, $y:expr, $all:ident) => {{
        let (mut across, mut down) = (gap!($beacon, 0, $x, $all), gap!($beacon, 1, $y, $all));
        if let Some(periods) = $metric.periods {
            let round = |axis: usize| u64::from(periods[axis].saturating_sub($beacon.high[axis] - $beacon.low[axis]));
            (across, down) = (across.min($all(round(0)) - across), down.min($all(round(1)) - down));
        }
        let Scale { straight, diagonal, .. } = $metric.least;
        $all($beacon.rest)
            + match $metric.halves {
                [0, 0] => across.max(down) * $all(straight) + across.min(down) * $all(diagonal - straight),
                [1, _] => down.max((across + down) >> 1) * $all(straight),
                _ => across.max((across + down) >> 1) * $all(straight),
            }
    }};
}

macro_rules! between_floors {
    ($metric:expr, $beacon:expr, $floor:expr, $all:ident) => {
        gap!($beacon, 2, $floor, $all).min($all(u64::from($metric.most_floors))) * $all($metric.per_floor)
    };
}

impl Metric {
    fn new(surface: Surface, least: Scale, per_floor: u64) -> Self {
        let (wide, high) = surface.tile_size();
        Self {
            floor_height: (surface.rows < surface.layout.height).then(|| Divisor::of(surface.rows)),
            halves: [wide as u32 - 1, high as u32 - 1],
            parity: (surface.spot(Point::new(0, 0)) != (0, 0)).into(),
            periods: (surface.wrap != Wrap::None)
                .then(|| surface.periods().map(|period| period.map_or(u32::MAX, |period| period as u32))),
            least,
            per_floor,
            most_floors: u32::MAX,
        }
    }

    #[inline(always)]
    fn spot(&self, at: Point) -> Spot {
        let (floor, y) = self.floor_height.map_or((0, at.y), |height| height.divide(at.y));
        let [wide, high] = self.halves;
        [at.x << wide | (at.y ^ self.parity) & wide, y << high | (at.x ^ self.parity) & high, floor]
    }

    fn beacon(&self, area: Area, rest: u64) -> Beacon {
        let (mut low, mut high) = (self.spot(area.low), self.spot(area.high));
        if area.low != area.high {
            // Hexagons stand half a tile out from a rectangle's corners.
            for axis in 0..2 {
                (low[axis], high[axis]) = (low[axis] & !self.halves[axis], high[axis] | self.halves[axis]);
            }
        }
        if low[2] != high[2] {
            (low[1], high[1]) = (0, u32::MAX);
        }
        Beacon { low, high, rest }
    }

    #[inline(always)]
    fn from(&self, spot: Spot, beacon: &Beacon) -> u64 {
        let [x, y, floor] = spot.map(u64::from);
        by_way_of!(self, beacon, x, y, identity) + between_floors!(self, beacon, floor, identity)
    }
}

#[derive(Clone, Default)]
pub(super) struct Estimate {
    /// `None` until it is prepared.
    metric: Option<Metric>,
    beacons: Vec<Beacon>,
    /// No estimate is greater.
    ceiling: u64,
    /// With the floors laid on each other, and the start.
    origin: Option<(Metric, Beacon)>,
    /// The links that are still to be weighed: the start, the end, the cost, and the least that is left from the end.
    waiting: Vec<(Spot, Spot, u64, u64)>,
}

impl Estimate {
    /// Returns a number that no sum on the way to an estimate passes.
    pub(super) fn prepare(&mut self, ground: &Ground<'_>, scale: Scale, start: Point, targets: &Targets) -> u64 {
        let (grid, surface) = (ground.grid, ground.grid.surface(ground.moves));
        let (mut pace, mut per_floor, mut weighs) = (ground.cheapest, 0, false);
        if grid.has_links() {
            let links = grid.link_limits();
            // Hexagons on floors of an odd height do not lie on each other.
            let are_aligned = surface.stagger.is_none() || surface.rows % 2 == 0 || grid.floors() == 1;
            pace = if are_aligned { links.per_tile.min(pace.into()) as u16 } else { 0 };
            if links.per_floor < u32::MAX {
                per_floor =
                    (u64::from(links.per_floor) * scale.straight).min(scale.limit / 8 / u64::from(grid.floors()));
            }
            let is_near = |&target: &Point| Area::at(target).moves_from(start) <= SHORT_TRIP;
            let links_matter = pace < ground.cheapest || grid.floors() > 1;
            weighs =
                links_matter && links.count <= MOST_LINKS && targets.are_few() && !targets.points().iter().any(is_near);
        }
        let mut metric = Metric::new(surface, scale.times(pace), per_floor);
        self.origin = Some((metric, metric.beacon(Area::at(start), 0)));
        self.beacons.clear();
        if targets.are_few() {
            self.beacons.extend(targets.points().iter().map(|&target| metric.beacon(Area::at(target), 0)));
        } else {
            self.beacons.push(metric.beacon(targets.around(), 0));
        }
        let widest = scale.times(ground.cheapest).across((grid.width() + 1, surface.rows + 1)) * 2;
        self.ceiling = widest + per_floor * u64::from(grid.floors());
        if weighs {
            metric = Metric { least: scale.times(ground.cheapest), per_floor: 0, ..metric };
            self.weigh_links(ground, scale, &metric);
            self.ceiling = self.beacons.iter().map(|beacon| beacon.rest).fold(0, u64::max) + widest;
            self.beacons.sort_unstable_by_key(|beacon| beacon.low[2]);
            // Only the beacons on a tile's own floor count.
            (metric.per_floor, metric.most_floors) = (self.ceiling, 1);
        }
        self.metric = Some(metric);
        2 * self.ceiling
    }

    /// Adds the start of each link as a beacon, unless another beacon beats it from there.
    fn weigh_links(&mut self, ground: &Ground<'_>, scale: Scale, metric: &Metric) {
        let link = |(from, to, cost)| (metric.spot(from), metric.spot(to), u64::from(cost) * scale.straight, u64::MAX);
        self.waiting.clear();
        self.waiting.extend(ground.grid.links().map(link));
        let mut told = 0;
        loop {
            for beacon in &self.beacons[told..] {
                for (_, end, _, rest) in self.waiting.iter_mut().filter(|link| link.1[2] == beacon.low[2]) {
                    *rest = metric.from(*end, beacon).min(*rest);
                }
            }
            told = self.beacons.len();
            let totals = self.waiting.iter().map(|&(.., cost, rest)| cost.saturating_add(rest)).zip(0..);
            let Some((rest, best)) = totals.min().filter(|&(rest, _)| rest < u64::MAX) else { break };
            let (start, rest) = (self.waiting.swap_remove(best).0, rest.min(scale.limit));
            let beats = |beacon: &Beacon| beacon.low[2] == start[2] && metric.from(start, beacon) <= rest;
            if !self.beacons.iter().any(beats) {
                self.beacons.push(Beacon { low: start, high: start, rest });
            }
        }
    }

    /// The estimates for a vector of slots. The keys must hold what [`prepare`](Self::prepare) returned.
    #[inline(always)]
    pub(super) fn of<S: Simd, K: Key>(&self, simd: S, locator: Locator, slots: &[u32; MOST_LANES]) -> K::Lanes<S> {
        let all = |number: u64| K::Lanes::<S>::splat(simd, K::of(number));
        let Some(metric) = self.metric.as_ref().filter(|_| !self.beacons.is_empty()) else { return all(0) };
        let mut spots = [[K::ZERO; MOST_LANES]; 3];
        for lane in 0..K::Lanes::<S>::LEN {
            let at = locator.point(slots[lane] as usize);
            (spots[0][lane], spots[1][lane]) = (K::of(at.x.into()), K::of(at.y.into()));
        }
        if metric.floor_height.is_some() || metric.halves != [0; 2] {
            let [xs, ys, floors] = &mut spots;
            for lane in 0..K::Lanes::<S>::LEN {
                let spot = metric.spot(Point::new(xs[lane].wide() as u32, ys[lane].wide() as u32));
                [xs[lane], ys[lane], floors[lane]] = [0, 1, 2].map(|axis| K::of(spot[axis].into()));
            }
        }
        let (x, y, floor) = (K::load(simd, &spots[0], 0), K::load(simd, &spots[1], 0), K::load(simd, &spots[2], 0));
        let (mut least, mut climb, mut floors) = (all(self.ceiling), all(0), None);
        for beacon in &self.beacons {
            if metric.floor_height.is_some() && floors.replace((beacon.low[2], beacon.high[2])) != floors {
                climb = between_floors!(metric, beacon, floor, all);
            }
            least = least.min(by_way_of!(metric, beacon, x, y, all) + climb);
        }
        least
    }

    #[inline]
    pub(super) fn from(&self, at: Point) -> u64 {
        let Some(metric) = &self.metric else { return 0 };
        let spot = metric.spot(at);
        self.beacons.iter().map(|beacon| metric.from(spot, beacon)).min().unwrap_or(0).min(self.ceiling)
    }

    /// A lower bound on the cost from the start to a tile.
    #[inline]
    pub(super) fn so_far(&self, at: Point) -> u64 {
        self.origin.as_ref().map_or(0, |(metric, start)| metric.from(metric.spot(at), start))
    }
}
