//! A textbook search's tree as a picture: for Graphviz, or laid out as SVG.

use std::fmt::{self, Write};

use taquin::{Board, Labels, Method, Node, Notation, Options, Outcome, Solver, Unsolvable};

use crate::options::{Study, Tracing};
use crate::refusal::Refusal;

const DEFAULT_EXPANSIONS: usize = 50;
/// Over all boards. More make a picture that nobody can read, and few programs can open.
const MOST_CELLS: usize = 200_000;

const CELL: usize = 20;
/// Of a line of text in a node.
const LINE: usize = 15;
const PADDING: usize = 6;
/// That holds g, h and f.
const LEAST_WIDTH: usize = 100;
/// Between nodes side by side, and between levels.
const GAP: (usize, usize) = (12, 44);
const HEADING: usize = 62;
const LEGEND: &str = "#1, #2, ... is the order of expansion. Dashed boards were only generated. The solution is green.";
const LEGEND_WIDTH: usize = 640;

const INK: &str = "#1c2430";
/// The fill and the line of a board on the solution, and of any other.
const SOLUTION: (&str, &str) = ("#d6f0de", "#1a7f45");
const PLAIN: (&str, &str) = ("#ffffff", "#6b7686");

/// The first expansions of a search, and how it ended.
pub struct Tree {
    nodes: Vec<Node>,
    labels: Labels,
    notation: Notation,
    /// Plain text, without `<`, `&` or quotes.
    pub title: String,
}

impl Tree {
    /// Runs the search of `study`, or A*, to its end, so that the solution can be marked. `options`
    /// give the goal, the rules and the limits.
    pub fn grow(
        solver: &Solver,
        (board, labels): (&Board, Labels),
        (study, tracing, notation): (&Study, &Tracing, Notation),
        options: &Options,
    ) -> Result<Result<Self, Unsolvable>, Refusal> {
        let method = study.method.unwrap_or(Method::Astar);
        let traced = tracing.trace.unwrap_or(DEFAULT_EXPANSIONS);
        if traced == 0 {
            return Err(Refusal::new("a tree needs a trace of at least 1"));
        } else if Options::new().method(method).trace(traced).validate().is_err() {
            let methods = "bfs, dfs, iddfs, greedy, astar and ida";
            return Err(Refusal::new(format!("only the {methods} methods have a tree")));
        }
        let outcome =
            solver.solve(board, &study.apply(options.clone()).method(method).trace(traced))?;
        let (effort, ending) = match &outcome {
            Outcome::Solved(it) => (it.effort(), format!("a solution of length {}", it.length())),
            Outcome::Limit(it) => (it.effort(), format!("no solution ({})", it.stopped())),
            Outcome::Unsolvable(why) => return Ok(Err(why.clone())),
        };
        let effort = effort.expect("it is a textbook search");
        if effort.tree().len() * board.size().cells() > MOST_CELLS {
            let count = effort.tree().len();
            let fault = format!("a tree of {count} boards is too large to draw: lower the trace");
            return Err(Refusal::new(fault));
        }
        let (shown, all) = (effort.trace().len(), effort.expanded());
        let title = format!("{method}: {shown} of {all} expansions, and {ending}");
        Ok(Ok(Self { nodes: effort.tree().to_vec(), labels, notation, title }))
    }

    /// The text of each cell, by rows.
    fn rows(&self, node: &Node) -> Vec<Vec<String>> {
        let size = node.board.size();
        let name = |tile: &Option<u16>| match *tile {
            None => "?".to_owned(),
            Some(0) => "_".to_owned(),
            Some(Board::WALL) if size.cells() <= Board::MAX_SHAPED_CELLS => "=".to_owned(),
            Some(tile) => self.labels.name(tile).to_string(),
        };
        node.board.cells().chunks(size.cols()).map(|row| row.iter().map(name).collect()).collect()
    }

    /// Each node that has a parent, with that and the name of its move.
    fn edges(&self) -> impl Iterator<Item = (usize, usize, String)> {
        self.nodes.iter().enumerate().filter_map(|(child, node)| {
            let (parent, slide) = node.origin?;
            let way = if self.notation == Notation::Blank { slide.opposite() } else { slide };
            let count = if slide.tiles > 1 { slide.tiles.to_string() } else { String::new() };
            Some((parent, child, format!("{}{count}", way.direction.letter())))
        })
    }

    fn legend(&self) -> String {
        let mover = if self.notation == Notation::Blank { "the blank" } else { "a tile" };
        format!("{LEGEND} Letters move {mover}.")
    }

