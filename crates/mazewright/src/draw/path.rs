//! Lines and curves, as every painter takes them.

use std::f64::consts::TAU;

use crate::map::maze::outline::{Side, Spot};

#[derive(Clone, Copy)]
pub(crate) enum Verb {
    Move(Spot),
    Line(Spot),
    Curve(Spot, Spot, Spot),
    Close,
}

/// A verb without its spots, which take most of the room.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Kind {
    Move,
    Line,
    Curve,
    Close,
}

impl Kind {
    fn spot_count(self) -> usize {
        match self {
            Self::Move | Self::Line => 1,
            Self::Curve => 3,
            Self::Close => 0,
        }
    }
}

/// A part of a path that begins by putting the pen down.
#[derive(Clone, Copy)]
pub(crate) struct Piece<'a> {
    kinds: &'a [Kind],
    pub(super) spots: &'a [Spot],
}

impl Piece<'_> {
    pub(crate) fn verbs(self) -> impl Iterator<Item = Verb> {
        let mut next = 0;
        self.kinds.iter().map(move |kind| {
            let spots = &self.spots[next..];
            next += kind.spot_count();
            match kind {
                Kind::Move => Verb::Move(spots[0]),
                Kind::Line => Verb::Line(spots[0]),
                Kind::Curve => Verb::Curve(spots[0], spots[1], spots[2]),
                Kind::Close => Verb::Close,
            }
        })
    }
}

#[derive(Default)]
pub(crate) struct Path {
    kinds: Vec<Kind>,
    spots: Vec<Spot>,
    /// Where the pen is, and where its last straight line began.
    pen: Option<(Spot, Option<Spot>)>,
}

fn is_near(one: f64, other: f64) -> bool {
    (one - other).abs() < 1e-6
}

impl Path {
    pub(super) fn is_empty(&self) -> bool {
        self.kinds.is_empty()
    }

    fn push(&mut self, kind: Kind, spots: &[Spot]) {
        self.kinds.push(kind);
        self.spots.extend_from_slice(spots);
    }

    /// Draws a side. Where it goes on from the last one the pen stays down, and a straight line is only made longer.
    pub(super) fn add(&mut self, side: Side) {
        let from = side.at(0.0);
        let to = side.at(1.0);
        let pen = self.pen.filter(|(pen, _)| is_near(pen.0, from.0) && is_near(pen.1, from.1));
        if pen.is_none() {
            self.push(Kind::Move, &[from]);
        }
        let Side::Arc { radius, from: first, to: last, .. } = side else {
            let is_in_line = |&(x, y): &Spot| is_near((from.0 - x) * (to.1 - y), (from.1 - y) * (to.0 - x));
            let began = pen.and_then(|(_, began)| began).filter(is_in_line);
            if began.is_some() {
                self.kinds.pop();
                self.spots.pop();
            }
            self.push(Kind::Line, &[to]);
            self.pen = Some((to, began.or(Some(from))));
            return;
        };
        // A cubic curve is true to a circle for up to a quarter turn.
        let pieces = ((last - first).abs() * 4.0).ceil().max(1.0);
        let handle = 4.0 / 3.0 * ((last - first) / pieces * TAU / 4.0).tan() * radius;
        let toward = |fraction: f64, length: f64| {
            let (x, y) = side.at(fraction);
            let (sin, cos) = ((first + (last - first) * fraction) * TAU).sin_cos();
            (x + length * cos, y + length * sin)
        };
        for (start, end) in (0..pieces as u32).map(|piece| (f64::from(piece) / pieces, f64::from(piece + 1) / pieces)) {
            self.push(Kind::Curve, &[toward(start, handle), toward(end, -handle), side.at(end)]);
        }
        self.pen = Some((to, None));
    }

    /// Draws a curve that cuts the corner of two straight lines.
    pub(super) fn add_bend(&mut self, from: Spot, corner: Spot, to: Spot) {
        // This makes a quarter circle of a right angle.
        const HANDLE: f64 = 0.5523;
        if !self.pen.is_some_and(|(pen, _)| is_near(pen.0, from.0) && is_near(pen.1, from.1)) {
            self.push(Kind::Move, &[from]);
        }
        self.push(Kind::Curve, &[Side::Line(from, corner).at(HANDLE), Side::Line(to, corner).at(HANDLE), to]);
        self.pen = Some((to, None));
    }

    /// The path in pieces of about this many verbs.
    pub(crate) fn pieces(&self, length: usize) -> impl Iterator<Item = Piece<'_>> {
        let mut rest = Piece { kinds: &self.kinds, spots: &self.spots };
        std::iter::from_fn(move || {
            let count = rest.kinds.len();
            let end = (length..count).find(|&index| rest.kinds[index] == Kind::Move).unwrap_or(count);
            let kinds = rest.kinds.split_off(..end).filter(|kinds| !kinds.is_empty())?;
            let spots = rest.spots.split_off(..kinds.iter().map(|kind| kind.spot_count()).sum())?;
            Some(Piece { kinds, spots })
        })
    }

    pub(super) fn add_outline(&mut self, sides: impl IntoIterator<Item = Side>) {
        for side in sides {
            self.add(side);
        }
        self.close();
    }

    pub(super) fn close(&mut self) {
        self.push(Kind::Close, &[]);
        self.pen = None;
    }

    pub(super) fn add_disc(&mut self, centre: Spot, radius: f64) {
        self.add_outline([Side::Arc { centre, radius, from: 0.0, to: 1.0 }]);
    }

    pub(super) fn add_polygon(&mut self, corners: &[Spot]) {
        self.add_outline(corners.windows(2).map(|pair| Side::Line(pair[0], pair[1])));
    }
}

impl FromIterator<Side> for Path {
    fn from_iter<I: IntoIterator<Item = Side>>(sides: I) -> Self {
        let mut path = Self::default();
        sides.into_iter().for_each(|side| path.add(side));
        path
    }
}

/// Builds the path of a painting library from a piece. Those that we use name their methods alike.
#[cfg(any(feature = "pictures", feature = "pdf"))]
macro_rules! build_path {
    ($builder:expr, $piece:expr) => {{
        use $crate::draw::path::Verb;
        let mut builder = $builder;
        for verb in $piece.verbs() {
            match verb {
                Verb::Move((x, y)) => builder.move_to(x as f32, y as f32),
                Verb::Line((x, y)) => builder.line_to(x as f32, y as f32),
                Verb::Curve((x1, y1), (x2, y2), (x, y)) => {
                    builder.cubic_to(x1 as f32, y1 as f32, x2 as f32, y2 as f32, x as f32, y as f32);
                }
                Verb::Close => builder.close(),
            }
        }
        builder.finish()
    }};
}

#[cfg(any(feature = "pictures", feature = "pdf"))]
pub(crate) use build_path;
