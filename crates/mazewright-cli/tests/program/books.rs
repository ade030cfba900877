//! Books, as a publisher makes them.

use std::collections::BTreeMap;
use std::process::Command;

use crate::run::Folder;

const MAZE: &str = "#####\n#S  #\n### #\n#G  #\n#####\n";

fn tool(folder: &Folder, line: &str) -> String {
    let words: Vec<&str> = line.split(' ').collect();
    let output = Command::new(words[0]).args(&words[1..]).current_dir(folder.path()).output().unwrap();
    assert!(output.status.success(), "{line}");
    String::from_utf8(output.stdout).unwrap()
}

fn page(folder: &Folder, number: usize, dots: u32) -> image::RgbImage {
    tool(folder, &format!("pdftoppm -png -r {dots} -f {number} -l {number} -singlefile b.pdf page"));
    image::load_from_memory(&folder.read("page.png")).unwrap().into_rgb8()
}

/// In inches, the blank paper at the left, the right, the top and the bottom.
fn margins(page: &image::RgbImage, dots: u32) -> [f64; 4] {
    let ink = || {
        page.enumerate_pixels()
            .filter(|(.., pixel)| pixel.0 != [255; 3])
            .map(|(x, y, _)| [x, page.width() - 1 - x, y, page.height() - 1 - y])
    };
    [0, 1, 2, 3].map(|side| f64::from(ink().map(|gaps| gaps[side]).min().unwrap()) / f64::from(dots))
}

/// In points, the thinnest line that some rows through the middle of a page cross for a good part of their way down.
fn thinnest_line(page: &image::RgbImage, dots: u32) -> f64 {
    let runs_in = |y: u32| {
        let row: Vec<(u32, u8)> = (0..page.width()).map(|x| (x, page.get_pixel(x, y)[0])).collect();
        let runs = row.split(|&(_, shade)| shade == 255).filter(|run| !run.is_empty());
        let width = |run: &[(u32, u8)]| {
            let ink = run.iter().map(|&(_, shade)| f64::from(255 - shade));
            ink.clone().sum::<f64>() / ink.fold(1.0, f64::max)
        };
        runs.map(|run| (run[0].0, width(run))).collect::<Vec<_>>()
    };
    // A wall is the same a long way down, and a letter or the tip of a star is not.
    let widths = (30..70).flat_map(|percent| {
        let rows = [0, 1, 2].map(|step| runs_in(page.height() * percent / 100 + step * dots / 20));
        rows[0].iter().filter(|run| rows[1].contains(run) && rows[2].contains(run)).map(|run| run.1).collect::<Vec<_>>()
    });
    widths.reduce(f64::min).expect("the page has upright walls") * 72.0 / f64::from(dots)
}

#[test]
#[ignore = "needs qpdf and poppler"]
fn a_booklet_for_a_printer_keeps_its_margins_its_lines_and_its_ink() {
    let folder = Folder::new();
    for (flags, least_pages, gutter, outside) in [
        ("--count 100 --difficulty 1..10 --style thin", 101, 0.375, 0.25),
        ("--count 140 --difficulty 1..3 --margin 0.25 --style arrows --shape mixed", 151, 0.5, 0.25),
        (
            "--count 12 --difficulty 2..4 --margin 0.25 --bleed --per-page 2 --mask hexagon --style kids",
            7,
            0.375,
            0.375,
        ),
    ] {
        folder.run(&format!("book -o b.pdf --designed --paper 6x9 --ink black --no-cover --seed 1 {flags}"), "").ok();
        tool(&folder, "qpdf --check b.pdf");
        let pages: usize = tool(&folder, "qpdf --show-npages b.pdf").trim().parse().unwrap();
        assert!(pages >= least_pages);
        let has_bleed = flags.contains("bleed");
        for number in (1..=pages).step_by(if pages > 50 { 7 } else { 1 }).chain([pages]) {
            let picture = page(&folder, number, 96);
            assert_eq!(picture.dimensions(), if has_bleed { (588, 888) } else { (576, 864) });
            assert!(picture.pixels().all(|pixel| pixel.0 == [pixel[0]; 3]), "{flags}: page {number} has colour");
            let [left, right, top, bottom] = margins(&picture, 96);
            let (inner, outer) = if number % 2 == 1 { (left, right) } else { (right, left) };
            assert!(
                inner >= gutter && outer.min(top).min(bottom) >= outside,
                "{flags}: page {number}: {left} {right} {top} {bottom}"
            );
            assert!(
                has_bleed || !flags.contains("margin") || outer < outside + 0.05,
                "{flags}: page {number}: {outer}"
            );
        }
        if flags.contains("thin") {
            // The renderer rounds an upright line to whole dots, of which 0.75 pt has six.
            for number in [1, 50, 100, 101, pages - 8, pages] {
                let width = thinnest_line(&page(&folder, number, 576), 576);
                assert!(width >= 0.749 && (number != 100 || width < 0.9), "page {number}: {width} pt");
            }
        }
    }
}

