//! Finding the maze among the table, the page's edge, titles, arrows, page numbers and window frames.
//!
//! It is the most intricate patch of ink, with the long ones close beside it that help to wall it in.

use std::cmp::Reverse;

use super::ink::Ink;
use super::pixels::bitmap::{Bitmap, Run};
use super::pixels::bounds::Bounds;
use super::pixels::hull::{Band, Hull};
use super::pixels::patches::{Patch, Patches};
use crate::base::geometry::Point;

/// Each round joins the patches that are beside those already joined.
const MOST_ROUNDS: usize = 12;
/// In one round, so many that would widen the maze are tried, the most intricate first.
const MOST_TRIED: usize = 64;

pub(super) struct Site {
    pub(super) walls: Bitmap,
    pub(super) hull: Hull,
    pub(super) bounds: Bounds,
    /// The usual widths of a corridor and of a wall. Most other lengths are measured in these.
    pub(super) corridor: u32,
    pub(super) thickness: u32,
    /// The width of the narrowest corridors, such as those that are farthest from the camera.
    pub(super) narrowest: u32,
    /// The usual strength of its ink.
    pub(super) strength: u8,
    /// Whether the walls keep clear of the picture's edge.
    pub(super) has_margin: bool,
    /// Whether it has dozens of walls, and so is a puzzle that is not meant to be walked round.
    pub(super) is_elaborate: bool,
    /// Arrows and the like, which stand in the doors.
    pub(super) pointers: Bitmap,
    /// The middle of another maze.
    pub(super) second: Option<Point>,
}

/// The patches of ink, with what tells a maze's from the rest.
struct Page<'a> {
    lines: &'a Bitmap,
    ink: &'a Ink,
    patches: Patches,
    /// The ends that were given, or else the coloured marks.
    ends: Vec<Point>,
}

impl Page<'_> {
    /// How dark a patch is along its middle.
    fn strength(&self, patch: &Patch) -> u64 {
        let middle = |run: Run| self.ink.strength.get_pixel(run.start.midpoint(run.end), run.y)[0];
        let middles = self.patches.runs_of(patch).map(middle);
        middles.clone().map(u64::from).sum::<u64>() / middles.count() as u64
    }

    /// Whether much of a patch is small closed shapes. Walls enclose next to nothing, and a drawing a great deal.
    fn is_drawing(&self, patch: &Patch) -> bool {
        if patch.holes < 4 || self.ink.is_exact && 3 * patch.size > patch.bounds.area() {
            return false;
        }
        let (Bounds { low, .. }, size) = (patch.bounds, (patch.bounds.width(), patch.bounds.height()));
        let moved = |run: Run| Run { y: run.y - low.y, start: run.start - low.x, end: run.end - low.x };
        let parts = Patches::of_floor(&Bitmap::of_runs(size, self.patches.runs_of(patch).map(moved)).inverted());
        let is_shape = |part: &&Patch| !part.bounds.touches_edge(size) && 8 * part.bounds.area() < patch.bounds.area();
        5 * parts.all.iter().filter(is_shape).map(|part| part.size).sum::<u64>() > patch.bounds.area()
    }

    /// How much a patch is like the walls of a maze.
    fn promise(&self, patch: &Patch) -> u64 {
        if !self.ink.is_photograph {
            return patch.edge / if self.is_drawing(patch) { 4 } else { 1 };
        }
        // The grain of a table is faint, full of holes, and runs off the picture.
        let runs_off = patch.bounds.touches_edge(self.lines.size());
        let solidity = 100 * patch.edge / (patch.edge + 100 * u64::from(patch.holes));
        patch.edge * self.strength(patch) * solidity / if runs_off { 300 } else { 100 }
    }
}

