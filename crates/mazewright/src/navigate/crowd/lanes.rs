//! A crowd's lanes and their windows, and keeping each agent in the window that suits it.
//!
//! Invariant: when a step begins, the windows are just those that agents are in. So what has to be paid for is the same
//! in a crowd that was loaded. Nothing may depend on the numbers of lanes or windows, which are not.

use super::budget::{self, Budget};
use super::lane::{Lane, MARGINS, NO_WINDOW};
use super::maps::Maps;
use super::member::{Guidance, Member};
use super::snapshot::Affected;
use super::window::{Berth, Precision, Rasters, Window};
use crate::base::cost::Cost;
use crate::base::error::Result;
use crate::base::geometry::Point;
use crate::navigate::ground::Ground;
use crate::navigate::pibt::agent_set::OFF_ROUTE;

#[derive(Clone, Default)]
pub(super) struct Lanes {
    /// One with no tiles is spare.
    pub(super) all: Vec<Lane>,
    spare_lanes: Vec<u32>,
    windows: Vec<Option<Window>>,
    spare_windows: Vec<u32>,
    rasters: Rasters,
}

/// How an attempt to enter a window has ended.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Entry {
    Made,
    Refused,
    /// The budget has no room for its field.
    PutOff,
}

impl Lanes {
    #[inline]
    pub(super) fn window(&self, number: u32) -> &Window {
        self.windows[number as usize].as_ref().expect("an agent's window is kept")
    }

    pub(super) fn add(&mut self, lane: Lane) -> u32 {
        put(&mut self.all, &mut self.spare_lanes, lane)
    }

    /// Frees what nobody follows, and floods again the windows that edits have touched.
    pub(super) fn refresh(
        &mut self,
        maps: &Maps<'_>,
        members: &mut [Member],
        affected: Option<&Affected>,
        budget: &mut Budget,
    ) -> Result<()> {
        if self.all.len() == self.spare_lanes.len() {
            return Ok(());
        }
        self.all.iter_mut().for_each(|lane| lane.is_followed = false);
        self.windows.iter_mut().flatten().for_each(|window| window.is_used = false);
        for member in members.iter_mut().filter(|member| member.guidance == Guidance::Lane) {
            if member.window == NO_WINDOW {
                member.window = self.open(maps, member.berth)?;
            }
            self.windows[member.window as usize].iter_mut().for_each(|window| window.is_used = true);
        }
        let precision = |view| Ground::of_squares_or_table(view, maps.moves).map(|ground| Precision::on(&ground));
        let mut precisions = vec![None; maps.views.len()];
        for (number, kept) in (0..).zip(&mut self.windows) {
            let Some(window) = kept else { continue };
            let (berth, lane) = (window.berth, &mut self.all[window.berth.lane as usize]);
            if !window.is_used {
                lane.legs[berth.leg as usize].windows[usize::from(berth.width)] = NO_WINDOW;
                self.spare_windows.push(number);
                *kept = None;
                continue;
            }
            lane.is_followed = true;
            let view = maps.views[lane.kind as usize];
            if precisions[lane.kind as usize].is_none() {
                precisions[lane.kind as usize] = Some(precision(view)?);
            }
            let landing = lane.tiles.get(lane.legs[berth.leg as usize].last + 1);
            let is_edited =
                |affected: &Affected| affected.meets(window.area) || landing.is_some_and(|&at| affected.has(at));
            let is_edited = affected.is_some_and(is_edited);
            if is_edited {
                budget.spend_on_repairs(budget::for_window(window.area));
            }
            if is_edited || precisions[lane.kind as usize] != Some(window.precision) {
                *window = Window::new(berth, lane, &Ground::of_squares_or_table(view, maps.moves)?, &mut self.rasters);
            }
        }
        for (number, lane) in (0..).zip(&mut self.all).filter(|(_, lane)| !lane.is_followed && !lane.tiles.is_empty()) {
            *lane = Lane::default();
            self.spare_lanes.push(number);
        }
        Ok(())
    }

