//! How each thing looks. A tile is two columns wide, so that it is about square.

use mazewright_game::{Item, Kind, Mood};
use ratatui::style::{Color, Modifier, Style};

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub(crate) enum Theme {
    /// Colours that do not depend on telling red from green
    Default,
    /// Red and green squares, and a star
    Classic,
    /// Plain ASCII with no colour
    Ascii,
}

/// What a tile can show.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Look {
    Unseen,
    Wall,
    Floor,
    /// Floor in sight, where it must differ from the fog.
    LitFloor,
    RememberedWall,
    RememberedFloor,
    Haven,
    /// Floor that costs so much.
    Terrain(u8),
    Route,
    Visited,
    Frontier,
    Scanned,
    Filled,
    /// The walker of the patrol, or the tile that an algorithm is at.
    Walker,
    Start,
    Goal,
    Player,
    Item(Item),
    Monster(Kind, Mood),
}

/// These are one column wide in some terminals and two in East Asian ones. Every other glyph here is always one.
pub(super) fn has_doubtful_width(symbol: &str) -> bool {
    matches!(symbol, "■" | "★")
}

const GROUND: u8 = 235;
const KEY_COLOURS: [u8; 3] = [220, 51, 213];

fn digit(number: u8) -> char {
    char::from_digit(number.into(), 10).unwrap_or('+')
}

impl Look {
    /// Every look has ASCII of its own, so that nothing depends on colour.
    fn ascii(self) -> [char; 2] {
        match self {
            Self::Unseen | Self::Floor => [' ', ' '],
            Self::Wall => ['#', '#'],
            Self::RememberedWall => [':', ':'],
            Self::Haven => ['_', '_'],
            Self::Terrain(cost) => [digit(cost), ' '],
            Self::Route => ['*', ' '],
            Self::Visited | Self::LitFloor | Self::RememberedFloor => ['.', ' '],
            Self::Frontier => ['+', ' '],
            Self::Scanned => ['\'', ' '],
            Self::Filled => ['x', 'x'],
            Self::Walker | Self::Player => ['@', ' '],
            Self::Start => ['S', ' '],
            Self::Goal => ['G', ' '],
            Self::Item(Item::Gem) => ['$', ' '],
            Self::Item(Item::Charm) => ['(', ')'],
            Self::Item(Item::Key(number)) => ['k', digit(number + 1)],
            Self::Item(Item::Door(number)) => ['D', digit(number + 1)],
            Self::Item(Item::Exit) => ['>', '>'],
            Self::Monster(kind, mood) => {
                let letter = kind.name().chars().next().unwrap_or('m');
                match mood {
                    Mood::Fleeing => [letter, '~'],
                    Mood::Calm => [letter.to_ascii_uppercase(), ' '],
                    Mood::Returning => [letter.to_ascii_uppercase(), '.'],
                    Mood::Searching => [letter.to_ascii_uppercase(), '?'],
                    Mood::CuttingOff => [letter.to_ascii_uppercase(), '>'],
                    Mood::Chasing => [letter.to_ascii_uppercase(), '!'],
                }
            }
        }
    }

    /// The ink and the ground of the default theme, in the 256-colour palette. Blue and amber carry the meaning.
    pub(super) fn colours(self) -> (u8, u8) {
        match self {
            Self::Unseen => (16, 16),
            Self::Wall => (103, 60),
            Self::Floor | Self::LitFloor => (242, GROUND),
            Self::RememberedWall => (239, 237),
            Self::RememberedFloor => (237, 232),
            Self::Haven => (30, 23),
            Self::Terrain(_) => (180, 58),
            Self::Route => (94, 214),
            Self::Visited => (74, 24),
            Self::Frontier => (24, 117),
            Self::Scanned => (245, 238),
            Self::Filled => (241, 238),
            Self::Walker | Self::Player => (16, 231),
            Self::Start => (16, 86),
            Self::Goal | Self::Item(Item::Exit) => (16, 219),
            Self::Item(Item::Gem) => (222, GROUND),
            Self::Item(Item::Charm) => (159, GROUND),
            Self::Item(Item::Key(number)) => (KEY_COLOURS[usize::from(number) % 3], GROUND),
            Self::Item(Item::Door(number)) => (16, KEY_COLOURS[usize::from(number) % 3]),
            Self::Monster(_, Mood::Fleeing) => (231, 27),
            Self::Monster(Kind::Patroller, _) => (16, 215),
            Self::Monster(Kind::Hunter, _) => (231, 160),
            Self::Monster(Kind::Ambusher, _) => (231, 93),
        }
    }
}

impl Theme {
    pub(super) fn tile(self, look: Look) -> ([char; 2], Style) {
        let (ink, ground) = look.colours();
        let coloured = Style::new().fg(Color::Indexed(ink)).bg(Color::Indexed(ground)).add_modifier(Modifier::BOLD);
        let square = |colour| (['■', ' '], Style::new().fg(colour));
        match (self, look) {
            (Self::Ascii, _) => (look.ascii(), Style::new()),
            (Self::Default, Look::Wall | Look::RememberedWall) => (['░', '░'], coloured),
            (Self::Default, Look::Haven) => ([' ', ' '], coloured),
            (Self::Classic, Look::Wall) => square(Color::LightRed),
            (Self::Classic, Look::Floor | Look::LitFloor) => square(Color::LightGreen),
            (Self::Classic, Look::RememberedWall) => square(Color::Red),
            (Self::Classic, Look::RememberedFloor) => square(Color::Green),
            (Self::Classic, Look::Route) => square(Color::LightYellow),
            (Self::Classic, Look::Visited) => square(Color::LightBlue),
            (Self::Classic, Look::Frontier | Look::Haven) => square(Color::LightCyan),
            (Self::Classic, Look::Scanned | Look::Filled) => square(Color::DarkGray),
            (Self::Classic, Look::Walker) => (['★', ' '], Style::new().fg(Color::Gray)),
            (Self::Classic, Look::Unseen) => ([' ', ' '], Style::new()),
            _ => (look.ascii(), coloured),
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
