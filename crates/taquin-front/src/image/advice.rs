//! What the user can do about an image that gives no answer. Nothing that was given is advised.

use taquin::Remedy;
use taquin_vision::Error;

use super::Clues;
use crate::refusal::Refusal;
use crate::wording::Voice;

/// In the order of [`Voice`].
const CROP: [&str; 3] = [
    "say where the board is with --crop LEFT,TOP,WIDTH,HEIGHT",
    "say where the board is as crop=(left, top, width, height)",
    "say where the board is by its edges",
];
const SIZE: [&str; 3] = [
    "give its size with --size ROWSxCOLS",
    "give its size as size=(rows, cols)",
    "give its size in rows and columns",
];
const FINISHED: [&str; 3] = [
    "for a picture puzzle, give the finished picture with --goal FILE",
    "for a picture puzzle, give the finished picture as goal",
    "for a picture puzzle, give the finished picture as the goal",
];
const AS_READ: [&str; 3] = ["use --as-read", "pass as_read=True", "pass the option asRead"];

pub fn refusal(error: Error, clues: &Clues, voice: Voice) -> Refusal {
    let unless =
        |is_given: bool, advice: [&'static str; 3]| (!is_given).then(|| advice[voice as usize]);
    let (crop, size) = (unless(clues.place.is_some(), CROP), unless(clues.size.is_some(), SIZE));
    let finished = unless(clues.finished.is_some(), FINISHED);
    let advice = match error {
        Error::NoBoard | Error::NoPicture { .. } => vec![crop, size, finished],
        Error::OtherPicture => vec![crop, size],
        Error::Contradiction { .. } => vec![crop, size, Some("or type the board")],
        Error::Several(_) => vec![crop],
        Error::NoBlank { rows, cols } => {
            let advice = match voice {
                Voice::JavaScript => "type the board".to_owned(),
                _ => format!("say so with {}", voice.option("blank", rows * cols)),
            };
            let message = format!("{error}: if {} is the blank, {advice}", rows * cols);
            return Refusal { message, remedy: Some(Remedy::Blank) };
        }
        _ => return Refusal::new(error.to_string()),
    };
    match Vec::from_iter(advice.into_iter().flatten()).join("; ").trim_start_matches("or ") {
        "" => Refusal::new(error.to_string()),
        advice => Refusal { message: format!("{error}: {advice}"), remedy: Some(Remedy::Size) },
    }
}

pub fn two_boards(voice: Voice) -> Refusal {
    let advice = match voice {
        Voice::Command => {
            "use --goal next for a start and its goal, or --goal last for separate puzzles"
        }
        Voice::Python => "pass goal=\"next\" for a start and its goal, or choose one with crop=",
        Voice::JavaScript => {
            "give the goal \"next\" for a start and its goal, or choose one by its edges"
        }
    };
    let message = format!(
        "the image shows two boards, and the second may be the goal of the first: {advice}"
    );
    Refusal { message, remedy: Some(Remedy::GoalNext) }
}

/// `doubts` says which cells, and `puzzle` is the reading as text that reads back.
pub fn in_doubt(doubts: &str, puzzle: &str, voice: Voice) -> String {
    format!(
        "the reading is in doubt, so it is not answered: {doubts}. Correct it and give it as text, or {} to take it as it stands:\n{puzzle}",
        AS_READ[voice as usize]
    )
}
