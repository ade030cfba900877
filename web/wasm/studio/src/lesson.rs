//! A recorded lesson, and what it shows at a step.

use mazewright::{Area, Axes, Direction, Generator, Grid, Level, Maze, Point};
use mazewright_app::Size;
use mazewright_app::watch::{Number, Request, Run, Session, Subject};
use mazewright_wasm_shared::refusal::{Problem, Result};
use mazewright_wasm_shared::values::{flat, from_json, to_json};
use serde::Serialize;
use wasm_bindgen::prelude::*;

use crate::looks;

fn subjects(names: &[String]) -> mazewright_app::Result<Vec<Subject>> {
    names.iter().map(|name| name.parse()).collect()
}

#[derive(Serialize)]
struct Pane {
    width: u32,
    height: u32,
    sentence: String,
    counters: Vec<String>,
    worklist: String,
    /// What the algorithm knows of the tile under the cursor.
    numbers: Option<String>,
    route: Vec<u32>,
    ends: Vec<u32>,
    fences: Vec<u32>,
}

#[derive(Serialize)]
struct Frame {
    step: usize,
    length: usize,
    progress: String,
    legend: Vec<(u8, &'static str)>,
    panes: Vec<Pane>,
}

fn tiles(run: &Run) -> impl Iterator<Item = Point> {
    Area::new((0, 0), (run.grid().width() - 1, run.grid().height() - 1)).points()
}

/// The x and the y of each tile that has a fence on its east or its south, and 0 or 1 for which.
pub(crate) fn fences(grid: &Grid) -> Vec<u32> {
    let fence = |(at, side, _): (Point, Direction, u16)| match side {
        Direction::East => Some([at.x, at.y, 0]),
        Direction::South => Some([at.x, at.y, 1]),
        _ => None,
    };
    grid.steps().filter_map(fence).flatten().collect()
}

fn race(subjects: Vec<Subject>, level: &Level) -> mazewright_app::Result<Session> {
    Request { subjects, shows_fences: true, ..Request::default() }.session(Some(level.clone()))
}

#[wasm_bindgen]
pub struct Lesson(Session);

#[wasm_bindgen]
impl Lesson {
    pub fn of_solvers(names: Vec<String>, saved: &str) -> Result<Lesson, Problem> {
        Ok(Self(race(subjects(&names)?, &from_json(saved)?)?))
    }

    /// The size is in cells.
    pub fn of_generators(names: Vec<String>, width: u32, height: u32, seed: u32) -> Result<Lesson, Problem> {
        let room = Some(Size::new(width, height));
        let request = Request { subjects: subjects(&names)?, room, seed: seed.into(), ..Request::default() };
        Ok(Self(request.session(None)?))
    }

    /// The saved form of the maze that a pane ends with.
    pub fn maze(&self, pane: usize) -> Result<String, Problem> {
        Ok(to_json(&self.0.runs()[pane].level())?)
    }

    /// Goes to a step, and returns the JSON of a [`Frame`].
    pub fn seek(&mut self, step: u32, cursor: &[u32]) -> Result<String, Problem> {
        self.0.pause_at(step as usize);
        let cursor = cursor.first_chunk().map(|&[x, y]| Point::new(x, y));
        let pane = |run: &Run| Pane {
            width: run.grid().width(),
            height: run.grid().height(),
            sentence: run.sentence(Axes::XY),
            counters: run.counters(),
            worklist: run.worklist(Axes::XY),
            numbers: cursor.and_then(|at| run.tile(at).numbers).map(|numbers| numbers.to_string()),
            route: flat(run.route().iter().copied()),
            ends: flat(run.ends()),
            fences: fences(run.grid()),
        };
        let legend = self.0.legend().into_iter().map(|(look, label)| (looks::of_lesson(look), label));
        Ok(to_json(&Frame {
            step: self.0.step(),
            length: self.0.length(),
            progress: self.0.progress(),
            legend: legend.collect(),
            panes: self.0.runs().iter().map(pane).collect(),
        })?)
    }

    /// The look and the cost of each tile, row by row.
    pub fn tiles(&self, pane: usize) -> Vec<u8> {
        let run = &self.0.runs()[pane];
        tiles(run).map(|at| run.tile(at)).flat_map(|tile| [looks::of_lesson(tile.look), tile.cost]).collect()
    }

    /// Each tile's g, h or f, with NaN for none.
    pub fn numbers(&self, pane: usize, name: &str) -> Result<Vec<f64>, Problem> {
        let number: Number = name.parse()?;
        let run = &self.0.runs()[pane];
        Ok(tiles(run).map(|at| number.on(run.tile(at)).unwrap_or(f64::NAN)).collect())
    }
}

/// The saved form of a generated maze, for solvers to race on.
#[wasm_bindgen]
pub fn practice_maze(algorithm: &str, width: u32, height: u32, braid: f64, seed: u32) -> Result<String, Problem> {
    let level: Level = Generator::new(algorithm.parse()?, width, height).braid(braid).seed(seed.into()).generate()?;
    Ok(to_json(&level.to_tiles()?)?)
}

/// The same for a maze as textbooks draw one: a tile for each cell, with fences between.
#[wasm_bindgen]
pub fn fenced_maze(width: u32, height: u32, seed: u32) -> Result<String, Problem> {
    let level = Generator::new("kruskal".parse()?, width, height).braid(0.3).seed(seed.into()).generate()?;
    let grid = level.maze().map_or_else(|| level.to_grid(), Maze::to_fenced_grid)?;
    Ok(to_json(&Level::from(grid).with_ends(level.start(), level.goals().to_vec()))?)
}
