//! Seeded boards of the kinds that people bring.

use anyhow::ensure;
use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{RngCore, SeedableRng};
use taquin::{Board, Generator, Goal, Move, Size};

/// The first six take an amount.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Kind {
    /// So many random moves from the goal, none undoing the last
    Scramble,
    /// So many pairs of swaps, of tiles anywhere
    Swaps,
    /// A mixed square of this side, anywhere
    Patch,
    /// A mixed square of this side, in the blank's corner
    Corner,
    /// Random among the solvable boards with so many walls, anywhere
    Walls,
    /// Uniformly random, with so many blanks
    Blanks,
    /// Uniformly random
    Random,
    /// Uniformly random, toward a goal with the blank in the middle
    Middle,
}

impl Kind {
    pub fn describe(self, amount: usize) -> String {
        match self {
            Kind::Scramble => format!("scrambled by {amount} moves"),
            Kind::Swaps => format!("with {} swaps", 2 * amount),
            Kind::Patch => format!("with a mixed {amount}x{amount}"),
            Kind::Corner => format!("with a mixed {amount}x{amount} corner"),
            Kind::Walls => format!("random, with {amount} walls"),
            Kind::Blanks => format!("random, with {amount} blanks"),
            Kind::Random => "random".to_owned(),
            Kind::Middle => "random, with the blank's home in the middle".to_owned(),
        }
    }
}

pub struct Maker {
    kind: Kind,
    size: Size,
    amount: usize,
    pub goal: Goal,
    uniform: Generator,
    random: ChaCha8Rng,
}

impl Maker {
    pub fn new(kind: Kind, size: Size, amount: usize, seed: u64) -> anyhow::Result<Self> {
        let side = size.rows().min(size.cols());
        ensure!(
            side >= 2 || matches!(kind, Kind::Random | Kind::Middle),
            "a line cannot be mixed so"
        );
        ensure!(
            !matches!(kind, Kind::Patch | Kind::Corner) || (2..=side).contains(&amount),
            "--amount must be 2 to {side}"
        );
        let (cells, mut random) = (size.cells(), ChaCha8Rng::seed_from_u64(seed));
        let is_shaped = matches!(kind, Kind::Walls | Kind::Blanks);
        ensure!(!is_shaped || amount < cells, "--amount must be under {cells}");
        let mut tiles = Goal::Last.board(size)?.tiles().to_vec();
        match kind {
            Kind::Middle => {
                tiles[size.rows() / 2 * size.cols() + size.cols() / 2..].rotate_right(1)
            }
            Kind::Blanks => tiles[cells - amount..].fill(0),
            Kind::Walls => {
                while tiles.iter().filter(|&&tile| tile == Board::WALL).count() < amount {
                    tiles[random.next_u64() as usize % (cells - 1)] = Board::WALL;
                }
            }
            _ => {}
        }
        let goal = match is_shaped || kind == Kind::Middle {
            true => Goal::Board(Board::with_blanks(size, tiles)?),
            false => Goal::Last,
        };
        let uniform = Generator::new(size, &goal, seed)?;
        Ok(Self { kind, size, amount, goal, uniform, random })
    }

    pub fn next(&mut self) -> anyhow::Result<Board> {
        let (size, amount) = (self.size, self.amount);
        let mut board = self.goal.board(size)?;
        let mut tiles = board.tiles().to_vec();
        match self.kind {
            Kind::Walls | Kind::Blanks | Kind::Random | Kind::Middle => {
                return Ok(self.uniform.random());
            }
            Kind::Scramble => {
                let (mut made, mut back) = (0, None);
                while made < amount {
                    let mv = Move::ALL[self.below(4)];
                    if Some(mv) != back && board.slide(mv).is_some() {
                        (made, back) = (made + 1, Some(mv.opposite()));
                    }
                }
                return Ok(board);
            }
            Kind::Swaps => self.swap(&mut tiles, &Vec::from_iter(0..size.cells() - 1), 2 * amount),
            Kind::Patch | Kind::Corner => {
                let [top, left] = [size.rows(), size.cols()].map(|side| {
                    if self.kind == Kind::Corner {
                        side - amount
                    } else {
                        self.below(side - amount + 1)
                    }
                });
                let cells = (0..amount * amount)
                    .map(|at| (top + at / amount) * size.cols() + left + at % amount);
                let cells: Vec<usize> = cells.filter(|&cell| tiles[cell] != 0).collect();
                self.swap(&mut tiles, &cells, 2 * cells.len() * amount);
            }
        }
        Ok(Board::new(size, tiles)?)
    }

    /// An even `count` keeps a board solvable.
    fn swap(&mut self, tiles: &mut [u16], cells: &[usize], count: usize) {
        for _ in 0..count {
            let first = self.below(cells.len());
            tiles
                .swap(cells[first], cells[(first + 1 + self.below(cells.len() - 1)) % cells.len()]);
        }
    }

    fn below(&mut self, count: usize) -> usize {
        (self.random.next_u64() % count as u64) as usize
    }
}
