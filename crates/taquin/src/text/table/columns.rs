//! Which columns of a table hold the board, the goal and the moves.

use std::ops::Range;

use rustc_hash::FxHashMap;

use crate::puzzle::Size;
use crate::text::draft::{Claim, Draft, Written};
use crate::text::error::{counted, quoted};
use crate::text::forms::cells::{CELLS_PER_SLIP, FEWEST_FLAT_CELLS, is_square, misfits};
use crate::text::settings::{Goals, Settings};
use crate::text::vocabulary::{self, Sense};

/// Rows of JSON may each bring new names. No table has more than a board's cells and a goal's.
const MOST_NAMES: usize = 3 * Size::MAX_SIDE * Size::MAX_SIDE;
const MOST_NAMES_LISTED: usize = 12;
/// Fewer numbers in a list are a board too often by chance.
const FEWEST_SURE_CELLS: usize = 6;
/// The fields of Taquin's own JSON that tell its rows, and those of it that hold other boards.
const OWN: [&str; 4] = ["rows", "cols", "board", "goal"];
const OWN_ASIDES: [&str; 5] = ["row", "end", "trace", "doubtful", "stages"];

/// One field, or a run of numbered ones with a cell in each.
#[derive(Clone, Debug)]
pub struct Column {
    pub name: String,
    pub fields: Range<usize>,
    /// Where the names number rows and columns, as `r0c0` does.
    pub cols: Option<usize>,
}

pub fn columns(names: &[String]) -> Vec<Column> {
    let numbers = |name: &str| {
        Vec::from_iter(
            name.split(|c: char| !c.is_ascii_digit()).filter_map(|it| it.parse::<usize>().ok()),
        )
    };
    let stem = |name: &str| name.replace(|c: char| c.is_ascii_digit(), "");
    let follows = |a: &String, b: &String| {
        stem(a) == stem(b)
            && match (&numbers(a)[..], &numbers(b)[..]) {
                ([a], [b]) => *b == a + 1,
                (a @ [_, _], b @ [_, _]) => b > a,
                _ => false,
            }
    };
    let single = |(at, name): (usize, &String)| Column {
        name: name.clone(),
        fields: at..at + 1,
        cols: None,
    };
    let (mut columns, mut start) = (Vec::from_iter(names.iter().enumerate().map(single)), 0);
    let mut stems = FxHashMap::<String, usize>::default();
    names.iter().for_each(|name| *stems.entry(stem(name)).or_default() += 1);
    for run in names.chunk_by(follows) {
        // With a gap in the numbers, a cell's column is missing.
        let is_whole = || stem(&run[0]).is_empty() || stems[&stem(&run[0])] == run.len();
        if run.len() >= FEWEST_FLAT_CELLS && is_whole() {
            let first = numbers(&run[0]);
            let cols = (first.len() == 2)
                .then(|| run.iter().take_while(|it| numbers(it)[0] == first[0]).count());
            columns.push(Column {
                name: format!("{} to {}", run[0], run[run.len() - 1]),
                fields: start..start + run.len(),
                cols,
            });
        }
        start += run.len();
    }
    columns
}

/// How much a field looks like a board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Grade {
    /// One number or truth value.
    Scalar,
    Text,
    /// It could be a board with like tiles, a very small one, or one within prose.
    Rough,
    Board,
}

pub fn grade(text: &str, read: impl FnOnce() -> Draft, wanted: Option<usize>) -> Grade {
    let is_scalar = text.parse::<f64>().is_ok()
        || text.eq_ignore_ascii_case("true")
        || text.eq_ignore_ascii_case("false");
    let other = if is_scalar { Grade::Scalar } else { Grade::Text };
    if text.len() < FEWEST_FLAT_CELLS {
        return other;
    }
    let Draft { board, claims, moves, .. } = read();
    let (count, is_grid) = (board.len(), board.sides().is_some());
    let (faults, highest) = match &board {
        Written::Cells(cells) => {
            (misfits(cells.kinds()), cells.kinds().filter_map(|it| it.number()).max())
        }
        _ => (0, None),
    };
    let has_shape = is_grid || wanted.map_or(is_square(count), |it| it == count);
    let is_bare = moves.is_none()
        && text
            .split_whitespace()
            .filter(|word| word.len() > 2 && word.chars().all(char::is_alphabetic))
            .count()
            < 2;
    let slips = if is_scalar { 0 } else { count / CELLS_PER_SLIP };
    match faults <= slips {
        _ if count < 2
            || count < FEWEST_FLAT_CELLS && faults > 0
            || claims.iter().any(|it| it.0 == Claim::Fault) =>
        {
            other
        }
        true if is_bare && (is_grid || count >= FEWEST_SURE_CELLS) && (has_shape || !is_scalar) => {
            Grade::Board
        }
        _ if has_shape
            && (is_grid
                || !is_scalar && text.len() > FEWEST_SURE_CELLS && highest <= Some(count)) =>
        {
            Grade::Rough
        }
        _ => other,
    }
}

