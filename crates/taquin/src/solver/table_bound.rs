//! The lower bound of pattern tables, for its own sake.

use std::sync::{Arc, PoisonError, RwLock};

use super::{Options, Solver};
use crate::control::Stopped;
use crate::error::Error;
use crate::puzzle::{Board, Metric, Position, Puzzle, Symmetry};
use crate::tables::additive::homeward::{self, Homeward};
use crate::tables::additive::plan::Recipe;
use crate::tables::additive::{Additive, Group};
use crate::tables::cells::CellMap;
use crate::tables::damage::Damage;
use crate::tables::purpose::{Geometry, Strength, Tables};

/// Of a group, and on the largest boards. Such tables take seconds to build.
const MOST_GROUP_TILES: (usize, usize) = (6, 5);

/// Gives the bound of additive pattern tables on single-tile moves, and keeps those tables open.
///
/// A search takes whichever tables have paid off. These depend on the size and the goal alone, so a
/// board has the same bound on every call and every machine.
///
/// ```
/// use taquin::{Options, Solver, TableBounds};
///
/// let (board, solver) = ("7 5 3/8 4 6/1 0 2".parse()?, Solver::builder().cache(None).build());
/// let bound = TableBounds::new().of(&solver, &board, &Options::new())?.expect("there is no limit");
/// assert!((board.manhattan(&Default::default())?..=23).contains(&bound));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Default)]
pub struct TableBounds(RwLock<Vec<(Geometry, Arc<Additive>)>>);

impl TableBounds {
    /// With no tables open yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// For the goal of `options`, or the limit that ended the building of the tables. `solver` gives
    /// their cache.
    pub fn of(
        &self,
        solver: &Solver,
        board: &Board,
        options: &Options,
    ) -> Result<Result<usize, Stopped>, Error> {
        let refusal = || {
            Error::InvalidOptions(format!(
                "the tables' bound is for boards of 6 to {} cells in several rows and columns, without walls, several blanks, like tiles or a partial goal",
                Geometry::most_cells(Metric::Single)
            ))
        };
        let position = Puzzle::new(board, &options.goal)?.classic().ok_or_else(refusal)?;
        let (size, blank_home) = (position.size, position.blank_home());
        let geometry = Geometry::upright(size, blank_home, Metric::Single);
        geometry.has_tables().then_some(()).ok_or_else(refusal)?;
        let upright = position.transformed(Symmetry::upright(size, blank_home));
        Ok(self.tables(solver, geometry, options).map(|tables| {
            let sum = |groups: &Vec<Group>| sum(&tables, groups, &upright);
            let sums = tables.usual.iter().map(|it| sum(it).expect("the tables were hashed"));
            sums.max().unwrap_or(0)
        }))
    }

    fn tables(
        &self,
        solver: &Solver,
        geometry: Geometry,
        options: &Options,
    ) -> Result<Arc<Additive>, Stopped> {
        let among = |open: &[(Geometry, Arc<Additive>)]| {
            open.iter().find(|it| it.0 == geometry).map(|it| it.1.clone())
        };
        let known = among(&self.0.read().unwrap_or_else(PoisonError::into_inner));
        known.map(Ok).unwrap_or_else(|| {
            let mut open = self.0.write().unwrap_or_else(PoisonError::into_inner);
            if let Some(tables) = among(&open) {
                return Ok(tables);
            }
            let most = if geometry.is_large() { MOST_GROUP_TILES.1 } else { MOST_GROUP_TILES.0 };
            let recipes = Recipe::all(geometry.size, geometry.blank_home);
            let recipe = recipes.filter(|it| it.group_tiles <= most && it.catalogue.is_none());
            let strength = Strength::Additive(recipe.last().expect("some groups are that small"));
            let control = solver.limited_control(options);
            let Tables::Additive(tables) = solver.shared.store.fetch(&strength, &control)? else {
                unreachable!("the strength is additive")
            };
            open.push((geometry, tables.clone()));
            Ok(tables)
        })
    }
}

fn sum(tables: &Additive, groups: &[Group], position: &Position) -> Result<usize, Damage> {
    let walk = |group: &Group| {
        let mut homes: CellMap = std::array::from_fn(|_| 0);
        for cell in 0..position.size.cells() {
            homes[usize::from(group.image[cell])] = group.image[position.home(cell)];
        }
        Homeward::new(&tables.tables[group.table], homes, group.image[position.blank].into())
    };
    let mut walks = groups.iter().map(walk).collect::<Result<Vec<_>, _>>()?;
    homeward::finish(&mut walks)?;
    Ok(walks.iter().map(|walk| walk.distance as usize).sum())
}
