//! What every search of a puzzle can answer, and the loop that has it follow the schedule.

use super::bounds::Bounds;
use super::outcome::{Limit, Solution};
use super::schedule::{Outlook, Prospect, Report, Schedule, Step};
use crate::board::Move;
use crate::control::{Control, Instant, Stopped};

/// It does not follow the threads, so that a width gives the same moves on any machine.
pub(super) const ATTEMPTS_AT_A_GIVEN_WIDTH: usize = 1;

pub(super) trait Worker<'a> {
    fn bounds(&mut self) -> &mut Bounds<'a>;

    /// Follows the method of the options, until the proof or a limit.
    fn follow_method(&mut self) -> Result<(), Stopped>;

    /// Every solution as short as the proven one.
    fn list_shortest(&mut self) -> Result<Vec<Vec<Move>>, Stopped>;

    /// The directions in which a solution can begin that takes `rest` more moves, the least it can.
    fn first_moves(&mut self, rest: usize) -> Result<Vec<Move>, Stopped>;

    fn prospect(&self) -> Prospect;

    fn take(&mut self, step: Step, has_timed_a_beam: bool) -> Result<(), Stopped>;

    fn search(&mut self) -> Stopped {
        let ended = if self.bounds().is_proven() { Ok(()) } else { self.follow_method() };
        self.bounds().stopped(ended)
    }

    fn solution(&mut self) -> Result<Solution, Limit> {
        let stopped = self.search();
        self.bounds().take_solution(stopped)
    }

    fn distance(&mut self) -> Result<usize, Limit> {
        let stopped = self.search();
        self.bounds().distance(stopped)
    }

    fn all_solutions(&mut self) -> Result<Vec<Solution>, Limit> {
        let all = match self.search() {
            Stopped::Proven => self.list_shortest(),
            stopped => Err(stopped),
        };
        self.bounds().solutions(all)
    }

    fn optimal_moves(&mut self) -> Result<Vec<Move>, Limit> {
        let Some(rest) = self.distance()?.checked_sub(1) else { return Ok(Vec::new()) };
        let mut moves = self.first_moves(rest).map_err(|stopped| self.bounds().limit(stopped))?;
        moves.sort_by_key(|&mv| mv as u8);
        Ok(moves)
    }

    /// `stride` is the least gap between two lengths.
    fn follow(
        &mut self,
        mut schedule: Schedule,
        stride: usize,
        control: &Control,
    ) -> Result<(), Stopped> {
        let mut ended = Ok(());
        loop {
            let bounds = self.bounds();
            let (lower, upper, nodes) = (bounds.lower(), bounds.upper(), bounds.nodes);
            let outlook = Outlook {
                seconds_left: if ended.is_ok() { control.seconds_left() } else { 0.0 },
                gap: upper.map(|upper| upper.saturating_sub(lower).div_ceil(stride)),
                has_room: bounds.has_room(),
                prospect: self.prospect(),
            };
            let (step, start) = (schedule.next(outlook), Instant::now());
            if step == Step::Stop {
                return ended.and(if outlook.has_room {
                    Ok(())
                } else {
                    Err(Stopped::MemoryLimit)
                });
            }
            let taken = match (step, self.take(step, schedule.has_timed_a_beam())) {
                // A step that runs out of its own time has not run out of the caller's.
                (Step::Probe { .. } | Step::Iterate { .. }, Err(Stopped::TimeLimit)) => Ok(()),
                (_, taken) => taken,
            };
            ended = ended.and(taken).and(control.check());
            let bounds = self.bounds();
            let members = (bounds.nodes - nodes) as usize / bounds.upper().unwrap_or(1).max(1);
            let report = Report {
                seconds: start.elapsed().as_secs_f64(),
                is_shorter: bounds.upper() != upper,
                was_cramped: matches!(step, Step::Beam { width } if members < width / 2),
            };
            schedule.record(step, report);
        }
    }
}
