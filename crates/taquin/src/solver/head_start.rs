//! A head start for the boards of a batch, from searching them side by side.

use std::time::Duration;

use super::engine::{Searches, Terms};
use super::kinds::classic::Classic;
use crate::control::{Control, Instant};
use crate::exact::additive::{self, Headway};
use crate::puzzle::{Board, Goal, Position, Puzzle};
use crate::tables::policy::{Demand, NODES_PER_SECOND};
use crate::tables::purpose::Tables;

/// A board that needs more is wide enough for a search of its own, which can plan.
const MOST_NODES: f64 = 2e7;
/// Nor does it get more than this part of its time.
const TIME_SHARE: f64 = 0.1;

pub(super) struct HeadStart {
    /// Its solution has been replayed.
    pub headway: Headway,
    pub elapsed: Duration,
    /// The store's count. The bound holds only while that stays.
    pub discards: u64,
}

/// One for each of the `boards`, which have one size, if open tables allow it. `control` has the limit
/// of one board.
pub(super) fn head_starts(
    boards: &[Board],
    goal: &Goal,
    terms: &Terms,
    control: &Control,
) -> Option<Vec<Option<HeadStart>>> {
    (boards.len() > 1).then_some(())?;
    let classic = |board| {
        let position = Puzzle::new(board, goal).ok()?.classic().filter(Position::is_solvable)?;
        Some(Classic::new(position, terms))
    };
    let classics = Vec::from_iter(boards.iter().map(classic));
    let series = classics.iter().flatten().next()?.series()?;
    let (store, discards) = (&terms.shared.store, terms.shared.store.discards());
    let demand = Demand { is_for_proof: terms.is_for_proof, ..Demand::default() };
    let (tables, upgrade) = store.tables(series, demand, || (), control).ok()?;
    let Tables::Additive(tables) = tables.as_deref()? else { return None };

    let positions = Vec::from_iter(classics.iter().flatten().map(|it| &it.upright));
    let most_work = (TIME_SHARE * control.seconds_left() * NODES_PER_SECOND)
        .min(upgrade.nodes_until_due as f64);
    let node_cost = additive::usual_node_cost();
    let most_nodes = MOST_NODES.min(most_work / node_cost) as u64;
    let (start, control) = (Instant::now(), Control { deadline: None, ..store.spare(control) });
    let headways = additive::side_by_side(tables, &positions, most_nodes, &control)?;
    let (nodes, elapsed) = (headways.iter().map(|it| it.nodes).sum::<u64>(), start.elapsed());
    series.charge((nodes as f64 * node_cost) as u64);

    let mut headways = headways.into_iter();
    let head_start = |classic: &Option<Classic>| {
        let (classic, mut headway) = (classic.as_ref()?, headways.next()?);
        if let Some(moves) = &mut headway.solution {
            // Its own search will then find the damage.
            classic.is_solved_by(moves).then(|| classic.turn().restore(moves))?;
        }
        let elapsed = elapsed.mul_f64(headway.nodes as f64 / nodes.max(1) as f64);
        Some(HeadStart { headway, elapsed, discards })
    };
    Some(classics.iter().map(head_start).collect())
}
