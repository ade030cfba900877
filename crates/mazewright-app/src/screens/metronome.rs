//! From the time that a front end measures to the steps of a session.

use std::time::Duration;

/// After a longer stall, such as a suspended laptop, a session goes on and does not rush to catch up.
const LONGEST_STALL: Duration = Duration::from_secs(1);

/// Turns elapsed time into whole steps, and keeps what is left over for the next frame.
#[derive(Clone, Debug, Default)]
pub(crate) struct Metronome {
    spare: Duration,
}

impl Metronome {
    pub(crate) fn steps(&mut self, elapsed: Duration, step: Duration) -> u64 {
        let nanos = (self.spare + elapsed.min(LONGEST_STALL)).as_nanos();
        let step = step.as_nanos().max(1);
        self.spare = Duration::from_nanos((nanos % step) as u64);
        (nanos / step) as u64
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const STEP: Duration = Duration::from_millis(50);

    #[test]
    fn no_time_is_lost_between_frames() {
        for frames in [7, 30, 144] {
            let mut metronome = Metronome::default();
            let frame = Duration::from_secs(1) / frames + Duration::from_nanos(1);
            assert_eq!((0..frames).map(|_| metronome.steps(frame, STEP)).sum::<u64>(), 20);
        }
    }

    #[test]
    fn a_stall_is_not_made_up_for() {
        assert_eq!(Metronome::default().steps(Duration::MAX, STEP), 20);
    }
}
