//! A solution as an SVG sheet of steps, for paper and for notebooks.

use std::fmt::{self, Write};

use taquin::Labels;

use crate::image::Faces;
use crate::steps::{Look, Walk, captions, label_width};

/// The side of a cell, and the least width of a step, for numbers and for a picture.
const CELL: (usize, usize) = (28, 48);
const STEP: (usize, usize) = (76, 164);
const BADGE: usize = 19;
const GAP: usize = 20;
const CAPTION: usize = 20;
const HEADING: usize = 58;
/// For a stage's title and reason.
const STAGE_HEADING: usize = 44;
/// As wide as a portrait page prints at about one CSS pixel a unit.
const PAGE_WIDTH: usize = 760;
/// What printers leave blank around a page.
const PAGE_MARGIN: usize = 24;

const STYLE: &str = "text{font-family:system-ui,'Segoe UI',Helvetica,Arial,sans-serif;fill:#1c2430}\
.n{text-anchor:middle}.tray{fill:#d9dee6}.wall{fill:#4a5568}.t{fill:#fff}.home{fill:#d6f0de}\
.ring{fill:none;stroke:#ffb400;stroke-width:4}.moved{fill:#ffd166;stroke:#1c2430;stroke-width:2}";

/// It prints as an SVG document.
pub struct Sheet<'a> {
    /// At its start. Its moves may stop short of the goal.
    pub walk: Walk<'a>,
    /// What the board's owner calls its tiles.
    pub labels: Labels,
    /// Drawn in the place of numbers.
    pub faces: Option<Faces<'a>>,
    /// Plain text, without `<` or `&`.
    pub title: &'a str,
}

/// Hands out room from the top down, so that nothing lies across a page break.
struct Pages {
    height: usize,
    used: usize,
}

impl Pages {
    /// Returns the top of the room.
    fn take(&mut self, room: usize) -> usize {
        if self.used % self.height + room > self.height && room <= self.height {
            self.used = self.used.next_multiple_of(self.height);
        }
        self.used += room;
        self.used - room
    }
}