impl Site {
    /// Of several mazes, it is the one that holds the `given` positions.
    pub(super) fn find(lines: &Bitmap, ink: &Ink, given: &[Point]) -> Self {
        let size = lines.size();
        let marks = ink.colours.spots().map(|spot| spot.centre).filter(|_| given.is_empty());
        let page = Page { lines, ink, patches: Patches::of_ink(lines), ends: marks.chain(given.to_vec()).collect() };
        let patches = &page.patches;
        let mut ranked: Vec<(u64, &Patch)> = patches.all.iter().map(|patch| (page.promise(patch), patch)).collect();
        ranked.sort_by_key(|&(promise, _)| Reverse(promise));
        let best = ranked.first().map_or(0, |best| best.0);
        let within = |times: u64| ranked.iter().take_while(move |rival| times * rival.0 >= best).map(|rival| rival.1);
        let rivals = within(4);
        let held = |patch: &Patch| {
            let around = patch.bounds.grown(patch.bounds.length() / 16, size);
            given.iter().filter(|&&at| around.holds(Bounds::of(at)) && !patch.bounds.touches_edge(size)).count()
        };
        let is_best_at_ends = rivals.clone().next().is_some_and(|best| {
            given.iter().all(|&at| best.bounds.grown(best.bounds.length() / 4, size).holds(Bounds::of(at)))
        });
        let holding = within(if is_best_at_ends { 4 } else { 16 }).find(|patch| held(patch) > 0);
        let Some(seed) = holding.or(rivals.clone().next()) else { return Self::blank(size) };

        let mut site = Self::of(Bitmap::of_runs(size, patches.runs_of(seed)), lines, seed.bounds, ink.least_corridor());
        let mut others: Vec<&Patch> = patches.all.iter().filter(|&patch| !std::ptr::eq(patch, seed)).collect();
        for _ in 0..MOST_ROUNDS {
            let joining = site.take_neighbours(&mut others, &page, seed);
            if joining.is_empty() {
                break;
            }
            let bounds = joining.iter().fold(site.bounds, |bounds, patch| bounds.joined(patch.bounds));
            site.walls.put_runs(joining.into_iter().flat_map(|patch| patches.runs_of(patch)), true);
            site = Self::of(site.walls, lines, bounds, ink.least_corridor());
        }
        site.strength = page.strength(seed) as u8;
        site.find_pointers(&others, patches);
        let is_apart = |patch: &&Patch| {
            let is_intricate = patch.edge > 4 * u64::from(patch.bounds.length());
            let is_large = 4 * patch.bounds.width().min(patch.bounds.height()) > site.bounds.length();
            let is_clear = !site.hull.inside.has(patch.bounds.middle()) && !patch.bounds.touches_edge(size);
            is_intricate && is_large && is_clear && !page.is_drawing(patch)
        };
        let second = rivals.filter(|patch| site.walls.count_in(patches.runs_of(patch).take(1)) == 0).find(is_apart);
        site.second = second.filter(|_| site.is_elaborate).map(|patch| patch.bounds.middle());
        site
    }

    fn blank(size: (u32, u32)) -> Self {
        Self::of(Bitmap::empty(size), &Bitmap::empty(size), Bounds::whole(size), 0)
    }

