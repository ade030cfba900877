//! The flow field of one leg of a lane, in a small rectangle round it. It follows from the lane and the grid alone.

use super::lane::{LOOK_AHEAD, Lane, MARGINS};
use crate::base::area::Area;
use crate::base::cost::{Cost, Scale};
use crate::base::geometry::Point;
use crate::navigate::ground::Ground;
use crate::navigate::patch::slot_in;
use crate::navigate::pibt::agent_set::OFF_ROUTE;
use crate::navigate::raster::Raster;
use crate::store::key::Key;
use crate::store::layout::Layout;

/// Keys have room for so many of the dearest steps.
const LONGEST_WAY: u64 = 512;

/// Which window it is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Berth {
    pub(super) lane: u32,
    pub(super) leg: u32,
    /// A place among the [`MARGINS`].
    pub(super) width: u8,
}

impl Berth {
    pub(super) fn area(self, lane: &Lane, layout: Layout) -> Area {
        let (Area { low, high }, margin) = (lane.legs[self.leg as usize].core, MARGINS[usize::from(self.width)]);
        Area {
            low: Point::new(low.x.saturating_sub(margin), low.y.saturating_sub(margin)),
            high: Point::new((high.x + margin).min(layout.width - 1), (high.y + margin).min(layout.height - 1)),
        }
    }
}

/// How costs become keys of 32 bits.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Precision {
    scale: Scale,
    is_wide: bool,
    shift: u32,
}

impl Precision {
    pub(super) fn on(ground: &Ground<'_>) -> Self {
        let excess =
            |scale: Scale| (u64::from(ground.dearest) * scale.diagonal * LONGEST_WAY).ilog2().saturating_sub(30);
        let is_wide = excess(u32::scale(ground.moves)) > 0;
        let scale = if is_wide { u64::scale(ground.moves) } else { u32::scale(ground.moves) };
        Self { scale, is_wide, shift: excess(scale) }
    }

    #[inline]
    pub(super) fn toll(self, cost: Cost) -> u64 {
        cost.key_on(self.scale) >> self.shift
    }
}

#[derive(Clone, Default)]
pub(super) struct Rasters {
    narrow: Raster<u32>,
    wide: Raster<u64>,
}

#[derive(Clone)]
pub(super) struct Window {
    pub(super) berth: Berth,
    pub(super) area: Area,
    pub(super) precision: Precision,
    /// Row by row. Only the end of the whole lane has 0.
    keys: Vec<u32>,
    /// Where the jump at the end of the leg lands.
    beyond: Option<Point>,
    /// An agent with this key or less is ready for the next leg.
    pub(super) ready: u32,
    pub(super) is_used: bool,
}

impl Window {
    pub(super) fn new(berth: Berth, lane: &Lane, ground: &Ground<'_>, rasters: &mut Rasters) -> Self {
        let (leg, area) = (&lane.legs[berth.leg as usize], berth.area(lane, ground.grid.layout()));
        let (end, precision) = (lane.tiles[leg.last], Precision::on(ground));
        let beyond = leg.ends_in_jump.then(|| lane.tiles[leg.last + 1]);
        let jump = beyond.map_or(0, |beyond| 1 + precision.toll(ground.graph().cost_between(end, beyond)));
        // Every way through the leg takes the jump, so a dear one need not count in full.
        let least = jump.min(1 << 30) + u64::from(leg.last + 1 < lane.tiles.len());
        let keys = match (ground.grid.is_open(end), precision.is_wide) {
            (false, _) => vec![OFF_ROUTE; (area.width() * area.height()) as usize],
            (true, false) => flood(&mut rasters.narrow, ground, area, end, (0, least)),
            (true, true) => flood(&mut rasters.wide, ground, area, end, (precision.shift, least)),
        };
        let mut window = Self { berth, area, precision, keys, beyond, ready: 1, is_used: true };
        if beyond.is_none() {
            let near_the_end = &lane.tiles[leg.last.saturating_sub(LOOK_AHEAD).max(leg.first)..=leg.last];
            window.ready = near_the_end.iter().map(|&at| window.key(at)).find(|&key| key != OFF_ROUTE).unwrap_or(0);
        }
        window
    }

    #[inline]
    pub(super) fn key(&self, at: Point) -> u32 {
        let (x, y, width) = (at.x.wrapping_sub(self.area.low.x), at.y.wrapping_sub(self.area.low.y), self.area.width());
        match self.beyond {
            Some(beyond) if beyond == at => 1,
            _ if x < width && y < self.area.height() => self.keys[(y * width + x) as usize],
            _ => OFF_ROUTE,
        }
    }
}

fn flood<K: Key>(
    raster: &mut Raster<K>,
    ground: &Ground<'_>,
    area: Area,
    end: Point,
    (shift, least): (u32, u64),
) -> Vec<u32> {
    raster.spread(ground, area, true, &[(slot_in(area, end) as u16, K::ZERO)], None);
    let key = |&cost: &K| match cost < K::FAR {
        true => ((cost.wide() >> shift) + least).min(OFF_ROUTE.into()) as u32,
        false => OFF_ROUTE,
    };
    let mut keys = Vec::with_capacity((area.width() * area.height()) as usize);
    (0..area.height() as usize).for_each(|y| keys.extend(raster.row(y).iter().map(key)));
    keys
}