#[test]
#[ignore = "needs qpdf and poppler"]
fn a_booklet_points_to_its_answers_and_keeps_words_as_text() {
    let folder = Folder::new();
    let odd = "<b>&(\\) {number} %PDF";
    folder.write("maze.txt", MAZE);
    let sections =
        "[[section]]\ncount = 9\nper_page = 4\ndifficulty = '1..9'\n[[section]]\ntitle = 'Eigene'\nmazes = 'maze.txt'";
    folder.write(
        "b.toml",
        format!("title = '{odd}'\ncopyright = '© Wir'\n[words]\npuzzle = 'Nr. {{number}}.'\n{sections}"),
    );
    folder.run("book -o b.pdf --config b.toml", "").ok();
    let text = tool(&folder, "pdftotext -raw b.pdf -");
    let pages: Vec<&str> = text.split_terminator('\u{C}').collect();
    assert!(
        pages[0].replace('\n', " ").contains(odd) && pages[1].contains("© Wir") && pages[5].contains("Eigene"),
        "{pages:?}"
    );
    let answers: Vec<usize> =
        text.lines().filter_map(|line| line.strip_prefix("Answer on page ")?.parse().ok()).collect();
    assert_eq!(answers.len(), 10);
    for (number, page) in (1..).zip(answers) {
        let lines: Vec<&str> = pages[page - 1].lines().collect();
        assert!(lines[0] == "Answers" && pages[page - 1].contains(&format!("Nr. {number}.")), "{lines:?}");
        assert!(lines.iter().any(|line| line.split(' ').any(|word| word == page.to_string())), "{lines:?}");
    }
    let marks: serde_json::Value =
        serde_json::from_str(&tool(&folder, "qpdf --json --json-key=outlines b.pdf")).unwrap();
    let own = &marks["outlines"][9];
    assert_eq!(
        (&own["title"], &own["destpageposfrom1"], &own["kids"][0]["title"]),
        (&"Eigene".into(), &6.into(), &"Nr. 10.".into())
    );
}

