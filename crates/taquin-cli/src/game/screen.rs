//! Drawing the game in a window of any size.

use ratatui::Frame;
use ratatui::layout::Rect;
use ratatui::style::{Color, Style, Stylize};
use ratatui::text::Line;
use ratatui::widgets::{Block, BorderType};

use taquin::Slide;
use taquin_front::steps::label_width;

use super::rules::{Game, Source};
use crate::output::count_moves;
use crate::output::frames::arrow;

/// In characters, with some to spare for wrapping.
const LONGEST_REASON: usize = 110;
/// The longest that fits is shown.
const HELP: [&str; 3] = [
    "arrows or click: slide · u undo · h hint · s solve · r restart · n new · q quit",
    "arrows · u undo · h hint · s solve · n new · q quit",
    "u h s r n · q quit",
];

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Mood {
    Playing,
    Hinting,
    Watching,
    Dealing,
    /// No new board was found.
    Undealt,
}

/// Where the visible part of the board is on the screen.
#[derive(Clone, Copy)]
pub struct Grid {
    area: Rect,
    tile_width: u16,
    tile_height: u16,
    first_cell: usize,
    cols: usize,
}

impl Grid {
    /// Boxed tiles if they fit, else bare numbers. A board that is still too large scrolls with
    /// the blank.
    fn fit(game: &Game, room: Rect) -> Option<Self> {
        let size = game.board.size();
        let (rows, cols) = (size.rows() as u16, size.cols() as u16);
        let digits = label_width(&game.board, game.labels) as u16;
        let fits = |&(width, height): &(u16, u16)| {
            cols * width <= room.width && rows * height <= room.height
        };
        let looks = [(digits + 8, 5), (digits + 4, 3), (digits + 2, 1)];
        let (tile_width, tile_height) = looks.into_iter().find(fits).unwrap_or((digits + 1, 1));
        let (across, down) =
            (cols.min(room.width / tile_width), rows.min(room.height / tile_height));
        let first = |blank: usize, shown: u16, all: u16| {
            usize::from((blank as u16).saturating_sub(shown / 2).min(all - shown))
        };
        let (blank_row, blank_col) =
            (game.chosen_blank() / size.cols(), game.chosen_blank() % size.cols());
        let first_cell =
            first(blank_row, down, rows) * size.cols() + first(blank_col, across, cols);
        let (width, height) = (across * tile_width, down * tile_height);
        let (x, y) = (room.x + (room.width - width) / 2, room.y + (room.height - height) / 2);
        let area = Rect { x, y, width, height };
        (!area.is_empty()).then_some(Self {
            area,
            tile_width,
            tile_height,
            first_cell,
            cols: size.cols(),
        })
    }

    pub fn cell_at(self, x: u16, y: u16) -> Option<usize> {
        self.area.contains((x, y).into()).then(|| {
            let (row, col) =
                ((y - self.area.y) / self.tile_height, (x - self.area.x) / self.tile_width);
            self.first_cell + usize::from(row) * self.cols + usize::from(col)
        })
    }

    fn tiles(self) -> impl Iterator<Item = Rect> {
        let (area, width, height) = (self.area, self.tile_width, self.tile_height);
        let row = move |y| {
            (area.x..area.right()).step_by(width.into()).map(move |x| Rect { x, y, width, height })
        };
        (area.y..area.bottom()).step_by(height.into()).flat_map(row)
    }
}

pub fn draw(frame: &mut Frame, game: &Game, mood: Mood) -> Option<Grid> {
    let window = frame.area();
    let help = HELP.into_iter().find(|help| help.chars().count() <= window.width.into());
    let count = count_moves(game.moves_made(), game.metric);
    let par = game.par.map_or(String::new(), |par| format!("  par {par}"));
    let mut texts = vec![
        Line::from(vec![format!("Taquin {}  ", game.board.size()).dim(), count.bold(), par.into()]),
        message(game, mood),
        Line::from(help.unwrap_or(HELP[HELP.len() - 1])).dim(),
    ];
    texts.splice(2..2, lesson(game, window.width.into()));
    // In a low window the board comes first.
    texts.truncate(window.height.saturating_sub(2).into());
    let above = texts.len().min(1) as u16;
    let room = Rect { y: above, height: window.height - texts.len() as u16, ..window };
    let lines = std::iter::once(0).chain(room.bottom()..);
    for (text, y) in texts.into_iter().zip(lines) {
        // A line that does not fit keeps its beginning.
        let text = if text.width() < window.width.into() { text.centered() } else { text };
        frame.render_widget(text, Rect { y, height: 1, ..window });
    }
    let grid = Grid::fit(game, room)?;
    let advised = if mood == Mood::Playing { Vec::new() } else { game.advised_cells() };
    for area in grid.tiles() {
        let cell = grid.cell_at(area.x, area.y)?;
        draw_tile(frame, area, game, cell, advised.contains(&cell));
    }
    Some(grid)
}

