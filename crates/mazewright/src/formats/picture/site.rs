//! Finding the maze among the table, the page's edge, titles, arrows, page numbers and window frames.
//!
//! It is the most intricate patch of ink, with the long ones that run close beside it.

use super::ink::Ink;
use super::pixels::bitmap::Bitmap;
use super::pixels::bounds::Bounds;
use super::pixels::hull::Hull;
use super::pixels::patches::{Patch, Patches};
use crate::base::geometry::Point;

/// Each round joins the patches that are beside those already joined.
const MOST_ROUNDS: usize = 5;

pub(super) struct Site {
    pub(super) walls: Bitmap,
    pub(super) hull: Hull,
    pub(super) bounds: Bounds,
    /// The usual widths of a corridor and of a wall. Most other lengths are measured in these.
    pub(super) corridor: u32,
    pub(super) thickness: u32,
    /// The width of the narrowest corridors, such as those that are farthest from the camera.
    pub(super) narrowest: u32,
    /// Whether the walls keep clear of the picture's edge.
    pub(super) has_margin: bool,
    /// Whether it has dozens of walls, and so is a puzzle that is not meant to be walked round.
    pub(super) is_elaborate: bool,
    /// Arrows and the like, which stand in the doors.
    pub(super) pointers: Bitmap,
    /// The middle of another maze.
    pub(super) second: Option<Point>,
}

/// How much a patch is like the walls of a maze.
fn promise(patch: &Patch, patches: &Patches, ink: &Ink) -> u64 {
    if !ink.is_photograph {
        return patch.edge;
    }
    // The grain of a table is faint, full of holes, and runs off the picture.
    let middles = patches.runs_of(patch).map(|run| ink.strength.get_pixel(run.start.midpoint(run.end), run.y)[0]);
    let strength = middles.clone().map(u64::from).sum::<u64>() / middles.count() as u64;
    let runs_off = patch.bounds.touches_edge(ink.strength.dimensions());
    let solidity = 100 * patch.edge / (patch.edge + 100 * u64::from(patch.holes));
    patch.edge * strength * solidity / if runs_off { 300 } else { 100 }
}

impl Site {
    /// Of several mazes, it is the one that holds the `given` positions.
    pub(super) fn find(lines: &Bitmap, ink: &Ink, given: &[Point]) -> Self {
        let size = lines.size();
        let patches = Patches::of_ink(lines);
        let mut ranked: Vec<(u64, &Patch)> =
            patches.all.iter().map(|patch| (promise(patch, &patches, ink), patch)).collect();
        ranked.sort_by_key(|&(promise, _)| std::cmp::Reverse(promise));
        let best = ranked.first().map_or(0, |best| best.0);
        let rivals = ranked.iter().take_while(|rival| 4 * rival.0 >= best).map(|rival| rival.1);
        let holds_given = |patch: &&Patch| {
            let around = patch.bounds.grown(patch.bounds.length() / 16, size);
            given.iter().any(|&at| around.holds(Bounds::of(at))) && !patch.bounds.touches_edge(size)
        };
        let Some(seed) = rivals.clone().find(holds_given).or(rivals.clone().next()) else { return Self::blank(size) };

        let mut site = Self::of(Bitmap::of_runs(size, patches.runs_of(seed)), lines, seed.bounds);
        let mut others: Vec<&Patch> = patches.all.iter().filter(|&patch| !std::ptr::eq(patch, seed)).collect();
        for _ in 0..MOST_ROUNDS {
            let joining = site.take_neighbours(&mut others, &patches, seed);
            if joining.is_empty() {
                break;
            }
            let bounds = joining.iter().fold(site.bounds, |bounds, patch| bounds.joined(patch.bounds));
            site.walls.put_runs(joining.into_iter().flat_map(|patch| patches.runs_of(patch)), true);
            site = Self::of(site.walls, lines, bounds);
        }
        site.find_pointers(&others, &patches);
        let is_apart = |patch: &&Patch| {
            let is_intricate = patch.edge > 4 * u64::from(patch.bounds.length());
            let is_large = 4 * patch.bounds.width().min(patch.bounds.height()) > site.bounds.length();
            is_intricate && is_large && !site.hull.inside.has(patch.bounds.middle()) && !patch.bounds.touches_edge(size)
        };
        let second = rivals.filter(|patch| site.walls.count_in(patches.runs_of(patch).take(1)) == 0).find(is_apart);
        site.second = second.filter(|_| site.is_elaborate).map(|patch| patch.bounds.middle());
        site
    }

