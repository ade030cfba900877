use mazewright::Axes;
use mazewright_app::check::marks::{self, Row};
use mazewright_app::check::{self, visits};

use crate::level;

const MAZE: &str = "S..\n.#.\n#.G\n";

fn visits(solver: &str, maze: &str, text: &str) -> visits::Report {
    let search = solver.parse().unwrap();
    let request = visits::Request { search, ends: Default::default(), movement: Default::default(), order: None };
    request.run_on_text(&level(maze), text.as_bytes()).unwrap()
}

#[test]
fn a_route_as_rows_and_columns_is_noticed_but_not_passed() {
    let judge = |text: &str| check::Request::default().run_on_text(&level(MAZE), text.as_bytes()).unwrap();
    let report = judge("(0,0) (0,1) (0,2) (1,2) (2,2)");
    assert!(!report.is_legal() && report.summary(Axes::XY).contains("row,column. Legal and shortest"));
    assert!(judge("SSEE").row_column.is_none(), "moves have no order of axes");
    assert!(judge("0,0 0,1 1,1").row_column.is_none());
}

#[test]
fn an_order_of_visits_is_judged_by_the_solver() {
    for (text, summary) in [
        ("0,0 0,1 1,0 2,0 2,1", "The order of bfs: it expands 5 positions."),
        ("0,0 0,1 1,0 2,0 2,1 2,2", "The order of bfs: it expands 5 positions."),
        ("0,0 0,1 2,0", "Not the order of bfs: after 2 right visits, it takes (1,0), not (2,0)."),
        ("0,0 0,1", "Not the order of bfs: after 2 right visits, the list ends, and it goes on to (1,0)."),
        (
            "0,0 0,1 1,0 2,0 2,1 2,2 1,2",
            "Not the order of bfs: after 6 right visits, it has finished, and does not take (1,2).",
        ),
    ] {
        assert_eq!(visits("bfs", MAZE, text).summary(Axes::XY), summary);
    }
    assert!(visits("bfs", MAZE, "0,0 1,0 0,1 0,2 1,2").row_column);
    assert!(visits("dijkstra", MAZE, "0,0 0,1").tie && !visits("dijkstra", MAZE, "0,0 1,0 2,0").tie);
    let cells = "+--+--+\n|S   G|\n+--+--+";
    assert!(visits("dfs", cells, "0,0").correct && visits("dfs", cells, "1,1 2,1").correct);
}

#[test]
fn a_students_text_stays_text_in_the_marks() {
    let names = ["=1+1", " @x", "a;-2", "b,\"c\"\n\x1b[2J"];
    let answers = names.map(|name| Row::unreadable(name.into(), "+cmd".into())).into();
    let mut table = Vec::new();
    marks::Report { answers }.write_csv(&mut table).unwrap();
    let rows: Vec<Vec<String>> = csv::Reader::from_reader(&table[..])
        .records()
        .map(|row| row.unwrap().iter().map(String::from).collect())
        .collect();
    let files: Vec<&str> = rows.iter().map(|row| row[0].as_str()).collect();
    assert_eq!(files, ["'=1+1", "' @x", "a;'-2", "b,\"c\"\\n\\u{1b}[2J"]);
    assert!(rows.iter().all(|row| row[5] == "'+cmd"));
}
