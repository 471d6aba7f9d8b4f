//! A solution as an SVG sheet of steps, for paper and for notebooks.

use std::fmt::{self, Write};

use taquin::{Board, Labels, Metric, Move};

const CELL: usize = 28;
const GAP: usize = 20;
const CAPTION: usize = 20;
const HEADING: usize = 58;
/// As wide as a portrait page prints at about one CSS pixel a unit.
const PAGE_WIDTH: usize = 760;

const STYLE: &str = "text{font-family:system-ui,'Segoe UI',Helvetica,Arial,sans-serif;fill:#1c2430}\
    .n{text-anchor:middle}.tray{fill:#d9dee6}.t{fill:#fff}.home{fill:#d6f0de}\
    .moved{fill:#ffd166;stroke:#1c2430;stroke-width:2}";

/// It prints as an SVG document.
pub struct Sheet<'a> {
    /// Where the moves start.
    pub board: &'a Board,
    /// Tiles that stand as they do here are tinted.
    pub goal: &'a Board,
    /// Legal moves, which may stop short of the goal.
    pub moves: &'a [Move],
    /// A step is one move in this metric.
    pub metric: Metric,
    /// What the board's owner calls its tiles.
    pub labels: Labels,
    /// Plain text, without `<` or `&`.
    pub title: &'a str,
}

impl Sheet<'_> {
    fn step(&self, svg: &mut impl Write, board: &Board, moved: &[u16]) -> fmt::Result {
        let size = board.size();
        let (width, height) = (size.cols() * CELL + 4, size.rows() * CELL + 4);
        write!(svg, r#"<rect class="tray" width="{width}" height="{height}" rx="6"/>"#)?;
        for (cell, &tile) in board.tiles().iter().enumerate().filter(|&(_, &tile)| tile != 0) {
            let (row, col) = (cell / size.cols(), cell % size.cols());
            let (x, y, side) = (3 + col * CELL, 3 + row * CELL, CELL - 2);
            let at_rest = if self.goal.tiles()[cell] == tile { "home" } else { "t" };
            let class = if moved.contains(&tile) { "moved" } else { at_rest };
            write!(
                svg,
                r#"<rect class="{class}" x="{x}" y="{y}" width="{side}" height="{side}" rx="4"/>"#
            )?;
            let (x, y) = (x + side / 2, y + side / 2 + 4);
            write!(svg, r#"<text class="n" x="{x}" y="{y}">{}</text>"#, self.labels.name(tile))?;
        }
        Ok(())
    }
}

impl fmt::Display for Sheet<'_> {
    fn fmt(&self, svg: &mut fmt::Formatter<'_>) -> fmt::Result {
        let size = self.board.size();
        let step_width = (size.cols() * CELL + 4).max(76) + GAP;
        let step_height = size.rows() * CELL + 4 + CAPTION + GAP;
        let across = ((PAGE_WIDTH - GAP) / step_width).max(1);
        let rows = (self.metric.length(self.moves) + 1).div_ceil(across);
        let (width, height) = (PAGE_WIDTH.max(step_width + GAP), HEADING + rows * step_height);
        let font = if size.cells() > 100 { 11 } else { 13 };
        writeln!(
            svg,
            r##"<svg xmlns="http://www.w3.org/2000/svg" class="taquin" width="{width}" height="{height}" viewBox="0 0 {width} {height}" font-size="{font}">
<style>.taquin {}</style><rect width="{width}" height="{height}" fill="#fff"/>
<text x="{GAP}" y="26" font-size="17" font-weight="bold">{}</text>
<text x="{GAP}" y="45" font-size="12">Each step names the tile to slide, and shows the board after it.</text>"##,
            // Scoped, because a notebook shares one style sheet among its cells.
            STYLE.replace("}.", "}.taquin ."),
            self.title
        )?;
        let mut board = self.board.clone();
        let slides = std::iter::once(None).chain(self.metric.slides(self.moves).map(Some));
        for (step, slide) in slides.enumerate() {
            let moved = slide.map_or(Vec::new(), |slide| board.push(slide));
            let caption = match moved.last().zip(slide) {
                Some((&tile, slide)) => {
                    format!("{step}. {} {}", self.labels.name(tile), slide.direction)
                }
                None => "Start".to_owned(),
            };
            let x = GAP + step % across * step_width;
            let y = HEADING + CAPTION + step / across * step_height;
            write!(svg, r#"<g transform="translate({x} {y})">"#)?;
            write!(svg, r#"<text y="-6" font-size="13" font-weight="bold">{caption}</text>"#)?;
            self.step(svg, &board, &moved)?;
            writeln!(svg, "</g>")?;
        }
        writeln!(svg, "</svg>")
    }
}
