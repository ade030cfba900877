//! Random mazes, dressed as programs, spreadsheets and people print them.

use mazewright::*;

/// A maze of the test's own, with no library code behind it.
struct Clean {
    open: Vec<Vec<bool>>,
    start: Point,
    goal: Point,
    has_border: bool,
}

struct Dice(Random);

impl Dice {
    fn below(&mut self, count: usize) -> usize {
        self.0.below(count as u32) as usize
    }

    fn one_in(&mut self, count: usize) -> bool {
        self.below(count) == 0
    }

    fn pick<T: Copy>(&mut self, items: &[T]) -> T {
        items[self.below(items.len())]
    }
}

fn clean(dice: &mut Dice) -> Clean {
    let (width, height, has_border) = (4 + dice.below(12), 4 + dice.below(9), dice.one_in(2));
    let on_border = |x: usize, y: usize| x == 0 || y == 0 || x + 1 == width || y + 1 == height;
    let mut open: Vec<Vec<bool>> =
        (0..height).map(|y| (0..width).map(|x| !(has_border && on_border(x, y) || dice.one_in(3))).collect()).collect();
    let inset = usize::from(has_border);
    let [start, goal] = [(inset, inset), (width - 1 - inset, height - 1 - inset)].map(|(x, y)| {
        open[y][x] = true;
        Point::new(x as u32, y as u32)
    });
    (open[1][2], open[2][1]) = (false, true);
    Clean { open, start, goal, has_border }
}

/// The spellings of wall, floor, start and goal. Ends that have none are named beside the table, or are its corners.
const TILES: [[&str; 4]; 14] = [
    ["#", ".", "S", "G"],
    ["＃", "．", "Ｓ", "Ｇ"],
    ["█", "·", "A", "B"],
    ["1", "0", "S", "E"],
    ["1", "0", "2", "3"],
    ["1", "0", "", ""],
    ["0", "255", "", ""],
    ["-1", "0", "", ""],
    ["1.0", "0.0", "", ""],
    ["1.", "0.", "2.", "3."],
    ["1.000000e+00", "0.000000e+00", "", ""],
    ["True", "False", "", ""],
    ["inf", "1", "", ""],
    ["wall", "floor", "start", "goal"],
];

fn spelled(maze: &Clean, [wall, floor, start, goal]: [&str; 4]) -> Vec<Vec<String>> {
    let tile = |at: Point| match maze.open[at.y as usize][at.x as usize] {
        _ if at == maze.start && !start.is_empty() => start,
        _ if at == maze.goal && !goal.is_empty() => goal,
        true => floor,
        false => wall,
    };
    let row = |y| (0..maze.open[0].len()).map(|x| tile(Point::new(x as u32, y as u32)).into()).collect();
    (0..maze.open.len()).map(row).collect()
}

fn literal(rows: &[Vec<String>], dice: &mut Dice) -> String {
    let (before, [open, close], after, comment) = dice.pick(&[
        ("maze = ", ["[", "]"], "", "#"),
        ("import numpy as np\n\nGRID = np.array(", ["[", "]"], ", dtype=int)", "#"),
        ("", ["(", ")"], "", "#"),
        ("#include <stdio.h>\nint level1[ROWS][16] = ", ["{", "}"], ";", "//"),
        ("private static final int[][] MAP = new int[][] ", ["{", "}"], ";", "//"),
        ("/* It's level 1 (easy) */\nexport const m = ", ["[", "]"], ";\nconst moves = [[0, 1], [1, 0]];", "//"),
        ("{\"name\": \"cave\", \"size\": [3, 4], \"grid\": ", ["[", "]"], "}", ""),
        ("", ["[", "]"], "", ""),
    ]);
    let is_symbols = rows.iter().flatten().all(|tile| tile.chars().count() == 1);
    let is_strings = is_symbols && dice.one_in(2);
    let quote = if before.starts_with('{') { "\"" } else { dice.pick(&["'", "\""]) };
    let needs_quotes = |tile: &str| tile.parse::<f64>().is_err() && !["True", "False"].contains(&tile);
    let separator = dice.pick(&[",", ", "]);
    let row = |row: &Vec<String>| {
        let quoted = |tile: &String| if needs_quotes(tile) { format!("{quote}{tile}{quote}") } else { tile.clone() };
        match is_strings {
            true => format!("{quote}{}{quote}", row.concat()),
            false => format!("{open}{}{close}", row.iter().map(quoted).collect::<Vec<_>>().join(separator)),
        }
    };
    let rows: Vec<String> = rows.iter().map(row).collect();
    let body = match dice.below(3) {
        0 => rows.join(separator),
        1 => rows.join(",\n        "),
        _ => {
            let remarks = ["top row", "1, 0, 1", "don't [move] this", "row 2"];
            let mut line = |row: &String| match comment.is_empty() || !dice.one_in(3) {
                true => format!("\n    {row},"),
                false => format!("\n    {row},  {comment} {}", dice.pick(&remarks)),
            };
            rows.iter().map(&mut line).collect::<String>() + "\n"
        }
    };
    format!("{before}{open}{body}{close}{after}")
}

fn printed_by_numpy(rows: &[Vec<String>], dice: &mut Dice) -> String {
    let per_line = dice.pick(&[6, 99]);
    let quoted = |tile: &String| if tile.parse::<f64>().is_ok() { format!("{tile:>3}") } else { format!("'{tile}'") };
    let is_numbers = rows.iter().flatten().all(|tile| tile.parse::<f64>().is_ok());
    let row = |row: &Vec<String>| {
        let tiles: Vec<String> =
            row.iter().map(|tile| if is_numbers { quoted(tile) } else { format!("'{tile}'") }).collect();
        format!("[{}]", tiles.chunks(per_line).map(|part| part.join(" ")).collect::<Vec<_>>().join("\n  "))
    };
    format!("[{}]", rows.iter().map(row).collect::<Vec<_>>().join("\n "))
}

