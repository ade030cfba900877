//! The models of the screens, which a front end feeds with input and time, and what they keep between visits.

pub mod patrol;
pub mod play;
pub mod replay;
pub mod scores;
pub mod sheet;
pub mod trace;
pub mod watch;

mod metronome;
