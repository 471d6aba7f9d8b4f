//! Random boards in every form are read back, and with one bad cell never become others unsaid.

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{RngCore, SeedableRng};
use taquin::{Reader, Size};

type Cells = Vec<Vec<String>>;

const SIZES: [(usize, usize); 14] = [
    (2, 2),
    (2, 3),
    (3, 2),
    (3, 3),
    (2, 4),
    (5, 2),
    (3, 4),
    (4, 3),
    (4, 4),
    (2, 9),
    (5, 5),
    (6, 6),
    (9, 9),
    (12, 7),
];

struct Dice(ChaCha8Rng);

impl Dice {
    fn below(&mut self, count: usize) -> usize {
        self.0.next_u32() as usize % count
    }

    fn pick<T: Copy>(&mut self, items: &[T]) -> T {
        items[self.below(items.len())]
    }

    /// Shuffled, or a few swaps from a goal, where rows look most like headings.
    fn tiles(&mut self, count: usize) -> Vec<u16> {
        let mut tiles: Vec<u16> = (0..count as u16).collect();
        tiles.rotate_left(self.below(2));
        for _ in 0..self.pick(&[0, 1, 2, 9 * count, 9 * count]) {
            tiles.swap(self.below(count), self.below(count));
        }
        tiles
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Form {
    Grid(&'static str),
    Aligned,
    Spaced,
    Boxed,
    Markdown,
    NamedRows,
    PrintedRows,
    Slashes,
    Json,
    Numpy,
    Java,
    /// With a row of headings or not, and with an index or not.
    Frame(&'static str, Option<Headings>, bool),
    Flat(&'static str),
    Numbered,
    Tuple,
    Record,
    OnePerLine,
    PackedRows(&'static str),
    Packed,
    GameId,
    Link,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Headings {
    Numbers,
    Letters,
    Names,
}

fn forms() -> Vec<Form> {
    use Form::*;
    let mut forms = vec![
        Aligned,
        Spaced,
        Boxed,
        Markdown,
        NamedRows,
        PrintedRows,
        Slashes,
        Json,
        Numpy,
        Java,
        Numbered,
        Tuple,
        Record,
        OnePerLine,
        PackedRows("\n"),
        PackedRows("/"),
        PackedRows(" "),
        Packed,
        GameId,
        Link,
    ];
    for gap in [" ", ",", ";", "\t"] {
        forms.extend([Grid(gap), Flat(gap), Frame(gap, None, true)]);
        for headings in [Headings::Numbers, Headings::Letters, Headings::Names] {
            forms.extend([true, false].map(|has_index| Frame(gap, Some(headings), has_index)));
        }
    }
    forms
}

impl Form {
    fn write(self, cells: &Cells, size: Size) -> String {
        let rows = |before: &str, gap: &str, after: &str, between: &str| {
            let row = |row: &Vec<String>| format!("{before}{}{after}", row.join(gap));
            cells.iter().map(row).collect::<Vec<_>>().join(between)
        };
        let numbered = |name: &dyn Fn(usize) -> String, gap: &str| {
            let row =
                |(index, row): (usize, &Vec<String>)| format!("{}{}\n", name(index), row.join(gap));
            cells.iter().enumerate().map(row).collect::<String>()
        };
        let flat = |gap: &str| cells.concat().join(gap);
        match self {
            Form::Grid(gap) => rows("", gap, "", "\r\n"),
            Form::Aligned => {
                let line = |row: &Vec<String>| {
                    row.iter().map(|cell| format!("{cell:>4}")).collect::<String>() + "\n"
                };
                cells.iter().map(line).collect()
            }
            Form::Spaced => rows("", " ", "", "\n\n"),
            Form::Boxed => format!("+---+\n{}", rows("| ", " | ", " |\n+---+", "\n")),
            Form::Markdown => rows("| ", " | ", " |\n", "").replacen('\n', "\n|---|---|\n", 1),
            Form::NamedRows => numbered(&|index| format!("Row {}: ", index + 1), " "),
            Form::PrintedRows => rows("[", ", ", "]", "\n"),
            Form::Slashes => rows("", " ", "", "/"),
            Form::Json => format!("[{}]", rows("[", ",", "]", ",")),
            Form::Numpy => format!("array([{}], dtype=uint8)", rows("[", ", ", "]", ",\n       ")),
            Form::Java => format!("int[][] board = {{\n{}\n}};", rows("  {", ", ", "}", ",\n")),
            Form::Frame(gap, headings, has_index) => {
                let heading = |col: usize| match headings? {
                    Headings::Numbers => Some(col.to_string()),
                    Headings::Letters => Some(char::from(b'A' + col as u8).to_string()),
                    Headings::Names => Some(format!("col{col}")),
                };
                let top: Option<Vec<String>> = (0..size.cols()).map(heading).collect();
                let corner = if has_index { gap } else { "" };
                let index = |row| if has_index { format!("{row}{gap}") } else { String::new() };
                top.map_or(String::new(), |top| format!("{corner}{}\n", top.join(gap)))
                    + &numbered(&index, gap)
            }
            Form::Flat(gap) => flat(gap),
            Form::Numbered => format!("170  {}", flat(" ")),
            Form::Tuple => format!("({})", flat(", ")),
            Form::Record => format!(r#"{{"id": 7, "tiles": [{}], "cost": 12}}"#, flat(", ")),
            Form::OnePerLine => flat("\n"),
            Form::PackedRows(between) => rows("", "", "", between),
            Form::Packed => flat(""),
            Form::GameId => format!("{}x{}:{}", size.cols(), size.rows(), flat(",")),
            Form::Link => format!("https://example.org/#v=1&board={}", rows("", "-", "", "/")),
        }
    }

    fn is_flat(self) -> bool {
        use Form::*;
        matches!(self, Flat(_) | Numbered | Tuple | Record | OnePerLine | Packed)
    }

    fn is_packed(self) -> bool {
        matches!(self, Form::PackedRows(_) | Form::Packed)
    }
}

/// A board as it was written, and the size that its reader is given.
#[derive(Debug)]
struct Sample {
    form: Form,
    size: Size,
    given: Option<Size>,
    tiles: Vec<u16>,
    cells: Cells,
    head: String,
}

impl Sample {
    fn new(dice: &mut Dice, form: Form, (rows, cols): (usize, usize)) -> Option<Self> {
        let (size, tiles) = (Size::new(rows, cols).unwrap(), dice.tiles(rows * cols));
        let is_plain = matches!(form, Form::GameId | Form::Link);
        let takes_empty =
            matches!(form, Form::Grid("," | ";" | "\t") | Form::Aligned | Form::Boxed);
        let blank = dice.pick(match () {
            () if is_plain => &["0"][..],
            () if form.is_packed() => &["0", "_", "."],
            () if takes_empty => &["0", "_", "", "-1"],
            () => &["0", "0", "_", "x", "-1", "None"],
        });
        // Letters among digits, letters alone, or numbers. With so many letters, `x` is one of them.
        let takes_letters = !is_plain
            && !matches!(form, Form::Frame(..) | Form::Numbered)
            && blank != "x"
            && !blank.is_empty();
        let scheme = match dice.below(6) {
            0 if takes_letters && size.cells() <= 27 && blank != "0" => 0,
            1 if takes_letters && size.cells() <= 36 => 1,
            _ if form.is_packed() => (size.cells() <= 36).then_some(1)?,
            _ => 2,
        };
        let name = |&tile: &u16| match scheme {
            _ if tile == 0 => blank.to_owned(),
            0 => char::from(b'a' + tile as u8 - 1).to_string(),
            1 => char::from_digit(tile.into(), 36).unwrap().to_ascii_uppercase().to_string(),
            _ => tile.to_string(),
        };
        let cells = tiles.chunks(cols).map(|row| row.iter().map(name).collect()).collect();
        // A sorted column is a column.
        let is_column = form == Form::OnePerLine && tiles.iter().filter(|&&it| it > 0).is_sorted();
        let given =
            (form.is_flat() && rows != cols || is_column || dice.below(5) == 0).then_some(size);
        let takes_size = matches!(form, Form::Grid(_) | Form::Aligned | Form::Flat(_))
            && scheme > 0
            && given.is_none()
            && !blank.is_empty();
        let head = match dice.below(8) {
            0 => "Puzzle 12, from the book\n\n".to_owned(),
            1 => "# 3 of 20\n".to_owned(),
            2 => "Start:\n".to_owned(),
            3 if takes_size && rows == cols => format!("{rows}\n"),
            4 if takes_size => format!("{rows} {cols}\n"),
            5 if takes_size => format!("{size}\n"),
            _ => String::new(),
        };
        Some(Self { form, size, given, tiles, cells, head })
    }

    /// For each answer whether it is this board, or `None` for an error; the notices; the text.
    fn read(&self) -> (Vec<Option<bool>>, Vec<String>, String) {
        let text = format!("{}{}\n", self.head, self.form.write(&self.cells, self.size));
        let mut reader = Reader::new(self.given);
        reader.look_ahead(true);
        let mut entries = reader.feed(text.as_bytes());
        entries.extend(reader.finish());
        let is_this = |it: &taquin::Board| (it.size(), it.tiles()) == (self.size, &self.tiles);
        let answers =
            entries.iter().map(|entry| Some(is_this(entry.as_ref().ok()?.board()))).collect();
        (answers, reader.take_notices(), text)
    }

    /// Whether the text is also that of another board, or of none.
    fn is_ambiguous(&self) -> bool {
        let (rows, cols, is_sized) = (self.size.rows(), self.size.cols(), self.given.is_some());
        let is_low = |&tile: &u16| usize::from(tile) < cols || usize::from(tile) == rows * cols - 1;
        match self.form {
            // The headings can stand in for the last row.
            Form::Frame(_, Some(Headings::Numbers), false) => {
                is_sized && self.tiles[(rows - 1) * cols..].iter().all(is_low)
            }
            // With its index, the first row is the headings of a board that is turned.
            Form::Frame(_, headings, true) if headings != Some(Headings::Numbers) => {
                !is_sized
                    && rows > cols
                    && self.tiles.iter().copied().take(cols).eq(1..=cols as u16)
            }
            // Nine digits are a board, and two numbers are a size.
            Form::PackedRows(between) => {
                cols == 9 && between == "\n" || rows == 2 && between == " "
            }
            _ => false,
        }
    }
}

fn samples(seed: u64, rounds: usize, mut test: impl FnMut(&mut Dice, Sample) -> Option<String>) {
    let (mut dice, mut failures) = (Dice(ChaCha8Rng::seed_from_u64(seed)), Vec::new());
    for (form, size) in forms().into_iter().flat_map(|form| SIZES.map(|size| (form, size))) {
        for _ in 0..rounds {
            let sample = Sample::new(&mut dice, form, size).filter(|it| !it.is_ambiguous());
            failures.extend(sample.and_then(|sample| test(&mut dice, sample)));
        }
    }
    assert!(failures.is_empty(), "{} failures:\n{}", failures.len(), failures.join("\n"));
}

#[test]
fn every_form_is_read_back() {
    samples(1, 30, |_, sample| {
        let (answers, _, text) = sample.read();
        (answers != [Some(true)])
            .then(|| format!("{:?} {:?} {text:?}: {answers:?}", sample.form, sample.given))
    });
}

#[test]
fn one_bad_cell_never_makes_another_board_unsaid() {
    samples(2, 60, |dice, mut sample| {
        // Among spaces, a bad cell only moves the gap that stands for the blank.
        if sample.form == Form::Aligned && sample.cells.concat().contains(&String::new()) {
            return None;
        }
        let (_, usual, _) = sample.read();
        let (row, col) = (dice.below(sample.size.rows()), dice.below(sample.size.cols()));
        let other = sample.cells.concat().swap_remove(dice.below(sample.size.cells()));
        let count = sample.size.cells().to_string();
        let bad = dice.pick(&[
            &other, &other, &count, "0", "_", "-1", "", "999", "q", "two", "2.5", "?", "#DIV/0!",
            "#",
        ]);
        match dice.below(3) {
            0 => sample.cells[row][col] = bad.to_owned(),
            1 => sample.cells[row].insert(col + dice.below(2), bad.to_owned()),
            _ => drop(sample.cells[row].remove(col)),
        }
        let (answers, notices, text) = sample.read();
        let is_said =
            answers.contains(&None) || notices.iter().any(|notice| !usual.contains(notice));
        (answers.contains(&Some(false)) && !is_said).then(|| {
            format!("{:?} {:?} {text:?}: {answers:?} {notices:?}", sample.form, sample.given)
        })
    });
}
