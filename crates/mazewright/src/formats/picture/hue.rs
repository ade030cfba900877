//! The few hues that matter in a maze.

use image::Rgb;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Hue {
    Red,
    Green,
    Blue,
    /// Never a mark, but a usual colour for a drawn route.
    Amber,
    /// These two mark an end, but do not say which.
    Teal,
    Purple,
}

pub(super) const HUES: [Hue; 6] = [Hue::Red, Hue::Green, Hue::Blue, Hue::Amber, Hue::Teal, Hue::Purple];

#[inline]
pub(super) fn chroma(Rgb(channels): Rgb<u8>) -> u32 {
    u32::from(channels.into_iter().fold(0, u8::max) - channels.into_iter().fold(255, u8::min))
}

impl Hue {
    /// That of a colour that nobody would take for a grey or a brown.
    #[inline]
    pub(super) fn vivid(pixel: Rgb<u8>) -> Option<Self> {
        Self::dull(pixel).filter(|hue| hue.is_vivid_in(pixel))
    }

    /// Whether a pixel of this hue is vivid.
    #[inline]
    pub(super) fn is_vivid_in(self, pixel: Rgb<u8>) -> bool {
        let (chroma, top) = (chroma(pixel), pixel.0.into_iter().fold(0, u8::max));
        match self {
            Self::Green if u32::from(top - pixel[0].max(pixel[2]).min(top)) > 45 => top > 90,
            Self::Teal => {
                (91..200).contains(&top) && chroma > 40 && 4 * chroma > top.into() || 2 * chroma > top.max(140).into()
            }
            Self::Green | Self::Purple => top > 90 && chroma > 55 && 3 * chroma > top.into(),
            Self::Amber => top > 180 && chroma > 120,
            _ => top > 110 && chroma > 70,
        }
    }

    /// That of any colour that is more than a tint.
    #[inline]
    pub(super) fn dull(pixel: Rgb<u8>) -> Option<Self> {
        let ([red, green, blue], chroma) = (pixel.0.map(i32::from), chroma(pixel) as i32);
        let top = red.max(green).max(blue);
        if chroma < 18 || 5 * chroma < top {
            return None;
        }
        let degrees = match () {
            () if top == red => 60 * (green - blue) / chroma,
            () if top == green => 120 + 60 * (blue - red) / chroma,
            () => 240 + 60 * (red - green) / chroma,
        };
        Some(match degrees {
            -35..30 => Self::Red,
            30..75 => Self::Amber,
            75..170 => Self::Green,
            170..200 => Self::Teal,
            200..265 => Self::Blue,
            _ => Self::Purple,
        })
    }
}
