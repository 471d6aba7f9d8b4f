//! `taquin render`, and what `taquin play` does without a terminal.

use crate::harness::{Ran, run};

fn render(arguments: &str, name: &str) -> (Ran, Option<Vec<u8>>) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join(name);
    (run(&format!("render {arguments} --output '{}'", path.display())), std::fs::read(path).ok())
}

/// Each frame, laid over those before it.
fn frames(arguments: &str) -> Vec<Vec<u8>> {
    let bytes = render(arguments, "moves.gif").1.unwrap();
    let mut decoder = gif::Decoder::new(&bytes[..]).unwrap();
    let width = usize::from(decoder.width());
    // The footer counts the moves, and so differs between solutions.
    let above_footer = width * usize::from(decoder.height() - 40);
    let (mut screen, mut frames) = (vec![0; width * usize::from(decoder.height())], Vec::new());
    while let Some(frame) = decoder.read_next_frame().unwrap() {
        for (index, &pixel) in frame.buffer.iter().enumerate() {
            let (row, col) = (index / usize::from(frame.width), index % usize::from(frame.width));
            if Some(pixel) != frame.transparent {
                screen[(usize::from(frame.top) + row) * width + usize::from(frame.left) + col] =
                    pixel;
            }
        }
        frames.push(screen[..above_footer].to_vec());
    }
    frames
}

#[test]
fn a_gif_slides_smoothly_to_a_picture_of_the_goal() {
    let goal = frames("'1 2 3/4 5 6/7 8 0'");
    for (metric, steps) in [("single", 6), ("multi", 5)] {
        let moving = frames(&format!("'1 5 2/7 4 3/0 8 6' --metric {metric}"));
        assert_eq!(moving.len(), 1 + 8 * steps);
        assert!(moving.windows(2).all(|pair| pair[0] != pair[1]));
        assert!(moving.last() == goal.last());
    }
}

#[test]
fn a_sheet_names_every_step() {
    let (ran, bytes) = render("'1 2 3/0 4 5'", "steps.SVG");
    ran.gave(0, "").said("2 moves, shortest possible");
    let svg = String::from_utf8(bytes.unwrap()).unwrap();
    assert!(
        ["<svg ", ">Start<", ">1. 4 left<", ">2. 5 left<"].iter().all(|part| svg.contains(part))
    );
}

#[test]
fn what_cannot_be_drawn_is_refused_and_leaves_no_file() {
    let random =
        |size| format!("'{}' --time-limit 1ms", run(&format!("generate {size} --seed 1")).out);
    for (arguments, name, status, advice) in [
        ("'1 2/0 3'".to_owned(), "a.png", 2, ".gif or .svg"),
        ("'2 1/3 0'".to_owned(), "a.gif", 1, "Swap tiles 1 and 2"),
        ("'1 2/0 3'".to_owned(), "missing/a.gif", 4, "cannot write"),
        (random(9), "a.svg", 2, "too long to draw"),
        (random(20), "a.gif", 2, "taquin play"),
        (random(25), "a.gif", 2, "--format steps"),
    ] {
        let (ran, bytes) = render(&arguments, name);
        ran.gave(status, "").said(advice);
        assert_eq!(bytes, None);
    }
}

#[test]
fn play_checks_its_board_and_needs_a_terminal() {
    run("play 3").gave(2, "").said("needs a terminal");
    run("play 300").gave(2, "").said("1 to 256");
    run("play '2 1/3 0'").gave(1, "").said("unsolvable");
}

#[test]
fn a_sheet_shows_own_moves_or_stages_and_keeps_boards_off_page_breaks() {
    let svg = |arguments| String::from_utf8(render(arguments, "a.svg").1.unwrap()).unwrap();
    assert!(
        ["as played and not solved", ">1. 1 down<"]
            .iter()
            .all(|it| svg("'1 2 3/0 4 5' --moves D").contains(it))
    );
    render("'1 2 3/0 4 5' --moves R", "a.svg").0.gave(2, "").said("move 1 is illegal");
    let lesson = svg("--random 4 --seed 1 --method human");
    assert!(lesson.contains("Stage 2: ") && lesson.contains("size:808px 1093px;margin:24px"));
    for place in lesson.split("translate(").skip(1) {
        let top: usize = place.split([' ', ')']).nth(1).unwrap().parse().unwrap();
        assert_eq!((top - 20) / 1045, (top + 4 * 28 + 4) / 1045);
    }
}
