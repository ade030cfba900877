//! Drawings whose corridors are tubes, with gaps between them that are no floor, and which may pass under each other.

use super::pixels::bitmap::Bitmap;
use super::pixels::patches::Patches;
use super::site::Site;
use crate::base::geometry::{Direction, Point};
use crate::store::sets::Sets;

pub(super) struct Tubes {
    /// Across the inside of a tube.
    pub(super) width: u32,
    /// The two mouths of each way under a bridge.
    pub(super) tunnels: Vec<[Point; 2]>,
    /// Whether a good part of them was found to be joined.
    pub(super) holds_together: bool,
}

impl Tubes {
    pub(super) fn find(lines: &Bitmap, site: &Site) -> Option<Self> {
        let inside = &site.hull.inside;
        let walls = lines.clone().and(inside);
        let width = walls.run_lengths(site.bounds.grown(1, lines.size()))[0].commonest();
        let is_too_simple = walls.count() < 16 * u64::from(width * site.thickness);
        if width < 6 || 2 * site.thickness >= width || !site.has_margin || is_too_simple {
            return None;
        }
        let open = lines.clone().inverted();
        let floor = open.clone().and(inside);
        let is_one_region = 10 * Patches::of_floor(&floor).largest()?.size > 9 * floor.count();
        let has_blocks = || 20 * walls.clone().shrunk(width / 4 + 1).count() > walls.count();
        if is_one_region || has_blocks() {
            return None;
        }
        let mut tubes = Self { width, tunnels: Vec::new(), holds_together: false };
        for way in [Direction::East, Direction::South] {
            tubes.find_tunnels(&floor, site, way);
        }
        // An ordinary wall has corridor on both its sides, and a tube's on one.
        let corridors = tubes.corridors(&open, site)?.and(inside);
        let reach = site.thickness / 2 + 2;
        let beside = corridors.clone().grown(site.thickness + 1).and(&walls).count();
        let between = corridors.clone().grown(reach).shrunk(reach).and(&walls).count();
        tubes.holds_together = 3 * corridors.count() > floor.count();
        (10 * between < 3 * beside).then_some(tubes)
    }

    /// A tunnel is a corridor that ends square against one wall of another, and goes on from its other wall.
    fn find_tunnels(&mut self, floor: &Bitmap, site: &Site, way: Direction) {
        let aside = way.turned(2);
        let is_as_wide = |length: u32| 5 * length.abs_diff(self.width) <= self.width + 4;
        let run = |from: Point, way: Direction, is_floor: bool| {
            (0..2 * self.width).take_while(|&steps| floor.has(from.advance(way, steps)) == is_floor).count() as u32
        };
        let reaches = |at: Point| [aside, aside.opposite()].map(|side| run(at, side, true));
        // The outside of a bend is as wide for a moment, but not a little way back.
        let is_mouth = |at: Point, back: Direction| {
            let [right, left] = reaches(at);
            let is_straight =
                || is_as_wide(reaches(at.advance(back, self.width / 4 + 1)).iter().sum::<u32>().saturating_sub(1));
            (left..=left + 1).contains(&right) && is_as_wide((left + right).saturating_sub(1)) && is_straight()
        };
        let far_mouth = |mouth: Point| {
            let mut at = mouth.step(way);
            for is_floor in [false, true, false] {
                let length = run(at, way, is_floor);
                let fits = if is_floor { is_as_wide(length) } else { length <= 2 * site.thickness };
                at = fits.then(|| at.advance(way, length))?;
            }
            is_mouth(at, way).then_some(at)
        };
        let (right, down) = way.delta();
        let mut onward = Bitmap::empty(floor.size());
        onward.stamp(floor, (-right).into(), (-down).into());
        let dead_ends = floor.clone().without(&onward);
        let found: Vec<[Point; 2]> = dead_ends
            .points()
            .filter(|&at| is_mouth(at, way.opposite()))
            .filter_map(|mouth| Some([mouth, far_mouth(mouth)?]))
            .collect();
        self.tunnels.extend(found);
    }

    /// What is `open`, less the gaps between the tubes: a disc that fits a tube rolls through all of them, and into no gap.
    pub(super) fn corridors(&self, open: &Bitmap, site: &Site) -> Option<Bitmap> {
        let radius = self.width / 3;
        let middles = open.clone().shrunk(radius).and(&site.hull.inside);
        let parts = Patches::of_floor(&middles);
        let mut groups = Sets::new(parts.all.len()).ok()?;
        for mouths in &self.tunnels {
            if let [Some(one), Some(other)] = mouths.map(|mouth| parts.at(middles.nearest(mouth, radius + 2)?)) {
                groups.join(one, other);
            }
        }
        let mut sizes = vec![0; parts.all.len()];
        for (index, part) in parts.all.iter().enumerate() {
            sizes[groups.root(index)] += part.size;
        }
        let largest = (0..sizes.len()).max_by_key(|&group| sizes[group])?;
        let kept = parts.all.iter().enumerate().filter(|&(index, _)| groups.root(index) == largest);
        let corridors = Bitmap::of_runs(open.size(), kept.flat_map(|(_, part)| parts.runs_of(part))).grown(radius + 1);
        Some(corridors.or(&site.hull.inside.clone().inverted()).and(open))
    }
}
