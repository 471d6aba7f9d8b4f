//! Random puzzles in every form, written with each cell marked so that a test can tell what the
//! text states without reading it.

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{RngCore, SeedableRng};
use taquin::Size;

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

pub struct Dice(ChaCha8Rng);

impl Dice {
    pub fn below(&mut self, count: usize) -> usize {
        self.0.next_u32() as usize % count
    }

    pub fn pick<T: Copy>(&mut self, items: &[T]) -> T {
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
pub enum Form {
    Grid(&'static str),
    Aligned,
    Spaced,
    Boxed,
    Markdown,
    NamedRows,
    PrintedRows,
    Slashes,
    Matlab,
    Json,
    Pretty,
    Numpy,
    Scalars,
    Java,
    /// With a row of headings or not, and with an index or not.
    Frame(&'static str, Option<Headings>, bool),
    Flat(&'static str),
    Numbered,
    Tuple,
    OnePerLine,
    PackedRows(&'static str),
    Packed,
    GameId,
    Link,
    Object,
    Table(&'static str),
    TableOfCells,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Headings {
    Numbers,
    Letters,
    Names,
}

fn forms() -> Vec<Form> {
    use Form::*;
    let mut forms = vec![Aligned, Spaced, Boxed, Markdown, NamedRows, PrintedRows, Slashes, Matlab];
    forms.extend([Json, Pretty, Numpy, Scalars, Java, Numbered, Tuple, OnePerLine, Packed]);
    forms.extend([GameId, Link, Object, Table(","), Table(";"), Table("\t"), TableOfCells]);
    forms.extend(["\n", "/", " "].map(PackedRows));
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
            let row = |(index, row): (usize, &Vec<String>)| name(index) + &row.join(gap);
            Vec::from_iter(cells.iter().enumerate().map(row)).join("\n")
        };
        let flat = |gap: &str| cells.concat().join(gap);
        match self {
            Form::Grid(gap) => rows("", gap, "", "\r\n"),
            Form::Aligned => {
                let line =
                    |row: &Vec<String>| String::from_iter(row.iter().map(|it| format!("{it:>6}")));
                Vec::from_iter(cells.iter().map(line)).join("\n")
            }
            Form::Spaced => rows("", " ", "", "\n\n"),
            Form::Boxed => format!("+---+\n{}", rows("| ", " | ", " |\n+---+", "\n")),
            Form::Markdown => rows("| ", " | ", " |", "\n").replacen('\n', "\n|---|---|\n", 1),
            Form::NamedRows => numbered(&|index| format!("Row {}: ", index + 1), " "),
            Form::PrintedRows => rows("[", ", ", "]", "\n"),
            Form::Slashes => rows("", " ", "", "/"),
            Form::Matlab => format!("A = [{}];", rows("", " ", "", "; ")),
            Form::Json => format!("[{}]", rows("[", ",", "]", ",")),
            Form::Pretty => format!("[\n{}\n]", rows("  [\n    ", ",\n    ", "\n  ]", ",\n")),
            Form::Numpy => format!("array([{}], dtype=uint8)", rows("[", ", ", "]", ",\n       ")),
            Form::Scalars => format!("[np.int64({})]", flat("), np.int64(")),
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
            Form::OnePerLine => flat("\n"),
            Form::PackedRows(between) => rows("", "", "", between),
            Form::Packed => flat(""),
            Form::GameId => format!("{}x{}:{}", size.cols(), size.rows(), flat(",")),
            Form::Link => format!("https://example.org/#v=1&board={}", rows("", "-", "", "/")),
            Form::Object => format!(r#"{{"id": 7, "tiles": "{}", "cost": 12}}"#, flat(", ")),
            Form::Table(gap) => {
                format!("id{gap}layout{gap}cost\n7{gap}\"{}\"{gap}12", rows("", ", ", "", "\n"))
            }
            Form::TableOfCells => {
                let names = Vec::from_iter((0..size.cells()).map(|cell| format!("c{cell}")));
                format!("{},cost\n{},12", names.join(","), flat(","))
            }
        }
    }

    pub fn is_flat(self) -> bool {
        use Form::*;
        matches!(
            self,
            Flat(_) | Numbered | Tuple | Scalars | Object | TableOfCells | OnePerLine | Packed
        )
    }

    fn is_packed(self) -> bool {
        matches!(self, Form::PackedRows(_) | Form::Packed)
    }

    fn is_table(self) -> bool {
        matches!(self, Form::Object | Form::Table(_) | Form::TableOfCells)
    }
}

/// A token, or the space between two.
#[derive(Clone, Debug)]
pub struct Piece {
    pub text: String,
    /// 0 for a cell of the board, and 1 for one of its goal.
    pub cell_of: Option<usize>,
}

/// What stands before and after a cell of the board, and of the goal.
const MARKS: [char; 2] = ['\u{1}', '\u{2}'];

fn pieces(marked: &str) -> Vec<Piece> {
    let (mut pieces, mut cell_of) = (Vec::<Piece>::new(), None);
    for c in marked.chars() {
        let joins = |last: &&mut Piece| {
            let is_word = last.text.ends_with(char::is_alphanumeric) && c.is_alphanumeric();
            cell_of.is_some() || last.cell_of.is_none() && is_word
        };
        if let Some(which) = MARKS.iter().position(|&mark| mark == c) {
            cell_of = cell_of.is_none().then_some(which);
            pieces.extend(cell_of.map(|_| Piece { text: String::new(), cell_of }));
        } else if let Some(last) = pieces.last_mut().filter(joins) {
            last.text.push(c);
        } else {
            pieces.push(Piece { text: c.into(), cell_of: None });
        }
    }
    pieces
}

/// A puzzle as it was written, and the size that its reader is given.
#[derive(Clone, Debug)]
pub struct Sample {
    pub form: Form,
    pub size: Size,
    pub given: Option<Size>,
    pub tiles: Vec<u16>,
    pub goal: Option<Vec<u16>>,
    pub pieces: Vec<Piece>,
    /// How many of them stand above the board.
    pub head: usize,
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
            && ["0", "_", "."].contains(&blank);
        let scheme = match dice.below(6) {
            0 if takes_letters && size.cells() <= 27 && blank != "0" => 0,
            1 if takes_letters && size.cells() <= 36 => 1,
            _ if form.is_packed() => (size.cells() <= 36).then_some(1)?,
            _ => 2,
        };
        let name = |tile: u16| match scheme {
            _ if tile == 0 => blank.to_owned(),
            0 => char::from(b'a' + tile as u8 - 1).to_string(),
            1 => char::from_digit(tile.into(), 36).unwrap().to_ascii_uppercase().to_string(),
            _ => tile.to_string(),
        };
        let written = |tiles: &[u16], mark: char| {
            let row =
                |row: &[u16]| row.iter().map(|&it| format!("{mark}{}{mark}", name(it))).collect();
            form.write(&tiles.chunks(cols).map(row).collect(), size)
        };
        let given = (form.is_flat() && rows != cols || dice.below(5) == 0).then_some(size);
        let takes_size =
            matches!(form, Form::Grid(_) | Form::Aligned | Form::Flat(_)) && scheme > 0;
        let head = match dice.below(8) {
            0 => "Puzzle 12, from the book\n\n".to_owned(),
            1 => "# 3 of 20\n".to_owned(),
            2 => "Start:\n".to_owned(),
            3 if takes_size && rows == cols => format!("{rows}\n"),
            4 if takes_size => format!("{rows} {cols}\n"),
            5 if takes_size => format!("{size}\n"),
            _ => String::new(),
        };
        let goal =
            (!is_plain && !form.is_table() && dice.below(3) == 0).then(|| dice.tiles(size.cells()));
        let title = dice.pick(&["Goal:", "\ngoal", "Target state", "# goal"]);
        let tail = goal.iter().map(|goal| format!("{title}\n{}\n", written(goal, MARKS[1])));
        let text = format!("{head}{}\n{}", written(&tiles, MARKS[0]), String::from_iter(tail));
        Some(Self {
            form,
            size,
            given,
            tiles,
            goal,
            pieces: pieces(&text),
            head: pieces(&head).len(),
        })
    }

    pub fn text(&self) -> String {
        self.pieces.iter().map(|piece| &*piece.text).collect()
    }
}

/// `test` gives a description of each failure.
pub fn samples(
    seed: u64,
    rounds: usize,
    mut test: impl FnMut(&mut Dice, Sample) -> Option<String>,
) {
    let (mut dice, mut failures) = (Dice(ChaCha8Rng::seed_from_u64(seed)), Vec::new());
    for (form, size) in forms().into_iter().flat_map(|form| SIZES.map(|size| (form, size))) {
        for _ in 0..rounds {
            failures.extend(Sample::new(&mut dice, form, size).and_then(|it| test(&mut dice, it)));
        }
    }
    failures.sort_by_key(String::len);
    let shown = failures[..failures.len().min(60)].join("\n");
    assert!(failures.is_empty(), "{} failures:\n{shown}", failures.len());
}
