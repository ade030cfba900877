//! A phone over a page on a table, with all that spoils its pictures.

use image::codecs::jpeg::JpegEncoder;
use image::{Rgb, RgbImage};

use super::Dice;
use super::worksheet::SIZE;

const TABLES: [[f64; 3]; 6] =
    [[150., 95., 45.], [30., 30., 34.], [235., 232., 225.], [60., 110., 70.], [50., 70., 150.], [170., 50., 45.]];

#[derive(Debug)]
pub(super) struct Camera {
    size: [f64; 2],
    /// Pixels of the page for each of the photograph.
    scale: f64,
    tilt: f64,
    keystone: [f64; 2],
    /// How far the page's middle bows up, in its pixels.
    curl: f64,
    table: [f64; 3],
    lamp: [f64; 3],
    slope: [f64; 2],
    vignette: f64,
    /// An oval with a hard edge: its middle, its radii, and the share of light that it leaves.
    shadow: ([f64; 2], [f64; 2], f64),
    blur: f64,
    noise: f64,
    quality: u8,
}

impl Camera {
    pub(super) fn new(dice: &mut Dice) -> Self {
        let width = dice.between(900.0, 1400.0).floor();
        let brightness = dice.between(0.68, 0.98);
        let shadow_middle = [dice.pick(&[-0.4, 0.4]) * dice.between(0.5, 1.0), dice.between(-0.6, 0.6)];
        let shadow_light = if dice.0.coin() { dice.between(0.45, 0.75) } else { 1.0 };
        Self {
            size: [width, (width * 4.0 / 3.0).floor()],
            scale: dice.between(1200.0, 1400.0) / width,
            tilt: dice.between(-20.0, 20.0).to_radians(),
            keystone: [dice.between(-0.15, 0.15), dice.between(-0.25, 0.25)],
            curl: dice.between(-22.0, 22.0),
            table: dice.pick(&TABLES),
            lamp: dice.pick(&[[1.0, 1.0, 1.0], [1.0, 0.92, 0.75], [0.88, 0.95, 1.0]]).map(|part| part * brightness),
            slope: [dice.between(-0.4, 0.4), dice.between(-0.3, 0.3)],
            vignette: dice.between(0.0, 0.7),
            shadow: (shadow_middle, [dice.between(0.2, 0.5), dice.between(0.2, 0.7)], shadow_light),
            blur: dice.between(0.4, 1.3),
            noise: dice.between(0.0, 6.0),
            quality: dice.between(55.0, 92.0) as u8,
        }
    }

    /// A spot of the photograph, in its widths from its middle.
    fn centred(&self, spot: [f64; 2]) -> [f64; 2] {
        [0, 1].map(|axis| (spot[axis] - self.size[axis] / 2.0) / self.size[0])
    }

    /// The spot of the page that a spot of the photograph shows.
    pub(super) fn on_page(&self, spot: [f64; 2]) -> [f64; 2] {
        let [x, y] = self.centred(spot);
        let reach = self.scale * self.size[0] / (1.0 + self.keystone[0] * x + self.keystone[1] * y);
        let (sin, cos) = self.tilt.sin_cos();
        let [x, y] = [(x * cos - y * sin) * reach, (x * sin + y * cos) * reach];
        let side = x / (SIZE[0] / 2.0);
        [x + SIZE[0] / 2.0 + self.curl * side * side / 2.0, y + SIZE[1] / 2.0 + self.curl * (1.0 - side * side)]
    }

    fn light(&self, spot: [f64; 2]) -> f64 {
        let [x, y] = self.centred(spot);
        let (middle, radii, left) = self.shadow;
        let is_shaded = ((x - middle[0]) / radii[0]).powi(2) + ((y - middle[1]) / radii[1]).powi(2) < 1.0;
        let lit = (1.0 + self.slope[0] * x + self.slope[1] * y) * (1.0 - self.vignette * (x * x + y * y));
        lit * if is_shaded { left } else { 1.0 }
    }

    pub(super) fn shoot(&self, page: &RgbImage, dice: &mut Dice) -> Vec<u8> {
        let sharp = RgbImage::from_fn(self.size[0] as u32, self.size[1] as u32, |x, y| {
            let spot = [f64::from(x) + 0.5, f64::from(y) + 0.5];
            let [u, v] = self.on_page(spot);
            let colour = match image::imageops::interpolate_bilinear(page, u as f32 - 0.5, v as f32 - 0.5) {
                Some(pixel) => pixel.0.map(f64::from),
                None => {
                    let grain = 1.0 + 0.12 * (u / 3.0 + 4.0 * (v / 90.0).sin()).sin() * (u / 23.0).sin();
                    self.table.map(|part| part * grain)
                }
            };
            let light = self.light(spot);
            Rgb([0, 1, 2].map(|channel| (colour[channel] * self.lamp[channel] * light) as u8))
        });
        let mut photograph = image::imageops::blur(&sharp, self.blur as f32);
        for pixel in photograph.pixels_mut() {
            let noise = (dice.between(-1.0, 1.0) + dice.between(-1.0, 1.0)) * 1.22 * self.noise;
            pixel.0 = pixel.0.map(|part| (f64::from(part) + noise) as u8);
        }
        let mut bytes = Vec::new();
        JpegEncoder::new_with_quality(&mut bytes, self.quality).encode_image(&photograph).unwrap();
        bytes
    }
}