    /// The number of a window, which is made if there is none.
    fn open(&mut self, maps: &Maps<'_>, berth: Berth) -> Result<u32> {
        let lane = &mut self.all[berth.lane as usize];
        let mut number = lane.legs[berth.leg as usize].windows[usize::from(berth.width)];
        if number == NO_WINDOW {
            let ground = &Ground::of_squares_or_table(maps.views[lane.kind as usize], maps.moves)?;
            let window = Window::new(berth, lane, ground, &mut self.rasters);
            number = put(&mut self.windows, &mut self.spare_windows, Some(window));
            lane.legs[berth.leg as usize].windows[usize::from(berth.width)] = number;
        }
        Ok(number)
    }

    /// Puts an agent in the narrowest window of a leg, from `least` on, that has room for it and that `suits` it.
    ///
    /// `suits` is given the agent's key there, which is not [`OFF_ROUTE`].
    pub(super) fn enter(
        &mut self,
        maps: &Maps<'_>,
        member: &mut Member,
        (least, at): (Berth, Point),
        (budget, is_urgent): (&mut Budget, bool),
        suits: impl Fn(&Window, u32) -> bool,
    ) -> Result<Entry> {
        for width in least.width..MARGINS.len() as u8 {
            let (berth, lane) = (Berth { width, ..least }, &self.all[least.lane as usize]);
            let leg = &lane.legs[berth.leg as usize];
            if leg.core.moves_from(at) >= MARGINS[usize::from(width)] {
                continue;
            }
            if leg.windows[usize::from(width)] == NO_WINDOW {
                if !is_urgent && !budget.has_overdraft() {
                    return Ok(Entry::PutOff);
                }
                budget.spend(budget::for_window(berth.area(lane, maps.grid.layout())));
            }
            let number = self.open(maps, berth)?;
            let (window, key) = (self.window(number), self.window(number).key(at));
            if key != OFF_ROUTE && suits(window, key) {
                member.take_berth(berth, number, key);
                return Ok(Entry::Made);
            }
        }
        Ok(Entry::Refused)
    }

    /// Moves an agent on to later legs, or to a wider window. One that has lost its lane asks for another.
    pub(super) fn follow(&mut self, maps: &Maps<'_>, member: &mut Member, budget: &mut Budget) -> Result<()> {
        let at = member.at;
        let mut key = self.window(member.window).key(at);
        while key <= self.window(member.window).ready {
            let (berth, lane) = (member.berth, &self.all[member.berth.lane as usize]);
            if berth.leg as usize + 1 == lane.legs.len() {
                break;
            }
            let (waypoint, left) = (lane.tiles[lane.legs[berth.leg as usize].last], lane.steps_from(berth.leg + 1));
            let to_waypoint = u64::from(key.saturating_sub(self.window(member.window).key(waypoint)));
            // A narrow window can cut off the way that the agent is on.
            let is_no_worse = |next: &Window, key: u32| {
                u64::from(key) <= to_waypoint + u64::from(next.key(waypoint)) + next.precision.toll(Cost::new(1, 0))
            };
            let next = Berth { leg: berth.leg + 1, width: 0, ..berth };
            if self.enter(maps, member, (next, at), (budget, false), is_no_worse)? != Entry::Made {
                break;
            }
            member.note_steps_left(left);
            key = member.nearest.1;
        }
        let Berth { lane, leg, width } = member.berth;
        let core = self.all[lane as usize].legs[leg as usize].core;
        if key == OFF_ROUTE || core.moves_from(at) >= MARGINS[usize::from(width)] {
            let wider = Berth { width: width + 1, ..member.berth };
            let entry = self.enter(maps, member, (wider, at), (budget, false), |_, _| true)?;
            if entry == Entry::Refused
                && key == OFF_ROUTE
                && !member.is_yielding()
                && !self.leads_out_of_wall(maps, member)
            {
                member.lose_the_way();
            }
        }
        Ok(())
    }

    fn leads_out_of_wall(&self, maps: &Maps<'_>, member: &Member) -> bool {
        let (graph, window) = (&maps.graphs[member.kind as usize], self.window(member.window));
        let slot = graph.layout().slot(member.at);
        !graph.open().get(slot) && graph.moves_from(slot).any(|(next, _)| window.key(graph.point(next)) != OFF_ROUTE)
    }
}

/// Puts an item in a spare place, or at the end. Returns its number.
fn put<T>(items: &mut Vec<T>, spare: &mut Vec<u32>, item: T) -> u32 {
    let Some(number) = spare.pop() else {
        items.push(item);
        return items.len() as u32 - 1;
    };
    items[number as usize] = item;
    number
}
