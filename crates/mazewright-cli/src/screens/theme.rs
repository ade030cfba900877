//! How each thing looks. A tile is two columns wide, so that it is about square.

use mazewright_app::watch;
use mazewright_game::{self as game, Item, Kind, Mood};
use ratatui::style::{Color, Modifier, Style};

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub(crate) enum Theme {
    /// Colours that do not depend on telling red from green
    Default,
    /// Red and green squares, filled and hollow, and a star
    Classic,
    /// Plain ASCII with no colour
    Ascii,
}

/// What the themes draw a tile from.
#[derive(Clone, Copy)]
pub(super) struct Paint {
    /// Every look has ASCII of its own, so that nothing depends on colour.
    ascii: [char; 2],
    /// The symbols of the default theme.
    symbols: [char; 2],
    /// The ink and the ground of the default theme, in the 256-colour palette.
    ink: u8,
    ground: u8,
    /// The glyph of the classic theme, if it has its own.
    classic: Option<(char, Color)>,
}

/// These are one column wide in some terminals and two in East Asian ones. Every other glyph here is always one.
pub(super) fn has_doubtful_width(symbol: &str) -> bool {
    matches!(symbol, "■" | "□" | "◆" | "◇" | "○" | "●" | "★")
}

const GROUND: u8 = 235;
const KEY_COLOURS: [u8; 3] = [220, 51, 213];

pub(super) fn digit(number: u8) -> char {
    char::from_digit(number.into(), 10).unwrap_or('~')
}

impl Paint {
    fn new(ascii: [char; 2], ink: u8, ground: u8) -> Self {
        Self { ascii, symbols: ascii, ink, ground, classic: None }
    }

    fn symbols(self, symbols: [char; 2]) -> Self {
        Self { symbols, ..self }
    }

    fn classic(self, glyph: char, colour: Color) -> Self {
        Self { classic: Some((glyph, colour)), ..self }
    }

    fn of_item(item: Item) -> Self {
        let key_colour = |number: u8| KEY_COLOURS[usize::from(number) % KEY_COLOURS.len()];
        match item {
            Item::Gem => Self::new(['$', ' '], 222, GROUND),
            Item::Charm => Self::new(['(', ')'], 159, GROUND),
            Item::Key(number) => Self::new(['k', digit(number + 1)], key_colour(number), GROUND),
            Item::Door(number) => Self::new(['D', digit(number + 1)], 16, key_colour(number)),
            Item::Exit => Self::new(['>', '>'], 16, 219),
        }
    }

    fn of_monster(kind: Kind, mood: Mood) -> Self {
        let letter = kind.name().chars().next().unwrap_or('m');
        let mark = match mood {
            Mood::Fleeing => return Self::new([letter, '~'], 231, 27),
            Mood::Calm => ' ',
            Mood::Returning => '.',
            Mood::Searching => '?',
            Mood::CuttingOff => '>',
            Mood::Chasing => '!',
        };
        let ascii = [letter.to_ascii_uppercase(), mark];
        match kind {
            Kind::Patroller => Self::new(ascii, 16, 215),
            Kind::Hunter => Self::new(ascii, 231, 160),
            Kind::Ambusher => Self::new(ascii, 231, 93),
        }
    }
}

impl From<watch::Look> for Paint {
    fn from(look: watch::Look) -> Self {
        use watch::Look;
        let paint = |ascii, ink| Self::new(ascii, ink, look.colour());
        match look {
            Look::Wall => paint(['#', '#'], 103).symbols(['░', '░']).classic('■', Color::LightRed),
            Look::Floor => paint([' ', ' '], 242).classic('□', Color::LightGreen),
            Look::Terrain(cost) => paint([' ', digit(cost)], 223),
            Look::Route => paint(['*', ' '], 94).classic('◆', Color::LightYellow),
            Look::Visited => paint(['.', ' '], 74).classic('●', Color::LightBlue),
            Look::Frontier => paint(['+', ' '], 24).classic('○', Color::LightCyan),
            Look::Scanned => paint(['\'', ' '], 245).classic('◇', Color::DarkGray),
            Look::Filled => paint(['x', 'x'], 241).classic('x', Color::DarkGray),
            Look::Walker => paint(['@', ' '], 16).classic('★', Color::Gray),
            Look::Start => paint(['S', ' '], 16),
            Look::Goal => paint(['G', ' '], 16),
        }
    }
}

impl From<game::Look> for Paint {
    fn from(look: game::Look) -> Self {
        use game::Look;
        match look {
            Look::Wall => watch::Look::Wall.into(),
            Look::Floor => watch::Look::Floor.into(),
            Look::Route => watch::Look::Route.into(),
            Look::Walker => watch::Look::Walker.into(),
            Look::Unseen => Self::new([' ', ' '], 16, 16).classic(' ', Color::Reset),
            Look::LitFloor => Self::new(['.', ' '], 242, GROUND).classic('□', Color::LightGreen),
            Look::RememberedWall => Self::new([':', ':'], 239, 237).symbols(['░', '░']).classic('■', Color::Red),
            Look::RememberedFloor => Self::new(['.', ' '], 237, 232).classic('□', Color::Green),
            Look::Haven => Self::new(['_', '_'], 30, 23).symbols([' ', ' ']).classic('◇', Color::LightCyan),
            Look::Player => Self::new(['@', ' '], 16, 231),
            Look::Item(item) => Self::of_item(item),
            Look::Monster(kind, mood) => Self::of_monster(kind, mood),
        }
    }
}

impl Theme {
    pub(super) fn tile(self, look: impl Into<Paint>) -> ([char; 2], Style) {
        let paint = look.into();
        let coloured = Style::new().fg(Color::Indexed(paint.ink)).bg(Color::Indexed(paint.ground));
        match (self, paint.classic) {
            (Self::Ascii, _) => (paint.ascii, Style::new()),
            (Self::Classic, Some((glyph, colour))) => ([glyph, ' '], Style::new().fg(colour)),
            _ => (paint.symbols, coloured.add_modifier(Modifier::BOLD)),
        }
    }

    /// The style of a number that is written on a tile.
    pub(super) fn number(self, look: watch::Look) -> Style {
        match self {
            Self::Default => self.tile(look).1.fg(Color::Indexed(look.ink())),
            Self::Classic => self.tile(look).1,
            Self::Ascii if look == watch::Look::Visited => Style::new(),
            Self::Ascii => Style::new().add_modifier(Modifier::BOLD),
        }
    }

    /// For headings and news.
    pub(super) fn strong(self) -> Style {
        let bold = Style::new().add_modifier(Modifier::BOLD);
        if self == Self::Ascii { bold } else { bold.fg(Color::Indexed(214)) }
    }

    /// For the line of keys.
    pub(super) fn faint(self) -> Style {
        if self == Self::Ascii { Style::new() } else { Style::new().fg(Color::Indexed(245)) }
    }
}
