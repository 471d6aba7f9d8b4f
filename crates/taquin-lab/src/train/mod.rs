//! Training the beam's weights on its own solutions of random boards.

mod model;

use std::collections::{HashMap, VecDeque};
use std::path::PathBuf;
use std::sync::Mutex;
use std::time::Instant;

use anyhow::Context;
use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{RngCore, SeedableRng};
use taquin::training::{self, Episode, Lesson, Network};
use taquin::{Metric, Size};

use model::{Learner, Weights};

const EPISODES_PER_ROUND: usize = 24;
const ROUNDS_REMEMBERED: usize = 100;
const CONTESTS_PER_STEP: usize = 128;

const RIVALS: usize = 3;
/// For the costs of long slides.
const SCRAMBLES: f64 = 1500.0;

#[derive(clap::Args)]
pub struct Args {
    /// The folder for the weights files
    #[arg(long, default_value = "crates/taquin/weights")]
    out: PathBuf,
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// Multiplies the length of every stage
    #[arg(long, default_value_t = 1.0)]
    effort: f64,
}

/// One stretch of training.
#[derive(Clone, Copy)]
struct Stage {
    name: &'static str,
    /// The stage whose weights it starts from.
    after: Option<&'static str>,
    metric: Metric,
    /// The least and the greatest side of the square boards; rectangles have about as many cells.
    sides: (usize, usize),
    width: usize,
    rounds: usize,
    /// It falls to zero over the stage.
    rate: f32,
}

/// Small boards come first: they teach the most in the least time. A stage that repeats a name
/// replaces those weights.
#[rustfmt::skip]
const STAGES: [Stage; 6] = [
    Stage { name: "base",   after: None,           metric: Metric::Single, sides: (5, 7),  width: 60,  rounds: 700, rate: 1e-3 },
    Stage { name: "medium", after: Some("base"),   metric: Metric::Single, sides: (7, 8),  width: 200, rounds: 700, rate: 6e-4 },
    Stage { name: "large",  after: Some("medium"), metric: Metric::Single, sides: (9, 12), width: 150, rounds: 260, rate: 4e-4 },
    Stage { name: "small",  after: Some("medium"), metric: Metric::Single, sides: (5, 6),  width: 400, rounds: 1000, rate: 5e-4 },
    Stage { name: "multi",  after: Some("medium"), metric: Metric::Multi,  sides: (4, 9),  width: 60,  rounds: 600, rate: 1e-3 },
    Stage { name: "medium", after: Some("medium"), metric: Metric::Single, sides: (7, 8),  width: 600, rounds: 900, rate: 4e-4 },
];

/// It goes on from the stored weights, with boards of its own, so it can be repeated alone.
#[rustfmt::skip]
const LAST_STAGE: Stage =
    Stage { name: "medium", after: Some("medium"), metric: Metric::Single, sides: (7, 7),  width: 800, rounds: 500, rate: 2e-4 };

pub fn run(args: &Args) -> anyhow::Result<()> {
    let mut random = ChaCha8Rng::seed_from_u64(args.seed);
    let mut trained: HashMap<&str, Weights> = HashMap::new();
    let write = |name: &str, bytes: Vec<u8>| {
        let path = args.out.join(name).with_extension("bin");
        std::fs::write(&path, bytes).with_context(|| format!("cannot write {}", path.display()))
    };
    write("slides", training::learn_slides(args.seed, (SCRAMBLES * args.effort).ceil() as usize))?;
    for (index, stage) in STAGES.into_iter().chain([LAST_STAGE]).enumerate() {
        eprintln!("{}", stage.name);
        let weights = match stage.after {
            Some(earlier) if index == STAGES.len() => {
                random = ChaCha8Rng::seed_from_u64(args.seed);
                trained[earlier].as_stored()
            }
            Some(earlier) => trained[earlier].clone(),
            None => Weights::initial(|| random.next_u32() as f32 / u32::MAX as f32),
        };
        let rounds = (stage.rounds as f64 * args.effort).ceil() as usize;
        let weights = train(weights, Stage { rounds, ..stage }, &mut random);
        if stage.after.is_some() {
            write(stage.name, weights.to_bytes())?;
        }
        trained.insert(stage.name, weights);
    }
    Ok(())
}

