//! Whether a draft is a puzzle. A board and its goal are checked together, since the goal may give
//! the board its shape and allow it like tiles.

use std::borrow::Cow;
use std::sync::Arc;

use super::draft::{Claim, Draft, Written, WrittenGoal};
use super::entry::Entry;
use super::error::{EXAMPLE, Notices, ReadError, Remedy, counted, quoted};
use super::forms::cells::{Cells, is_square, misfits};
use super::forms::tokens::Kind;
use super::settings::{Goals, Settings};
use super::tiles::Naming;
use crate::puzzle::{Board, Goal, Labels, Pattern, Size};

#[derive(Debug, Default)]
pub(super) struct Validator {
    /// The caller's goal, for every board.
    pub asked: Option<WrittenGoal>,
    /// Most boards of a batch have the same goal.
    last_goal: Option<Arc<Goal>>,
}

impl Validator {
    pub fn entry(
        &mut self,
        draft: Draft,
        settings: &Settings,
        notices: &mut Notices,
    ) -> Result<Entry, ReadError> {
        let Draft { mut board, line, goal, claims, size, moves, timing, row } = draft;
        // Most of a large batch is like this.
        if let (Written::Plain(tiles, rows @ 2..), None, None, None) =
            (&mut board, &goal, &self.asked, settings.size)
            && claims.is_empty()
        {
            let board = Board::of(Size::of(*rows, tiles.len() / *rows), std::mem::take(tiles));
            return Ok(Entry {
                board,
                labels: Labels::default(),
                line,
                goal: None,
                moves,
                timing,
                row,
            });
        }
        let own = goal.filter(|_| settings.goals != Goals::Ignored);
        let goal = self.asked.as_ref().or(own.as_ref());
        let written = if let Some(WrittenGoal::Board(goal)) = goal { Some(&**goal) } else { None };
        let named =
            if let Some(WrittenGoal::Named(goal)) = goal { Some(goal.clone()) } else { None };
        let checked = || {
            if let Some((_, fault)) = claims.iter().find(|it| it.0 == Claim::Fault) {
                return Err(if let Written::Bad(error) = &board { error } else { fault }.clone());
            }
            let (count, is_flat) = (board.len(), board.sides().is_none());
            let implied = written
                .and_then(|goal| goal.0.sides())
                .and_then(|(rows, cols)| Size::new(rows, cols).ok());
            let stated = [size, implied].into_iter().flatten().find(|it| it.cells() == count);
            let size = shape(&board, line, settings.size, stated)?;
            let (board, labels, goal) = match (board, written) {
                (Written::Plain(tiles, _), None) => {
                    (Board::of(size, tiles), Labels::default(), named)
                }
                (Written::Plain(tiles, _), Some((goal @ Written::Plain(homes, _), goal_line))) => {
                    fit(goal, *goal_line, size)?;
                    let last = self.last_goal.take().filter(|it| matches!(&**it, Goal::Board(it) if it.size() == size && it.tiles() == homes));
                    let goal =
                        last.unwrap_or_else(|| Goal::Board(Board::of(size, homes.clone())).into());
                    (
                        Board::of(size, tiles),
                        Labels::default(),
                        Some(self.last_goal.insert(goal).clone()),
                    )
                }
                (board, written) => {
                    let cells = cells_of(&board, line)?;
                    let naming = Naming::of(&cells, settings.blank.as_deref(), false)?;
                    let board =
                        naming.board(&cells, size, goal.is_some(), written.is_some(), notices)?;
                    let own = written.map(|(goal, line)| {
                        goal_of(goal, *line, (&board, &cells, &naming), settings)
                    });
                    (board, naming.labels, own.transpose()?.map(Arc::new).or(named))
                }
            };
            let is_assumed = is_flat && settings.size.or(stated).is_none();
            let is_broken = |claim: Claim| match claim {
                Claim::Fault | Claim::Unsure => true,
                Claim::Goal => goal.is_none() && settings.goals == Goals::Titled,
                Claim::Sides(rows, cols) => {
                    ![(rows, cols), (cols, rows)].contains(&(size.rows(), size.cols()))
                }
                Claim::Size(rows, cols) => {
                    rows.checked_mul(cols) == Some(count)
                        && rows != size.rows()
                        && (is_assumed || rows != size.cols())
                }
                Claim::Side(side) => {
                    is_assumed
                        && (2..count).contains(&side)
                        && count % side == 0
                        && side != size.rows()
                }
                Claim::Blank(label) => {
                    let is_tile = labels
                        .tile_numbered(label as u32)
                        .is_some_and(|it| (1..count).contains(&(it as usize)));
                    is_tile && settings.blank.is_none() && board.blanks().all(|it| it != label)
                }
            };
            match claims.iter().find(|it| is_broken(it.0)) {
                Some((_, error)) => Err(error.clone()),
                None => Ok((board, labels, goal)),
            }
        };
        match checked() {
            Ok((board, labels, goal)) => {
                Ok(Entry { board, labels, line, goal, moves, timing, row })
            }
            Err(error) => Err(error.in_row(row)),
        }
    }
}

/// A goal without a board, in its own labels. `size` shapes a flat list.
pub(super) fn lone_goal(
    goal: &WrittenGoal,
    size: Option<Size>,
    settings: &Settings,
) -> Result<Goal, ReadError> {
    let (written, line) = match goal {
        WrittenGoal::Named(goal) => return Ok(Goal::clone(goal)),
        WrittenGoal::Board(goal) => &**goal,
    };
    let size = shape(written, *line, None, size.filter(|it| it.cells() == written.len()))?;
    let cells = cells_of(written, *line)?;
    let naming = Naming::of(&cells, settings.blank.as_deref(), true)?;
    let pattern = naming.pattern(&cells, size, None)?;
    let mut tiles = pattern.cells().to_vec();
    tiles.sort_unstable();
    if tiles[0].is_some() && tiles.is_sorted_by(|a, b| a < b) && !naming.is_shaped() {
        naming.board(&cells, size, true, false, &mut Notices::default())?;
    }
    Ok(goal_from(pattern))
}

