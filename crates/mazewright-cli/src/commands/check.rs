use std::path::{Path, PathBuf};

use clap::Args;
use mazewright::{Fault, Reader};
use serde_json::json;

use super::Verdict;
use crate::failure::{About, Failure, Result};
use crate::input::{EndFlags, ReadFlags, bytes_of};
use crate::output::{print_json, print_line};
use crate::values::{Movement, counted, pair};

const EXAMPLES: &str = "\
Examples:
  mazewright check maze.txt EESSWS
  mazewright check maze.txt '1,1 2,1 2,2'
  mazewright solve maze.txt --json | mazewright check maze.txt -

Exit status: 0 if the route is legal and reaches a goal, 1 if not, 2 for bad input.";

/// Say whether a route is legal, where it first goes wrong, and whether it is shortest
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Check {
    /// The maze, or - for standard input
    file: PathBuf,
    /// Positions as X,Y, or moves as N/E/S/W or U/D/L/R: a file, - for standard input, or the route itself
    route: String,
    #[command(flatten)]
    ends: EndFlags,
    #[command(flatten)]
    movement: Movement,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    read: ReadFlags,
}

impl Check {
    pub(super) fn run(self) -> Result<Verdict> {
        let path = Path::new(&self.route);
        if path == Path::new("-") && self.file == path {
            return Err(Failure::new(
                "the maze and the route cannot both be on standard input",
                "put one of them in a file",
            ));
        }
        let level = self.ends.apply(self.read.level(&self.file)?);
        let query = level.query().about(&self.file)?.moves(self.movement.on(level.moves()));
        let is_file = path == Path::new("-") || path.exists() || self.route.contains(['.', '/']);
        let (text, source) =
            if is_file { (bytes_of(path)?, path) } else { (self.route.clone().into_bytes(), Path::new("the route")) };
        let route = Reader::new().read_route(&text, level.start().unwrap_or_default()).about(source)?;
        let verdict = query.check(&level, &route)?;

        // A step off the top or the left has wrapped round, and reads better as -1.
        let place = |index: usize| pair(route[index]).map(|coordinate| coordinate as i32);
        let problem = verdict.fault.map(|(index, fault)| format!("({},{}) {fault}", place(index)[0], place(index)[1]));
        if self.json {
            print_json(&json!({
                "legal": verdict.fault.is_none(),
                "shortest": verdict.is_shortest(),
                "steps": route.len() - 1,
                "cost": verdict.fault.is_none().then(|| verdict.cost.to_f64()),
                "best_cost": verdict.best.map(|cost| cost.to_f64()),
                "wrong_step": verdict.fault.map(|(index, _)| index),
                "wrong_position": verdict.fault.map(|(index, _)| place(index)),
                "reason": problem,
            }))?;
        } else {
            let steps = counted(route.len() - 1, "step");
            let problem = problem.unwrap_or_default();
            print_line(&match (verdict.fault, verdict.best) {
                (Some((_, Fault::WrongEnd)), _) => format!("Not a solution: all {steps} are legal, but {problem}."),
                (Some((index, _)), _) => format!("Not legal: at step {index}, {problem}."),
                (None, Some(best)) if best != verdict.cost => format!(
                    "Legal, but not shortest: {steps} at a cost of {}, and the best costs {best}.",
                    verdict.cost
                ),
                (None, _) => format!("Legal and shortest: {steps} at a cost of {}.", verdict.cost),
            })?;
        }
        Ok(verdict.fault.is_none().into())
    }
}