fn below(random: &mut ChaCha8Rng, count: usize) -> usize {
    (random.next_u64() % count as u64) as usize
}

/// Mostly squares with the blank's home in a corner, since those are what people solve.
fn lesson(stage: Stage, random: &mut ChaCha8Rng) -> Lesson {
    let side = stage.sides.0 + below(random, stage.sides.1 - stage.sides.0 + 1);
    let cols = if below(random, 4) == 0 { 2 + below(random, side - 1) } else { side };
    let rows = (side * side / cols).min(2 * side + 2);
    let size = Size::new(rows, cols).expect("the sides are small");
    let blank_home = if below(random, 5) == 0 { below(random, size.cells()) } else { 0 };
    Lesson { size, blank_home, metric: stage.metric, width: stage.width, rivals: RIVALS }
}

/// Each round plays new boards with the last round's weights while it learns from earlier ones, so
/// the result does not depend on the threads.
fn train(weights: Weights, stage: Stage, random: &mut ChaCha8Rng) -> Weights {
    let threads = std::thread::available_parallelism().map_or(1, usize::from);
    let mut learner = Learner::new(weights);
    let mut pool: VecDeque<Episode> = VecDeque::new();
    let (start, mut losses, mut ratios) = (Instant::now(), Vec::new(), Vec::new());
    for round in 0..stage.rounds {
        let network =
            Network::from_bytes(&learner.weights.to_bytes()).expect("the weights are whole");
        let lessons: Vec<_> = (0..EPISODES_PER_ROUND)
            .map(|index| (index, lesson(stage, random), random.next_u64()))
            .collect();
        let (lessons, played) = (Mutex::new(lessons), Mutex::new(Vec::new()));
        let play = || {
            while let Some((index, lesson, seed)) =
                { lessons.lock().expect("no player panics").pop() }
            {
                let episode = training::play(&network, lesson, seed);
                played.lock().expect("no player panics").push((index, episode));
            }
        };
        std::thread::scope(|scope| {
            (1..threads).for_each(|_| drop(scope.spawn(play)));
            let rate = stage.rate * (1.0 - round as f32 / stage.rounds as f32);
            losses.extend(learn(&mut learner, &pool, rate, random));
            play();
        });
        let mut played = played.into_inner().expect("no player panics");
        played.sort_by_key(|&(index, _)| index);
        ratios.extend(played.iter().map(|(_, episode)| episode.ratio));
        pool.extend(
            played
                .into_iter()
                .map(|(_, episode)| episode)
                .filter(|episode| !episode.contests.is_empty()),
        );
        pool.drain(..pool.len().saturating_sub(ROUNDS_REMEMBERED * EPISODES_PER_ROUND));

        if (round + 1) % stage.rounds.div_ceil(8) == 0 {
            let solved: Vec<f64> = ratios.iter().flatten().copied().collect();
            eprintln!(
                "round {:5}  {:4.0} s  loss {:.4}  length {:.4} x Manhattan  unsolved {:.2}%",
                round + 1,
                start.elapsed().as_secs_f64(),
                losses.iter().sum::<f32>() / losses.len() as f32,
                solved.iter().sum::<f64>() / solved.len() as f64,
                100.0 * (ratios.len() - solved.len()) as f64 / ratios.len() as f64,
            );
            losses.clear();
            ratios.clear();
        }
    }
    learner.weights
}

/// Studies each contest about one and a half times over its life in the pool. Returns each step's loss.
fn learn(
    learner: &mut Learner,
    pool: &VecDeque<Episode>,
    rate: f32,
    random: &mut ChaCha8Rng,
) -> Vec<f32> {
    let contests: usize = pool.iter().map(|episode| episode.contests.len()).sum();
    let per_round = contests * EPISODES_PER_ROUND / pool.len().max(1);
    let step = |_| {
        let draw = |_| {
            let episode = &pool[below(random, pool.len())];
            (episode, &episode.contests[below(random, episode.contests.len())][..])
        };
        learner.step(&(0..CONTESTS_PER_STEP).map(draw).collect::<Vec<_>>(), rate)
    };
    (0..per_round * 3 / 2 / CONTESTS_PER_STEP).map(step).collect()
}
