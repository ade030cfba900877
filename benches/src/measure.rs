//! Timing, and printing tables.

use std::hint::black_box;
use std::time::Instant;

use mazewright::{Answer, Grid, Index, IndexBudget, Moves, Result};

/// Work is repeated until it has taken this long in all, and at least twice unless once takes a few times as long.
const SECONDS: f64 = 0.15;
const ROUNDS: usize = 4;

/// The seconds of the fastest run, and the last result. Peers are timed in just the same way.
pub fn time<T>(mut work: impl FnMut() -> T) -> (f64, T) {
    let began = Instant::now();
    let mut best = f64::MAX;
    let mut runs = 0;
    loop {
        let (seconds, result) = once(&mut work);
        best = best.min(seconds);
        runs += 1;
        if began.elapsed().as_secs_f64() > if runs < 2 { 4.0 * SECONDS } else { SECONDS } {
            return (best, result);
        }
    }
}

/// The least of each time in a few rounds. The machine has slow spells of some seconds, and contenders that take turns
/// all get their share of the quiet ones.
pub fn by_turns<const N: usize>(mut round: impl FnMut() -> [f64; N]) -> [f64; N] {
    let (began, mut best) = (Instant::now(), round());
    for _ in (1..ROUNDS).take_while(|_| began.elapsed().as_secs_f64() < 20.0) {
        for (best, time) in best.iter_mut().zip(round()) {
            *best = time.min(*best);
        }
    }
    best
}

pub fn once<T>(work: impl FnOnce() -> T) -> (f64, T) {
    let began = Instant::now();
    let result = black_box(work());
    (began.elapsed().as_secs_f64(), result)
}

/// Builds an index on one thread.
pub fn index_of(grid: &Grid, moves: Moves) -> (f64, Index) {
    let (grid, budget) = (grid.clone(), IndexBudget::default().threads(1));
    once(|| Index::with_budget(grid, moves, budget).expect("there is memory for the index"))
}

/// Not a number if there is no route, so that it equals nothing.
pub fn cost(answer: Result<&Answer>) -> f64 {
    answer.ok().and_then(Answer::route).map_or(f64::NAN, |route| route.cost().to_f64())
}

/// Three significant digits, or more if they are all before the point.
pub fn figure(number: f64) -> String {
    format!("{number:.*}", (2.0 - number.log10().floor()).clamp(0.0, 3.0) as usize)
}

/// How many times faster we are. A loss says so.
pub fn ratio(times: f64) -> String {
    if times >= 1.0 { format!("{}x", figure(times)) } else { format!("**{}x slower**", figure(1.0 / times)) }
}

pub fn geometric_mean(ratios: impl Iterator<Item = f64>) -> f64 {
    let (count, sum) = ratios.fold((0.0, 0.0), |(count, sum), ratio| (count + 1.0, sum + ratio.ln()));
    (sum / count).exp()
}

pub fn heading(title: &str, columns: &[&str]) {
    println!("\n### {title}\n\n| {} |\n|---|{}", columns.join(" | "), "--:|".repeat(columns.len() - 1));
}

pub fn row(name: &str, cells: &[String]) {
    println!("| {name} | {} |", cells.join(" | "));
}
