//! Puts functions that are alike next to each other. Gzip looks only a little way back, so the module then packs smaller.

use std::collections::{HashMap, VecDeque};
use std::convert::Infallible;
use std::error::Error;

use wasm_encoder::reencode::{self, Reencode};
use wasm_encoder::{CodeSection, FunctionSection, Module};
use wasmparser::{CodeSectionReader, FunctionSectionReader, Parser, Payload, TypeRef};

/// Functions are alike if they share many runs of this many bytes.
const RUN: usize = 7;
/// The next function is compared with about this many runs before it.
const WINDOW: usize = 16_000;
/// Added to a function's runs, so that a tiny one does not seem the best match.
const HANDICAP: usize = 50;

/// For each body, the numbers of its different runs. For each run, the bodies that have it.
fn runs_and_owners(bodies: &[&[u8]]) -> (Vec<Vec<usize>>, Vec<Vec<usize>>) {
    let mut numbers = HashMap::new();
    let mut runs = vec![Vec::new(); bodies.len()];
    let mut owners: Vec<Vec<usize>> = Vec::new();
    for (function, body) in bodies.iter().enumerate() {
        for run in body.windows(RUN) {
            let number = *numbers.entry(run).or_insert(owners.len());
            owners.resize(numbers.len(), Vec::new());
            if owners[number].last() != Some(&function) {
                owners[number].push(function);
                runs[function].push(number);
            }
        }
    }
    (runs, owners)
}

/// Each next body is the one with the largest share of its runs among those just before it.
fn by_likeness(bodies: &[&[u8]]) -> Vec<usize> {
    let (runs, owners) = runs_and_owners(bodies);
    let mut window = VecDeque::new();
    let mut times_in_window = vec![0; owners.len()];
    let mut shared = vec![0_u64; bodies.len()];
    let mut waiting: Vec<usize> = (0..bodies.len()).collect();
    let mut order = Vec::new();
    let share = |shared: &[u64], function: usize| (shared[function] << 20) / (runs[function].len() + HANDICAP) as u64;
    while let Some(best) = (0..waiting.len()).max_by_key(|&place| share(&shared, waiting[place])) {
        let function = waiting.remove(best);
        order.push(function);
        for &run in &runs[function] {
            window.push_back(run);
            times_in_window[run] += 1;
            if times_in_window[run] == 1 {
                owners[run].iter().for_each(|&owner| shared[owner] += 1);
            }
        }
        for run in window.drain(..window.len().saturating_sub(WINDOW)) {
            times_in_window[run] -= 1;
            if times_in_window[run] == 0 {
                owners[run].iter().for_each(|&owner| shared[owner] -= 1);
            }
        }
    }
    order
}

struct Mover {
    /// The module's own functions in their new order.
    order: Vec<usize>,
    /// The new index for each old one. Imported functions come first, and stay.
    indices: Vec<u32>,
}

type Moved<T> = Result<T, reencode::Error>;

impl Reencode for Mover {
    type Error = Infallible;

    fn function_index(&mut self, old: u32) -> Moved<u32> {
        Ok(self.indices[old as usize])
    }

    fn parse_function_section(&mut self, new: &mut FunctionSection, old: FunctionSectionReader<'_>) -> Moved<()> {
        let types = old.into_iter().collect::<Result<Vec<_>, _>>()?;
        for &function in &self.order {
            new.function(types[function]);
        }
        Ok(())
    }

    fn parse_code_section(&mut self, new: &mut CodeSection, old: CodeSectionReader<'_>) -> Moved<()> {
        let bodies = old.into_iter().collect::<Result<Vec<_>, _>>()?;
        self.order.clone().into_iter().try_for_each(|function| self.parse_function_body(new, bodies[function].clone()))
    }
}

pub(crate) fn reordered(wasm: &[u8]) -> Result<Vec<u8>, Box<dyn Error>> {
    let mut imported = 0;
    let mut bodies = Vec::new();
    for payload in Parser::new(0).parse_all(wasm) {
        match payload? {
            Payload::ImportSection(section) => {
                for import in section.into_imports() {
                    imported += usize::from(matches!(import?.ty, TypeRef::Func(_)));
                }
            }
            Payload::CodeSectionEntry(body) => bodies.push(body.as_bytes()),
            _ => {}
        }
    }
    let order = by_likeness(&bodies);
    let mut indices: Vec<u32> = (0..(imported + order.len()) as u32).collect();
    for (new, &old) in order.iter().enumerate() {
        indices[imported + old] = (imported + new) as u32;
    }
    let mut module = Module::new();
    Mover { order, indices }.parse_core_module(&mut module, Parser::new(0), wasm)?;
    Ok(module.finish())
}
