//! Reading for the web page, which has its own words and controls for an image that gives no board.

use serde::Deserialize;
use serde_json::json;
use taquin_vision::Error;

use super::{Clues, Corners, Seen, readings};
use crate::refusal::Refusal;
use crate::request::Request;
use crate::wording::Voice;

#[derive(Deserialize)]
struct Place {
    corners: Option<Corners>,
}

/// As [`read_json`](super::read_json), with `corners` in place of `crop`. Without one board, the
/// answer has the kind of `failure`, and the `size` of the grid if one was seen.
pub fn read_for_page(
    image: &[u8],
    finished: Option<&[u8]>,
    request: &str,
) -> Result<String, Refusal> {
    let Place { corners } =
        serde_json::from_str(request).map_err(|why| Refusal::argument("corners", why))?;
    let request = Request::new(request, Voice::JavaScript)?;
    let clues = Clues { place: corners, ..Clues::of(&request, finished) };
    let (failure, size) = match readings(image, &clues) {
        Ok(mut boards) if boards.len() == 1 => {
            let seen = Seen::of(boards.remove(0))?.told(|size| request.goal(size).ok());
            return Ok(seen.json(Voice::JavaScript));
        }
        Ok(boards) if boards.is_empty() => ("otherPicture", None),
        Ok(_) | Err(Error::Several(_)) => ("several", None),
        Err(Error::NoBoard | Error::Outside { .. }) => ("noBoard", None),
        Err(Error::OtherSize { rows, cols }) => ("otherSize", Some([rows, cols])),
        Err(Error::Contradiction { rows, cols, .. }) => ("wrongNumbers", Some([rows, cols])),
        Err(Error::NoBlank { rows, cols }) => ("noGap", Some([rows, cols])),
        Err(Error::NoPicture { rows, cols }) => ("noPicture", Some([rows, cols])),
        Err(Error::OtherPicture | Error::InGoal(_)) => ("otherPicture", None),
        Err(other) => return Err(Refusal::new(other.to_string())),
    };
    Ok(json!({"failure": failure, "size": size}).to_string())
}