/// How many of a column's fields have each grade. Empty ones are not counted.
#[derive(Clone, Copy, Debug, Default)]
pub struct Tally([usize; 4]);

impl Tally {
    fn at_least(self, grade: Grade) -> usize {
        self.0[grade as usize..].iter().sum()
    }

    fn holds(self, grade: Grade) -> bool {
        2 * self.at_least(grade) >= self.at_least(Grade::Scalar).max(1)
    }
}

/// What a row's columns are for.
#[derive(Debug)]
pub struct Choice {
    pub board: Column,
    pub goal: Option<Column>,
    pub moves: Option<usize>,
    /// Whether other rows have moves.
    pub lacks_moves: bool,
    /// The fields with the rows and the columns.
    pub sides: Option<(usize, usize)>,
    /// Those whose names speak of a size or the blank.
    pub remarks: Vec<usize>,
}

#[derive(Debug, Default)]
pub struct Tallies(FxHashMap<String, Tally>);

fn senses(name: &str) -> Vec<Sense> {
    // A run is named by its first and last field.
    let name = name.split(" to ").next().unwrap_or(name);
    vocabulary::senses(name).filter(|it| !matches!(it, Sense::Board | Sense::Filler)).collect()
}

pub fn names_boards(name: &str) -> bool {
    vocabulary::senses(name).any(|it| it != Sense::Filler)
        && senses(name).iter().all(|&it| it == Sense::Start)
}

impl Tallies {
    pub fn count(&mut self, column: &Column, grade: Grade) {
        if self.0.len() < MOST_NAMES {
            self.0.entry(column.name.clone()).or_default().0[grade as usize] += 1;
        }
    }

    fn of(&self, column: &Column) -> Tally {
        self.0.get(&column.name).copied().unwrap_or_default()
    }

    pub fn has_any_board(&self) -> bool {
        self.0.values().any(|tally| tally.at_least(Grade::Rough) > 0)
    }

    /// Whether later rows may yet show it to hold boards or goals.
    pub fn is_unsettled(&self, column: &Column) -> bool {
        let least = if senses(&column.name) == [Sense::Goal] { Grade::Text } else { Grade::Scalar };
        self.of(column).at_least(least) == 0
    }

    /// Whether these columns are those of a table of puzzles, and not of a grid or of prose.
    pub fn show_a_table(&self, columns: &[Column]) -> bool {
        columns.iter().any(|column| {
            let (tally, is_named) = (self.of(column), names_boards(&column.name));
            let (boards, filled) = (tally.at_least(Grade::Board), tally.at_least(Grade::Scalar));
            match columns.len() == 1 || column.fields.len() > 1 {
                true => {
                    2 * boards > filled
                        || column.fields.len() == FEWEST_FLAT_CELLS
                            && filled > 2
                            && tally.at_least(Grade::Rough) == filled
                }
                false => {
                    tally.holds(Grade::Board)
                        || is_named
                            && (boards > 0
                                || tally.holds(Grade::Rough)
                                    && tally.at_least(Grade::Rough) == filled)
                }
            }
        })
    }