    fn of(walls: Bitmap, lines: &Bitmap, bounds: Bounds, least_corridor: u32) -> Self {
        let size = lines.size();
        let hull = Hull::of(&walls);
        let within = lines.clone().and(&hull.inside);
        let [gaps, strokes] = within.run_lengths(bounds.grown(1, size));
        let thickness = strokes.usual();
        // A stroke that is drawn twice has many small gaps, which are no corridors.
        let corridor = if thickness > 2 { gaps.usual().max(gaps.by_area(5)) } else { gaps.usual() }.max(least_corridor);
        let length = within.count() / u64::from(thickness);
        Self {
            walls,
            hull,
            bounds,
            corridor,
            thickness,
            narrowest: gaps.by_area(3).max(least_corridor),
            strength: 0,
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

    /// Whether there is room beside it on any side, so that the picture was not trimmed to it.
    pub(super) fn has_side_margin(&self) -> bool {
        20 * self.hull.inside.count() < 19 * Bounds::whole(self.walls.size()).area()
    }

    /// Whether each position is in the maze, or near enough to stand for one of its openings.
    pub(super) fn is_near(&self, given: &[Point]) -> bool {
        let around = self.bounds.grown((self.bounds.length() / 4).max(2 * self.corridor), self.walls.size());
        given.iter().all(|&at| around.holds(Bounds::of(at)))
    }

    /// Takes out of `others` the patches that are part of the maze and beside its walls so far.
    fn take_neighbours<'a>(&self, others: &mut Vec<&'a Patch>, page: &Page<'_>, seed: &Patch) -> Vec<&'a Patch> {
        let (size, corridor, patches) = (self.walls.size(), self.corridor, &page.patches);
        let near = self.walls.clone().grown(3 * corridor / 2 + self.thickness + 1);
        let is_upright = 10 * self.hull.inside.count() > 9 * self.bounds.area();
        let is_beside = |patch: &&Patch| {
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
            runs_beside || contact > 0 && 3 * patch.edge >= seed.edge
        };
        let (seed_strength, is_seed_drawing) = (page.strength(seed), page.is_drawing(seed));
        let is_like_seed = |patch: &&Patch| {
            5 * page.strength(patch) >= 2 * seed_strength && (is_seed_drawing || !page.is_drawing(patch))
        };
        let share_inside = |patch: &Patch| 100 * self.hull.inside.count_in(patches.runs_of(patch)) / patch.size;
        // Posts part coloured walls into short pieces, and little else has their colour.
        let is_piece = |patch: &Patch| {
            let is_line =
                patch.bounds.length() >= corridor && 2 * patch.size < 3 * u64::from(self.thickness) * patch.edge;
            page.ink.has_vivid_walls && page.ink.is_photograph && is_line && near.count_in(patches.runs_of(patch)) > 0
        };
        let beside = others.iter().copied().filter(|patch| is_piece(patch) || is_beside(patch)).filter(is_like_seed);
        let (mut joining, mut outer): (Vec<&Patch>, Vec<&Patch>) =
            beside.partition(|patch| share_inside(patch) > 25 || is_piece(patch));
        let is_round_it = |patch: &Patch| {
            let is_round = patch.bounds.holds(self.bounds) || self.has_margin && patch.bounds.touches_edge(size);
            is_round && 2 * patch.edge < seed.edge || patch.holes > 0 && patch.bounds.holds(self.bounds.grown(1, size))
        };
        outer.sort_by_key(|patch| (is_round_it(patch), Reverse(patch.edge)));

        let mut walls = self.walls.clone();
        walls.put_runs(joining.iter().flat_map(|patch| patches.runs_of(patch)), true);
        let mut band = Band::round(&walls);
        let mut unlined = band.unlined(&walls, corridor / 3);
        for patch in outer.into_iter().take(MOST_TRIED) {
            walls.put_runs(patches.runs_of(patch), true);
            let wider = band.clone().with(patches.runs_of(patch));
            let ([open, whole], then) = (unlined, wider.unlined(&walls, corridor / 3));
            // What is walled in already needs no frame, and nothing that would leave more of its outline open.
            let belongs = match is_round_it(patch) {
                true => 100 * open > 15 * whole || self.leads_in_from(patch, &page.ends),
                false if page.ink.is_exact && 3 * patch.edge >= seed.edge => true,
                false => 100 * open > 25 * whole || then[0] <= open + corridor / 4,
            };
            if belongs {
                (band, unlined) = (wider, then);
                joining.push(patch);
            } else {
                walls.put_runs(patches.runs_of(patch), false);
            }
        }
        joining.sort_by_key(|&patch| std::ptr::from_ref(patch));
        others.retain(|&patch| joining.binary_search_by_key(&std::ptr::from_ref(patch), |&joined| joined).is_err());
        joining
    }

    /// Whether one end is deep in the maze, and another between it and a ring round it. That ring is then no frame.
    fn leads_in_from(&self, ring: &Patch, ends: &[Point]) -> bool {
        let around = |at: Point, reach: u32| Bounds::of(at).grown(reach, self.walls.size());
        let is_in_ring = |&at: &Point| {
            ring.bounds.holds(Bounds::of(at)) && !self.hull.inside.has_any_in(around(at, self.corridor / 5))
        };
        let is_deep = |&at: &Point| around(at, self.corridor).ring().all(|at| self.hull.inside.has(at));
        ends.len() <= 3 && ends.iter().any(is_in_ring) && ends.iter().any(is_deep)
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
