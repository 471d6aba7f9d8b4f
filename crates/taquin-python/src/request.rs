//! The package's dictionary of arguments, as a typed request.

use std::ops::Deref;

use pyo3::prelude::*;
use taquin_front::image::read_json;
use taquin_front::request::Request;
use taquin_front::wording::Voice;

use crate::errors::Raised;

pub struct Arguments(Request);

impl<'py> FromPyObject<'_, 'py> for Arguments {
    type Error = PyErr;

    fn extract(arguments: Borrowed<'_, 'py, PyAny>) -> PyResult<Self> {
        let json = arguments.py().import("json")?.call_method1("dumps", (arguments,))?;
        Ok(Self(Request::new(&json.extract::<String>()?, Voice::Python).map_err(Raised::from)?))
    }
}

impl Deref for Arguments {
    type Target = Request;

    fn deref(&self) -> &Request {
        &self.0
    }
}

/// The request's time limit.
#[pyfunction]
pub fn seconds(request: Arguments) -> Option<f64> {
    request.limits.time_limit.map(|time| time.as_secs_f64())
}

/// The request's memory limit, in bytes.
#[pyfunction]
pub fn memory(request: Arguments) -> Option<u64> {
    request.limits.memory
}

/// What images show, in JSON.
#[pyfunction]
pub fn read_image(
    py: Python,
    image: Option<&[u8]>,
    finished: Option<&[u8]>,
    request: &str,
) -> Result<String, Raised> {
    Ok(py.detach(|| read_json(image, finished, request, Voice::Python))?)
}
