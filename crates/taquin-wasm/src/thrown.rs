//! Refusals as JavaScript's errors.

use taquin::Remedy;
use taquin_front::refusal::Refusal;
use wasm_bindgen::JsValue;

/// Lets `?` throw the library's errors.
pub struct Thrown(Refusal);

impl Thrown {
    pub fn new(message: impl Into<String>) -> Self {
        Self(Refusal::new(message))
    }
}

impl From<Refusal> for Thrown {
    fn from(refusal: Refusal) -> Self {
        Self(refusal)
    }
}

impl From<taquin::Error> for Thrown {
    fn from(error: taquin::Error) -> Self {
        Self(error.into())
    }
}

/// The error's `option` names the one that would help.
impl From<Thrown> for JsValue {
    fn from(Thrown(refusal): Thrown) -> Self {
        let error = js_sys::Error::new(&refusal.message);
        let option = match refusal.remedy {
            Some(Remedy::Size) => "size",
            Some(Remedy::Blank) => "blank",
            Some(Remedy::Goal | Remedy::GoalNext) => "goal",
            Some(Remedy::Column) => "column",
            _ => return error.into(),
        };
        // A new error takes any property.
        let _ = js_sys::Reflect::set(&error, &"option".into(), &option.into());
        error.into()
    }
}
