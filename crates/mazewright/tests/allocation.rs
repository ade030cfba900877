//! A reused searcher, field or sight allocates nothing, and an index keeps to its budget.
//! This has a program of its own, for its allocator.
#![expect(unsafe_code, reason = "counting allocations takes a global allocator")]

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;

use mazewright::*;

thread_local!(static ALLOCATIONS: Cell<usize> = const { Cell::new(0) });

thread_local!(static HELD: Cell<isize> = const { Cell::new(0) });
thread_local!(static PEAK: Cell<isize> = const { Cell::new(0) });

struct Counting;

// SAFETY: both calls go straight to the system allocator. Growing and zeroing default to `alloc`.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        ALLOCATIONS.set(ALLOCATIONS.get() + 1);
        HELD.set(HELD.get() + layout.size() as isize);
        PEAK.set(PEAK.get().max(HELD.get()));
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        HELD.set(HELD.get() - layout.size() as isize);
        unsafe { System.dealloc(pointer, layout) }
    }
}

#[global_allocator]
static ALLOCATOR: Counting = Counting;

fn allocations_in(work: &mut impl FnMut()) -> usize {
    let before = ALLOCATIONS.get();
    work();
    ALLOCATIONS.get() - before
}

#[test]
fn queries_allocate_nothing_once_the_memory_has_grown() {
    let grid = Generator::new(Algorithm::Caves, 60, 60).generate().unwrap().to_grid().unwrap();
    let (tiles, moves): (Vec<Point>, _) = (grid.open_tiles().step_by(97).collect(), Moves::Eight(Corners::Never));
    let index = Index::new(grid.clone(), moves).unwrap();
    let mut hills = grid.clone();
    grid.open_tiles().for_each(|at| hills.set_cost(at, 1 + (at.x / 3 + at.y / 5) as u8 % 9).unwrap());
    let overlay = Index::new(hills.clone(), moves).unwrap();
    let mut fields = [Field::new(Moves::Four), Field::new(moves)];
    let (mut searcher, mut field, mut sight) = (Searcher::new(), Field::new(Moves::Four), Sight::new());
    let (flier, hexagons) = (Profile::new().through(0, 1), Moves::Hex(Stagger::OddRows));
    let mut work = || {
        for (&start, &goal) in tiles.iter().zip(tiles.iter().rev()) {
            for &solver in Solver::ALL {
                searcher.find(&grid, Query::new(start, goal).moves(moves).solver(solver)).unwrap();
            }
            searcher.find(&grid, Query::to_any(start, &tiles[..3]).within(3).fewest_turns(true)).unwrap();
            searcher.find(&grid, Query::new(start, (0, 0)).nearest(true)).unwrap();
            let _ = grid.is_open(start.step(Direction::SouthEast))
                && grid.can_step(start, Direction::SouthEast, moves)
                && searcher.find(&grid, Query::new(start, goal).unit_size(2)).is_ok();
            index.find(&mut searcher, start, goal).unwrap();
            overlay.find(&mut searcher, start, goal).unwrap();
            searcher.find(&hills, Query::new(start, goal).moves(moves)).unwrap();
            for field in &mut fields {
                field.toward(&hills, &[goal]).unwrap();
            }
            field.away_from(&grid, &[goal]).unwrap();
            sight.look(&grid, start, 9).unwrap();
            searcher.find(&grid, Query::new(start, goal).profile(&flier).avoid(&tiles).in_sight(5)).unwrap();
            searcher.find(&hills, Query::new(start, goal).moves(hexagons).avoid(&tiles)).unwrap();
            searcher.reach(&hills, RangeQuery::new(start, 20).moves(hexagons).stop_at(&tiles)).unwrap();
        }
    };
    assert!(allocations_in(&mut work) > 0);
    assert_eq!(allocations_in(&mut work), 0);
}

#[test]
fn building_an_index_keeps_to_its_memory_at_the_peak() {
    let mut rng = Random::new(1, 0);
    let mut costs = |walls: u32, least: u32, spread: u32| -> Vec<u8> {
        (0..300 * 130).map(|_| if rng.below(100) < walls { 0 } else { (least + rng.below(spread)) as u8 }).collect()
    };
    let maps = [costs(1, 1, 1), costs(30, 1, 1), costs(10, 1, 9), costs(10, 250, 5)]
        .map(|costs| Grid::from_costs(300, 130, &costs).unwrap());
    let maze = Generator::new(Algorithm::Wilson, 150, 65).generate().unwrap().to_grid().unwrap();
    let mut methods = std::collections::HashSet::new();
    for grid in maps.iter().chain([&maze]) {
        for bytes in (1..14).map(|step| 30_000 * step * step * step / 8 + 100_000) {
            let (grid, budget) = (grid.clone(), IndexBudget::default().bytes(bytes).threads(1));
            HELD.set(0);
            PEAK.set(0);
            let index = Index::with_budget(grid, Moves::Eight(Corners::Never), budget).unwrap();
            assert!(PEAK.get() as usize <= bytes, "{index:?} took {} of {bytes}", PEAK.get());
            assert!(index.bytes() <= PEAK.get() as usize);
            methods.insert(index.method());
        }
    }
    assert_eq!(methods.len(), 4);
}
