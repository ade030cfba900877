//! Mazes in the shape of a name, judged by their pictures.

use std::collections::BTreeSet;

use mazewright::*;

const NAMES: &str = "Amelia William Liam Zoë Anne-Marie Christopher Mia Olivia Noah Sofia Léa José Elijah Isabella \
                     Jürgen Charlotte Benjamin Łucja Maximilian Søren";
const SHAPES: [Shape; 3] = [Shape::Square, Shape::Hex, Shape::Triangle];
const PIXELS: u32 = 8;

/// The cells that are shaded in its picture, and those that are not.
fn letters_and_bridges(level: &Level) -> (BTreeSet<Point>, BTreeSet<Point>) {
    let mut png = Vec::new();
    Writer::new(OutputFormat::Png).cell_pixels(PIXELS).write(level, &mut png).unwrap();
    let picture = image::load_from_memory(&png).unwrap().into_rgb8();
    level.maze().unwrap().cells().partition(|&at| {
        let [x, y] = <[f64; 2]>::from(level.centre(at).unwrap()).map(|place| (place + 1.0) * f64::from(PIXELS));
        picture.get_pixel(x as u32, y as u32).0 != [255; 3]
    })
}

/// How many parts some cells of a lattice are in. Two that share a side have their middles at most 1 apart.
fn parts(lattice: &Level, mut cells: BTreeSet<Point>) -> usize {
    let mut count = 0;
    while let Some(first) = cells.pop_first() {
        count += 1;
        let mut open = vec![first];
        while let Some(at) = open.pop() {
            let (x, y) = lattice.centre(at).unwrap();
            let touches = |next: &Point| lattice.centre(*next).is_some_and(|to| (to.0 - x).hypot(to.1 - y) < 1.05);
            let near = Area::new((at.x.saturating_sub(1), at.y.saturating_sub(1)), (at.x + 1, at.y + 1)).points();
            open.extend(near.filter(touches).filter(|next| cells.remove(next)));
        }
    }
    count
}

fn count_of(name: &str, letters: &str) -> usize {
    name.chars().map(|letter| letters.matches(letter).count()).sum()
}

#[test]
fn dots_stay_apart_holes_stay_open_and_letters_touch_only_by_a_bridge() {
    for name in NAMES.split(' ') {
        let word = Outline::word(name).unwrap();
        for (shape, asked) in SHAPES.into_iter().flat_map(|shape| [(shape, (5, 5)), (shape, word.usual_size(shape))]) {
            let generator = Generator::new(Algorithm::Prim, asked.0, asked.1).shape(shape).outline(word.clone());
            let level = generator.ends(Ends::Border).generate().unwrap();
            assert!(Stats::of(&level).unwrap().is_perfect());
            let (letters, bridges) = letters_and_bridges(&level);
            let framed = Level::from(Maze::new(shape, level.width() + 4, level.height() + 4).unwrap());
            let is_letter = |at: &Point| at.x >= 2 && at.y >= 2 && letters.contains(&Point::new(at.x - 2, at.y - 2));
            let (ink, ground) = framed.maze().unwrap().cells().partition(is_letter);
            let pieces = name.chars().count() + count_of(name, "ijéëëüü");
            let holes = count_of(name, "abdeéëgoøøpABBOR");
            let case = format!("{name} in {shape} cells, asked for {asked:?}");
            assert_eq!([parts(&framed, ink), parts(&framed, ground)], [pieces, 1 + holes], "{case}");
            assert!((1..pieces).contains(&parts(&level, bridges.clone())) && bridges.len() < 9 * pieces, "{case}");
            assert!([level.start().unwrap(), level.goals()[0]].iter().all(|end| letters.contains(end)), "{case}");
        }
    }
}

#[test]
fn a_word_keeps_its_proportions_in_any_size() {
    let word = Outline::word("Amelia").unwrap();
    let aspect = |shape: Shape, (width, height): (u32, u32)| {
        let level = Generator::new(Algorithm::Prim, width, height).shape(shape).outline(word.clone()).generate();
        let (wide, high) = level.unwrap().extent();
        wide / high
    };
    let usual = aspect(Shape::Square, word.usual_size(Shape::Square));
    for (shape, size) in
        SHAPES.into_iter().flat_map(|shape| [(20, 20), (150, 150), (400, 30)].map(|size| (shape, size)))
    {
        assert!((aspect(shape, size) / usual - 1.0).abs() < 0.08, "{shape} {size:?}");
    }
}

#[test]
fn a_long_name_fits_a_small_book() {
    let names = ["Christopher", "Anne-Marie", "Mary Elizabeth"].map(|name| Outline::word(name).unwrap());
    for is_designed in [false, true] {
        let section = Section::new(6).difficulty(1..=10).shapes(&SHAPES[..2]).outlines(&names).designed(is_designed);
        assert_eq!(Book::of(vec![section]).paper(Paper::A5).make(|_, _| {}).unwrap().puzzles().len(), 6);
    }
}
