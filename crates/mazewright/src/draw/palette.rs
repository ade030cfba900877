//! The colours of pictures. The picture reader knows the marks by their hues, and takes the pale ones for floor.

pub(crate) type Colour = [u8; 3];

pub(crate) const WALL: Colour = [0x1B, 0x1F, 0x27];
pub(crate) const PAPER: Colour = [0xFF, 0xFF, 0xFF];
pub(crate) const BLACK: Colour = [0; 3];
pub(crate) const START: Colour = [0x14, 0xA0, 0x46];
pub(crate) const GOAL: Colour = [0xE0, 0x28, 0x30];
pub(crate) const ROUTE: Colour = [0xFF, 0xA5, 0x14];
pub(crate) const WATER: Colour = [0xC4, 0xE0, 0xF4];
pub(crate) const OUTLINE: Colour = [0xB4, 0xB8, 0xC0];
pub(crate) const ROAD: Colour = [0x8A, 0x7A, 0x68];
pub(crate) const CROSSING: Colour = [0x3C, 0x8C, 0xD8];
pub(crate) const WIRING: Colour = [0x6A, 0x3A, 0xB2];

pub(crate) const HEAT_STEPS: u8 = 64;

/// From pale yellow near the start, through green and blue, to lilac. `band` counts from 1.
pub(crate) fn heat(band: u8) -> Colour {
    const STOPS: [Colour; 4] = [[0xFF, 0xF8, 0xB8], [0xB4, 0xE8, 0xC8], [0xA4, 0xC8, 0xE8], [0xD4, 0xA4, 0xDC]];
    let along = f32::from(band - 1) / f32::from(HEAT_STEPS) * 3.0;
    mix(STOPS[along as usize], STOPS[along as usize + 1], along.fract())
}

/// Sand, deeper as the cost rises.
pub(crate) fn terrain(cost: u8) -> Colour {
    mix([0xF8, 0xF0, 0xDC], [0xCC, 0xB4, 0x8C], f32::from(cost.min(9) - 1) / 8.0)
}

/// A tile's colour with the hue of its kind mixed in. Kind 0 has none.
pub(crate) fn tinted(colour: Colour, kind: u8) -> Colour {
    const HUES: [Colour; 6] = [
        [0x3C, 0x96, 0xFF],
        [0xD2, 0x82, 0x3C],
        [0x50, 0xC8, 0x64],
        [0xF0, 0x64, 0x8C],
        [0xA0, 0x82, 0xE6],
        [0xE6, 0xD2, 0x32],
    ];
    let Some(index) = kind.checked_sub(1) else { return colour };
    mix(colour, HUES[usize::from(index) % HUES.len()], if colour == WALL { 0.55 } else { 0.4 })
}

/// How light a colour is.
#[inline]
pub(crate) fn luma([red, green, blue]: Colour) -> u8 {
    ((77 * u32::from(red) + 150 * u32::from(green) + 29 * u32::from(blue)) >> 8) as u8
}

pub(crate) fn mix(from: Colour, to: Colour, share: f32) -> Colour {
    [0, 1, 2].map(|channel| (f32::from(from[channel]) * (1.0 - share) + f32::from(to[channel]) * share) as u8)
}
