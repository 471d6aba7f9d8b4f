//! A board from an image, with what the user should hear about it.

mod advice;
mod page;

use std::collections::BTreeSet;

use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::json;
pub use taquin::Remedy;
use taquin::{Board, Goal, Size};
pub use taquin_vision::is_image;
use taquin_vision::{Error, Hints, Picture, Point, Raster, Reading};

use crate::answer::Rows;
use crate::refusal::Refusal;
use crate::request::Request;
use crate::wording::Voice;
pub use page::read_for_page;

/// Where a board is, clockwise from the top left, in pixels.
pub type Corners = [Point; 4];

/// What the user has said of an image.
#[derive(Clone, Copy, Default)]
pub struct Clues<'a> {
    /// An image of the goal.
    pub finished: Option<&'a [u8]>,
    /// Of the grid.
    pub size: Option<Size>,
    /// Of the board.
    pub place: Option<Corners>,
    /// What the blank shows.
    pub blank: Option<&'a str>,
    /// Whether any goal was given.
    pub has_goal: bool,
    /// Whether each board is followed by its goal.
    pub is_goal_next: bool,
}

impl<'a> Clues<'a> {
    fn of(request: &'a Request, finished: Option<&'a [u8]>) -> Self {
        Self {
            finished,
            size: request.reading.size,
            place: request.reading.crop.map(corners_of),
            blank: request.reading.blank.as_deref(),
            has_goal: finished.is_some() || request.has_goal(),
            is_goal_next: request.is_goal_next(),
        }
    }

    fn hints(&self) -> Hints {
        let blank = self.blank.and_then(|label| label.trim().parse().ok());
        Hints { shape: self.size.map(|it| (it.rows(), it.cols())), place: self.place, blank }
    }
}

/// A board that an image shows.
pub struct Seen {
    /// A picture's tiles are numbered in the order of their homes.
    pub board: Board,
    /// If the images show one.
    pub goal: Option<Board>,
    /// What the user should hear, which always includes the board.
    pub notices: Vec<String>,
    reading: Reading,
}

/// The tiles of a picture puzzle, as the user's image shows them.
#[derive(Clone, Copy)]
pub struct Faces<'a> {
    picture: &'a Picture,
    start: &'a [u16],
}

impl Faces<'_> {
    fn cell(self, tile: u16) -> usize {
        self.start.iter().position(|&it| it == tile).expect("the tile is one of the board's")
    }

    /// Each kind of tile, once.
    pub fn tiles(self) -> BTreeSet<u16> {
        self.start.iter().copied().filter(|&tile| tile != 0).collect()
    }

    /// A square of red, green and blue pixels.
    pub fn pixels(self, tile: u16, side: usize) -> Vec<[u8; 3]> {
        self.picture.pixels(self.cell(tile), side)
    }

    pub(crate) fn data_url(self, tile: u16) -> String {
        format!(
            "data:image/jpeg;base64,{}",
            BASE64_STANDARD.encode(self.picture.jpeg(self.cell(tile)))
        )
    }
}

/// The corners of a left edge, a top edge, a width and a height.
pub fn corners_of([left, top, width, height]: [u32; 4]) -> Corners {
    let [left, top, width, height] = [left, top, width, height].map(|it| it as f32);
    taquin_vision::corners([left, top], [left + width, top + height])
}

fn board_of((rows, cols): (usize, usize), tiles: &[u16]) -> Result<Board, Refusal> {
    Ok(Board::with_like_tiles(Size::new(rows, cols)?, tiles)?)
}

/// As people count them, from 1.
fn places(cells: &[usize], cols: usize) -> String {
    let place = |cell: &usize| format!("row {} column {}", cell / cols + 1, cell % cols + 1);
    cells.iter().map(place).collect::<Vec<_>>().join(", ")
}

fn readings(image: &[u8], clues: &Clues) -> Result<Vec<Reading>, Error> {
    let finished = clues.finished.map(Raster::decode).transpose();
    let finished = finished.map_err(|why| Error::InGoal(why.into()))?;
    taquin_vision::read(&Raster::decode(image)?, finished.as_ref(), clues.hints())
}

/// Each board with the one after it as its goal.
fn paired(readings: Vec<Reading>) -> Result<Vec<Reading>, Refusal> {
    let (mut readings, mut pairs) = (readings.into_iter(), Vec::new());
    while let Some(start) = readings.next() {
        let goal = readings.next().filter(|it| it.shape == start.shape);
        let none = || Refusal::new("in the image, no goal of its size follows a board");
        pairs.push(start.toward(&goal.ok_or_else(none)?));
    }
    Ok(pairs)
}

impl Seen {
    /// Reads the boards of an image, in reading order. Where the images show no goal, `goal` gives
    /// it for a size.
    pub fn boards(
        image: &[u8],
        clues: &Clues,
        goal: impl Fn(Size) -> Option<Goal>,
        voice: Voice,
    ) -> Result<Vec<Self>, Refusal> {
        let readings =
            readings(image, clues).map_err(|error| advice::refusal(error, clues, voice))?;
        let readings = match &readings[..] {
            _ if clues.is_goal_next => paired(readings)?,
            [first, second] if first.shape == second.shape && !clues.has_goal => {
                return Err(advice::two_boards(voice));
            }
            _ => readings,
        };
        readings.into_iter().map(|reading| Ok(Self::of(reading)?.told(&goal))).collect()
    }

