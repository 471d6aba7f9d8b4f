//! The human method's stages, for a person.

use std::io::{self, Write};

use console::style;
use indicatif::HumanCount;
use taquin::Solution;
use taquin_front::steps::captions;

use super::frames::{self, MOST_CELLS_DRAWN, Painter, may_draw};
use super::{Report, count_moves};

/// Enough for a 20x20. By then the same few stages only repeat.
const MOST_STAGES_LISTED: usize = 500;

pub fn write(out: &mut impl Write, report: &Report, solution: &Solution) -> io::Result<()> {
    let (painter, stages) = (Painter::new(report), solution.stages());
    let mut walk = report.walk(solution.moves(), stages);
    let steps = walk.length();
    let draws_steps = painter.fits() && may_draw(steps, report);
    // With too many steps to draw, the board after each stage may do.
    let draws_stages =
        painter.fits() && stages.len() * report.board.size().cells() <= MOST_CELLS_DRAWN;
    paragraph(
        out,
        "\nFinish one row or column at a time, and never touch it again, until only a 2x2 is left.",
    )?;
    if draws_steps {
        paragraph(
            out,
            &format!(
                "{} The dot is the gap, and a finished tile has a ✓.",
                captions(report.faces().is_some())
            ),
        )?;
    }
    if draws_stages {
        frames::write_rows(out, &[painter.step(style(" Start").bold().to_string(), &walk)])?;
    }
    for (number, stage) in (1..=MOST_STAGES_LISTED).zip(stages) {
        let moves = &solution.moves()[stage.moves()];
        let (title, count) = (stage.title(report.labels), report.metric.length(moves));
        writeln!(
            out,
            "\n{} ({})",
            style(format!("Stage {number}: {title}")).bold(),
            count_moves(count, report.metric)
        )?;
        paragraph(out, &stage.reason(report.labels))?;
        if draws_steps {
            let frames: Vec<_> =
                (0..count).filter_map(|_| painter.next(&mut walk, steps)).collect();
            frames::write_rows(out, &frames)?;
            continue;
        }
        paragraph(
            out,
            &format!("Slide {}", report.notation.display(&walk.board, moves).labels(report.labels)),
        )?;
        (0..count).for_each(|_| _ = walk.step());
        if draws_stages {
            let at_rest = |cell| (Some(walk.board.tiles()[cell]), walk.look_at_rest(cell));
            writeln!(out, "{}", painter.frame(String::new(), at_rest, true)[1..].join("\n"))?;
        }
    }
    match stages.len().saturating_sub(MOST_STAGES_LISTED) {
        0 => Ok(()),
        more => writeln!(
            out,
            "\n... and {} more stages; --format json lists them all.",
            HumanCount(more as u64)
        ),
    }
}

fn paragraph(out: &mut impl Write, text: &str) -> io::Result<()> {
    writeln!(out, "{}", textwrap::fill(text, frames::page_width()))
}
