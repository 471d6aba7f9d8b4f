//! One puzzle's search: it takes the steps of the chosen method.

use super::bounds::Bounds;
use super::engine::{Branch, Engine, Findings, Terms};
use super::head_start::HeadStart;
use super::improver::Improver;
use super::kinds;
use super::options::{Method, Options};
use super::outcome::{Limit, Solution};
use super::prover::Prover;
use super::schedule::{Aim, Outlook, PROBE_NODES, Report, Schedule, Step};
use crate::beam::Width;
use crate::beam::shorten::Pass;
use crate::control::{Control, Instant, Stopped};
use crate::puzzle::{Board, Goal, Metric, Move, Puzzle};
use crate::tables::cells::MAX_CELLS;

/// It does not follow the threads, so that a width gives the same moves on any machine.
const ATTEMPTS_AT_A_GIVEN_WIDTH: usize = 1;
/// With no moves to spare, one move's subtree is about this many times smaller than an iteration.
const FIRST_MOVES: u64 = 4;
/// A related puzzle gets this part of the time left, and no more than the default limit.
const BORROWING_SHARE: f64 = 0.4;
/// A puzzle is mostly in order if under this part of its cells lack what they want.
const FEW_UNMET: f64 = 0.25;

pub(super) struct Run<'a> {
    puzzle: &'a Puzzle,
    options: &'a Options,
    aim: Aim,
    control: Control<'a>,
    /// With the numbers of the tiles that a partial goal leaves out.
    pub board: Option<&'a Board>,
    pub bounds: Bounds<'a>,
    prover: Prover,
    improver: Improver<'a>,
}

