//! Shortening a solution by solving windows of it again.
//!
//! While the blank stays inside a small rectangle, its moves only rearrange that rectangle. Making
//! the same rearrangement is a small puzzle of its own, whatever tiles lie there.

use std::ops::Range;
use std::sync::Mutex;

use super::draft::Attempt;
use super::portfolio::Portfolio;
use super::small;
use super::width::Width;
use crate::control::Control;
use crate::pool::lock;
use crate::puzzle::{Metric, Move, Position, Puzzle, Rect, Size, Symmetry, push_cancelling};

/// Many narrow beams rework a solution better than a few wide ones.
pub(crate) const REWORK_WIDTH: usize = 48;
/// Reworking goes on from a solution that is up to this much longer than the best, which offers it
/// other boards to join.
pub(crate) const REWORK_SLACK: usize = 4;
/// The least and the greatest part of a solution that reworking keeps.
const KEPT: (f64, f64) = (0.1, 0.5);
/// Its multiples spread evenly.
const GOLDEN_RATIO: f64 = 0.618;

/// How one pass cuts a solution into windows, and how hard it searches each.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Pass {
    pub most_cells: usize,
    pub most_moves: usize,
    /// The moves of the first window, so that passes cut at different places.
    pub first_moves: usize,
    pub width: usize,
}

impl Pass {
    /// One of a series of passes that cut at new places and search ever wider, from `width` on.
    pub fn of_series(pass: usize, width: usize) -> Self {
        let (most_cells, most_moves) = [(36, 60), (64, 120), (49, 90)][pass % 3];
        let first_moves = 1 + (most_moves * 5 / 8) * (pass + 1) % most_moves;
        Self { most_cells, most_moves, first_moves, width: width << (pass / 2).min(16) }
    }
}

/// Moves that do what a stretch of the old ones did, in fewer.
pub(crate) struct Shortcut {
    pub replaces: Range<usize>,
    pub moves: Vec<Move>,
}

struct Window {
    moves: Range<usize>,
    rect: Rect,
    /// The blank's row and column at the end.
    end: (usize, usize),
}

/// The shortcuts that one pass finds in legal `moves`, in order, and its nodes. Windows are
/// rectangles with one blank, so a shaped puzzle has none.
pub(crate) fn shortcuts(
    puzzle: &Puzzle,
    moves: &[Move],
    metric: Metric,
    pass: Pass,
    control: &Control,
) -> (Vec<Shortcut>, u64) {
    if puzzle.is_shaped() {
        return (Vec::new(), 0);
    }
    let (size, blank, found) = (puzzle.size, puzzle.blank, Mutex::new((Vec::new(), 0)));
    let threads = control.pool.threads() as u64;
    let each = Control { memory: control.memory / threads, ..control.serial() };
    let windows =
        windows(size.row_col(blank), moves, metric, pass).take_while(|_| each.check().is_ok());
    control.pool.for_each(windows, |window| {
        let (shorter, nodes) =
            solve_again(size, &moves[window.moves.clone()], &window, metric, pass, &each);
        let mut found = lock(&found);
        found.0.extend(shorter.map(|moves| Shortcut { replaces: window.moves, moves }));
        found.1 += nodes;
    });
    let (mut shortcuts, nodes) = std::mem::take(&mut *lock(&found));
    shortcuts.sort_by_key(|shortcut: &Shortcut| shortcut.replaces.start);
    (shortcuts, nodes)
}

/// How many of a solution's moves a pass of reworking keeps.
pub(crate) fn kept(pass: usize, moves: usize) -> usize {
    let part = KEPT.0 + (KEPT.1 - KEPT.0) * (pass as f64 * GOLDEN_RATIO).fract();
    (part * moves as f64) as usize
}

/// Solves most of a solution again, from where `pass` says. The result may be longer.
///
/// That pays on boards with a pattern, such as one turned upside down, which mislead the score.
pub(crate) fn rework(
    start: &Position,
    moves: &[Move],
    metric: Metric,
    pass: usize,
    control: &Control,
) -> Attempt {
    let kept = kept(pass, moves.len());
    let replaces = if pass.is_multiple_of(2) { kept..moves.len() } else { 0..moves.len() - kept };
    let mut end = start.clone();
    end.play(&moves[..replaces.end]);
    let puzzle = Position::solved_by(start.size, end.blank, &moves[replaces.clone()]);
    let width = Width::fixed(REWORK_WIDTH);
    let attempt = Portfolio::new(&puzzle, metric).solve(width, control.pool.threads(), control);
    Attempt { moves: apply(moves, &[Shortcut { replaces, moves: attempt.moves }]), ..attempt }
}

