//! The paper, its margins, and the places on a page. Lengths are in points.

use super::Book;
use super::printer::{BLEED, Printer};
use crate::draw::pdf::{Area, INCH, PAGE_MARGIN};
use crate::map::level::{Level, Silhouette};

pub(super) const LEAST_MARGIN: f32 = 0.25 * INCH;
/// The narrowest corridor for a pencil.
pub(super) const LEAST_PUZZLE_CELL: f32 = 5.4;
/// The foot of a page holds its number.
const FOOT: f32 = 20.0;
/// The heading of a page of answers.
const ANSWERS_HEAD: f32 = 28.0;

/// A word whose corridors would be narrower than this is turned on its side, if that gives it more room.
const ROOMY_CELL: f32 = 7.0;

/// The inner margin that a book of so many pages needs, to open far enough.
pub(super) fn least_gutter(pages: usize) -> f32 {
    INCH * match pages {
        ..=150 => 0.375,
        151..=300 => 0.5,
        301..=500 => 0.625,
        501..=700 => 0.75,
        _ => 0.875,
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Sheet {
    pub(super) trim: (f32, f32),
    margin: f32,
    gutter: f32,
    bleed: f32,
    /// That on the edge which is bound.
    inner_bleed: f32,
}

impl Sheet {
    pub(super) fn new(book: &Book, trim: (f32, f32), pages: usize) -> Self {
        let margin = book.margin.unwrap_or(if trim.0.min(trim.1) > 8.0 * INCH { PAGE_MARGIN } else { 0.5 * INCH });
        // The inner margin is as far above its least as the outer one is.
        let gutter = least_gutter(pages) + margin - LEAST_MARGIN;
        match book.printer {
            Some(Printer::Lulu) => {
                let gutter = book.gutter.unwrap_or(gutter.max(margin + 0.2 * INCH));
                Self { trim, margin, gutter, bleed: BLEED, inner_bleed: BLEED }
            }
            _ => Self { trim, margin, gutter: book.gutter.unwrap_or(gutter), bleed: book.bleed, inner_bleed: 0.0 },
        }
    }

    /// With the bleed.
    pub(super) fn size(self) -> (f32, f32) {
        (self.trim.0 + self.bleed + self.inner_bleed, self.trim.1 + 2.0 * self.bleed)
    }

    /// Pages count from 1, and an odd one is on the right.
    pub(super) fn trimmed(self, page: usize) -> Area {
        Area {
            left: if page % 2 == 1 { self.inner_bleed } else { self.bleed },
            top: self.bleed,
            width: self.trim.0,
            height: self.trim.1,
        }
    }

    /// What is inside the margins, less a point for letters that lean out of their places.
    pub(super) fn live(self, page: usize) -> Area {
        let Area { left, top, width, height } = self.trimmed(page);
        let before = if page % 2 == 1 { self.gutter } else { self.margin };
        let width = width - self.gutter - self.margin;
        Area { left: left + before, top: top + self.margin, width, height: height - 2.0 * self.margin }.inset(1.0)
    }

    pub(super) fn puzzles(self, page: usize, count: u32) -> impl Iterator<Item = Slot> {
        let area = self.live(page);
        let text = if count == 1 { (area.width / 22.0).clamp(12.0, 22.0) } else { 13.0 };
        let small = (text / 2.0).clamp(8.0, 10.0);
        let head = 1.15 * text + 1.7 * small;
        let slots = divided(Area { height: area.height - FOOT, ..area }, count, 14.0);
        slots.map(move |area| Slot {
            area,
            text,
            small,
            head,
            foot: 1.3 * small,
            pad: 1.2 * small + 5.0,
            is_turned: false,
        })
    }

    pub(super) fn answers(self, page: usize, count: u32) -> impl Iterator<Item = Slot> {
        let area = self.live(page);
        let slots = divided(
            Area { top: area.top + ANSWERS_HEAD, height: area.height - ANSWERS_HEAD - FOOT, ..area },
            count,
            10.0,
        );
        slots.map(|area| Slot { area, text: 9.0, small: 0.0, head: 13.0, foot: 0.0, pad: 0.5, is_turned: false })
    }
}

/// The place of one maze with its words.
#[derive(Clone, Copy)]
pub(super) struct Slot {
    pub(super) area: Area,
    /// The sizes of its heading and of its other words.
    pub(super) text: f32,
    pub(super) small: f32,
    head: f32,
    foot: f32,
    /// The room round the maze for the words at its doors.
    pad: f32,
    /// Whether the maze lies on its side. Its areas are then those from before the turn.
    pub(super) is_turned: bool,
}

impl Slot {
    /// The slot as a level takes it.
    pub(super) fn holding(self, level: &Level) -> Self {
        let turned = Self { is_turned: true, ..self };
        let cell = |slot: Self| slot.maze().place(level.extent(), 0.0, f32::MAX).scale;
        let is_word = matches!(level.silhouette, Some(Silhouette::Letters(_)));
        if is_word && cell(self) < ROOMY_CELL.min(cell(turned)) { turned } else { self }
    }

    pub(super) fn maze_with_labels(self) -> Area {
        let area =
            Area { top: self.area.top + self.head, height: self.area.height - self.head - self.foot, ..self.area };
        let (x, y) = area.middle();
        let turned =
            Area { left: x - area.height / 2.0, top: y - area.width / 2.0, width: area.height, height: area.width };
        if self.is_turned { turned } else { area }
    }

    pub(super) fn maze(self) -> Area {
        self.maze_with_labels().inset(self.pad)
    }
}

/// So many equal parts in reading order, in the rows and columns that give an upright maze most room.
fn divided(area: Area, count: u32, gap: f32) -> impl Iterator<Item = Area> {
    let part = move |columns: u32| {
        let share = |length: f32, parts: u32| (length + gap) / parts as f32 - gap;
        (share(area.width, columns), share(area.height, count.div_ceil(columns)))
    };
    let room = |columns: &u32| (part(*columns).0 / 5.0).min(part(*columns).1 / 6.0);
    let longer_side_halved = if area.width > area.height { 2 } else { 1 };
    let columns = if count == 2 {
        Some(longer_side_halved)
    } else {
        (1..=count).max_by(|one, other| room(one).total_cmp(&room(other)))
    };
    let columns = columns.unwrap_or(1);
    let (width, height) = part(columns);
    (0..count).map(move |index| {
        let left = area.left + (width + gap) * (index % columns) as f32;
        Area { left, top: area.top + (height + gap) * (index / columns) as f32, width, height }
    })
}
