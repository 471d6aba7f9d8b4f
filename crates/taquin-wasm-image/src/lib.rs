//! The reader of images for `web/package`. It is apart from the solver, so that it loads only when used.

use taquin_front::image::read_json;
use taquin_front::wording::Voice;
use wasm_bindgen::prelude::*;

/// Reads the board in an image, or without one the board that `finished` shows. The request and
/// the answer are JSON text. An error's `option` says that a size and a place would help.
#[wasm_bindgen]
pub fn read(
    image: Option<Vec<u8>>,
    finished: Option<Vec<u8>>,
    request: &str,
) -> Result<String, js_sys::Error> {
    read_json(image.as_deref(), finished.as_deref(), request, Voice::JavaScript).map_err(|why| {
        let error = js_sys::Error::new(&why.message);
        if why.remedy.is_some() {
            // A new error takes any property.
            let _ = js_sys::Reflect::set(&error, &"option".into(), &"size".into());
        }
        error
    })
}