#[test]
fn a_bad_configuration_names_its_line() {
    let folder = Folder::new();
    folder.write("maze.txt", MAZE);
    folder.write("shut.txt", "S#G");
    folder.write("bare.txt", "###\n#.#\n###");
    for (text, line, cause) in [
        ("title = 'A'/paper 6x9", 2, "not TOML"),
        ("title = 'A'/title = 'B'", 2, "duplicate"),
        ("#/titel = 'A'", 2, "no key"),
        ("#/paper = 'huge'", 2, "a paper is"),
        ("#/margin = '1mm'", 2, "0.25in"),
        ("count = 200/difficulty = 1/gutter = 0.4", 3, "at least 0.5in"),
        ("#/cover = 'no'", 2, "true or false"),
        ("#/ink = 'red'", 2, "no ink"),
        ("#/font = 'maze.txt'", 2, "not a font"),
        ("#/author = '\u{10FFFD}'", 2, "no font"),
        ("[words]/puzle = 'A'", 2, "no phrase"),
        ("[words]/puzzle = 'Nr. {n}'", 2, "{number}"),
        ("[[section]]/[[section]]/count = -1", 3, "whole number"),
        ("[[section]]/count = 1/[[section]]/count = 0", 4, "out of range"),
        ("difficulty = '3..11'/[[section]]/count = 1", 1, "out of range"),
        ("[[section]]/paper = 'a4'", 2, "whole book"),
        ("[[section]]/style = ['kids', 'wall=blue']", 2, "no colour"),
        ("[[section]]/shape = 'hex'/weave = 0.5", 3, "square"),
        ("[[section]]/mask = 'triangle'/shape = 'circle'", 3, "circle"),
        ("[[section]]/mask = [/'hexagon',/'gone.png']", 4, "gone.png"),
        ("[[section]]/mazes = [/'maze.txt',/'shut.txt']", 4, "no answer"),
        ("[[section]]/mazes = 'bare.txt'", 2, "bare.txt"),
        ("[[section]]/mazes = 'maze.txt'/count = 2", 3, "own mazes"),
        ("[[section]]/count = 1/[[section]]/difficulty = 10/per_page = 9", 5, "on a page"),
        ("section = 3", 1, "[[section]]"),
    ] {
        folder.write("b.toml", text.replace('/', "\r\n"));
        let ran = folder.run("book -o b.pdf --seed 1 --config b.toml", "");
        let is_named = ran.err.contains(&format!("b.toml: line {line}: ")) && ran.err.contains(cause);
        assert!(ran.code == 2 && is_named && !folder.path().join("b.pdf").exists(), "{text}: {}", ran.err);
    }
    folder.write("b.toml", format!("subtitle = '{}'", "long ".repeat(50)));
    assert!(folder.run("book -o b.pdf --config b.toml", "").err.contains("line 1: subtitle is too long"));
    folder.write("b.toml", "count = 2");
    assert!(folder.run("book -o b.pdf --config b.toml --count 0", "").err.contains("error: the number of puzzles"));
    folder.write("b.toml", format!("a = {}", "[".repeat(100_000)));
    assert_eq!(folder.run("book -o b.pdf --config b.toml", "").code, 2);
}

#[test]
fn a_layout_that_cannot_fit_is_refused_with_what_would() {
    let folder = Folder::new();
    let book =
        |flags: &str| folder.run(&format!("book -o b.pdf --seed 1 --designed --count 3 --difficulty 9 {flags}"), "");
    for (flag, count, others) in
        [("--per-page", 9, ""), ("--answers-per-page", 12, ""), ("--per-page", 1, "--margin 2.5")]
    {
        let refused = book(&format!("--paper 5x7 {flag} {count} {others}"));
        assert_eq!(refused.code, 2);
        let after = |words: &str| refused.err.split_once(words).map(|(_, rest)| rest.split([' ', ',']).next().unwrap());
        book(&format!("--paper {} {flag} {count} {others}", after("paper of ").unwrap())).ok();
        assert_eq!(after("put ").is_some(), count > 1);
        if let Some(fewer) = after("put ") {
            book(&format!("--paper 5x7 {flag} {fewer}")).ok();
        }
    }
}

#[test]
fn a_seed_keeps_its_puzzles_on_any_paper_and_they_can_be_exported() {
    let folder = Folder::new();
    let book = |flags: &str| folder.run(&format!("book -o b.pdf --seed 3 --count 2 --difficulty 1 {flags}"), "").ok();
    assert!(book("--export plain").err.contains("--designed"));
    book("--export other --paper 148x210mm --no-cover --per-page 2 --answers-per-page 0");
    assert_eq!(book("--export designed/deep --designed").err, "");
    assert_eq!(std::fs::read_dir(folder.path().join("plain")).unwrap().count(), 8);
    assert_eq!(folder.read("plain/answer-002.svg"), folder.read("other/answer-002.svg"));
    assert_ne!(folder.read("plain/puzzle-002.svg"), folder.read("designed/deep/puzzle-002.svg"));
    assert_ne!(folder.read("plain/puzzle-002.png"), folder.read("plain/answer-002.png"));
    folder.run("solve designed/deep/puzzle-001.png --json", "").ok();

    folder.write("field.txt", "S..#\n.#.G");
    folder.write("b.toml", "style = 'kids'\n[[section]]\nmazes = ['plain/puzzle-001.png', 'field.txt']");
    folder.run("book -o b.pdf --config b.toml --export own", "").ok();
    let before = folder.read("plain/puzzle-001.png");
    assert!(folder.run("book -o b.pdf --config b.toml --export plain", "").err.contains("--force"));
    assert_eq!(folder.read("plain/puzzle-001.png"), before);
}

