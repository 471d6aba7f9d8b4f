//! Large boards: drift, sweep, then a whole-board beam on the last corner.

use super::network::Network;
use super::rolling::{BYTES_PER_MEMBER, Rolling, Scoring};
use super::sweep::{self, Route};
use super::width::Width;
use super::{Attempt, drift, expected_levels, finish_whole, p};
use crate::board::{Metric, Position, Size, Symmetry, push_cancelling};
use crate::control::Control;
use crate::reduce::Reducer;

fn scoring(size: Size, metric: Metric, learned: bool) -> Scoring<'static> {
    let network = Network::for_board(size, Metric::Single);
    let knee = p("KNEE", 8.0) as usize;
    let slope = |distance: usize| {
        let known = distance.min(knee);
        let slope = f64::from(network.tile_cost(known + 1) - network.tile_cost(known));
        (slope * (distance.max(knee) as f64 / knee as f64).powf(p("EXP", 0.95)) * p("COST", 1.0) + p("LIN", 0.0)) as i32
    };
    let mut tile_costs = [0; 256];
    (1..256).for_each(|distance| tile_costs[distance] = tile_costs[distance - 1] + slope(distance - 1));
    let turn_cost = if metric == Metric::Multi { p("TURN", 300.0) as i32 } else { 0 };
    Scoring { network: learned.then_some(network), tile_costs, turn_cost }
}

/// The whole-board beam gets the last `last` x `last` cells.
pub(super) fn solve(mut position: Position, last: usize, metric: Metric, width: Width, control: &Control, attempt: &mut Attempt) {
    let size = position.size;
    let route = Route::new(&position, (last * last / size.cols()).clamp(last, 16), last);
    let rest = Size::of(route.rest.rows, route.rest.cols);
    let last_levels = 2 * expected_levels(rest, 3 * rest.cells(), Metric::Single);
    let mut rolling_width = width.at_most((control.memory / BYTES_PER_MEMBER) as usize);
    let mut roll = |position: &mut Position, attempt: &mut Attempt, learned, phase: &mut dyn FnMut(&mut Rolling, &mut Width)| {
        let mut beam = Rolling::new(position, scoring(size, metric, learned), rolling_width.current());
        phase(&mut beam, &mut rolling_width);
        attempt.nodes += beam.nodes;
        let moves = beam.into_moves();
        position.play(&moves);
        moves.into_iter().for_each(|mv| push_cancelling(&mut attempt.moves, mv));
    };

    let later_levels = 8 * route.order.len() + last_levels;
    roll(&mut position, attempt, p("DNET", 1.0) > 0.0, &mut |beam, width| drift::run(beam, width, p("NEAR", 3.0), later_levels, control));
    if p("LOG", 0.0) > 0.0 { eprintln!("drift {:.2}/tile left {:.2}", attempt.moves.len() as f64 / size.cells() as f64, position.manhattan() as f64 / size.cells() as f64); }

    if p("DONLY", 0.0) > 0.0 { std::process::exit(0); }
    let mut front = 0;
    while front < route.order.len() {
        if control.check().is_ok() {
            roll(&mut position, attempt, true, &mut |beam, width| front = sweep::run(beam, &route.order, front, width, last_levels, control));
        } else {
            front = route.order.len();
        }
        if p("LOG", 0.0) > 0.0 { eprintln!("sweep to {front}/{} {:.2}/tile", route.order.len(), attempt.moves.len() as f64 / size.cells() as f64); }
        // Reduction finishes the band where the sweep stalled, and any tile that strayed behind it.
        let band_end = route.lines.iter().map(|&(_, _, end)| end).find(|&end| end > front);
        front = band_end.unwrap_or(front);
        let mut reducer = Reducer::new(position, &mut attempt.moves);
        route.lines.iter().take_while(|&&(_, _, end)| end <= front).for_each(|&(rect, side, _)| reducer.fix(rect, side));
        position = reducer.position;
    }

    let corner = position.cropped(route.rest);
    let turn = Symmetry::upright(corner.size, corner.blank_home());
    let mut ending = Attempt { moves: Vec::new(), nodes: 0 };
    finish_whole(corner.transformed(turn), metric, Width { expected_levels: None, ..width }, control, &mut ending);
    turn.restore(&mut ending.moves);
    attempt.nodes += ending.nodes;
    ending.moves.into_iter().for_each(|mv| push_cancelling(&mut attempt.moves, mv));
}
