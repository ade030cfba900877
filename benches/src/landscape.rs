//! Strategy maps of any size, made like those of the corpus: smooth costs from 1 to 9, roads, and 15% rock.

use mazewright::{Grid, Point, Random};

/// Random heights on a lattice, blended smoothly.
struct Noise {
    heights: Vec<f64>,
    columns: usize,
    pitch: f64,
}

impl Noise {
    fn new(side: u32, pitch: u32, random: &mut Random) -> Self {
        let columns = (side / pitch) as usize + 2;
        let heights = (0..columns * columns).map(|_| f64::from(random.below(1 << 16)) / 65_536.0).collect();
        Self { heights, columns, pitch: pitch.into() }
    }

    fn at(&self, x: u32, y: u32) -> f64 {
        let (x, y) = (f64::from(x) / self.pitch, f64::from(y) / self.pitch);
        let blend = |from: f64, to: f64, share: f64| from + (to - from) * share * share * (3.0 - 2.0 * share);
        let along = |row: usize| {
            let first = row * self.columns + x as usize;
            blend(self.heights[first], self.heights[first + 1], x.fract())
        };
        blend(along(y as usize), along(y as usize + 1), y.fract())
    }
}

/// Three octaves of noise, from 0 to 1, row by row.
pub fn hills(side: u32, pitch: u32, random: &mut Random) -> Vec<f64> {
    let octaves = [1, 2, 4].map(|finer| Noise::new(side, pitch / finer, random));
    let height = |x, y| (4.0 * octaves[0].at(x, y) + 2.0 * octaves[1].at(x, y) + octaves[2].at(x, y)) / 7.0;
    (0..side).flat_map(|y| (0..side).map(move |x| (x, y))).map(|(x, y)| height(x, y)).collect()
}

pub fn landscape(side: u32) -> Grid {
    let mut random = Random::new(side.into(), 0);
    let ground = hills(side, 64, &mut random);
    let rock = hills(side, 32, &mut random);
    let tree_line = *rock.clone().select_nth_unstable_by(rock.len() * 85 / 100, f64::total_cmp).1;
    let cost =
        |(ground, rock): (&f64, &f64)| if *rock > tree_line { 0 } else { (14.0 * ground - 1.0).clamp(1.0, 9.0) as u8 };
    let mut costs: Vec<u8> = ground.iter().zip(&rock).map(cost).collect();

    // A town for each 150x150 tiles, with roads two tiles wide to its two or three nearest.
    let towns: Vec<Point> =
        (0..side * side / 22_500).map(|_| Point::new(random.below(side - 1), random.below(side - 1))).collect();
    for (index, &town) in towns.iter().enumerate() {
        let mut others: Vec<Point> = towns.iter().copied().filter(|&other| other != town).collect();
        others.sort_by_key(|other| other.x.abs_diff(town.x).pow(2) + other.y.abs_diff(town.y).pow(2));
        for other in others.into_iter().take(2 + index % 2) {
            let steps = other.x.abs_diff(town.x).max(other.y.abs_diff(town.y));
            for step in 0..=steps {
                let between = |from: u32, to: u32| ((from * (steps - step) + to * step) / steps) as usize;
                let corner = between(town.y, other.y) * side as usize + between(town.x, other.x);
                for offset in [0, 1, side as usize, side as usize + 1] {
                    costs[corner + offset] = 1;
                }
            }
        }
    }
    Grid::from_costs(side, side, &costs).expect("the size is allowed")
}
