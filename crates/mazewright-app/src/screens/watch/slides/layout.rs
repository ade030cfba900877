//! Where each part of a lesson goes on a slide.

use mazewright::{Axes, Point};

use super::slide::{Anchor, Block, Label, Slide};
use crate::error::{Cause, Result};
use crate::values::Size;
use crate::watch::{Look, Number, Run, Session, Tile};

const MOST_PIXELS: u64 = 64_000_000;
const BRIGHT: u8 = 255;
const FAINT: u8 = 246;
const HEADING: u8 = 214;
/// The edge of a tile that costs more than 1, whatever lies on it.
const TERRAIN_EDGE: u8 = 100;
/// The lines that are kept for a run's sentence.
const SENTENCE_LINES: u32 = 3;
/// A smaller tile has no room for a number.
const LEAST_FOR_NUMBERS: u32 = 14;

/// It is the same for every step of a lesson.
pub(super) struct Layout {
    pub(super) size: Size,
    /// The size of the words, of a line of them, and of a tile.
    text: u32,
    line: u32,
    tile: u32,
    /// The panes in a row, and the size of each.
    across: u32,
    pane: Size,
    /// The room for the numbers of the rows.
    axis: u32,
    /// The rows of the highest maze.
    rows: u32,
}

/// About how wide some words are, a little over.
fn width_of(letters: usize, size: u32) -> u32 {
    letters as u32 * size * 3 / 5
}

impl Layout {
    pub(super) fn of(session: &Session, width: u32) -> Result<Self> {
        let width = width.clamp(320, 4096);
        let count = session.runs().len() as u32;
        let across = if count == 4 { 2 } else { count };
        let down = count / across;
        let columns = session.runs().iter().map(|run| run.grid().width()).max().unwrap_or(1);
        let rows = session.runs().iter().map(|run| run.grid().height()).max().unwrap_or(1);
        let text = (width / 56).min(width / across / 26).max(6);
        let line = text * 3 / 2;
        let axis = width_of(rows.ilog10() as usize + 2, text);
        let room = (width - text) / across - text;
        let tile = (room.saturating_sub(axis) / columns).min(width * 3 / 5 / down / rows).clamp(1, 4 * text);
        let pane = Size::new(room.max(axis + tile * columns) + text, tile * rows + line * (4 + SENTENCE_LINES));
        let size = Size::new(width.max(pane.width * across + text), pane.height * down + text + 2 * line + line / 2);
        if size.width.max(size.height) > u16::MAX.into() || u64::from(size.width) * u64::from(size.height) > MOST_PIXELS
        {
            return Err(Cause::TooLongForGif.into());
        }
        Ok(Self { size, text, line, tile, across, pane, axis, rows })
    }

    pub(super) fn slide(&self, session: &Session) -> Slide {
        let mut slide = Slide { size: self.size, blocks: Vec::new(), labels: Vec::new() };
        for (index, run) in (0..).zip(session.runs()) {
            let left = self.text + index % self.across * self.pane.width;
            let top = self.text + index / self.across * self.pane.height;
            self.add_words(&mut slide, run, left, top);
            let corner = Point::new(left + self.axis, top + 3 * self.line);
            self.add_axes(&mut slide, run, corner);
            self.add_tiles(&mut slide, run, corner, session.number());
        }
        self.add_legend(&mut slide, session);
        slide
    }

    fn words(&self, text: String, x: u32, y: u32, colour: u8) -> Label {
        Label { text, x, y, anchor: Anchor::Start, size: self.text, colour }
    }

    fn add_words(&self, slide: &mut Slide, run: &Run, left: u32, top: u32) {
        let middle = |line: u32| top + line * self.line + self.line / 2;
        let room = self.pane.width - self.text;
        let name = self.words(run.subject().to_string(), left, middle(0), HEADING);
        slide.labels.push(Label { size: self.text * 5 / 4, ..name });
        let counters = run.counters().join(" · ");
        let size = self.text.min(room * 9 / 5 / counters.chars().count() as u32);
        slide.labels.push(Label { size, ..self.words(counters, left, middle(1), BRIGHT) });
        let size = self.text * 7 / 8;
        let lines = wrapped(&run.sentence(Axes::XY), (room * 9 / 5 / size) as usize);
        // A long ending is set closer, to keep within its room.
        let pitch = self.line * SENTENCE_LINES / SENTENCE_LINES.max(lines.len() as u32);
        for (index, line) in (0..).zip(lines) {
            let y = middle(3) + self.tile * self.rows + self.line / 3 + index * pitch;
            slide.labels.push(Label { size, ..self.words(line, left, y, BRIGHT) });
        }
    }

    fn add_axes(&self, slide: &mut Slide, run: &Run, corner: Point) {
        let size = self.text * 3 / 4;
        let spacing = |pixels: u32| {
            let round = (0..7).flat_map(|power| [1, 2, 5].map(|digit| digit * 10_u32.pow(power)));
            round.into_iter().find(|spacing| spacing * self.tile >= pixels).unwrap_or(1) as usize
        };
        let (columns, rows) = (run.grid().width(), run.grid().height());
        let mut add = |number: u32, x, y, anchor| {
            slide.labels.push(Label { text: number.to_string(), x, y, anchor, size, colour: FAINT });
        };
        for column in (0..columns).step_by(spacing(width_of(columns.ilog10() as usize + 2, size))) {
            add(column, corner.x + column * self.tile + self.tile / 2, corner.y - size * 3 / 4, Anchor::Middle);
        }
        for row in (0..rows).step_by(spacing(size + 1)) {
            add(row, corner.x - size / 3, corner.y + row * self.tile + self.tile / 2, Anchor::End);
        }
    }

