//! The reader of images for `web/package`. It is apart from the solver, so that it loads only when used.

use wasm_bindgen::prelude::*;

/// Reads the board in an image. The request and the answer are JSON text.
#[wasm_bindgen]
pub fn read(image: &[u8], finished: Option<Vec<u8>>, request: &str) -> Result<String, JsError> {
    let _ = (image, finished, request);
    Err(JsError::new("this build cannot read images"))
}