#[test]
fn an_export_needs_a_folder_that_is_not_in_use_and_is_all_or_nothing() {
    let folder = Folder::new();
    let book = |flags: &str| folder.run(&format!("book --designed --count 2 --difficulty 1 {flags}"), "");
    let contents = || {
        let files = std::fs::read_dir(folder.path().join("out")).unwrap().map(|file| file.unwrap().path());
        files.map(|path| (path.clone(), std::fs::read(path).ok())).collect::<BTreeMap<_, _>>()
    };
    assert_eq!(book("--seed 1 --export out/deep -o nowhere/b.pdf").code, 2);
    assert!(!folder.path().join("out").exists());
    book("--seed 1 --export out -o out/b.pdf").ok();
    folder.write("out/notes.txt", "mine");
    let before = contents();
    assert_eq!(before.len(), 10);

    let refused = book("--seed 2 --export out -o out/b.pdf");
    assert!(refused.code == 2 && refused.err.contains("--force") && contents() == before, "{}", refused.err);
    // The PDF fails when the pictures are already in their places.
    assert!(book("--seed 2 --export out -o nowhere/b.pdf --force").code == 2 && contents() == before);

    let last = folder.path().join("out/answer-003.png");
    std::fs::create_dir(&last).unwrap();
    let three = "book --designed --count 3 --difficulty 1 --seed 2 --export out -o out/b.pdf --force";
    assert_eq!(folder.run(three, "").code, 2);
    std::fs::remove_dir(&last).unwrap();
    assert!(contents() == before);

    book("--seed 2 --export out -o out/b.pdf --force").ok();
    let after = contents();
    let unchanged: Vec<_> = before.keys().filter(|&path| after[path] == before[path]).collect();
    assert_eq!((after.len(), unchanged), (10, vec![&folder.path().join("out/notes.txt")]));
}

