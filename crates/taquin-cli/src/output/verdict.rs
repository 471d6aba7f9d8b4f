//! What `taquin check` makes of some moves, for a person and as JSON.

use std::io::{self, Write};

use console::style;
use indicatif::HumanCount;
use taquin::{Detour, Metric, Notation, Replay, Review};
use taquin_front::answer::{Checked, Judgement, Rows, Stretch, Text};

use super::frames::{self, Painter};
use super::text::{field, heading, list_moves};
use super::{Report, count_moves, json};

const MOST_DETOURS_LISTED: usize = 12;

pub struct Verdict<'a> {
    pub report: &'a Report<'a>,
    pub replay: &'a Replay,
    /// There is one if the moves solve the board.
    pub review: Option<&'a Review>,
    pub shorten: bool,
}

impl Verdict<'_> {
    fn solves(&self) -> bool {
        self.replay.illegal().is_none() && *self.replay.end() == self.report.goal_board()
    }

    /// The notation under which moves that fail would solve the board, or at least be legal.
    fn better_notation(&self) -> Option<(&'static str, bool)> {
        let solves =
            *self.replay.end_if_reversed().filter(|_| !self.solves())? == self.report.goal_board();
        let other = if self.replay.notation() == Notation::Blank { "tile" } else { "blank" };
        (solves || self.replay.illegal().is_some()).then_some((other, solves))
    }

    /// What is wrong and what would help, a sentence each. Empty if the moves solve the board.
    pub fn faults(&self) -> Vec<String> {
        let (goal, end) = (self.report.goal_board(), self.replay.end());
        let mut faults = Vec::new();
        if let Some(illegal) = self.replay.illegal() {
            faults.push(format!(
                "{} (line {}, column {} of the moves).",
                illegal.cause(),
                illegal.line(),
                illegal.column()
            ));
        } else if *end != goal {
            let astray = end
                .tiles()
                .iter()
                .zip(goal.tiles())
                .filter(|(tile, home)| tile != home && **tile != 0)
                .count();
            faults.push(format!(
                "the moves are legal, but do not solve the board: {astray} out of place at the end."
            ));
        }
        if let Some((other, solves)) = self.better_notation() {
            let outcome = if solves { "solve the board" } else { "are all legal" };
            faults.push(format!(
                "Read as the way the {other} moves, they {outcome}: use --notation {other}."
            ));
        } else if self.report.board.is_solvable(self.report.goal) == Ok(false) {
            faults.push("No moves can solve it: the board is unsolvable for this goal.".to_owned());
        }
        faults
    }

    pub fn text(&self, out: &mut impl Write) -> io::Result<()> {
        let (report, moves) = (self.report, self.replay.moves());
        heading(out, report)?;
        if !moves.is_empty() {
            list_moves(
                out,
                if self.replay.illegal().is_some() { "Legal" } else { "Moves" },
                report,
                moves,
            )?;
        }
        let [tiles, slides] =
            [Metric::Single, Metric::Multi].map(|metric| count_moves(metric.length(moves), metric));
        field(out, "Length", format!("{tiles} (single-tile), {slides} (multi-tile)"))?;
        let Some(review) = self.review else { return self.failure(out) };

        let (best, metric) = (review.best(), report.metric);
        let (excess, shortest) =
            (metric.length(moves) - best.length(), HumanCount(best.length() as u64));
        let (more, least) = (count_moves(excess, metric), HumanCount(best.lower_bound() as u64));
        let standing = match (excess, best.is_optimal()) {
            (0, true) => "shortest possible".to_owned(),
            (0, false) => format!("nothing shorter was found, and at least {least} are needed"),
            (_, true) => format!("{more} more than the shortest, which takes {shortest}"),
            (_, false) => format!(
                "{more} more than the best found, which takes {shortest}; at least {least} are needed"
            ),
        };
        field(out, "Result", format!("{}: {standing}", style("solved").green().bold()))?;
        self.detours(out, review.detours())?;
        if self.shorten && excess > 0 {
            list_moves(out, "Shorter", report, best.moves())?;
        }
        Ok(())
    }

    fn failure(&self, out: &mut impl Write) -> io::Result<()> {
        for (index, fault) in self.faults().iter().enumerate() {
            match index {
                0 => {
                    field(out, "Result", format!("{}: {fault}", style("not solved").red().bold()))?
                }
                _ => field(out, "", fault)?,
            }
        }
        let painter = Painter::new(self.report.goal_board(), self.report.labels);
        if !painter.fits() {
            return Ok(());
        }
        let caption = format!(" After {}", self.replay.moves().len());
        frames::write_rows(
            out,
            &[
                painter.frame(caption, self.replay.end(), &[]),
                painter.frame(" Goal".into(), &self.report.goal_board(), &[]),
            ],
        )
    }

    /// The worst, in order.
    fn detours(&self, out: &mut impl Write, detours: &[Detour]) -> io::Result<()> {
        let mut worst: Vec<&Detour> = detours.iter().collect();
        worst.sort_by_key(|detour| std::cmp::Reverse(detour.wasted()));
        worst.truncate(MOST_DETOURS_LISTED);
        worst.sort_by_key(|detour| detour.moves().start);
        for (index, detour) in worst.iter().enumerate() {
            let (first, last) = (detour.moves().start + 1, detour.moves().end);
            let place = if first == last {
                format!("move {first}")
            } else {
                format!("moves {first} to {last}")
            };
            let lost = count_moves(detour.wasted(), self.report.metric);
            field(out, if index == 0 { "Wasted" } else { "" }, format!("{lost} at {place}"))?;
        }
        match detours.len() - worst.len() {
            0 => Ok(()),
            more => {
                field(out, "", format!("and in {more} more places; --format json lists them all"))
            }
        }
    }

    pub fn json(&self, out: &mut impl Write) -> io::Result<()> {
        let (report, replay) = (self.report, self.replay);
        let status = match self.review {
            Some(review) if report.metric.length(replay.moves()) == review.best().lower_bound() => {
                "optimal"
            }
            Some(_) => "solved",
            None if replay.illegal().is_some() => "illegal",
            None => "unsolved",
        };
        let written = |moves| Text(report.notation.display(report.board, moves));
        let length = report.metric.length(replay.moves());
        let judgement = match self.review {
            Some(review) => Judgement::Review {
                best_moves: self.shorten.then(|| written(review.best().moves())),
                best_length: review.best().length(),
                lower_bound: review.best().lower_bound(),
                excess: length - review.best().length(),
                detours: review.detours().iter().map(Stretch::from).collect(),
            },
            None => Judgement::Fault {
                reason: self.faults().join(" "),
                illegal_move: replay.illegal().map(|_| replay.moves().len() + 1),
                end: Rows(replay.end()),
                try_notation: self.better_notation().map(|(notation, _)| notation.to_string()),
            },
        };
        let [single, multi] = [Metric::Single, Metric::Multi].map(|it| it.length(replay.moves()));
        let checked = Checked { moves: written(replay.moves()), length, single, multi, judgement };
        json::line(out, &json::question(report, &report.goal_board()).answer(status, checked))
    }
}