    /// In Graphviz's language.
    pub fn dot(&self) -> String {
        written(|dot| {
            writeln!(dot, "digraph search {{")?;
            let (title, legend) = (&self.title, self.legend());
            writeln!(dot, r#"  graph [label="{title}\n{legend}", labelloc=t, ordering=out];"#)?;
            writeln!(dot, "  node [shape=box, fontname=monospace];")?;
            let width = self.label_width();
            for (index, node) in self.nodes.iter().enumerate() {
                let row = |row: Vec<String>| {
                    Vec::from_iter(row.iter().map(|it| format!("{it:>width$}"))).join(" ")
                };
                let order = node.expansion.map(|number| format!("#{number}"));
                let lines = order.into_iter().chain(self.rows(node).into_iter().map(row));
                let label = Vec::from_iter(lines.chain([figures(node)])).join(r"\n");
                let style = if node.expansion.is_some() { "filled" } else { "filled,dashed" };
                let (fill, line) = colours(node);
                writeln!(
                    dot,
                    r#"  n{index} [label="{label}", style="{style}", fillcolor="{fill}", color="{line}"];"#
                )?;
            }
            for (parent, child, name) in self.edges() {
                let (line, width) = (colours(&self.nodes[child]).1, stroke(&self.nodes[child]));
                writeln!(
                    dot,
                    r#"  n{parent} -> n{child} [label="{name}", color="{line}", penwidth={width}];"#
                )?;
            }
            writeln!(dot, "}}")
        })
    }

    fn label_width(&self) -> usize {
        let rows = self.nodes.first().map(|root| self.rows(root));
        rows.iter().flatten().flatten().map(String::len).max().unwrap_or(1)
    }

    /// Twice each node's column. Leaves take a column each, and a parent stands midway over them.
    fn columns(&self) -> (Vec<usize>, usize) {
        let parent = |index: usize| self.nodes[index].origin.map(|origin| origin.0);
        let mut leaves = vec![0; self.nodes.len()];
        // A child always comes after its parent.
        for index in (0..self.nodes.len()).rev() {
            leaves[index] = leaves[index].max(1);
            parent(index).into_iter().for_each(|parent| leaves[parent] += leaves[index]);
        }
        let (mut next_free, mut all, mut columns) = (vec![0; leaves.len()], 0, Vec::new());
        for (index, &leaves) in leaves.iter().enumerate() {
            let free = parent(index).map_or(&mut all, |parent| &mut next_free[parent]);
            let left = std::mem::replace(free, *free + leaves);
            next_free[index] = left;
            columns.push(2 * left + leaves - 1);
        }
        (columns, all)
    }

    /// As an SVG document.
    pub fn svg(&self) -> String {
        let (rows, cols) = self
            .nodes
            .first()
            .map_or((0, 0), |root| (root.board.size().rows(), root.board.size().cols()));
        let pitch = CELL.max(8 * self.label_width() + 4);
        let wide = LEAST_WIDTH.max(cols * pitch + 2 * PADDING);
        let high = rows * CELL + 2 * LINE + 2 * PADDING;
        let (columns, count) = self.columns();
        let place = |index: usize| {
            let (column, level) = (columns[index], self.nodes[index].g);
            (GAP.0 + column * (wide + GAP.0) / 2, HEADING + level * (high + GAP.1))
        };
        let width = (GAP.0 + count * (wide + GAP.0)).max(LEGEND_WIDTH + 2 * GAP.0);
        let height = (0..columns.len()).map(|it| place(it).1).max().unwrap_or(0) + high + GAP.0;
        written(|svg| {
            let (left, title, legend) = (GAP.0, &self.title, self.legend());
            writeln!(
                svg,
                r##"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" font-family="system-ui,'Segoe UI',Helvetica,Arial,sans-serif" font-size="11" text-anchor="middle" fill="{INK}">
<rect width="{width}" height="{height}" fill="#fff"/>
<text x="{left}" y="26" font-size="17" font-weight="bold" text-anchor="start">{title}</text>
<text x="{left}" y="45" text-anchor="start">{legend}</text>"##
            )?;
            for (parent, child, name) in self.edges() {
                let (from, to, node) = (place(parent), place(child), &self.nodes[child]);
                let (x, y, bend) = (to.0 + wide / 2, to.1, GAP.1 / 2);
                writeln!(
                    svg,
                    r#"<path d="M{} {}v{bend}H{x}V{y}" fill="none" stroke="{}" stroke-width="{}"/><text x="{}" y="{}" text-anchor="start">{name}</text>"#,
                    from.0 + wide / 2,
                    from.1 + high,
                    colours(node).1,
                    stroke(node),
                    x + 5,
                    y - 6
                )?;
            }
            for (index, node) in self.nodes.iter().enumerate() {
                let ((x, y), (fill, line), middle) = (place(index), colours(node), wide / 2);
                let dashes = if node.expansion.is_some() { "none" } else { "4 3" };
                write!(
                    svg,
                    r#"<g transform="translate({x} {y})"><rect width="{wide}" height="{high}" rx="6" fill="{fill}" stroke="{line}" stroke-width="{}" stroke-dasharray="{dashes}"/>"#,
                    stroke(node)
                )?;
                if let Some(number) = node.expansion {
                    write!(
                        svg,
                        r#"<text x="{middle}" y="{LINE}" font-weight="bold">#{number}</text>"#
                    )?;
                }
                for (row, names) in self.rows(node).iter().enumerate() {
                    for (col, name) in names.iter().enumerate() {
                        let x = (wide - cols * pitch + pitch) / 2 + col * pitch;
                        let y = LINE + (row + 1) * CELL;
                        write!(svg, r#"<text x="{x}" y="{y}" font-size="14">{name}</text>"#)?;
                    }
                }
                let (y, figures) = (high - PADDING, figures(node));
                writeln!(svg, r#"<text x="{middle}" y="{y}">{figures}</text></g>"#)?;
            }
            writeln!(svg, "</svg>")
        })
    }
}

fn written(write: impl FnOnce(&mut String) -> fmt::Result) -> String {
    let mut text = String::new();
    write(&mut text).expect("a string takes any text");
    text
}

fn figures(node: &Node) -> String {
    format!("g={} h={} f={}", node.g, node.h, (node.f * 100.0).round() / 100.0)
}

fn colours(node: &Node) -> (&'static str, &'static str) {
    if node.is_on_solution { SOLUTION } else { PLAIN }
}

fn stroke(node: &Node) -> usize {
    if node.is_on_solution { 3 } else { 1 }
}
