//! The image reader never panics, and a goal that it gives has the board's tiles.

#![no_main]

use image::RgbImage;
use taquin_vision::{Hints, Raster, corners, read};

/// Flat blocks of colour, since random bytes are seldom a file and noise shows no grid.
fn blocks([width, height, side]: [u8; 3], colours: &[u8]) -> Raster {
    let [width, height, side] = [width, height, side % 64].map(|it| u32::from(it) + 1);
    Raster::new(RgbImage::from_fn(width, height, |x, y| {
        let block = (y / side * width.div_ceil(side) + x / side) as usize;
        [0, 1, 2].map(|channel| colours[(3 * block + channel) % colours.len()]).into()
    }))
}

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    drop(Raster::decode(data));
    let Some((&[setting, shape, a, b, c, d, e, f], colours)) = data.split_first_chunk() else {
        return;
    };
    if colours.is_empty() {
        return;
    }
    let hints = Hints {
        shape: (setting & 1 > 0)
            .then_some((usize::from(shape / 16) + 1, usize::from(shape % 16) + 1)),
        blank: (setting & 8 > 0).then_some(shape.into()),
        place: (setting & 2 > 0).then(|| corners([c, f].map(f32::from), [d, e].map(f32::from))),
    };
    let finished = (setting & 4 > 0).then(|| blocks([d, e, f], colours));
    let readings = read(&blocks([a, b, c], colours), finished.as_ref(), hints);
    let Some(mut reading) = readings.into_iter().flatten().next() else { return };
    assert_eq!(reading.tiles.len(), reading.shape.0 * reading.shape.1);
    assert_eq!(reading.tiles.iter().filter(|&&tile| tile == 0).count(), 1);
    if let Some(goal) = &mut reading.goal {
        goal.sort_unstable();
        reading.tiles.sort_unstable();
        assert_eq!(*goal, reading.tiles);
    }
});
