//! Every form reads back, and no slip of one token makes it a puzzle that the text does not state.

use taquin::{Board, Entry, Goal, ReadError, Reader};

use crate::forms::{Form, Headings, Piece, Sample, samples};

/// Tiles, blanks, walls, words, separators, brackets and operators.
const STRANGERS: [&str; 32] = [
    "0", "1", "2", "3", "4", "9", "999", "2.5", "-1", "-3", "_", "x", "q", "?", "#", "=",
    "#DIV/0!", "two", "goal", "/", ",", ";", "|", ":", "[", "]", "(", ")", "\"", "'", ".T", "2x8",
];

fn read(sample: &Sample) -> Vec<Result<Entry, ReadError>> {
    let mut reader = Reader::new(sample.given);
    [reader.feed(sample.text().as_bytes()), reader.finish()].concat()
}

fn is_puzzle(entry: &Entry, sample: &Sample, tiles: &[u16], goal: Option<&[u16]>) -> bool {
    let own =
        entry.goal().map(|goal| if let Goal::Board(board) = goal { board.tiles() } else { &[] });
    (entry.board().size(), entry.board().tiles(), own) == (sample.size, tiles, goal)
}

fn is_same(entry: &Entry, sample: &Sample) -> bool {
    is_puzzle(entry, sample, &sample.tiles, sample.goal.as_deref())
}

/// `A B` above the tiles up to 9 is also their tenth and eleventh. With only headings or only an
/// index, a first column or row that counts up makes each look like the other.
fn has_two_readings(sample: &Sample) -> bool {
    let (rows, cols) = (sample.size.rows() as u16, sample.size.cols() as u16);
    let counts_up = |tiles: &[u16], step: u16, end: u16| {
        tiles.iter().copied().step_by(step.into()).take(end.into()).eq(1..=end)
    };
    let is_turnable = |tiles: &Vec<u16>| match sample.form {
        Form::Frame(_, Some(Headings::Letters), false) => {
            tiles.len() == 10 && sample.given.is_none()
        }
        Form::Frame(_, Some(Headings::Numbers), false) => {
            cols == rows + 1 && counts_up(tiles, cols, rows)
        }
        Form::Frame(_, None | Some(Headings::Names), true) => {
            rows == cols + 1 && counts_up(tiles, 1, cols)
        }
        _ => false,
    };
    sample.goal.iter().chain([&sample.tiles]).any(is_turnable)
}

#[test]
fn every_form_is_read_back() {
    samples(1, 10, |_, sample| match &read(&sample)[..] {
        [Ok(entry)] if is_same(entry, &sample) && !has_two_readings(&sample) => None,
        [Err(error)] if has_two_readings(&sample) && error.cause().contains("headings") => None,
        found => Some(format!(
            "{:?} {:?} {:?}: {:?}",
            sample.form,
            sample.given,
            sample.text(),
            crate::goals::shown(found.into())
        )),
    });
}

fn is_wall(cell: &str) -> bool {
    matches!(cell, "=" | "#")
}

/// Whether the labels of an answer are those of these cells, in their order.
fn spells(cells: &[&str], tiles: &[Option<u16>], entry: &Entry) -> bool {
    let is_blank = |cell: &str| {
        cell.parse::<u16>().map_or(true, |it| it == 0 || usize::from(it) == cells.len())
    };
    cells.len() == tiles.len()
        && cells.iter().zip(tiles).all(|(cell, tile)| match tile {
            None => *cell == "?",
            Some(0) => is_blank(cell) && !is_wall(cell),
            Some(Board::WALL) => is_wall(cell),
            Some(tile) => {
                let name = entry.labels().name(*tile).to_string();
                name.eq_ignore_ascii_case(cell)
                    || u16::from_str_radix(cell, 36).is_ok_and(|it| it.to_string() == name)
                    || u16::from_str_radix(&name, 36).is_ok_and(|it| it.to_string() == *cell)
            }
        })
}

/// Whether an answer has just the cells that the text now has, in the shape that it had unless a
/// cell or a sign came or went. The first one or two may be a count, an index or a size. `slip` is the piece that may be a cell or not.
fn is_stated(entry: &Entry, sample: &Sample, slip: usize) -> bool {
    let size = entry.board().size();
    let board = Vec::from_iter(entry.board().tiles().iter().copied().map(Some));
    let goal = entry.goal().map_or(Vec::new(), |goal| goal.pattern(size).unwrap().cells().into());
    let is_spelt = |which: usize, tiles: &[Option<u16>]| {
        [true, false].into_iter().any(|is_cell| {
            let is_ours = |&(at, piece): &(usize, &Piece)| {
                if at == slip { is_cell } else { piece.cell_of == Some(which) }
            };
            let cells = Vec::from_iter(
                sample.pieces.iter().enumerate().filter(is_ours).map(|it| it.1.text.trim()),
            );
            let filled = Vec::from_iter(cells.iter().copied().filter(|it| !it.is_empty()));
            // A flat list may have its length after it.
            let shorter = cells[..cells
                .len()
                .saturating_sub(usize::from(sample.form.is_flat() || sample.form == Form::GameId))]
                .to_vec();
            [cells, filled, shorter].iter().any(|cells| {
                [0, 1, 2]
                    .iter()
                    .any(|&first| spells(cells.get(first..).unwrap_or_default(), tiles, entry))
            })
        })
    };
    let is_reshaped = size.cells() != sample.size.cells()
        || !sample.pieces[slip].text.contains(char::is_alphanumeric);
    (size == sample.size || is_reshaped) && is_spelt(0, &board) && is_spelt(1, &goal)
}

