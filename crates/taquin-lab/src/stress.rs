//! Many seeded boards of mixed sizes, goals, methods, metrics and limits, each checked by replay.

use std::time::{Duration, Instant};

use anyhow::{Context, ensure};
use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{RngCore, SeedableRng};
use taquin::{
    Board, Error, Generator, Goal, Heuristic, Method, Metric, Move, Options, Pattern, Size,
    Solution, Solver,
};
use taquin_front::units::parse_time;

/// Boards this small are also solved by breadth-first search.
const MOST_CELLS_FOR_BFS: usize = 8;

#[derive(clap::Args)]
pub struct Args {
    #[arg(long, default_value_t = 100_000)]
    count: u64,
    /// The seed of the first case. Each case has its own, so that one can be run again alone
    #[arg(long, default_value_t = 0)]
    seed: u64,
    /// Give every case this limit and sides of 2 to 30, and count the runs that pass it
    #[arg(long, value_parser = parse_time)]
    time_limit: Option<Duration>,
}

struct Case {
    board: Board,
    goal: Goal,
    options: Options,
}

/// Tiles that differ by a multiple of `kinds` look alike.
fn with_like_tiles(board: &Board, goal: &Goal, kinds: u16) -> Result<(Board, Goal), Error> {
    let merged = |board: &Board| {
        let kind = |&tile: &u16| tile.checked_sub(1).map_or(0, |it| it % kinds + 1);
        Board::with_like_tiles(board.size(), board.tiles().iter().map(kind).collect::<Vec<_>>())
    };
    Ok((merged(board)?, Goal::Board(merged(&goal.board(board.size())?)?)))
}

/// About one cell in `rarity` is named.
fn partial(
    goal: &Board,
    rarity: usize,
    below: &mut impl FnMut(usize) -> usize,
) -> Result<Goal, Error> {
    let cells = goal.tiles().iter().map(|&tile| (below(rarity) == 0).then_some(tile));
    Ok(Goal::Partial(Pattern::new(goal.size(), cells.collect::<Vec<_>>())?))
}

impl Case {
    fn new(seed: u64, time_limit: Option<Duration>) -> anyhow::Result<Self> {
        let mut random = ChaCha8Rng::seed_from_u64(seed);
        let mut below = |end: usize| random.next_u32() as usize % end;
        let (least, most) = match time_limit {
            Some(_) => (2, 30),
            None => (1, [3, 4, 4, 5, 6, 8, 14, 30][below(8)]),
        };
        let size = Size::new(least + below(most - least + 1), least + below(most - least + 1))?;
        let shuffled = Goal::Board(Generator::new(size, &Goal::Snail, !seed)?.random());
        let goal = [Goal::Last, Goal::First, Goal::Snail, shuffled][below(4)].clone();
        let mut board = Generator::new(size, &goal, seed)?.random();
        // Boards near the goal take other paths through the solver.
        if time_limit.is_none() && below(4) == 0 {
            board = goal.board(size)?;
            (0..below(80)).for_each(|_| _ = board.slide(Move::ALL[below(4)]));
        }
        let (board, goal) = match below(4) {
            0 => with_like_tiles(&board, &goal, 2 + below(4) as u16)?,
            1 => (board, partial(&goal.board(size)?, 1 + below(4), &mut below)?),
            _ => (board, goal),
        };
        let limit = time_limit.unwrap_or(Duration::from_micros([0, 200, 1000, 5000][below(4)]));
        let metric = [Metric::Single, Metric::Single, Metric::Multi][below(3)];
        let options = Options::new().goal(goal.clone()).metric(metric).time_limit(limit);
        Ok(Self { board, goal, options })
    }

    /// With the time taken.
    fn solve(&self, solver: &Solver, options: &Options) -> anyhow::Result<(Solution, Duration)> {
        let start = Instant::now();
        let solution = solver.solve(&self.board, options)?.solved().context("no solution")?;
        let (elapsed, mut end) = (start.elapsed(), self.board.clone());
        ensure!(solution.moves().iter().all(|&mv| end.slide(mv).is_some()), "an illegal move");
        ensure!(self.goal.pattern(end.size())?.matches(&end), "the moves do not reach the goal");
        ensure!(solution.lower_bound() <= solution.length(), "the bound is too high");
        Ok((solution, elapsed))
    }

    /// Returns the time taken beyond that of a first solution.
    fn check(&self, solver: &Solver) -> anyhow::Result<Duration> {
        let (solution, elapsed) = self.solve(solver, &self.options)?;
        let (reduced, first) = self.solve(solver, &self.options.clone().method(Method::Reduce))?;
        ensure!(solution.length() <= reduced.length(), "reduction alone is shorter");
        let lesson = self.solve(solver, &self.options.clone().method(Method::Human))?.0;
        let taught: usize = lesson.stages().iter().map(|stage| stage.moves().len()).sum();
        ensure!(taught == lesson.moves().len(), "the stages do not cover the lesson");
        if self.board.size().cells() <= MOST_CELLS_FOR_BFS {
            let plain = self.options.clone().method(Method::Bfs).time_limit(Duration::MAX);
            let shortest = self.solve(solver, &plain)?.0.length();
            ensure!(solution.lower_bound() <= shortest, "the bound is above the shortest");
            // A wide goal has no table that would answer within any limit.
            let unhurried = self.solve(solver, &plain.clone().method(Method::Auto))?.0;
            let proven = if self.goal.is_wide() { &unhurried } else { &solution };
            ensure!(proven.is_optimal() && proven.length() == shortest, "not the shortest");
            for method in [Method::Astar, Method::Greedy, Method::Dfs] {
                let found = self.solve(solver, &plain.clone().method(method))?.0;
                ensure!(found.lower_bound() <= shortest, "{method} claims too high a bound");
                ensure!(method != Method::Astar || found.length() == shortest, "A* differs");
            }
            // At this size a complete table has answered, so IDA* must be asked for.
            for heuristic in [Heuristic::Manhattan, Heuristic::Auto, Heuristic::Tables] {
                let ida = plain.clone().method(Method::Ida).heuristic(heuristic);
                ensure!(
                    self.solve(solver, &ida)?.0.length() == shortest,
                    "IDA* differs with {heuristic}"
                );
            }
        }
        Ok(elapsed.saturating_sub(first))
    }
}

pub fn run(args: &Args) -> anyhow::Result<()> {
    let cache = tempfile::tempdir()?;
    let solver = Solver::builder().cache(Some(taquin::Cache::new(cache.path()))).build();
    let mut overruns = 0;
    for seed in args.seed..args.seed + args.count {
        let case = Case::new(seed, args.time_limit)?;
        let spent = case.check(&solver).with_context(|| format!("case {seed}: {}", case.board))?;
        if args.time_limit.is_some_and(|limit| spent > limit.mul_f64(1.1)) {
            println!("case {seed}, {}: {spent:.1?} after the first solution", case.board.size());
            overruns += 1;
        }
    }
    println!("{} cases replay to the goal", args.count);
    if args.time_limit.is_some() {
        println!(
            "{overruns} passed the limit by more than 10% plus the time of the first solution"
        );
    }
    Ok(())
}
