//! The network in floating point, with its gradient.

use taquin::training::{BLANK, CLASSES, Episode, Example, LANES, MAGIC, TABLES, UNIT, WALL};

type Row = [f32; LANES];

const LEARNING_MOMENTS: (f32, f32) = (0.9, 0.999);

/// Weights, or anything of their shape. The last row starts with the two cost coefficients.
#[derive(Clone)]
pub struct Weights(Vec<Row>);

const COSTS: usize = TABLES * 256;

impl Weights {
    fn zero() -> Self {
        Self(vec![[0.0; LANES]; COSTS + 1])
    }

    /// Small random windows over a cost that grows a little faster than the Manhattan distance.
    pub fn initial(mut uniform: impl FnMut() -> f32) -> Self {
        let mut weights = Self::zero();
        weights.0[..COSTS].as_flattened_mut().fill_with(|| 0.04 * (uniform() - 0.5));
        weights.0[COSTS][..2].copy_from_slice(&[0.3, 1.6]);
        weights.tie();
        weights
    }

    pub fn as_stored(&self) -> Self {
        Self(self.0.iter().map(|row| row.map(|weight| (weight * UNIT).round() / UNIT)).collect())
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        let numbers = self.0[COSTS][..2].iter().chain(self.0[..COSTS].as_flattened());
        let bytes = numbers.flat_map(|weight| ((weight * UNIT).round() as i16).to_le_bytes());
        MAGIC.iter().copied().chain(bytes).collect()
    }

    /// Makes each odd lane the transpose of the lane before it, so that a board and its transpose
    /// score the same and teach the same. The blank's rows stay zero.
    fn tie(&mut self) {
        for table in 0..TABLES {
            let mirror_table = if table < 9 { table % 3 * 3 + table / 3 } else { table };
            for symbol in (0..CLASSES * CLASSES).chain([WALL.into()]) {
                let is_wall = symbol == usize::from(WALL);
                let mirror =
                    if is_wall { symbol } else { symbol % CLASSES * CLASSES + symbol / CLASSES };
                let (here, there) = (table * 256 + symbol, mirror_table * 256 + mirror);
                for lane in (0..LANES).step_by(2) {
                    let sum = self.0[here][lane] + self.0[there][lane + 1];
                    (self.0[here][lane], self.0[there][lane + 1]) = (sum, sum);
                }
            }
            self.0[table * 256 + usize::from(BLANK)] = [0.0; LANES];
        }
    }
}

/// Learns by Adam (Kingma and Ba, 2015) to score each contest's winner below its rivals.
pub struct Learner {
    pub weights: Weights,
    gradient: Weights,
    moments: [Weights; 2],
    steps: i32,
    /// Per example of a contest, each window's rows and the slope of each of its lanes.
    windows: Vec<Vec<([u16; TABLES], Row)>>,
}

impl Learner {
    pub fn new(weights: Weights) -> Self {
        let moments = [Weights::zero(), Weights::zero()];
        Self { weights, gradient: Weights::zero(), moments, steps: 0, windows: Vec::new() }
    }

    /// Takes one step on a batch of contests, and returns its mean loss.
    pub fn step(&mut self, batch: &[(&Episode, &[Example])], rate: f32) -> f32 {
        step(self, batch, rate)
    }

    /// Adds the gradient of the softmax loss, and returns that loss.
    #[inline(always)]
    fn study(&mut self, episode: &Episode, contest: &[Example]) -> f32 {
        self.windows.resize_with(self.windows.len().max(contest.len()), Vec::new);
        let mut scores = Vec::with_capacity(contest.len());
        for (example, windows) in contest.iter().zip(&mut self.windows) {
            scores.push(score(&self.weights, episode, example, windows));
        }
        let lowest = scores.iter().copied().fold(f32::INFINITY, f32::min);
        let odds: Vec<f32> = scores.iter().map(|score| (lowest - score).exp()).collect();
        let total: f32 = odds.iter().sum();
        for (index, (example, windows)) in contest.iter().zip(&self.windows).enumerate() {
            let pull = f32::from(index == 0) - odds[index] / total;
            for (rows, slopes) in windows {
                // A local copy cannot alias the gradient, so the sums below vectorise.
                let mut slopes = *slopes;
                slopes.iter_mut().for_each(|slope| *slope *= pull);
                for &row in rows {
                    let gradient = &mut self.gradient.0[usize::from(row)];
                    for lane in 0..LANES {
                        gradient[lane] += slopes[lane];
                    }
                }
            }
            for cost in 0..2 {
                self.gradient.0[COSTS][cost] +=
                    pull * (example.distances[cost] - contest[0].distances[cost]);
            }
        }
        total.ln() + scores[0] - lowest
    }

    #[inline(always)]
    fn update(&mut self, rate: f32, batch: usize) {
        self.gradient.tie();
        self.steps += 1;
        let (fast, slow) = LEARNING_MOMENTS;
        let rate = rate * (1.0 - slow.powi(self.steps)).sqrt() / (1.0 - fast.powi(self.steps));
        // Large enough that rarely seen symbols learn slowly, instead of learning noise.
        let floor = 2e-3 * batch as f32;
        let [means, squares] = self.moments.each_mut().map(|moment| moment.0.as_flattened_mut());
        let weights =
            self.weights.0.as_flattened_mut().iter_mut().zip(self.gradient.0.as_flattened_mut());
        for ((weight, gradient), (mean, square)) in weights.zip(means.iter_mut().zip(squares)) {
            // The tiny terms keep idle moments from becoming subnormal, which is very slow.
            *mean = fast * *mean + (1.0 - fast) * *gradient + 1e-20;
            *square = slow * *square + (1.0 - slow) * *gradient * *gradient + 1e-20;
            *weight -= rate * *mean / (square.sqrt() + floor);
            *gradient = 0.0;
        }
    }
}

#[multiversion::multiversion(targets("x86_64+avx2"))]
fn step(learner: &mut Learner, batch: &[(&Episode, &[Example])], rate: f32) -> f32 {
    let mut loss = 0.0;
    for (episode, contest) in batch {
        loss += learner.study(episode, contest);
    }
    learner.update(rate, batch.len());
    loss / batch.len() as f32
}

#[inline(always)]
fn score(
    weights: &Weights,
    episode: &Episode,
    example: &Example,
    windows: &mut Vec<([u16; TABLES], Row)>,
) -> f32 {
    windows.clear();
    let mut total = [0.0; LANES];
    for (centre, &place) in episode.places.iter().enumerate() {
        if place == WALL {
            continue;
        }
        let mut rows = [(9 * 256) + u16::from(place); TABLES];
        for line in 0..3 {
            let symbols =
                &example.symbols[centre + line * episode.stride - episode.stride - 1..][..3];
            for (col, &symbol) in symbols.iter().enumerate() {
                rows[3 * line + col] = (3 * line + col) as u16 * 256 + u16::from(symbol);
            }
        }
        let mut hidden = [0.0; LANES];
        for row in rows {
            let row = &weights.0[usize::from(row)];
            for lane in 0..LANES {
                hidden[lane] += row[lane];
            }
        }
        let mut slopes = [0.0; LANES];
        for lane in 0..LANES {
            let sign = if lane < LANES / 2 { 1.0 } else { -1.0 };
            slopes[lane] = if hidden[lane] > 0.0 { sign } else { 0.0 };
            total[lane] += slopes[lane] * hidden[lane];
        }
        windows.push((rows, slopes));
    }
    let costs = &weights.0[COSTS];
    total.iter().sum::<f32>() + costs[0] * example.distances[0] + costs[1] * example.distances[1]
}