    /// With its notices. An unsolvable board is a sign of a misreading.
    fn told(mut self, goal: impl Fn(Size) -> Option<Goal>) -> Self {
        let (size, board) = (self.board.size(), &self.board);
        self.notices.push(match (&self.reading.picture, &self.goal) {
            (None, None) => format!("the image shows the {size} board {board}"),
            (None, Some(goal)) => format!("the image shows the {size} board {board}, whose goal is {goal}"),
            (Some(_), _) => format!(
                "the image shows a {size} picture puzzle; numbered by where they belong, its tiles are {board}"
            ),
        });
        let goal = self.goal.clone().map(Goal::Board).or_else(|| goal(size));
        if goal.is_some_and(|goal| board.is_solvable(&goal) == Ok(false)) {
            self.reading.note_unsolvable();
            let suspicion =
                "as read, it cannot be solved: check for a misread tile, or for another goal";
            self.notices.push(suspicion.to_owned());
        }
        self.notices.extend(self.doubts());
        self
    }

    /// Reads a numbered board that is the goal of one given as text.
    pub fn goal(image: &[u8], clues: &Clues) -> Result<Self, Refusal> {
        let reading =
            Raster::decode(image).and_then(|it| taquin_vision::read_numbers(&it, clues.hints()));
        let mut seen = Self::of(reading.map_err(|why| match why {
            Error::NoBoard => Refusal::new(
                "the goal's image shows no numbered board, and a finished picture needs an image of the puzzle",
            ),
            why => Refusal::new(Error::InGoal(why.into()).to_string()),
        })?)?;
        seen.notices.push(format!("the goal's image shows {}", seen.board));
        seen.notices.extend(seen.doubts().map(|doubts| format!("goal: {doubts}")));
        Ok(seen)
    }

    fn of(reading: Reading) -> Result<Self, Refusal> {
        let goal = reading.goal.as_ref().map(|goal| board_of(reading.shape, goal)).transpose()?;
        Ok(Self { board: board_of(reading.shape, &reading.tiles)?, goal, notices: vec![], reading })
    }

    fn doubts(&self) -> Option<String> {
        let Reading { doubtful, cause, shape, .. } = &self.reading;
        let cells = match doubtful.len() {
            0 => return None,
            all if all == shape.0 * shape.1 => "every cell".to_owned(),
            _ => places(doubtful, shape.1),
        };
        Some(format!(
            "{}check {cells}",
            cause.as_ref().map_or(String::new(), |it| format!("{it}; "))
        ))
    }

    /// Why no answer may be given unless the user takes the reading as it stands. Its last lines are
    /// that reading.
    pub fn doubt(&self, voice: Voice) -> Option<String> {
        let goal = self.goal.as_ref().map_or(String::new(), |goal| format!("\nGoal: {goal}"));
        Some(advice::in_doubt(&self.doubts()?, &format!("{}{goal}", self.board), voice))
    }

    /// The row and column, from 0, of each cell that a person should check.
    pub fn doubtful(&self) -> Vec<(usize, usize)> {
        let cols = self.reading.shape.1;
        self.reading.doubtful.iter().map(|cell| (cell / cols, cell % cols)).collect()
    }

    /// How the tiles look, if they were told apart by a picture.
    pub fn faces(&self) -> Option<Faces<'_>> {
        Some(Faces { picture: self.reading.picture.as_ref()?, start: self.board.tiles() })
    }

    fn json(&self, voice: Voice) -> String {
        let answer = json!({
            "board": Rows(&self.board),
            "goal": self.goal.as_ref().map(Rows),
            "doubtful": self.doubtful(),
            "doubt": self.doubt(voice),
            "corners": self.reading.corners,
            "picture": self.faces().is_some(),
            "notices": self.notices,
        });
        answer.to_string()
    }
}

/// For the bindings. The JSON `request` may have `size`, `blank`, `goal` and `crop`. Without an
/// `image`, the answer is the board that `finished` shows.
pub fn read_json(
    image: Option<&[u8]>,
    finished: Option<&[u8]>,
    request: &str,
    voice: Voice,
) -> Result<String, Refusal> {
    let request = Request::new(request, voice)?;
    let clues = Clues::of(&request, finished);
    let all = match (image, finished) {
        (Some(image), _) => Seen::boards(image, &clues, |it| request.goal(it).ok(), voice)?,
        (None, Some(finished)) if clues.place.is_none() => vec![Seen::goal(finished, &clues)?],
        _ => return Err(Refusal::argument("crop", "the board is not an image")),
    };
    match &all[..] {
        [seen] => Ok(seen.json(voice)),
        _ => Err(advice::refusal(Error::Several(all.len()), &clues, voice)),
    }
}
