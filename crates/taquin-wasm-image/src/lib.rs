//! The reader of images for `web/package`. It is apart from the solver, so that it loads only when used.

use taquin_front::image::{self, Remedy, read_json};
use taquin_front::wording::Voice;
use wasm_bindgen::prelude::*;

/// Reads the board in an image, or without one the board that `finished` shows. The request and
/// the answer are JSON text. An error's `option` names the one that would help.
#[wasm_bindgen]
pub fn read(
    image: Option<Vec<u8>>,
    finished: Option<Vec<u8>>,
    request: &str,
) -> Result<String, js_sys::Error> {
    read_json(image.as_deref(), finished.as_deref(), request, Voice::JavaScript).map_err(|why| {
        let error = js_sys::Error::new(&why.message);
        let option = match why.remedy {
            Some(Remedy::Blank) => "blank",
            Some(Remedy::GoalNext) => "goal",
            Some(_) => "size",
            None => return error,
        };
        // A new error takes any property.
        let _ = js_sys::Reflect::set(&error, &"option".into(), &option.into());
        error
    })
}

/// As [`read`], for the page: an image without a board is an answer too.
#[wasm_bindgen]
pub fn read_for_page(
    image: &[u8],
    finished: Option<Vec<u8>>,
    request: &str,
) -> Result<String, js_sys::Error> {
    image::read_for_page(image, finished.as_deref(), request)
        .map_err(|why| js_sys::Error::new(&why.message))
}
