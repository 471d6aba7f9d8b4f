//! A board from an image, with what the user should hear about it.

use std::collections::BTreeSet;
use std::fmt::Display;

use base64::prelude::{BASE64_STANDARD, Engine};
use serde::Deserialize;
use serde_json::{Value, json};
use taquin::{Board, Goal, Remedy, Size};
pub use taquin_vision::is_image;
use taquin_vision::{Error, Hints, Picture, Point, Raster, Reading};

use crate::answer::Rows;
use crate::refusal::Refusal;
use crate::request::Request;
use crate::units::parse_crop;
use crate::wording::Voice;

/// An unsolvable reading has its two most easily confused tiles swapped if that is less unlikely
/// than this, as a logarithm of odds: few real boards are unsolvable.
const MENDED: f32 = 3.0;
/// Up to this, the two are only marked as doubtful.
const SUSPECTED: f32 = 12.0;

/// Where a board is, clockwise from the top left, in pixels.
pub type Corners = [Point; 4];

/// What an image shows.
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

fn refusal(error: Error, voice: Voice) -> Refusal {
    let [size, crop, goal] = match voice {
        Voice::Command => {
            ["with --size ROWSxCOLS", "with --crop LEFT,TOP,WIDTH,HEIGHT", "with --goal FILE"]
        }
        Voice::Python => ["as size=(rows, cols)", "as crop=(left, top, width, height)", "as goal"],
        Voice::JavaScript => ["in rows and columns", "by its edges", "as the goal"],
    };
    let board = format!("say where the board is {crop}, and give its size {size}");
    let advice = match error {
        Error::NoBoard => {
            format!("{board}; for a picture puzzle, give the finished picture {goal}")
        }
        Error::NoPicture { .. } => format!("give the finished picture {goal}, or {board}"),
        Error::OtherPicture => board,
        Error::Contradiction { .. } => format!("type the board, or {board}"),
        _ => return Refusal::new(error.to_string()),
    };
    Refusal { message: format!("{error}: {advice}"), remedy: Some(Remedy::Size) }
}

/// As people count them, from 1.
fn places(cells: &[usize], cols: usize) -> String {
    let place = |cell: &usize| format!("row {} column {}", cell / cols + 1, cell % cols + 1);
    cells.iter().map(place).collect::<Vec<_>>().join(", ")
}

fn doubts(reading: &Reading) -> Option<String> {
    let cells = places(&reading.doubtful, reading.shape.1);
    (!cells.is_empty()).then(|| format!("these cells are doubtful, so check them: {cells}"))
}

impl Seen {
    /// Reads a board. `finished` shows its goal; if neither image does, `goal` gives it for a size.
    pub fn board(
        (image, finished): (&[u8], Option<&[u8]>),
        (size, place): (Option<Size>, Option<Corners>),
        goal: impl FnOnce(Size) -> Option<Goal>,
        voice: Voice,
    ) -> Result<Self, Refusal> {
        let read = || {
            let finished = finished.map(Raster::decode).transpose();
            let finished = finished.map_err(|why| Error::InGoal(why.into()))?;
            let hints = Hints { shape: size.map(|it| (it.rows(), it.cols())), place };
            taquin_vision::read(&Raster::decode(image)?, finished.as_ref(), hints)
        };
        let mut seen = Self::of(read().map_err(|error| refusal(error, voice))?)?;
        let goal = seen.goal.clone().map(Goal::Board).or_else(|| goal(seen.board.size()));
        let is_unsolvable = goal.is_some_and(|goal| seen.board.is_solvable(&goal) == Ok(false));
        let suspicion = is_unsolvable.then(|| seen.suspect()).transpose()?;
        let (size, board) = (seen.board.size(), &seen.board);
        seen.notices.push(match seen.reading.picture {
            None => format!("the image shows the {size} board {board}"),
            Some(_) => format!(
                "the image shows a {size} picture puzzle; numbered by where they belong, its tiles are {board}"
            ),
        });
        seen.notices.extend(suspicion.into_iter().chain(doubts(&seen.reading)));
        Ok(seen)
    }

    /// Reads a numbered board that is the goal of one given as text.
    pub fn goal(image: &[u8], size: Option<Size>) -> Result<Self, Refusal> {
        let shape = size.map(|it| (it.rows(), it.cols()));
        let reading = Raster::decode(image).and_then(|it| taquin_vision::read_numbers(&it, shape));
        let mut seen = Self::of(reading.map_err(|why| match why {
            Error::NoBoard => Refusal::new(
                "the goal's image shows no numbered board, and a finished picture needs an image of the puzzle",
            ),
            why => Refusal::new(Error::InGoal(why.into()).to_string()),
        })?)?;
        seen.notices.push(format!("the goal's image shows {}", seen.board));
        seen.notices.extend(doubts(&seen.reading).map(|doubts| format!("goal: {doubts}")));
        Ok(seen)
    }

    fn of(reading: Reading) -> Result<Self, Refusal> {
        let goal = reading.goal.as_ref().map(|goal| board_of(reading.shape, goal)).transpose()?;
        Ok(Self { board: board_of(reading.shape, &reading.tiles)?, goal, notices: vec![], reading })
    }

    /// Takes an unsolvable board as a sign of a misreading, and says what came of that.
    fn suspect(&mut self) -> Result<String, Refusal> {
        let reading = &mut self.reading;

        if let Some(swap) = reading.nearest.filter(|swap| swap.margin < SUSPECTED) {
            reading.doubt(swap.cells);
            if swap.margin < MENDED {
                reading.tiles.swap(swap.cells[0], swap.cells[1]);
                self.board = board_of(reading.shape, &reading.tiles)?;
                let cells = places(&swap.cells, reading.shape.1);
                return Ok(format!(
                    "two tiles are hard to tell apart, and are read the way that can be solved: {cells}"
                ));
            }
        }
        Ok("as read, it cannot be solved: check for a misread tile, or for another goal".to_owned())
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

    fn json(&self) -> String {
        let answer = json!({
            "board": Rows(&self.board),
            "goal": self.goal.as_ref().map(Rows),
            "doubtful": self.doubtful(),
            "corners": self.reading.corners,
            "picture": self.faces().is_some(),
            "notices": self.notices,
        });
        answer.to_string()
    }
}

#[derive(Deserialize)]
struct Place {
    crop: Option<Value>,
    corners: Option<Corners>,
}

/// For the bindings. The JSON `request` may have `size`, `goal`, and `crop` or `corners`. Without
/// an `image`, the answer is the board that `finished` shows.
pub fn read_json(
    image: Option<&[u8]>,
    finished: Option<&[u8]>,
    request: &str,
    voice: Voice,
) -> Result<String, Refusal> {
    let bad = |name, why: &dyn Display| Refusal::argument(name, why);
    let place: Place = serde_json::from_str(request).map_err(|why| bad("corners", &why))?;
    let crop = place.crop.map(|crop| match crop {
        Value::Array(numbers) => parse_crop(&crate::request::joined(&numbers, ",")),
        other => parse_crop(&crate::array::plain_text(&other)),
    });
    let crop = crop.transpose().map_err(|why| bad("crop", &why))?.map(corners_of);
    let request = Request::new(request, voice)?;
    let seen = match (image, finished) {
        (Some(image), _) => {
            let (hints, goal) =
                ((request.size, place.corners.or(crop)), |it| request.goal(it).ok());
            Seen::board((image, finished), hints, goal, voice)
        }
        (None, Some(finished)) if crop.is_none() => Seen::goal(finished, request.size),
        _ => Err(bad("crop", &"the board is not an image")),
    };
    Ok(seen?.json())
}
