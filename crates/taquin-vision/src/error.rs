//! Why an image gives no board.

/// Why an image gives no board.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("this is not a PNG, JPEG or WebP image")]
    NotAnImage,
    #[error("this is {0} image, which cannot be read: save it as PNG or JPEG")]
    OtherFormat(&'static str),
    #[error("the image cannot be decoded: {0}")]
    Damaged(#[from] image::ImageError),
    #[error(
        "the image has {width} by {height} pixels, and the limit is {most} megapixels: save a smaller copy"
    )]
    TooLarge { width: u32, height: u32, most: u64 },
    #[error("the board's place must be an area within the image's {width} by {height} pixels")]
    Outside { width: f32, height: f32 },
    #[error("no board was found in the image")]
    NoBoard,
    #[error("the image shows a grid of {rows}x{cols}, which is not the size that was given")]
    OtherSize { rows: usize, cols: usize },
    #[error("the image shows a {rows}x{cols} grid of numbers that is no board: {cause}")]
    Contradiction { rows: usize, cols: usize, cause: String },
    #[error("the image shows a {rows}x{cols} grid of the numbers from 1 to {}, with no empty cell and no 0", rows * cols)]
    NoBlank { rows: usize, cols: usize },
    #[error("the image shows {0} boards, where one is wanted")]
    Several(usize),
    #[error("no tiles in the image match the finished picture")]
    OtherPicture,
    #[error("the image shows a grid of {rows}x{cols}, but its tiles' edges fit no one picture")]
    NoPicture { rows: usize, cols: usize },
    #[error("the goal: {0}")]
    InGoal(Box<Error>),
}
