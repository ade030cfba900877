//! What version 2 has added to a saved crowd: orders, speeds, and what it knew of its grid.

use std::collections::HashMap;

use serde::{Deserialize, Serialize};

use crate::base::error::Result;
use crate::base::geometry::Point;
use crate::base::saved::damaged;
use crate::navigate::crowd::lane::{Lane, MARGINS};
use crate::navigate::crowd::member::{Guidance, Member};
use crate::navigate::crowd::pace::{LONGEST, Pace};
use crate::navigate::crowd::snapshot::Snapshot;
use crate::navigate::crowd::window::Berth;
use crate::navigate::crowd::{Agent, Crowd};
use crate::store::bits::Bits;
use crate::store::layout::Layout;
use crate::store::limits::check_tiles;
use crate::store::revision::Revision;

#[derive(Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename = "Snapshot")]
pub(super) struct SavedSnapshot {
    /// For each row, the lengths of its runs of open tiles and of walls, by turns.
    runs: Vec<u32>,
    digests: Vec<u32>,
}

impl SavedSnapshot {
    pub(super) fn of(Snapshot { layout, open, digests, .. }: &Snapshot) -> Self {
        let mut runs = Vec::new();
        for y in 0..layout.height {
            let (mut slot, end, mut is_open) = (layout.row(y), layout.row(y) + layout.width as usize, true);
            while slot < end {
                let next = open.find(!is_open, slot, end);
                runs.push((next - slot) as u32);
                (slot, is_open) = (next, !is_open);
            }
        }
        Self { runs, digests: digests.clone() }
    }

    pub(super) fn load(self, width: u32, height: u32) -> Result<Snapshot> {
        let misfit = || damaged("crowd remembers a grid that is not of its map's size");
        check_tiles(width.into(), height.into()).map_err(|_| misfit())?;
        let (layout, mut runs) = (Layout::new(width, height), self.runs.into_iter());
        if self.digests.len() != Snapshot::blocks(layout) {
            return Err(misfit());
        }
        let mut open = Bits::new(layout.slots())?;
        for y in 0..height {
            let (mut x, mut is_open) = (0, true);
            while x < width {
                let run = runs.next().filter(|&run| run <= width - x).ok_or_else(misfit)?;
                if is_open {
                    open.set_run(layout.row(y) + x as usize, run as usize);
                }
                (x, is_open) = (x + run, !is_open);
            }
        }
        Ok(Snapshot { layout, open, digests: self.digests, revision: Revision::default() })
    }
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename = "Lane")]
pub(super) struct SavedLane {
    unit: u32,
    tiles: Vec<Point>,
    /// The places among them from which it jumps.
    jumps: Vec<u32>,
}

/// The rest of an agent that has any.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename = "March")]
pub(super) struct SavedMarch {
    id: Agent,
    ordered: bool,
    /// Its slowness, where its move began, the move's time, and how much of that is left.
    pace: (u64, Point, u64, u64),
    /// The lane, the leg and the width.
    berth: Option<(u32, u32, u8)>,
    leeway: u32,
    least_left: u32,
    aside: u32,
    retreat: u32,
    owed_to: Option<Agent>,
    review: Option<u64>,
    still: u32,
}

impl SavedMarch {
    fn of(member: &Member, berth: Option<(u32, u32, u8)>) -> Self {
        let Member { id, is_ordered: ordered, leeway, least_left, aside, retreat, owed_to, review, .. } = *member;
        let Pace { slowness, from, whole, left } = member.pace;
        let (pace, still) = ((slowness, from, whole, left), member.clocks.still);
        Self { id, ordered, pace, berth, leeway, least_left, aside, retreat, owed_to, review, still }
    }
}

/// The lanes are numbered as the agents come to them.
pub(super) fn save(crowd: &Crowd) -> (Vec<SavedLane>, Vec<SavedMarch>) {
    let (mut lanes, mut numbers, mut marches) = (Vec::new(), HashMap::new(), Vec::new());
    for member in crowd.present() {
        let Berth { lane, leg, width } = member.berth;
        let number = (member.guidance == Guidance::Lane).then(|| {
            *numbers.entry(lane).or_insert_with(|| {
                let Lane { kind, tiles, legs, .. } = &crowd.guides.lanes.all[lane as usize];
                let jumps = legs.iter().filter(|leg| leg.ends_in_jump).map(|leg| leg.last as u32).collect();
                lanes.push(SavedLane { unit: *kind, tiles: tiles.clone(), jumps });
                lanes.len() as u32 - 1
            })
        });
        let march = SavedMarch::of(member, number.map(|number| (number, leg, width)));
        let plain = Member::new(member.id, member.at, member.goal, member.kind, member.size);
        if march != SavedMarch::of(&plain, None) || member.guidance > Guidance::NoWay {
            marches.push(march);
        }
    }
    (lanes, marches)
}

pub(super) fn load(crowd: &mut Crowd, lanes: Vec<SavedLane>, marches: Vec<SavedMarch>) -> Result<()> {
    let (width, height) = crowd.map_size.unwrap_or_default();
    let is_on_map = |at: &Point| at.x < width && at.y < height;
    for SavedLane { unit, tiles, jumps } in lanes {
        if tiles.is_empty() || !tiles.iter().all(is_on_map) {
            return Err(damaged("crowd has a lane that is off its map"));
        }
        crowd.guides.lanes.add(Lane::new(unit, tiles, |place| jumps.binary_search(&(place as u32)).is_ok()));
    }
    if !marches.is_sorted_by(|earlier, later| earlier.id < later.id) {
        return Err(damaged("crowd has ids that are out of order"));
    }
    let mut on_lanes = 0;
    for march in marches {
        let index = crowd.index_of(march.id).ok_or_else(|| damaged("crowd has a march of an agent that it lacks"))?;
        let (member, (slowness, from, whole, left)) = (&mut crowd.members[index], march.pace);
        if left > 0 && !is_on_map(&from) || slowness.max(whole).max(left) > 2 * LONGEST {
            return Err(damaged("crowd has an agent whose move makes no sense"));
        }
        if let Some((lane, leg, width)) = march.berth.filter(|_| member.guidance == Guidance::Lane) {
            let has_leg = |lane: &Lane| lane.kind == member.kind && (leg as usize) < lane.legs.len();
            let is_sound =
                crowd.guides.lanes.all.get(lane as usize).is_some_and(has_leg) && usize::from(width) < MARGINS.len();
            on_lanes += usize::from(is_sound);
            member.berth = Berth { lane, leg, width };
        }
        let SavedMarch { ordered: is_ordered, leeway, least_left, aside, retreat, owed_to, review, still, .. } = march;
        let (pace, way) = (Pace { slowness, from, whole, left }, std::mem::take(&mut member.way));
        *member = Member { is_ordered, pace, leeway, least_left, aside, retreat, owed_to, review, way, ..*member };
        member.clocks.still = still;
    }
    if on_lanes != crowd.members.iter().filter(|member| member.guidance == Guidance::Lane).count() {
        return Err(damaged("crowd has an agent on a lane that it lacks"));
    }
    Ok(())
}
