//! What real pages have that a plain worksheet has not.

use super::Dice;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Trouble {
    None,
    ColouredWalls,
    DarkMarks,
    Frame,
    ClipArt,
    /// Grey stretches in the walls, as a pen leaves that skips.
    PenSkips,
    Watermark,
}

impl Trouble {
    pub(crate) const ALL: [Self; 6] =
        [Self::ColouredWalls, Self::DarkMarks, Self::Frame, Self::ClipArt, Self::PenSkips, Self::Watermark];

    /// The SVG of a maze that is so many cells across and down, with this done to it.
    pub(super) fn spoil(self, (ends, walls): (String, String), [across, down]: [f64; 2], dice: &mut Dice) -> String {
        let in_colour = |colour: &str| {
            let (before, rest) = walls.split_once(r#"stroke=""#).unwrap();
            format!(r#"{before}stroke="{colour}{}"#, &rest[rest.find('"').unwrap()..])
        };
        match self {
            Self::None => ends + &walls,
            // The marks are green or blue, and red.
            Self::ColouredWalls => ends + &in_colour(dice.pick(&["#70209a", "#8a5a10", "#10808a"])),
            Self::DarkMarks => {
                let ends = ends.replace("#14a046", "#2a5238").replace("#2040d0", "#2a3462");
                ends.replace("#e02830", "#6e3036") + &walls
            }
            Self::Frame => {
                let (gap, width) = (dice.between(1.0, 1.4), dice.between(0.1, 0.25));
                let size = format!(r#"width="{}" height="{}""#, across + 2.0 * gap, down + 2.0 * gap);
                format!(
                    r##"{ends}{walls}<rect x="-{gap}" y="-{gap}" {size} fill="none" stroke="#111" stroke-width="{width}"/>"##
                )
            }
            Self::ClipArt => {
                let stones = (0..27).map(|number| {
                    let (x, y) =
                        (across / 2.0 - 3.0 + f64::from(number % 9) * 0.7, down + 1.2 + f64::from(number / 9) * 0.6);
                    let radius = dice.between(0.42, 0.55);
                    format!(
                        r##"<circle cx="{x}" cy="{y}" r="{radius}" fill="white" stroke="#111" stroke-width=".1"/>"##
                    )
                });
                ends + &walls + &stones.collect::<String>()
            }
            Self::PenSkips => {
                let skips = (0..(across * down) as u32).map(|_| {
                    let (x, y) = (dice.between(0.0, across), dice.between(0.0, down));
                    format!(r#"<circle cx="{x}" cy="{y}" r=".17"/>"#)
                });
                format!(r#"{walls}<g fill="white" opacity=".55">{}</g>{ends}"#, skips.collect::<String>())
            }
            Self::Watermark => {
                let wave = format!("M0 {}q{} -4 {} 0t{} 0", down / 2.0, across / 4.0, across / 2.0, across / 2.0);
                let mark = format!(r##"<path d="{wave}" fill="none" stroke="#000" opacity=".17" stroke-width=".3"/>"##);
                ends + &mark + &in_colour("#b02890")
            }
        }
    }
}