#[test]
fn a_maze_in_doubt_is_printed_only_when_that_is_settled() {
    let folder = Folder::new();
    folder.write("maze.txt", "0 0 0 0 0\n0 2 3 1 0\n0 0 1 0 0\n0 0 0 0 0");
    folder.write("b.toml", "[[section]]\nmazes = 'maze.txt'");
    let ran = folder.run("book -o b.pdf --config b.toml", "");
    assert!(ran.code == 2 && ran.err.contains("line 2") && ran.err.contains(r#"assume = "0=floor""#), "{}", ran.err);
    folder.write("b.toml", "[[section]]\nmazes = 'maze.txt'\nassume = '0=floor'");
    folder.run("book -o b.pdf --config b.toml", "").ok();
}

/// In points, the height of the lowest word on any page.
fn smallest_text(folder: &Folder) -> f64 {
    let boxes = tool(folder, "pdftotext -bbox b.pdf -");
    let number = |line: &str, key: &str| line.split(key).nth(1)?.split('"').nth(1)?.parse::<f64>().ok();
    let upright = boxes.lines().filter(|line| !line.contains(">Start<") && !line.contains(">Finish<"));
    let heights = upright.filter_map(|line| Some(number(line, "yMax")? - number(line, "yMin")?));
    heights.reduce(f64::min).expect("the book has words")
}

#[test]
#[ignore = "needs qpdf and poppler"]
fn a_booklet_is_what_its_printer_asks_for() {
    let folder = Folder::new();
    let texts = format!("title = '{}'\ncopyright = '{}'", "A long title ".repeat(15), "Some rights. ".repeat(150));
    let book = |count: u32, more: &str| {
        let settings = format!("{texts}\npaper = '6x9'\ncover = false\ndifficulty = 1\ncount = {count}\n{more}");
        folder.write("b.toml", settings);
        folder.run("book -o b.pdf --config b.toml --seed 1", "")
    };
    for (settings, size) in
        [("", (576, 864)), ("printer = 'kdp'\nbleed = true", (588, 888)), ("printer = 'lulu'", (600, 888))]
    {
        book(20, settings).ok();
        let marks: serde_json::Value =
            serde_json::from_str(&tool(&folder, "qpdf --json --json-key=outlines b.pdf")).unwrap();
        assert_eq!(marks["outlines"], serde_json::json!([]));
        assert_eq!(page(&folder, 3, 96).dimensions(), size);
        assert!(smallest_text(&folder) >= 7.0, "{}", smallest_text(&folder));
    }
    assert!(margins(&page(&folder, 3, 96), 96).iter().all(|&margin| margin >= 0.625));
    assert!(book(3, "").ok().err.contains("24 to 828 pages, and this has 6"));
    book(24, "printer = 'kdp'\n[words]\npage = ''\npuzzle = ''\n[[section]]\nintroduction = \"One.\\n\\nTwo.\"").ok();
    let wordy = format!("printer = 'kdp'\n[words]\npuzzle = '{}'", "Wide words ".repeat(18));
    for (count, settings, cause) in [
        (3, "printer = 'kdp'", "24 to 828 pages of this size, and the book has 6"),
        (20, "printer = 'lulu'\nmargin = 0.3", "wider margin"),
        (20, &wordy, "text of 7 pt"),
    ] {
        let ran = book(count, settings);
        assert!(ran.code == 2 && ran.err.contains(cause), "{}", ran.err);
    }
}

#[test]
#[ignore = "needs qpdf and poppler"]
fn a_booklet_strands_no_mark_on_a_line_of_its_own() {
    let folder = Folder::new();
    for letters in 1..12 {
        let title = format!("Où est « la sortie » du {} ?", "m".repeat(letters));
        folder.run_with(["book", "-o", "b.pdf", "--count", "1", "--difficulty", "1", "--title", &title], "").ok();
        let cover = tool(&folder, "pdftotext -raw -l 1 b.pdf -");
        assert!(!cover.lines().any(|line| line.starts_with(['?', '»']) || line.ends_with('«')), "{cover}");
    }
}

#[test]
fn a_title_has_at_most_200_letters() {
    let run = |letters| Folder::new().run(&format!("book -o b.pdf --count 1 --title {}", "é".repeat(letters)), "");
    run(200).ok();
    assert!(run(201).code == 2 && run(10_000).err.contains("at most 200 letters"));
}

#[test]
#[ignore = "needs qpdf and poppler"]
fn a_solved_picture_is_shown_as_it_is_in_any_drawing() {
    let folder = Folder::new();
    folder.run("generate --shape circle --size 9 --ends border --seed 1 -o round.png", "").ok();
    folder.run("solve round.png -o b.pdf", "").ok();
    folder.run("solve round.png -o b.svg", "").ok();
    let sheet = page(&folder, 1, 40);
    let share = |is_so: fn([u8; 3]) -> bool| {
        1000 * sheet.pixels().filter(|pixel| is_so(pixel.0)).count() / sheet.pixels().len()
    };
    assert!(share(|[red, ..]| red < 100) < 150 && share(|[red, _, blue]| red > 200 && blue < 80) > 5);
    assert!(String::from_utf8(folder.read("b.svg")).unwrap().contains("data:image/png;base64,"));
}

#[test]
#[ignore = "needs qpdf and poppler"]
fn the_title_of_the_pdf_is_plain_text() {
    let folder = Folder::new();
    let title = "A\u{1B}[2J\u{202E}B\u{200F}";
    folder.run_with(["book", "-o", "b.pdf", "--count", "1", "--title", title], "").ok();
    assert!(tool(&folder, "pdfinfo b.pdf").contains(" A\\u{1b}[2J\\u{202e}B\n"));
}

#[test]
fn a_weave_goes_through_the_program() {
    let folder = Folder::new();
    folder.write("weave.json", folder.run("generate --difficulty 3 --weave 1 --seed 1", "").ok().out);
    let solved = folder.run("solve weave.json --json", "").ok();
    assert_eq!(folder.run("check weave.json - --json", &solved.out).ok().json()["shortest"], true);
    assert!(folder.run("inspect weave.json --json", "").ok().json()["waste"].as_f64().unwrap() > 0.1);
    for refused in [
        "convert weave.json -o weave.txt",
        "field weave.json",
        "generate --style kids",
        "generate --ink black -o a.txt",
    ] {
        assert_eq!(folder.run(refused, "").code, 2, "{refused}");
    }
}
