//! How fast a recorded solve was.

use std::time::Duration;

/// The time and the speed that a replay link states.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Timing {
    time: Duration,
    thousandths_a_second: u64,
}

impl Timing {
    /// Either figure follows from the other. One that is not positive is not known.
    pub(super) fn new(seconds: Option<f64>, speed: Option<f64>, moves: usize) -> Option<Self> {
        let known = |figure: Option<f64>| figure.filter(|&it| it > 0.0);
        let seconds = known(seconds).or(known(speed).map(|speed| moves as f64 / speed))?;
        let speed = known(speed).unwrap_or(moves as f64 / seconds);
        let thousandths = |figure: f64| (figure * 1e3).round() as u64;
        let time = Duration::from_millis(thousandths(seconds));
        Some(Self { time, thousandths_a_second: thousandths(speed) })
    }

    /// From the first move to the last, in whole milliseconds.
    pub fn time(self) -> Duration {
        self.time
    }

    /// Tiles moved in a second.
    pub fn tps(self) -> f64 {
        self.thousandths_a_second as f64 / 1e3
    }
}