impl Sheet<'_> {
    fn cell(&self) -> usize {
        if self.faces.is_some() { CELL.1 } else { CELL.0 }
    }

    fn board(&self, svg: &mut String, walk: &Walk) -> fmt::Result {
        let (size, pitch) = (walk.board.size(), self.cell());
        let (width, height) = (size.cols() * pitch + 4, size.rows() * pitch + 4);
        write!(svg, r#"<rect class="tray" width="{width}" height="{height}" rx="6"/>"#)?;
        for (cell, &tile) in walk.board.tiles().iter().enumerate() {
            let class = match walk.look(cell) {
                Look::Empty => continue,
                Look::Wall => "wall",
                Look::Plain => "t",
                Look::Home => "home",
                Look::Moved => "moved",
            };
            let (x, y, side) =
                (3 + cell % size.cols() * pitch, 3 + cell / size.cols() * pitch, pitch - 2);
            if class == "wall" {
                write!(
                    svg,
                    r#"<rect class="wall" x="{x}" y="{y}" width="{side}" height="{side}"/>"#
                )?;
                continue;
            } else if self.faces.is_some() {
                write!(svg, r##"<use href="#face{tile}" x="{x}" y="{y}"/>"##)?;
                if class == "moved" {
                    write!(
                        svg,
                        r#"<rect class="ring" x="{x}" y="{y}" width="{side}" height="{side}"/>"#
                    )?;
                }
                // A lesson's words name tiles, so each has its number in a corner.
                if !walk.is_lesson() {
                    continue;
                }
            }
            let side = if self.faces.is_some() { BADGE } else { side };
            write!(
                svg,
                r#"<rect class="{class}" x="{x}" y="{y}" width="{side}" height="{side}" rx="4"/>"#
            )?;
            let (x, y) = (x + side / 2, y + side / 2 + 4);
            write!(svg, r#"<text class="n" x="{x}" y="{y}">{}</text>"#, self.labels.name(tile))?;
        }
        Ok(())
    }

    /// The start and each step, in rows. A stage begins a row, under its title.
    fn steps(&self, step_width: usize, pages: &mut Pages) -> Result<String, fmt::Error> {
        let (mut svg, mut walk) = (String::new(), self.walk.clone());
        let step_height = walk.board.size().rows() * self.cell() + 4 + CAPTION + GAP;
        let across = ((PAGE_WIDTH - GAP) / step_width).max(1);
        let (mut caption, mut column, mut top) = ("Start".to_owned(), 0, pages.take(step_height));
        loop {
            let (x, y) = (GAP + column * step_width, top + CAPTION);
            write!(svg, r#"<g transform="translate({x} {y})">"#)?;
            write!(svg, r#"<text y="-6" font-size="13" font-weight="bold">{caption}</text>"#)?;
            self.board(&mut svg, &walk)?;
            writeln!(svg, "</g>")?;

            let stage = walk.new_stage();
            let Some((slide, tile)) = walk.step().zip(walk.pushed()) else { return Ok(svg) };
            let tile = if self.faces.is_some() {
                walk.pushed_from()
            } else {
                self.labels.name(tile).to_string()
            };
            caption = format!("{}. {tile} {}", walk.steps, slide.direction);
            column = if stage.is_some() { 0 } else { (column + 1) % across };
            if let Some((number, stage)) = stage {
                top = pages.take(STAGE_HEADING + step_height) + STAGE_HEADING;
                let (title, reason) = (stage.title(self.labels), stage.reason(self.labels));
                writeln!(
                    svg,
                    r#"<text x="{GAP}" y="{}" font-size="15" font-weight="bold">Stage {number}: {title}</text>"#,
                    top - 26
                )?;
                writeln!(svg, r#"<text x="{GAP}" y="{}" font-size="12">{reason}</text>"#, top - 8)?;
            } else if column == 0 {
                top = pages.take(step_height);
            }
        }
    }
}

impl fmt::Display for Sheet<'_> {
    fn fmt(&self, svg: &mut fmt::Formatter<'_>) -> fmt::Result {
        let board = &self.walk.board;
        let least = if self.faces.is_some() { STEP.1 } else { STEP.0 };
        let step_width = (board.size().cols() * self.cell() + 4).max(least) + GAP;
        let (side, captions) = (self.cell() - 2, captions(self.faces.is_some()));
        let faces = self.faces.iter().flat_map(|faces| {
            faces.tiles().into_iter().map(move |tile| {
   let url = faces.data_url(tile);
   format!(r#"<defs><image id="face{tile}" width="{side}" height="{side}" href="{url}"/></defs>"#)
 })
        });
        let faces: String = faces.collect();
        let width = PAGE_WIDTH.max(step_width + GAP);
        // Between the shapes of A4 and of Letter paper, so that it fits both nearly whole.
        let mut pages = Pages { height: width * 11 / 8, used: HEADING };
        let steps = self.steps(step_width, &mut pages)?;
        let (height, font) =
            (pages.used, if label_width(board, self.labels) > 2 { 11 } else { 13 });
        let (paper_width, paper_height) = (width + 2 * PAGE_MARGIN, pages.height + 2 * PAGE_MARGIN);
        writeln!(
            svg,
            r##"<svg xmlns="http://www.w3.org/2000/svg" class="taquin" width="{width}" height="{height}" viewBox="0 0 {width} {height}" font-size="{font}">
<style>@page{{size:{paper_width}px {paper_height}px;margin:{PAGE_MARGIN}px}}.taquin {}</style><rect width="{width}" height="{height}" fill="#fff"/>
<text x="{GAP}" y="26" font-size="17" font-weight="bold">{}</text>
<text x="{GAP}" y="45" font-size="12">{captions}</text>
{faces}{steps}</svg>"##,
            // Scoped, because a notebook shares one style sheet among its cells.
            STYLE.replace("}.", "}.taquin ."),
            self.title
        )
    }
}
