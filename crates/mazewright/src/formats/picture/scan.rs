//! One picture's way through the stages, as far as its walls and the ends that it shows.

use super::glyphs::{self, Glyphs};
use super::ink::{Ink, Leaning};
use super::marks::Shown;
use super::outline::Outline;
use super::pixels::bitmap::Bitmap;
use super::pixels::bounds::Bounds;
use super::site::Site;
use super::tubes::Tubes;
use crate::base::error::Place;
use crate::base::geometry::Point;
use crate::base::wording::Wording;
use crate::formats::account::Account;
use crate::formats::guess::{Guess, WALL};
use crate::formats::reader::Reader;

pub(super) struct Scan<'a> {
    pub(super) reader: &'a Reader,
    pub(super) leaning: Leaning,
    pub(super) ink: Ink,
    pub(super) lines: Bitmap,
    /// The lines without their specks.
    pub(super) walls: Bitmap,
    pub(super) site: Site,
    /// Tubes are followed only in a drawing.
    pub(super) tubes: Option<Tubes>,
    /// Whether a drawing has tubes, even if they do not hold together.
    has_drawn_tubes: bool,
    /// Ink that is no wall: arrows, and grey marks.
    pub(super) erased: Bitmap,
    /// How much the walls are thickened, to close the cracks that a camera leaves in them.
    pub(super) seal: u32,
    pub(super) outline: Outline,
    pub(super) shown: Shown,
}

impl<'a> Scan<'a> {
    pub(super) fn of(mut ink: Ink, leaning: Leaning, reader: &'a Reader, account: &mut Account) -> Self {
        if leaning != Leaning::ToWall && ink.drop_ruling() {
            account.skip("the faint lines that rule the picture into squares");
        }
        let mut lines = ink.lines(leaning);
        let given = given_ends(reader);
        let mut site = Site::find(&lines, &ink, &given);
        if let Some(at) = site.second {
            account.skip("the picture's other maze");
            let question =
                Wording::by_axes(|axes| format!("the picture shows a second maze, around {}", axes.position(at)));
            if given.is_empty() && reader.guess(Guess::new("maze", ["first", "second"], question).at(Place::Map(at))) {
                site = Site::find(&lines, &ink, &[at]);
            }
        }
        let bars = coloured_bars(&ink, &lines, &site);
        if let Some(bar) = bars.first() {
            let question = Wording::about("the coloured line at", bar.middle(), "may be a mark or a wall");
            if reader.guess(Guess::new("coloured-line", ["mark", WALL], question).at(Place::Map(bar.middle()))) {
                bars.iter().for_each(|&bar| ink.take_for_wall(bar));
                lines = ink.lines(leaning);
                site = Site::find(&lines, &ink, &[site.bounds.middle()]);
            }
        }
        let outlines = glyphs::outlines(&ink, &lines, &site);
        ink.wipe(&outlines);
        lines = lines.without(&outlines);
        let tubes = if ink.is_photograph { None } else { find_tubes(&lines, &site, reader) };
        let has_drawn_tubes = tubes.is_some();
        let tubes = tubes.filter(|tubes| tubes.holds_together);
        if let Some(tubes) = &tubes {
            site.corridor = tubes.width;
        }
        let seal = seal_for(&ink, &site, leaning);
        let mut glyphs = Glyphs::find(&ink, &site);
        let mut erased = glyphs.to_erase(&ink, &site);
        ink.ignore_specks(site.corridor / 2);
        let walls = if ink.is_photograph { ink.lines(leaning) } else { lines.clone() };
        let outline_without = |erased: &Bitmap| {
            let open = open_ground(&walls.clone().without(erased), seal, &ink);
            Outline::find(&site, &tubes.as_ref().and_then(|tubes| tubes.corridors(&open, &site)).unwrap_or(open), seal)
        };
        let mut outline = outline_without(&erased);
        // With no outer wall there is no telling a piece of wall from an arrow or a mark.
        if outline.doors.is_none() && erased.count() > 0 {
            glyphs.all.clear();
            erased = Bitmap::empty(lines.size());
            outline = outline_without(&erased);
        }
        let shown = Shown::find(&ink.colours, &glyphs.all, &site, &outline);
        Self { reader, leaning, ink, lines, walls, site, tubes, has_drawn_tubes, erased, seal, outline, shown }
    }

    /// In a photograph, tubes are only a reason for doubt, so they are not looked for until then.
    pub(super) fn looks_like_tubes(&self) -> bool {
        self.has_drawn_tubes || self.ink.is_photograph && find_tubes(&self.lines, &self.site, self.reader).is_some()
    }

    /// Whether what a photograph seems to show is too small for its maze, or far from the ends that were given.
    pub(super) fn is_implausible(&self) -> bool {
        let is_tiny = 6 * self.site.bounds.length() < self.ink.crop.length();
        self.ink.is_photograph && (is_tiny || !self.site.is_near(&given_ends(self.reader)))
    }
}

fn find_tubes(lines: &Bitmap, site: &Site, reader: &Reader) -> Option<Tubes> {
    // A stroke that cuts a small maze in two can make one half look like a tube.
    Tubes::find(lines, site).filter(|tubes| reader.strokes.is_empty() || !tubes.tunnels.is_empty())
}

fn given_ends(reader: &Reader) -> Vec<Point> {
    reader.start.iter().chain(&reader.goals).copied().collect()
}

/// All that is no wall, once the walls have been thickened by `seal`.
pub(super) fn open_ground(walls: &Bitmap, seal: u32, ink: &Ink) -> Bitmap {
    walls.clone().grown(seal).inverted().or(&ink.drawn_floor).and(&Bitmap::of_box(walls.size(), ink.crop))
}

/// The straight coloured lines inside the maze that are as thin as its walls, and join one wall to another.
fn coloured_bars(ink: &Ink, lines: &Bitmap, site: &Site) -> Vec<Bounds> {
    let is_bar = |bounds: &Bounds| {
        let thickness = bounds.width().min(bounds.height());
        let meets_wall = |end: Point| lines.nearest(end, thickness + 1).is_some();
        thickness <= 2 * site.thickness
            && bounds.length() >= (3 * thickness).max(site.corridor / 2)
            && site.bounds.holds(Bounds::of(bounds.middle()).grown(site.corridor / 2, lines.size()))
            && meets_wall(bounds.low)
            && meets_wall(bounds.high)
            && !meets_wall(bounds.middle())
    };
    ink.colours.blobs.iter().map(|blob| blob.bounds).filter(is_bar).collect()
}

fn seal_for(ink: &Ink, site: &Site, leaning: Leaning) -> u32 {
    let widest = (site.narrowest / 5).min(site.thickness + 2);
    match leaning {
        _ if ink.is_exact => 0,
        _ if !ink.is_photograph => widest.min(site.corridor / 14).min(1),
        Leaning::ToWall => widest.min(site.corridor / 6),
        // A camera's sharpening leaves a bright rim beside a bold line, which cuts the thin ones that meet it.
        Leaning::Neither if site.narrowest >= 8 && site.thickness <= 2 => widest.min(site.corridor / 9).max(2),
        Leaning::Neither => widest.min(site.corridor / 9),
        Leaning::ToFloor => 0,
    }
}