fn draw_tile(frame: &mut Frame, area: Rect, game: &Game, cell: usize, is_advised: bool) {
    let tile = game.board.tiles()[cell];
    let tinted =
        |colour| Style::new().fg(if console::colors_enabled() { colour } else { Color::Reset });
    let style = match () {
        () if is_advised => tinted(Color::Yellow),
        () if game.is_home(cell) && tile != 0 => tinted(Color::Green),
        () => Style::new(),
    };
    let label = match tile {
        0 if game.board.has_several_blanks() && cell == game.chosen_blank() => {
            Line::from("•").bold()
        }
        0 => Line::from("·").dim(),
        _ if game.board.is_wall(cell) => {
            let row = Line::from("▒".repeat(area.width.into())).dim();
            return area.rows().for_each(|area| frame.render_widget(&row, area));
        }
        _ => Line::styled(game.labels.name(tile).to_string(), style.bold()),
    };
    if area.height == 1 {
        let label = if is_advised { label.reversed() } else { label };
        return frame.render_widget(label.right_aligned(), area);
    } else if tile != 0 {
        let border = if is_advised { BorderType::Double } else { BorderType::Rounded };
        frame.render_widget(Block::bordered().border_type(border).style(style), area);
    }
    frame.render_widget(label.centered(), Rect { y: area.y + area.height / 2, height: 1, ..area });
}

/// The stage's title and reason. They take the same room each time, so that the board stays put.
fn lesson(game: &Game, width: usize) -> Vec<Line<'static>> {
    let Some(stage) = game.advice.as_ref().and_then(|advice| advice.stage()) else {
        return Vec::new();
    };
    let reason = stage.reason(game.labels);
    let reason = textwrap::wrap(&reason, width.saturating_sub(1).max(1))
        .into_iter()
        .map(|line| Line::from(line.into_owned()));
    let lines = std::iter::once(Line::from(stage.title(game.labels)).bold()).chain(reason);
    lines
        .chain(std::iter::repeat(Line::default()))
        .take(1 + LONGEST_REASON.div_ceil(width.max(1)))
        .collect()
}

fn message(game: &Game, mood: Mood) -> Line<'static> {
    match mood {
        Mood::Dealing => return Line::from("Shuffling..."),
        Mood::Undealt => return Line::from("No board was found in time. Press n to try again."),
        _ => {}
    }
    let (Some(advice), Some(Slide { direction: mv, .. })) = (&game.advice, game.advised_step())
    else {
        return match mood {
            _ if game.is_solved() && game.par == Some(game.moves_made()) => {
                Line::from("Solved at par! Press n for a new board.").bold()
            }
            _ if game.is_solved() => Line::from("Solved! Press n for a new board.").bold(),
            Mood::Playing if game.board.has_several_blanks() => {
                Line::from("An arrow key slides a tile into the • gap. Tab chooses another.").dim()
            }
            Mood::Playing => Line::from("An arrow key slides a tile that way.").dim(),
            _ => Line::from("Thinking..."),
        };
    };
    let left = count_moves(advice.length, game.metric);
    let left = match advice.source {
        Source::Shortest => format!("{left} to go"),
        Source::Unproven => format!("at most {left} to go"),
        Source::Replay => format!("{left} left in the replay"),
    };
    let pushed = game.advised_cells().last().map(|&cell| game.board.tiles()[cell]);
    let tile = game.labels.name(pushed.unwrap_or(1));
    Line::from(match mood {
        Mood::Hinting => format!("Slide {tile} {mv} {}  ({left})", arrow(mv)),
        Mood::Watching => format!("Solving: {left}.  s stops, + and - set the speed."),
        _ => format!("Good: {left}."),
    })
}

#[cfg(test)]
mod tests {
    use ratatui::Terminal;
    use ratatui::backend::TestBackend;
    use taquin::{Generator, Goal, Metric};

    use super::*;

    #[test]
    fn any_window_shows_the_blank_and_a_click_hits_the_tile_drawn_there() {
        for shape in ["1x1", "4x4", "2x40", "256x256"] {
            let size = shape.parse().unwrap();
            let board = Generator::new(size, &Goal::Last, 1).unwrap().random();
            let game = Game::new(
                board,
                Goal::Last.pattern(size).unwrap(),
                Metric::Single,
                Default::default(),
            );
            for (width, height) in [(0, 0), (1, 1), (6, 1), (9, 3), (20, 8), (80, 24), (200, 60)] {
                let mut terminal = Terminal::new(TestBackend::new(width, height)).unwrap();
                let mut grid = None;
                let drawn =
                    terminal.draw(|frame| grid = draw(frame, &game, Mood::Playing)).unwrap();
                let Some(grid) = grid else {
                    assert!(width < 6);
                    continue;
                };
                let mut has_blank = false;
                for area in grid.tiles() {
                    let text: String =
                        area.positions().map(|at| drawn.buffer[at].symbol()).collect();
                    let shown =
                        text.replace(|c: char| !c.is_ascii_digit(), "").parse().unwrap_or(0);
                    let cell = grid.cell_at(area.right() - 1, area.bottom() - 1).unwrap();
                    assert_eq!(game.board.tiles()[cell], shown);
                    has_blank |= shown == 0;
                }
                assert!(has_blank, "{shape} in {width}x{height}");
            }
        }
    }
}