fn sheet(mut rows: Vec<Vec<String>>, dice: &mut Dice) -> String {
    let separator = dice.pick(&[",", ";", "\t", "|", "  "]);
    let label = |style: usize, index: usize| match style {
        0 | 1 => (index + style).to_string(),
        2 => char::from(b'A' + index as u8).into(),
        _ => format!("c{index}"),
    };
    let (has_header, has_index) = (separator == "|" || dice.one_in(2), dice.one_in(2));
    if has_header {
        let style = dice.below(4);
        rows.insert(0, (0..rows[0].len()).map(|x| label(style, x)).collect());
    }
    if has_index {
        let style = dice.below(2);
        for (y, row) in rows.iter_mut().enumerate() {
            row.insert(0, y.checked_sub(has_header.into()).map_or(String::new(), |y| label(style, y)));
        }
    }
    if [",", ";"].contains(&separator) && dice.one_in(3) {
        let (left, top) = (dice.below(3), dice.below(3));
        rows.iter_mut().for_each(|row| drop(row.splice(..0, vec![String::new(); left])));
        rows.splice(..0, vec![vec![String::new(); rows[0].len()]; top]);
    }
    let mut lines: Vec<String> = rows.iter().map(|row| row.join(separator)).collect();
    if separator == "|" {
        lines = rows.iter().map(|row| format!("| {} |", row.join(" | "))).collect();
        lines.insert(1, format!("|{}", dice.pick(&["---|", ":-:|"]).repeat(rows[0].len())));
    }
    lines.join("\n")
}

fn drawn(rows: &[Vec<String>], dice: &mut Dice) -> String {
    let is_symbols = rows.iter().flatten().all(|tile| tile.chars().count() == 1);
    let separator = if is_symbols { dice.pick(&["", " "]) } else { " " };
    let mut lines: Vec<String> = rows.iter().map(|row| row.join(separator)).collect();
    match dice.below(5) {
        0 => format!("maze = \"\"\"{}\"\"\"", lines.join("\n")),
        1 => format!("const maze = `\n{}\n`;", lines.join("\n")),
        2 => format!("String maze =\n    \"{}\";", lines.join("\\n\" +\n    \"")),
        3 => format!("{{\"maze\": \"{}\"}}", lines.join("\\n")),
        _ => {
            let remarked = dice.below(lines.len());
            lines[remarked] += dice.pick(&["  <- this row", " // top row", "  # the way in", ""]);
            lines.join("\n")
        }
    }
}

/// The file, and a reader that has been told only what the file cannot show.
fn dressed(maze: &Clean, dice: &mut Dice) -> (Vec<u8>, Reader) {
    let tiles = dice.pick(&TILES);
    let rows = spelled(maze, tiles);
    let mut text = match dice.below(6) {
        0 | 1 => literal(&rows, dice),
        2 => printed_by_numpy(&rows, dice),
        3 | 4 => sheet(rows, dice),
        _ => drawn(&rows, dice),
    };
    if tiles[2].is_empty() && maze.has_border {
        let (start, goal) = (maze.start, maze.goal);
        text = match text.strip_suffix('}').filter(|_| text.starts_with("{\"")) {
            Some(keys) => format!("{keys}, \"start\": [1, 1], \"end\": {{\"row\": {}, \"col\": {}}}}}", goal.y, goal.x),
            None => format!("{text}\n\nstart = ({}, {})\ngoal_x, goal_y = {}, {}", start.x, start.y, goal.x, goal.y),
        };
    }
    for (above, below) in [("```\n", "\n```"), ("Here is my maze (level 2):\n", ""), ("", "\n\nThanks for any help!")] {
        if dice.one_in(4) {
            text = format!("{above}{text}{below}");
        }
    }
    text = if dice.one_in(3) { text.replace('\n', "\r\n") } else { text };
    let needs_wall = !maze.has_border && (tiles[0].parse::<f32>().is_ok_and(f32::is_finite) || tiles[0] == "True");
    let reader = if needs_wall { Reader::new().wall(tiles[0]) } else { Reader::new() };
    match dice.below(4) {
        0 => (format!("\u{FEFF}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect(), reader),
        _ => (text.into_bytes(), reader),
    }
}

#[test]
fn a_dressed_maze_is_read_as_the_clean_one_or_refused() {
    const ROUNDS: usize = 6000;
    let mut refusals = Vec::new();
    for seed in 0..ROUNDS {
        let mut dice = Dice(Random::new(seed as u64, 15));
        let maze = clean(&mut dice);
        let (bytes, reader) = dressed(&maze, &mut dice);
        let shown = String::from_utf8_lossy(&bytes).replace('\0', "");
        if shown.contains("{\"") && !cfg!(feature = "json") {
            continue;
        }
        let (width, height) = (maze.open[0].len() as u32, maze.open.len() as u32);
        let grid = Grid::from_fn(width, height, |at| maze.open[at.y as usize][at.x as usize]).unwrap();
        let expected = Level::from(grid).with_ends(Some(maze.start), [maze.goal]);
        match reader.read(&bytes).and_then(|reading| reading.level().query().map(drop).map(|()| reading)) {
            Ok(reading) => assert!(*reading.level() == expected, "seed {seed}:\n{shown}\n{:?}", reading.warnings()),
            Err(error) => refusals.push(format!("seed {seed}: {error}\n{shown}")),
        }
    }
    println!("{} of {ROUNDS} were refused:\n{}", refusals.len(), refusals[..refusals.len().min(12)].join("\n\n"));
    assert!(refusals.len() * 20 <= ROUNDS);
}