impl<'a> Run<'a> {
    /// `puzzle` must be solvable.
    pub fn new(
        puzzle: &'a Puzzle,
        terms: Terms,
        options: &'a Options,
        (aim, control): (Aim, Control<'a>),
    ) -> Self {
        let (metric, (searches, beams)) = (terms.metric, kinds::choose(puzzle, &terms));
        let mut bounds = Bounds::new(puzzle, metric, control);
        bounds.iterations = (options.method == Method::Ida).then(Vec::new);
        Self {
            puzzle,
            options,
            aim,
            control,
            board: None,
            bounds,
            prover: Prover::new(Engine::new(searches, terms), puzzle.stride(metric)),
            improver: Improver::new(beams, puzzle, metric),
        }
    }

    pub fn take_over(&mut self, HeadStart { headway, elapsed, discards }: HeadStart) {
        self.control = self.control.within(self.control.seconds_left() - elapsed.as_secs_f64());
        (self.bounds.nodes, self.bounds.earlier) = (headway.nodes, elapsed);
        if discards == self.prover.engine.store().discards() {
            self.bounds.raise(headway.lower_bound);
        }
        headway.solution.into_iter().for_each(|moves| self.bounds.offer(moves));
    }

    pub fn solution(&mut self) -> Result<Solution, Limit> {
        let stopped = self.undamaged(Self::search);
        self.bounds.take_solution(stopped)
    }

    pub fn distance(&mut self) -> Result<usize, Limit> {
        self.undamaged(Self::prove)
    }

    pub fn all_solutions(&mut self) -> Result<Vec<Solution>, Limit> {
        let findings = self.undamaged(|run| {
            let distance = run.prove()?;
            let branch = Branch::whole(distance, run.prover.next_work(&run.bounds, &run.control));
            let (engine, nodes) = (&run.prover.engine, &mut run.bounds.nodes);
            engine
                .search_branch(branch, true, nodes, &run.control)
                .map_err(|it| run.bounds.limit(it))
        })?;
        let Findings::Solutions(all) = findings else {
            unreachable!("a solution of this length is known")
        };
        Ok(all.into_iter().map(|moves| self.bounds.replayed(moves, Stopped::Proven)).collect())
    }

    pub fn optimal_moves(&mut self) -> Result<Vec<Move>, Limit> {
        self.undamaged(|run| {
            let Some(rest) = run.prove()?.checked_sub(1) else { return Ok(Vec::new()) };
            let mut moves = Vec::from_iter(run.bounds.best().map(|best| best[0]));
            for slide in run.puzzle.choices(run.options.metric) {
                if !moves.contains(&slide.direction)
                    && run.is_within(&run.puzzle.after(&Vec::from_iter(slide.moves())), rest)?
                {
                    moves.push(slide.direction);
                }
            }
            moves.sort();
            Ok(moves)
        })
    }

    /// Does `work` again for as long as tables turn out to have been damaged meanwhile.
    fn undamaged<T>(&mut self, work: impl Fn(&mut Self) -> T) -> T {
        loop {
            let result = work(self);
            if !self.prover.heeds_damage(&mut self.bounds) {
                return result;
            }
        }
    }

    fn prove(&mut self) -> Result<usize, Limit> {
        if let Some(distance) = self.prover.engine.searches.distance() {
            self.bounds.raise(distance);
            return Ok(distance);
        }
        let stopped = self.search();
        self.bounds.distance(stopped)
    }

    /// Whether `next` can be solved in `length` moves, given that fewer cannot.
    fn is_within(&mut self, next: &Puzzle, length: usize) -> Result<bool, Limit> {
        if length == 0 {
            return Ok(next.unmet() == 0);
        }
        let terms = &self.prover.engine.terms;
        let (searches, _) = kinds::choose(next, terms);
        if let Some(distance) = searches.distance() {
            return Ok(distance == length);
        }
        let work = self.prover.next_work(&self.bounds, &self.control) / FIRST_MOVES;
        let (engine, nodes) = (Engine::new(searches, terms.clone()), &mut self.bounds.nodes);
        let findings =
            engine.search_branch(Branch::whole(length, work), false, nodes, &self.control);
        Ok(matches!(
            findings.map_err(|stopped| self.bounds.limit(stopped))?,
            Findings::Solutions(_)
        ))
    }

    /// Follows the method of the options, until the proof or a limit.
    fn search(&mut self) -> Stopped {
        let ended = match (self.options.method, self.options.width) {
            _ if self.bounds.is_proven() => Ok(()),
            // The blank can only walk to the nearest cell that will do.
            _ if self.puzzle.size.is_line() && !self.puzzle.is_shaped() => {
                self.construct();
                self.bounds.raise(self.bounds.upper().unwrap_or(0));
                Ok(())
            }
            // This is then the first solution, which no limit may cut short.
            _ if self.prover.engine.searches.distance().is_some() => {
                self.prover.prove(u64::MAX, &mut self.bounds, &Control::unlimited())
            }
            (Method::Auto, _) => self.follow_schedule(self.aim),
            (Method::Beam, None) => self.follow_schedule(Aim::Beams),
            (Method::Beam, Some(width)) => {
                self.construct();
                let (width, spare) = (Width::fixed(width), self.spare());
                self.improver.beam(width, ATTEMPTS_AT_A_GIVEN_WIDTH, &mut self.bounds, &spare);
                self.control.check()
            }
            (Method::Reduce | Method::Human, _) => {
                self.construct();
                Ok(())
            }
            _ => self.prover.prove(u64::MAX, &mut self.bounds, &self.control),
        };
        self.bounds.stopped(ended)
    }

    fn spare(&self) -> Control<'a> {
        self.prover.engine.store().spare(&self.control)
    }

    fn construct(&mut self) {
        self.bounds.raise(self.prover.engine.searches.plain_bound());
        self.improver.construct(&mut self.bounds, &self.control);
    }

    /// A solution of a related puzzle is one of this too, and where that puzzle is mostly in order, it
    /// is often far better than any that this one's own methods find.
    fn construct_or_borrow(&mut self) {
        let (metric, before) = (self.options.metric, self.bounds.upper());
        let whole = self
            .board
            .zip(self.whole_goal())
            .and_then(|(board, goal)| Puzzle::new(board, &goal).ok());
        if let Some(whole) = whole.filter(Puzzle::is_solvable) {
            self.borrow(&whole, metric);
        } else if metric == Metric::Multi {
            self.borrow(self.puzzle, Metric::Single);
        }
        if self.bounds.upper() == before {
            self.construct()
        } else {
            self.bounds.raise(self.prover.engine.searches.plain_bound())
        }
    }

    /// The standard goal that meets a partial one, if any does.
    fn whole_goal(&self) -> Option<Goal> {
        let (Goal::Partial(pattern), Some(board)) = (&self.options.goal, self.board) else {
            return None;
        };
        let meets = |goal: &Goal| goal.board_for(board).is_ok_and(|it| pattern.matches(&it));
        [Goal::Last, Goal::First, Goal::Snail].into_iter().find(meets)
    }

