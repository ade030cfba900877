use std::path::PathBuf;

use clap::Args;
use mazewright::Stats;
use serde_json::json;

use crate::failure::{About, Result, harmless};
use crate::input::{EndFlags, ReadFlags};
use crate::output::{print_json, print_line};
use crate::values::pair;

const EXAMPLES: &str = "\
Examples:
  mazewright inspect maze.txt
  mazewright generate --algorithm prim | mazewright inspect - --json";

/// Say how a file was read, and measure its maze
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Inspect {
    /// The maze, or - for standard input
    file: PathBuf,
    #[command(flatten)]
    ends: EndFlags,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    read: ReadFlags,
}

impl Inspect {
    pub(super) fn run(self) -> Result<()> {
        let (reading, _) = self.read.read(&self.file)?;
        let level = self.ends.apply(reading.level().clone());
        let stats = Stats::of(&level).about(&self.file)?;
        let shape = level.maze().map_or("tiles", |maze| maze.shape().name());
        let ends_from =
            if self.ends.from.is_some() || !self.ends.to.is_empty() { "the command line" } else { reading.ends() };
        if self.json {
            return print_json(&json!({
                "format": reading.format().name(),
                "encoding": reading.encoding(),
                "walls": reading.walls(),
                "floor": reading.floor(),
                "ends_from": ends_from,
                "start": level.start().map(pair),
                "goals": level.goals().iter().copied().map(pair).collect::<Vec<_>>(),
                "shape": shape,
                "width": level.width(),
                "height": level.height(),
                "open": stats.open,
                "components": stats.components,
                "loops": stats.loops,
                "dead_ends": stats.dead_ends,
                "junctions": stats.junctions,
                "perfect": stats.is_perfect(),
                "solution_steps": stats.solution_steps,
                "longest_route": stats.longest_route,
                "difficulty": stats.difficulty,
            }));
        }
        let ends = match level.query() {
            Ok(_) => {
                let goals: Vec<String> = level.goals().iter().take(12).map(ToString::to_string).collect();
                format!("{} to {}, from {ends_from}", level.start().unwrap_or_default(), goals.join(" or "))
            }
            Err(missing) => missing.cause().into(),
        };
        let or_none =
            |number: Option<u64>, unit: &str| number.map_or("none".into(), |number| format!("{number}{unit}"));
        let rows = [
            ("format", reading.format().to_string()),
            ("encoding", reading.encoding().unwrap_or("binary").into()),
            ("walls", reading.walls().into()),
            ("floor", reading.floor().into()),
            ("ends", ends),
            (
                "size",
                format!(
                    "{}x{} {shape}{}",
                    level.width(),
                    level.height(),
                    if level.maze().is_some() { " cells" } else { "" }
                ),
            ),
            ("open", stats.open.to_string()),
            ("components", stats.components.to_string()),
            ("loops", stats.loops.to_string()),
            ("dead ends", stats.dead_ends.to_string()),
            ("junctions", stats.junctions.to_string()),
            ("perfect", if stats.is_perfect() { "yes" } else { "no" }.into()),
            ("solution", or_none(stats.solution_steps, " steps")),
            (
                "longest route",
                format!("{}{} steps", if stats.loops > 0 { "at least " } else { "" }, stats.longest_route),
            ),
            ("difficulty", or_none(stats.difficulty, "")),
        ];
        print_line(&rows.map(|(name, value)| format!("{name:<15}{}", harmless(&value))).join("\n"))
    }
}
