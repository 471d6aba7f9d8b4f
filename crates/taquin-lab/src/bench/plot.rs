//! The README's plot of solution length against board size.

use std::fmt::Write;
use std::path::PathBuf;

use taquin::Size;

use super::lengths::measure;
use super::programs::{Selection, Taquin};

/// A side, and a length over the Manhattan sum.
type Point = (usize, f64);

/// Each side, with how many random boards to solve.
const SIDES: [(usize, usize); 10] =
    [(4, 40), (5, 10), (6, 6), (7, 5), (10, 3), (14, 2), (20, 2), (30, 1), (50, 1), (100, 1)];
/// Published mean lengths over the Manhattan sums of their own boards.
const OPTIMAL: [Point; 2] = [(4, 53.05 / 37.05), (5, 100.78 / 75.5)];
const DEEPCUBEA: [Point; 2] = [(6, 127.84 / 94.56), (7, 249.92 / 190.88)];

#[derive(clap::Args)]
pub struct Args {
    #[arg(long, default_value = "docs/lengths.svg")]
    output: PathBuf,
}

fn x(side: usize) -> f64 {
    70.0 + 640.0 * (side as f64 / 4.0).ln() / 25f64.ln()
}

fn y(ratio: f64) -> f64 {
    340.0 - 80.0 * (ratio - 1.0)
}

pub fn run(taquin: &Taquin, args: &Args) -> anyhow::Result<()> {
    let (mut solved, mut reduced) = (Vec::new(), Vec::new());
    for (side, count) in SIDES {
        let boards = Selection::random(Size::new(side, side)?, count).load()?;
        let ratios = [
            measure(taquin, &boards, "")?.ratio,
            measure(taquin, &boards, "--method reduce")?.ratio,
        ];
        println!("{side}x{side}: {:.3} x Manhattan; reduction {:.3}", ratios[0], ratios[1]);
        solved.push((side, ratios[0]));
        reduced.push((side, ratios[1]));
    }
    Ok(std::fs::write(&args.output, draw(&solved, &reduced)?)?)
}

fn draw(solved: &[Point], reduced: &[Point]) -> Result<String, std::fmt::Error> {
    let mut svg = String::from(
        r##"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 740 400" font-family="sans-serif" font-size="13" fill="#333">
<rect width="740" height="400" fill="#fff"/>
<text x="50" y="26" font-size="16" font-weight="bold">Solution length over the Manhattan sum (lower is better)</text>
<text x="390" y="388" text-anchor="middle">side of the board</text>
"##,
    );
    for ratio in [1.0, 1.5, 2.0, 2.5, 3.0, 3.5, 4.0, 4.5] {
        let y = y(ratio);
        writeln!(
            svg,
            r##"<path d="M50 {y}H725" stroke="#e4e4e4"/><text x="42" y="{}" text-anchor="end">{ratio:.1}</text>"##,
            y + 4.0
        )?;
    }
    for (side, _) in SIDES {
        writeln!(svg, r#"<text x="{:.0}" y="362" text-anchor="middle">{side}</text>"#, x(side))?;
    }
    // Each series with its colour, and the side and ratio at which its name stands.
    let series: [(&str, &[Point], &str, Point); 6] = [
        ("Parberry's algorithm, about", &[(10, 4.0), (100, 4.0)], "#999", (40, 4.08)),
        ("best human speed records, about", &[(10, 2.6), (100, 2.6)], "#999", (34, 2.68)),
        ("taquin solve --method reduce", reduced, "#c2610c", (12, 3.35)),
        ("taquin solve, default 2 s limit", solved, "#1565c0", (14, 1.68)),
        ("optimal", &OPTIMAL, "#111", (4, 1.1)),
        ("DeepCubeA, minutes a board", &DEEPCUBEA, "#2e7d32", (6, 1.1)),
    ];
    for (index, (name, points, colour, (side, ratio))) in series.into_iter().enumerate() {
        let path: Vec<String> =
            points.iter().map(|&(side, ratio)| format!("{:.1},{:.1}", x(side), y(ratio))).collect();
        let (line, dot) = match index / 2 {
            0 => (r#"stroke-dasharray="5 4""#, 0),
            1 => (r#"stroke-width="2.5""#, 3),
            _ => (r#"stroke-width="0""#, 6),
        };
        writeln!(
            svg,
            r#"<polyline points="{}" fill="none" stroke="{colour}" {line}/>"#,
            path.join(" ")
        )?;
        for &(side, ratio) in points {
            writeln!(
                svg,
                r#"<circle cx="{:.1}" cy="{:.1}" r="{dot}" fill="none" stroke="{colour}" stroke-width="2"/>"#,
                x(side),
                y(ratio)
            )?;
        }
        writeln!(
            svg,
            r#"<text x="{:.0}" y="{:.0}" fill="{colour}">{name}</text>"#,
            x(side),
            y(ratio)
        )?;
    }
    Ok(svg + "</svg>\n")
}
