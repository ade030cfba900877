//! An answer on a map that can be read in several ways. It stands only if it holds in each.

use mazewright::Level;

use crate::error::{Input, Result, Within};

/// What `answer` gives for the likeliest reading. A level with no doubts is only asked that.
///
/// `holds` is given each other reading, and that answer if there is one. It says whether the reading agrees, or returns
/// `None` if the question makes no sense there.
pub(crate) fn in_each_reading<T>(
    level: &Level,
    answer: impl FnOnce(&Level) -> Result<T>,
    mut holds: impl FnMut(&Level, Option<&T>) -> Option<bool>,
) -> Result<T> {
    if level.doubts().is_empty() {
        return answer(level);
    }
    let likeliest = level.clone().likeliest();
    let answer = answer(&likeliest);
    let agrees =
        |reading: &Level| if *reading == likeliest { Some(true) } else { holds(reading, answer.as_ref().ok()) };
    level.check_readings_agree(agrees).within(Input::Map)?;
    answer
}

/// The same for a judgement that each reading must repeat. An answer that one of them cannot read is no agreement.
pub(crate) fn same_in_each_reading<T: PartialEq>(level: &Level, judge: impl Fn(&Level) -> Result<T>) -> Result<T> {
    in_each_reading(level, &judge, |reading, report| match judge(reading) {
        Err(error) if error.input() != Some(Input::Route) => None,
        other => Some(other.as_ref().ok() == report),
    })
}