pub(crate) fn apply(moves: &[Move], shortcuts: &[Shortcut]) -> Vec<Move> {
    let mut shorter = Vec::with_capacity(moves.len());
    let mut extend =
        |moves: &[Move]| moves.iter().for_each(|&mv| push_cancelling(&mut shorter, mv));
    let mut done = 0;
    for shortcut in shortcuts {
        extend(&moves[done..shortcut.replaces.start]);
        extend(&shortcut.moves);
        done = shortcut.replaces.end;
    }
    extend(&moves[done..]);
    shorter
}

/// Cuts between slides, so that a shortcut never splits one in the multi-tile metric.
fn windows(
    mut blank: (usize, usize),
    moves: &[Move],
    metric: Metric,
    pass: Pass,
) -> impl Iterator<Item = Window> + Send {
    let mut slides = metric.slides(moves).peekable();
    let mut done = 0;
    std::iter::from_fn(move || {
        let (first, most_moves) =
            (done, if done == 0 { pass.first_moves } else { pass.most_moves });
        let mut rect = Rect::at(blank);
        while let Some(slide) = slides.peek() {
            let ((down, right), tiles) = (slide.direction.blank_step(), slide.tiles as isize);
            let next = (
                blank.0.wrapping_add_signed(down * tiles),
                blank.1.wrapping_add_signed(right * tiles),
            );
            let grown = rect.including(next);
            if done > first && (done - first >= most_moves || !fits(grown, pass)) {
                break;
            }
            (rect, blank, done) = (grown, next, done + slide.tiles);
            slides.next();
        }
        (done > first).then_some(Window { moves: first..done, rect, end: blank })
    })
}

fn fits(rect: Rect, pass: Pass) -> bool {
    let (long, short) = (rect.rows.max(rect.cols), rect.rows.min(rect.cols));
    long * short <= pass.most_cells && small::fits_whole(Size::of(long, short))
}

fn solve_again(
    size: Size,
    moves: &[Move],
    window: &Window,
    metric: Metric,
    pass: Pass,
    control: &Control,
) -> (Option<Vec<Move>>, u64) {
    // Room around the window opens more ways.
    let mut rect = window.rect;
    let (bottom, right) = (rect.top + rect.rows, rect.left + rect.cols);
    let corners = [
        (rect.top.saturating_sub(1), rect.left.saturating_sub(1)),
        (bottom.min(size.rows() - 1), right.min(size.cols() - 1)),
    ];
    for corner in corners {
        rect = Some(rect.including(corner)).filter(|&roomier| fits(roomier, pass)).unwrap_or(rect);
    }
    let (size, end) = (rect.size(), rect.index(window.end).expect("a window holds its end"));
    let puzzle = Position::solved_by(size, end, moves);

    let length = metric.length(moves);
    if puzzle.is_solved() {
        return (Some(Vec::new()), 0);
    } else if size.is_line()
        || !fits(rect, pass)
        || metric == Metric::Single && puzzle.manhattan() == length
    {
        return (None, 0);
    }
    let turn = Symmetry::upright(size, end);
    let (mut shorter, nodes) =
        small::improve(&puzzle.transformed(turn), metric, pass.width, length, control);
    shorter.iter_mut().for_each(|moves| turn.restore(moves));
    (shorter.filter(|moves| metric.length(moves) < length), nodes)
}

#[test]
fn reworking_mends_a_board_that_misleads_the_beam() {
    let (size, control) = (Size::of(5, 5), Control::unlimited());
    let reversed = Position { size, homes: (0..25).rev().collect(), blank: 0 };
    let beam = Portfolio::new(&reversed, Metric::Single).solve(Width::fixed(2000), 1, &control);
    let (mut moves, mut best) = (beam.moves.clone(), beam.moves.len());
    for pass in 0..300 {
        let reworked = rework(&reversed, &moves, Metric::Single, pass, &control).moves;
        assert!(reversed.is_solved_by(&reworked));
        if reworked.len() <= best + REWORK_SLACK {
            (best, moves) = (best.min(reworked.len()), reworked);
        }
    }
    assert!(best <= 156 && beam.moves.len() > 162, "{best}");
}
