//! A reused searcher, field or sight allocates nothing. This has a program of its own, for its allocator.
#![expect(unsafe_code, reason = "counting allocations takes a global allocator")]

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;

use mazewright::*;

thread_local!(static ALLOCATIONS: Cell<usize> = const { Cell::new(0) });

struct Counting;

// SAFETY: both calls go straight to the system allocator. Growing and zeroing default to `alloc`.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        ALLOCATIONS.set(ALLOCATIONS.get() + 1);
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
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
    let (mut searcher, mut field, mut sight) = (Searcher::new(), Field::new(Moves::Four), Sight::new());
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
            field.away_from(&grid, &[goal]).unwrap();
            sight.look(&grid, start, 9).unwrap();
        }
    };
    assert!(allocations_in(&mut work) > 0);
    assert_eq!(allocations_in(&mut work), 0);
}