    fn borrow(&mut self, relative: &Puzzle, metric: Metric) {
        let terms = Terms { metric, is_for_proof: false, ..self.prover.engine.terms.clone() };
        let seconds = (BORROWING_SHARE * self.control.seconds_left())
            .min(Options::DEFAULT_TIME_LIMIT.as_secs_f64());
        let control = Control { observer: None, ..self.control.within(seconds) };
        let options = self.options.clone().metric(metric);
        let mut other = Run::new(relative, terms, &options, (Aim::Solution, control));
        let cells = relative.size.cells();
        let is_in_order = cells > MAX_CELLS && (relative.unmet() as f64) < FEW_UNMET * cells as f64;
        if is_in_order || !relative.is_shaped() && other.improver.beams.is_erratic() {
            other.search();
        } else if cells > MAX_CELLS {
            // A limit only means that there is nothing to borrow.
            _ = other.prover.prove(PROBE_NODES, &mut other.bounds, &control);
        }
        self.bounds.nodes += other.bounds.nodes;
        self.improver.reserve_seconds = other.improver.reserve_seconds;
        if let Some(moves) = other.bounds.best() {
            self.bounds.offer(self.puzzle.cut_short(moves.to_vec()));
        }
    }

    fn follow_schedule(&mut self, aim: Aim) -> Result<(), Stopped> {
        let beams = &mut self.improver.beams;
        let mut schedule = Schedule::new(aim, beams.expected_levels(), beams.is_erratic());
        let mut ended = Ok(());
        loop {
            let (lower, upper, nodes) =
                (self.bounds.lower(), self.bounds.upper(), self.bounds.nodes);
            let outlook = Outlook {
                seconds_left: if ended.is_ok() { self.control.seconds_left() } else { 0.0 },
                gap: upper.map(|upper| upper.saturating_sub(lower).div_ceil(self.prover.stride)),
                has_room: self.bounds.has_room(),
                prospect: self.prover.prospect(&self.bounds, &self.control),
            };
            let (step, start) = (schedule.next(outlook), Instant::now());
            if step == Step::Stop {
                return ended.and(outlook.has_room.then_some(()).ok_or(Stopped::MemoryLimit));
            }
            let taken = match (step, self.take(step, schedule.has_timed_a_beam())) {
                // A step that runs out of its own time has not run out of the caller's.
                (Step::Probe { .. } | Step::Iterate { .. }, Err(Stopped::TimeLimit)) => Ok(()),
                (_, taken) => taken,
            };
            ended = ended.and(taken).and(self.control.check());
            let members =
                (self.bounds.nodes - nodes) as usize / self.bounds.upper().unwrap_or(1).max(1);
            let report = Report {
                seconds: start.elapsed().as_secs_f64(),
                is_shorter: self.bounds.upper() != upper,
                was_cramped: matches!(step, Step::Beam { width } if members < width / 2),
            };
            schedule.record(step, report);
        }
    }

    fn take(&mut self, step: Step, has_timed_a_beam: bool) -> Result<(), Stopped> {
        let spare = &self.spare();
        let Self { bounds, prover, improver, control, .. } = self;
        let threads = control.pool.threads();
        match step {
            Step::Probe { seconds } => {
                prover.prove(PROBE_NODES, bounds, &control.within(seconds))?
            }
            Step::Iterate { seconds } => prover.iterate_once(bounds, &control.within(seconds))?,
            Step::Leap => prover.leap(bounds, control)?,
            Step::Shorten { pass, first_width } => {
                improver.shorten(Pass::of_series(pass, first_width), bounds, spare)?;
            }
            Step::Rework { pass } => improver.rework(pass, bounds, spare),
            Step::Reduce => self.construct_or_borrow(),
            Step::Beam { width } => improver.beam(Width::fixed(width), threads, bounds, spare),
            Step::LastBeam { width } => {
                let width = Width::timed(width, bounds.upper().filter(|_| has_timed_a_beam));
                improver.beam(width, threads, bounds, spare);
            }
            Step::Stop => {}
        }
        Ok(())
    }
}