    pub fn choose(
        &self,
        names: &[String],
        columns: &[Column],
        settings: &Settings,
    ) -> Result<Choice, String> {
        let position = |name: &str| {
            names
                .iter()
                .position(|it| it == name)
                .or_else(|| names.iter().position(|it| it.trim().eq_ignore_ascii_case(name)))
        };
        let listed = || {
            let is_in_run = |it: &Column| {
                columns[names.len()..]
                    .iter()
                    .any(|run| run.fields.contains(&it.fields.start) && it.fields.len() == 1)
            };
            let mut all = Vec::from_iter(columns.iter().filter(|it| !is_in_run(it)));
            all.sort_by_key(|it| it.fields.start);
            format!("the columns are {}", list(&all))
        };
        let asked = |name: &Option<String>| {
            let Some(name) = name else { return Ok(None) };
            let at = position(name)
                .ok_or_else(|| format!("there is no column {}; {}", quoted(name), listed()))?;
            let run = columns[names.len()..]
                .iter()
                .find(|it| it.fields.start == at && !self.of(&columns[at]).holds(Grade::Rough));
            Ok::<_, String>(Some(run.unwrap_or(&columns[at])))
        };
        let (board, goal) = (asked(&settings.columns.board)?, asked(&settings.columns.goal)?);
        let moves_name = settings.columns.moves.as_deref().unwrap_or("moves");
        let (moves, lacks_moves) = (position(moves_name), self.0.contains_key(moves_name));
        if moves.is_none() && !lacks_moves {
            asked(&settings.columns.moves)?;
        }

        let is_own = OWN.iter().all(|name| position(name).is_some());
        let is_free = |it: &&Column| {
            let is_taken =
                [board, goal].iter().flatten().any(|other| other.fields.contains(&it.fields.start))
                    || moves == Some(it.fields.start);
            let is_aside = it.name == "reason"
                || is_own
                    && (OWN_ASIDES.contains(&&*it.name)
                        || it.name == "goal" && position("partial_goal").is_some());
            !is_taken && !is_aside && !senses(&it.name).contains(&Sense::Moves)
        };
        let is_goal = |it: &&Column| match senses(&it.name)[..] {
            // These may hold the name of a goal.
            ref senses if senses == [Sense::Goal] || it.name == "partial_goal" => {
                self.of(it).at_least(Grade::Text) > 0
            }
            ref senses => {
                (senses == [Sense::End]
                    || senses.contains(&Sense::Goal) && !senses.contains(&Sense::Toward))
                    && self.of(it).holds(Grade::Rough)
            }
        };
        let (mut goals, others): (Vec<&Column>, Vec<&Column>) =
            columns.iter().filter(is_free).partition(is_goal);
        let holding = |test: &dyn Fn(&Column) -> bool| {
            Some(Vec::from_iter(others.iter().copied().filter(|it| test(it))))
                .filter(|it| !it.is_empty())
        };
        let is_board = |it: &Column| {
            self.of(it).holds(Grade::Board)
                || names_boards(&it.name) && self.of(it).at_least(Grade::Rough) > 0
        };
        let boards = holding(&is_board).or_else(|| holding(&|it| self.of(it).holds(Grade::Rough)));
        let mut boards = boards
            .or_else(|| {
                holding(&|it| names_boards(&it.name) && self.of(it).at_least(Grade::Text) > 0)
            })
            .unwrap_or_default();
        if settings.goals == Goals::Next
            && goals.is_empty()
            && boards.len() == 2 - usize::from(board.is_some())
        {
            goals.extend(boards.pop());
        }
        let board = match (board, &boards[..]) {
            (Some(board), _) | (None, &[board]) => board,
            (None, []) => return Err(format!("no column holds boards; {}", listed())),
            (None, boards) => {
                return Err(format!(
                    "{} hold boards: {}",
                    counted(boards.len(), "column"),
                    list(boards)
                ));
            }
        };
        let goal = match &goals[..] {
            _ if goal.is_some() || settings.goals == Goals::Ignored => goal,
            [_, _, ..] => {
                return Err(format!(
                    "{} hold goals: {}",
                    counted(goals.len(), "column"),
                    list(&goals)
                ));
            }
            goals => goals.first().copied(),
        };
        let sides = [("rows", "cols"), ("rows", "columns"), ("height", "width")];
        let sides = sides.iter().find_map(|(rows, cols)| position(rows).zip(position(cols)));
        let is_remark = |&at: &usize| {
            matches!(senses(&names[at])[..], [Sense::Size | Sense::Blank])
                && sides.is_none_or(|it| at != it.0 && at != it.1)
        };
        Ok(Choice {
            board: board.clone(),
            goal: goal.cloned(),
            moves,
            lacks_moves,
            sides,
            remarks: (0..names.len()).filter(is_remark).collect(),
        })
    }
}

fn list(columns: &[&Column]) -> String {
    let names = Vec::from_iter(columns.iter().take(MOST_NAMES_LISTED).map(|it| quoted(&it.name)));
    names.join(", ") + if columns.len() > names.len() { " and more" } else { "" }
}
