//! Recursive division: split a room across its longer side with a wall that has one door, then split the halves.

use crate::base::event::{Event, Observer};
use crate::base::geometry::{Direction, Point};
use crate::base::rng::Random;
use crate::map::maze::Maze;

pub(super) fn divide(maze: &mut Maze, rng: &mut Random, observer: Observer<'_>) {
    let (topology, passages) = maze.parts_mut();
    let layout = topology.layout;
    for y in 0..layout.height {
        passages[0].set_run(layout.row(y), layout.width as usize - 1);
        passages[1].set_run(layout.row(y), if y + 1 < layout.height { layout.width as usize } else { 0 });
    }
    observer.note(|| Event::Clear);

    // A room is its first cell and its size, each as [x, y].
    let mut rooms = vec![([0, 0], [layout.width, layout.height])];
    while let Some((corner, size)) = rooms.pop() {
        if size[0] < 2 || size[1] < 2 {
            continue;
        }
        let across = if size[0] == size[1] { usize::from(rng.coin()) } else { usize::from(size[1] > size[0]) };
        let along = 1 - across;
        let side = [Direction::East, Direction::South][across];
        let split = 1 + rng.below(size[across] - 1);
        let door = rng.below(size[along]);
        for offset in (0..size[along]).filter(|&offset| offset != door) {
            let mut cell = corner;
            cell[across] += split - 1;
            cell[along] += offset;
            let at = Point::new(cell[0], cell[1]);
            passages[across].put(layout.slot(at), false);
            observer.note(|| Event::Build(at, at.step(side)));
        }
        let mut near_size = size;
        let mut far_corner = corner;
        let mut far_size = size;
        near_size[across] = split;
        far_corner[across] += split;
        far_size[across] -= split;
        rooms.extend([(far_corner, far_size), (corner, near_size)]);
    }
}