fn cells_of(written: &Written, line: usize) -> Result<Cow<'_, Cells>, ReadError> {
    match written {
        Written::Plain(tiles, _) => {
            let cols = written.sides().map(|it| it.1);
            Ok(Cow::Owned(Cells::of_texts(tiles.iter().map(u16::to_string), cols, None, |_| {
                (line, 0)
            })))
        }
        Written::Cells(cells) => Ok(Cow::Borrowed(cells)),
        Written::Bad(error) => Err(error.clone()),
    }
}

/// A size that is `given` must fit. One that is `stated` has the right number of cells.
fn shape(
    written: &Written,
    line: usize,
    given: Option<Size>,
    stated: Option<Size>,
) -> Result<Size, ReadError> {
    let (count, mut rival) = (written.len(), None);
    let error = |cause: String| {
        cells_of(written, line).map_or_else(|it| it, |cells| cells.error(0, |_| cause))
    };
    match written {
        Written::Bad(error) => return Err(error.clone()),
        Written::Cells(cells) => {
            refuse_strangers(cells)?;
            refuse_ragged(cells)?;
            rival = cells.rival;
        }
        Written::Plain(..) => {}
    }
    let (rows, cols) = match (written.sides(), given.or(stated), rival) {
        (Some(sides), ..) => sides,
        (None, Some(size), _) if size.cells() == count => return Ok(size),
        (None, Some(size), _) => {
            return Err(error(format!(
                "{} here, but a {size} board has {}",
                counted(count, "cell"),
                size.cells()
            )));
        }
        (None, None, Some(cols)) if is_square(count) && cols != count.isqrt() => {
            let cause = format!(
                "this may be a flat {0}x{0} board or a {1}x{cols} grid",
                count.isqrt(),
                count / cols
            );
            return Err(error(cause).with_remedy(Remedy::Size));
        }
        (None, None, Some(cols)) => (count / cols, cols),
        (None, None, None) if is_square(count) => (count.isqrt(), count.isqrt()),
        (None, None, None) => {
            let cause = format!("a flat list of {} is not a square", counted(count, "cell"));
            let may_be_board = count > 1 && misfits(cells_of(written, line)?.kinds()) == 0;
            return Err(if may_be_board {
                error(cause).with_remedy(Remedy::Size)
            } else {
                error(format!("{cause}, nor is it each tile once: {EXAMPLE}"))
            });
        }
    };
    let size = Size::new(rows, cols).map_err(|why| error(why.to_string()))?;
    match given.filter(|&given| given != size) {
        Some(given) => Err(error(format!(
            "this board has {} of {}, but its size was given as {given}",
            counted(rows, "row"),
            counted(cols, "cell")
        ))),
        None => Ok(size),
    }
}

/// A word explains a wrong shape better than a count of cells does.
fn refuse_strangers(cells: &Cells) -> Result<(), ReadError> {
    let is_stranger = |kind| matches!(kind, Kind::Word | Kind::Packed | Kind::Number(u32::MAX));
    let Some(index) = cells.kinds().position(is_stranger) else { return Ok(()) };
    Err(cells.error(index, |text| format!("{} is not a tile: {EXAMPLE}", quoted(text))))
}

fn refuse_ragged(cells: &Cells) -> Result<(), ReadError> {
    if !cells.is_ragged() {
        return Ok(());
    }
    let lengths = Vec::from_iter(cells.rows.iter().map(|row| row.cells.len()));
    let mut sorted = lengths.clone();
    sorted.sort_unstable();
    let commonest =
        sorted.chunk_by(|a, b| a == b).map(|run| (run.len(), run[0] == lengths[0], run[0])).max();
    let usual = commonest.map_or(0, |it| it.2);
    let first = |is_usual| lengths.iter().take_while(|&&it| (it == usual) != is_usual).count();
    let (odd, model) = (first(false), first(true));
    let index = lengths[..odd].iter().sum::<usize>() + usual.min(lengths[odd] - 1);
    Err(cells.error(index, |_| {
        format!(
            "row {} has {}, but row {} has {usual}",
            odd + 1,
            counted(lengths[odd], "cell"),
            model + 1
        )
    }))
}

/// A flat goal takes the shape of its board.
fn fit(goal: &Written, line: usize, size: Size) -> Result<(), ReadError> {
    match shape(goal, line, None, Some(size).filter(|it| it.cells() == goal.len()))? {
        own if own == size => Ok(()),
        own => Err(ReadError::on_line(line, format!("the board is {size} but the goal is {own}"))),
    }
}

fn goal_of(
    goal: &Written,
    line: usize,
    (board, cells, naming): (&Board, &Cells, &Naming),
    settings: &Settings,
) -> Result<Goal, ReadError> {
    fit(goal, line, board.size())?;
    let written = cells_of(goal, line)?;
    let own = Naming::of(&written, settings.blank.as_deref(), true)?;
    let pattern = own.pattern(&written, board.size(), Some((naming, cells)))?;
    pattern
        .check_tiles(board, naming.labels)
        .map_err(|why| written.error(0, |_| why.to_string()))?;
    Ok(goal_from(pattern))
}

fn goal_from(pattern: Pattern) -> Goal {
    match pattern.cells().iter().copied().collect() {
        Some(tiles) => Goal::Board(Board::of_any(pattern.size(), tiles)),
        None => Goal::Partial(pattern),
    }
}
