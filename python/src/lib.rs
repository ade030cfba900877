//! `mazewright._core`: conversions between Python's values and the library's. `mazewright/_core.pyi` has the types.
//!
//! The Python code beside it checks positions and arrays, and is what users call.

mod arrays;
mod batch;
mod book;
mod costs;
mod crowd;
mod fields;
mod making;
mod map;
mod options;
mod patrol;
mod reading;
mod refusal;
mod regions;
mod route;
mod sight;
mod state;
mod steps;
mod work;
mod writing;

#[pyo3::pymodule(name = "_core")]
mod core {
    #[pymodule_export]
    use crate::batch::find_paths;
    #[pymodule_export]
    use crate::book::book;
    #[pymodule_export]
    use crate::costs::usual_costs;
    #[pymodule_export]
    use crate::crowd::{Crowd, load_crowd, plan};
    #[pymodule_export]
    use crate::fields::{distances, flow, reach};
    #[pymodule_export]
    use crate::making::{data_set, generate};
    #[pymodule_export]
    use crate::map::{Map, load_indexed_map, load_map};
    #[pymodule_export]
    use crate::patrol::{Patrol, load_patrol};
    #[pymodule_export]
    use crate::reading::{Reading, read};
    #[pymodule_export]
    use crate::regions::{chokepoints, connected, region, would_block};
    #[pymodule_export]
    use crate::route::{Route, Search, build_index, explain, find_path, load_route};
    #[pymodule_export]
    use crate::sight::{can_see, line, view};
    #[pymodule_export]
    use crate::steps::{set_fence, set_step_kind, set_steps, step, steps_toward};
    #[pymodule_export]
    use crate::writing::{companion, draw, draw_field, format_of, reads_back, replace_file};
}