    fn blank(size: (u32, u32)) -> Self {
        Self::of(Bitmap::empty(size), &Bitmap::empty(size), Bounds::whole(size))
    }

    fn of(walls: Bitmap, lines: &Bitmap, bounds: Bounds) -> Self {
        let size = lines.size();
        let hull = Hull::of(&walls);
        let within = lines.clone().and(&hull.inside);
        let [gaps, strokes] = within.run_lengths(bounds.grown(1, size));
        let thickness = strokes.usual();
        // A stroke that is drawn twice has many small gaps, which are no corridors.
        let corridor = if thickness > 2 { gaps.usual().max(gaps.by_area(5)) } else { gaps.usual() };
        let length = within.count() / u64::from(thickness);
        Self {
            walls,
            hull,
            bounds,
            corridor,
            thickness,
            narrowest: gaps.by_area(3),
            has_margin: !bounds.touches_edge(size),
            is_elaborate: length > 40 * u64::from(corridor + thickness) && corridor > 2,
            pointers: Bitmap::empty(size),
            second: None,
        }
    }

    /// Whether the walls are about as wide as the corridors, as tiles are.
    pub(super) fn is_blocky(&self) -> bool {
        2 * self.thickness > self.corridor
    }

    /// Takes out of `others` the patches that are part of the maze and beside its walls so far.
    fn take_neighbours<'a>(&self, others: &mut Vec<&'a Patch>, patches: &Patches, seed: &Patch) -> Vec<&'a Patch> {
        let size = self.walls.size();
        let corridor = self.corridor;
        let near = self.walls.clone().grown(3 * corridor / 2 + self.thickness + 1);
        let is_upright = 10 * self.hull.inside.count() > 9 * self.bounds.area();
        let walled_percent =
            std::cell::LazyCell::new(|| self.hull.percent_lined_by(&self.walls.clone().grown(corridor / 3)));
        let belongs = |patch: &mut &Patch| {
            let length = patch.bounds.length();
            let is_branching = length >= 3 * corridor && patch.edge >= 10 * u64::from(corridor);
            let is_long = is_branching || length >= 6 * corridor || 5 * length >= 2 * self.bounds.length();
            // A corner of the outer wall can be cut off by two doors.
            let is_corner = is_upright && 2 * length > corridor && self.bounds.grown(1, size).holds(patch.bounds);
            if !is_long && !is_corner {
                return false;
            }
            let contact = near.count_in(patches.runs_of(patch));
            let runs_beside = 5 * contact >= 3 * patch.size || contact >= 4 * u64::from(corridor * self.thickness);
            let runs_beside = runs_beside || contact > 0 && 3 * patch.edge >= seed.edge;
            let is_round_it = patch.bounds.holds(self.bounds) || self.has_margin && patch.bounds.touches_edge(size);
            let is_frame = is_round_it && 2 * patch.edge < seed.edge && *walled_percent >= 85;
            runs_beside && !is_frame
        };
        others.extract_if(.., belongs).collect()
    }

    fn find_pointers(&mut self, others: &[&Patch], patches: &Patches) {
        if self.corridor < 5 || !self.has_margin {
            return;
        }
        let close = self.hull.inside.clone().grown(self.corridor / 4);
        for patch in others.iter().filter(|patch| patch.bounds.length() <= 6 * self.corridor) {
            let runs = patches.runs_of(patch);
            if (1..patch.size).contains(&close.count_in(runs.clone())) {
                self.pointers.put_runs(runs, true);
            }
        }
    }
}