    fn add_tiles(&self, slide: &mut Slide, run: &Run, corner: Point, number: Option<Number>) {
        let mut blocks: Vec<Block> = Vec::new();
        let mut insets = Vec::new();
        let mut small_ends = Vec::new();
        for y in 0..run.grid().height() {
            for x in 0..run.grid().width() {
                let tile = run.tile(Point::new(x, y));
                let (left, top) = (corner.x + x * self.tile, corner.y + y * self.tile);
                let mut block = Block { left, top, width: self.tile, height: self.tile, colour: tile.look.colour() };
                if tile.cost > 1 && self.tile >= 4 {
                    insets.push(inset(block));
                    block.colour = TERRAIN_EDGE;
                }
                match blocks.last_mut() {
                    Some(last) if x > 0 && last.colour == block.colour => last.width += self.tile,
                    _ => blocks.push(block),
                }
                let middle = Point::new(left + self.tile / 2, top + self.tile / 2);
                match tile.end {
                    Some(_) if self.tile < self.least_end() => small_ends.push((tile, middle)),
                    _ => slide.labels.extend(label_of(tile, number, middle, self.tile)),
                }
            }
        }
        for mut layer in [blocks, insets] {
            layer.sort_by_key(|block| block.colour);
            slide.blocks.append(&mut layer);
        }
        let side = self.least_end();
        for (tile, middle) in small_ends {
            let look = tile.end.unwrap_or(tile.look);
            let (left, top) = (middle.x - side / 2, middle.y - side / 2);
            slide.blocks.push(Block { left, top, width: side, height: side, colour: look.colour() });
            slide.labels.extend(label_of(Tile { look, ..tile }, None, middle, side));
        }
    }

    /// The ends are drawn at least this large, so that they can be found on any map.
    fn least_end(&self) -> u32 {
        self.text * 3 / 4
    }

    fn add_legend(&self, slide: &mut Slide, session: &Session) {
        let mut legend = session.legend();
        legend.push((Look::Wall, "wall"));
        // A sample and the gaps round it take about four letters.
        let letters: usize = legend.iter().map(|(_, name)| name.len() + 4).sum();
        let size = (self.text * 7 / 8).min((self.size.width - 2 * self.text) * 5 / 3 / letters as u32);
        let y = self.size.height - 2 * self.line;
        let mut x = self.text;
        for (look, name) in legend {
            let side = size * 5 / 4;
            let block = Block { left: x, top: y - side / 2, width: side, height: side, colour: look.colour() };
            if let Look::Terrain(_) = look {
                slide.blocks.extend([Block { colour: TERRAIN_EDGE, ..block }, inset(block)]);
            } else {
                slide.blocks.push(block);
            }
            if let Some(letter) = letter(look) {
                slide.labels.push(Label {
                    size,
                    anchor: Anchor::Middle,
                    ..self.words(letter.into(), x + side / 2, y, look.ink())
                });
            }
            slide.labels.push(Label { size, ..self.words(name.into(), x + side + size / 3, y, BRIGHT) });
            x += width_of(name.len() + 4, size);
        }
        let mut footer = session.progress();
        match session.number() {
            Some(_) if self.tile < LEAST_FOR_NUMBERS => footer += " · the tiles are too small for numbers",
            Some(number) => footer += &format!(" · the numbers are {}", number.meaning()),
            None => {}
        }
        slide.labels.push(Label { size, ..self.words(footer, self.text, y + self.line, FAINT) });
    }
}

fn label_of(tile: Tile, number: Option<Number>, middle: Point, side: u32) -> Option<Label> {
    let has_room = side >= LEAST_FOR_NUMBERS;
    let text = match (tile.end, number) {
        (Some(end), _) => letter(end)?.into(),
        (None, Some(number)) if has_room => format!("{:.0}", number.on(tile)?),
        (None, None) if has_room && tile.cost > 1 => tile.cost.to_string(),
        _ => return None,
    };
    let percent = if tile.end.is_some() { 80 } else { 55.min(135 / text.len() as u32) };
    let size = side * percent / 100;
    Some(Label { text, x: middle.x, y: middle.y, anchor: Anchor::Middle, size, colour: tile.look.ink() })
}

fn inset(block: Block) -> Block {
    let edge = (block.width / 8).max(1);
    let side = block.width - 2 * edge;
    Block { left: block.left + edge, top: block.top + edge, width: side, height: side, ..block }
}

fn letter(look: Look) -> Option<&'static str> {
    match look {
        Look::Start => Some("S"),
        Look::Goal => Some("G"),
        _ => None,
    }
}

fn wrapped(text: &str, letters: usize) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for word in text.split(' ') {
        match lines.last_mut() {
            Some(line) if line.len() + word.len() < letters => *line += &format!(" {word}"),
            _ => lines.push(word.into()),
        }
    }
    lines
}