/// Whether the answers, one after another, have every label in the text, as when a slip makes tiles
/// of the headings or of the title.
fn has_every_label(found: &[Entry], sample: &Sample) -> bool {
    let is_label = |text: &&str| {
        (is_wall(text) || text.contains(|c: char| c.is_alphanumeric() || c == '_'))
            && (text.len() <= 2 || *text == "None")
    };
    [0, sample.head].into_iter().any(|first| {
        let mut labels = sample.pieces[first..].iter().map(|it| it.text.trim()).filter(is_label);
        let is_spelt = |entry: &Entry| {
            let tiles = Vec::from_iter(entry.board().tiles().iter().copied().map(Some));
            let mut cells = Vec::from_iter(labels.by_ref().take(tiles.len()));
            // The blank may be an empty cell.
            if cells.len() < tiles.len() {
                cells.insert(entry.board().blank().min(cells.len()), "");
            }
            entry.goal().is_none() && spells(&cells, &tiles, entry)
        };
        found.iter().all(is_spelt) && labels.next().is_none()
    })
}

#[test]
fn a_slip_gives_an_error_or_the_puzzle_that_the_text_states() {
    samples(2, 60, |dice, original| {
        let mut sample = original.clone();
        let tokens = Vec::from_iter(
            (0..sample.pieces.len()).filter(|&at| !sample.pieces[at].text.trim().is_empty()),
        );
        let (at, other) = (dice.pick(&tokens), sample.pieces[dice.pick(&tokens)].text.clone());
        let count = sample.size.cells().to_string();
        let stranger = dice.pick(&STRANGERS);
        let text = dice.pick(&[&other, &count, stranger, stranger]).to_owned();
        let gap = match sample.form {
            _ if sample.pieces[at].cell_of.is_none() => " ",
            Form::PackedRows(_) | Form::Packed => "",
            Form::Grid(gap) | Form::Flat(gap) | Form::Frame(gap, ..) => dice.pick(&[gap, " "]),
            _ => dice.pick(&[" ", ", "]),
        };
        let piece = |text: &str| Piece { text: text.to_owned(), cell_of: None };
        let slip = match dice.below(4) {
            0 => (at, sample.pieces[at].text = text).0,
            1 => (at, sample.pieces[at].text.clear()).0,
            2 => (at, drop(sample.pieces.splice(at..at, [piece(&text), piece(gap)]))).0,
            _ => (at + 2, drop(sample.pieces.splice(at + 1..at + 1, [piece(gap), piece(&text)]))).0,
        };
        let found = read(&sample);
        // A slash makes a board of its own line, and a bracket or a quote of what it closes.
        let line = 1 + sample.pieces[..slip].iter().filter(|it| it.text == "\n").count();
        let is_made = |entry: &Entry| match &*sample.pieces[slip].text {
            "/" => entry.line() == line && found.len() > 1,
            "]" => entry.line() <= line && found.len() > 1 && sample.form == Form::Pretty,
            "\"" => found.len() > 1 && matches!(sample.form, Form::Table(_)),
            _ => false,
        };
        let answers = Vec::from_iter(found.iter().flatten().filter(|it| !is_made(it)).cloned());
        let is_right = match &answers[..] {
            // Beside an error, a board whose goal's title was spoilt stands alone, but is never cut.
            _ if answers.len() < found.len() => answers.iter().all(|entry| {
                [&original.tiles]
                    .into_iter()
                    .chain(&original.goal)
                    .any(|it| is_puzzle(entry, &original, it, None))
                    || is_same(entry, &original)
            }),
            // Without a title, two boards in Taquin's own form are two puzzles. So are two starts.
            [first, second]
                if matches!(sample.form, Form::Slashes | Form::PackedRows("/"))
                    || sample.pieces[slip].text == "Start" =>
            {
                is_puzzle(first, &original, &original.tiles, None)
                    && original
                        .goal
                        .as_ref()
                        .is_some_and(|it| is_puzzle(second, &original, it, None))
            }
            [only] if is_same(only, &original) || is_stated(only, &sample, slip) => true,
            _ => has_every_label(&answers, &sample),
        };
        (!is_right).then(|| {
            format!(
                "{:?} {:?} {:?}: {:?}",
                sample.form,
                sample.given.map(|it| it.to_string()),
                sample.text(),
                crate::goals::shown(found)
                    .iter()
                    .map(|it| &it[..it.len().min(40)])
                    .collect::<Vec<_>>()
            )
        })
    });
}
