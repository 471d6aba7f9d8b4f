//! Walls and several blanks. The search and the beams share the puzzle's own tables.

use std::sync::Arc;

use crate::beam::{Attempt, ShapedPortfolio, Width};
use crate::control::Control;
use crate::exact::iteration::Search;
use crate::exact::shaped::ShapedSearch;
use crate::puzzle::shaped::Shaped;
use crate::puzzle::{Move, Puzzle};
use crate::solver::engine::{Searches, Terms};
use crate::solver::improver::Beams;
use crate::solver::options::Heuristic;
use crate::tables::damage::Damage;
use crate::tables::purpose::Tables;
use crate::tables::shaped::Patterns;

pub(super) struct ShapedSearches {
    puzzle: Puzzle,
    search: Arc<ShapedSearch>,
}

pub(super) struct ShapedBeams<'a> {
    puzzle: &'a Puzzle,
    portfolio: ShapedPortfolio,
}

pub(super) fn new<'a>(puzzle: &'a Puzzle, terms: &Terms) -> (ShapedSearches, ShapedBeams<'a>) {
    let shaped = Shaped::new(puzzle);
    let homes = shaped.homes().expect("the puzzle is solvable");
    let forward = Patterns::new(shaped, homes);
    let backward = forward.reversed();
    let ends = Arc::new([forward, backward]);
    let how = (terms.metric, matches!(terms.heuristic, Heuristic::Auto | Heuristic::Tables));
    let search = ShapedSearch::new(puzzle, ends.clone(), how, terms.shared.filters.clone()).into();
    let portfolio = ShapedPortfolio::new(ends, terms.metric);
    (ShapedSearches { puzzle: puzzle.clone(), search }, ShapedBeams { puzzle, portfolio })
}

impl Searches for ShapedSearches {
    fn plain_bound(&self) -> usize {
        self.search.lower_bound()
    }

    fn search(&self, _: Option<&Tables>) -> Result<Arc<dyn Search>, Damage> {
        Ok(self.search.clone())
    }

    fn is_solved_by(&self, moves: &[Move]) -> bool {
        self.puzzle.is_solved_by(moves)
    }
}

impl ShapedBeams<'_> {
    fn cut_short(&self, Attempt { moves, nodes }: Attempt) -> Attempt {
        Attempt { moves: self.puzzle.cut_short(moves), nodes }
    }
}

impl Beams for ShapedBeams<'_> {
    fn construct(&self) -> Vec<Move> {
        self.puzzle.cut_short(self.portfolio.construct())
    }

    fn expected_levels(&mut self) -> usize {
        self.portfolio.expected_levels()
    }

    fn is_erratic(&mut self) -> bool {
        self.portfolio.is_erratic()
    }

    fn solve(&mut self, width: Width, _: usize, control: &Control) -> Attempt {
        let attempt = self.portfolio.solve(width, control);
        self.cut_short(attempt)
    }

    fn rework(&mut self, moves: &[Move], pass: usize, control: &Control) -> Attempt {
        self.cut_short(self.portfolio.rework(moves, pass, control))
    }
}
