//! Boards that are laid out from the tiles of a real screenshot.

use std::io::Cursor;

use image::{ImageFormat, RgbImage, imageops};
use taquin_vision::{Error, Hints, Raster, Reading, corners, read};

const SCREENSHOT: &[u8] = include_bytes!("../../../docs/screenshot.png");
const SHOWN: [u16; 16] = [5, 1, 7, 3, 9, 2, 11, 4, 13, 6, 15, 8, 0, 10, 14, 12];
/// Of the screenshot's first tile, and from one tile to the next, in pixels.
const CORNER: (u32, u32) = (19, 103);
const PITCH: u32 = 66;
/// A cell with nothing at all, and a tile whose number is painted over.
const GROUND: u16 = 98;
const COVERED: u16 = 99;

fn drawn(cols: u32, tiles: &[u16]) -> RgbImage {
    let shot = image::load_from_memory(SCREENSHOT).unwrap().into_rgb8();
    let rows = tiles.len() as u32 / cols;
    let mut image = RgbImage::from_pixel((cols + 2) * PITCH, (rows + 2) * PITCH, shot[CORNER]);
    for (cell, &tile) in (0..).zip(tiles).filter(|it| *it.1 != GROUND) {
        let at = SHOWN.iter().position(|&it| it == tile).unwrap_or(0) as u32;
        let (x, y) = (CORNER.0 + at % 4 * PITCH, CORNER.1 + at / 4 * PITCH);
        let mut face = imageops::crop_imm(&shot, x, y, PITCH, PITCH).to_image();
        if tile == COVERED {
            let paint = RgbImage::from_pixel(40, 40, face[(12, 33)]);
            imageops::replace(&mut face, &paint, 13, 13);
        }
        let [x, y] = [cell % cols, cell / cols].map(|it| i64::from((it + 1) * PITCH));
        imageops::replace(&mut image, &face, x, y);
    }
    image
}

fn only(image: RgbImage, hints: Hints) -> Result<Reading, Error> {
    let mut all = read(&Raster::new(image), None, hints)?;
    assert_eq!(all.len(), 1);
    Ok(all.remove(0))
}

#[test]
fn boards_of_several_shapes_are_read_without_doubt() {
    for (cols, tiles) in [
        (3, &[8, 6, 7, 2, 5, 4, 3, 0, 1][..]),
        (3, &[4, 1, 2, 5, 0, 3]),
        (4, &[1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 0]),
        (4, &[1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 0, 13, 14, 15, 12]),
    ] {
        let reading = only(drawn(cols, tiles), Hints::default()).unwrap();
        assert_eq!((&reading.tiles[..], reading.doubtful), (tiles, vec![]));
    }
}

#[test]
fn a_part_of_a_board_is_not_taken_for_the_whole() {
    let top = [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 0];
    for last_row in [[COVERED; 4], [COVERED, COVERED, 15, COVERED], [13, 13, 13, 13]] {
        let reading = only(drawn(4, &[&top[..], &last_row].concat()), Hints::default());
        assert!(reading.is_err() || !reading.unwrap().doubtful.is_empty(), "{last_row:?}");
    }
}

#[test]
fn a_full_grid_is_a_board_only_with_its_blank_named() {
    let keypad = || drawn(3, &[1, 2, 3, 4, 5, 6, 7, 9, 8]);
    assert!(matches!(only(keypad(), Hints::default()), Err(Error::NoBlank { rows: 3, cols: 3 })));
    let reading = only(keypad(), Hints { blank: Some(9), ..Hints::default() }).unwrap();
    assert_eq!((reading.tiles, reading.doubtful), (vec![1, 2, 3, 4, 5, 6, 7, 0, 8], vec![]));
}

#[test]
fn one_cell_that_fits_no_board_is_marked_and_the_rest_are_kept() {
    let tiles = [8, 6, 7, 2, 5, 4, 3, 0, 1];
    let reading = only(drawn(3, &tiles.map(|it| if it == 5 { 14 } else { it })), Hints::default());
    let reading = reading.unwrap();
    assert_eq!((reading.tiles, reading.doubtful), (tiles.into(), vec![4]));
    assert!(reading.cause.unwrap().contains("row 2, column 2 shows 14"));
}

#[test]
fn two_boards_come_in_reading_order_even_on_one_lattice() {
    let boards = [[7, 2, 4, 5, 0, 6, 8, 3, 1], [0, 1, 2, 3, 4, 5, 6, 7, 8]];
    let row =
        |row: usize| [&boards[0][3 * row..][..3], &[GROUND], &boards[1][3 * row..][..3]].concat();
    let stacked = [&boards[0][..], &[GROUND; 3], &boards[1]].concat();
    for image in [drawn(7, &[row(0), row(1), row(2)].concat()), drawn(3, &stacked)] {
        let all = read(&Raster::new(image), None, Hints::default()).unwrap();
        assert_eq!(Vec::from_iter(all.into_iter().map(|it| it.tiles)), boards);
    }
}

#[test]
fn a_photo_on_its_side_or_its_head_is_read_upright() {
    let upright = drawn(4, &SHOWN);
    for turn in [imageops::rotate90, imageops::rotate180, imageops::rotate270] {
        let reading = only(turn(&upright), Hints::default()).unwrap();
        assert_eq!((reading.tiles, reading.doubtful), (SHOWN.into(), vec![]));
    }
}

#[test]
fn a_place_in_a_large_image_is_in_the_files_own_pixels() {
    let board = imageops::resize(&drawn(4, &SHOWN), 800, 800, imageops::FilterType::Triangle);
    let (mut large, mut file) = (RgbImage::new(4200, 4200), Cursor::new(Vec::new()));
    imageops::replace(&mut large, &board, 3300, 3000);
    large.write_to(&mut file, ImageFormat::Png).unwrap();
    let hints =
        Hints { place: Some(corners([3300.0, 3000.0], [4100.0, 3800.0])), ..Hints::default() };
    let reading = &read(&Raster::decode(file.get_ref()).unwrap(), None, hints).unwrap()[0];
    assert_eq!(reading.tiles, SHOWN);
    let [left, top] = reading.corners[0];
    assert!((left - 3433.0).abs() < 20.0 && (top - 3133.0).abs() < 20.0, "{left}, {top}");
}

#[test]
fn other_formats_are_refused_by_name() {
    for (file, name) in
        [(&b"\0\0\0\x18ftypheic"[..], "HEIC"), (b"GIF89a", "GIF"), (b"1 2/3 0", "not a PNG")]
    {
        assert!(Raster::decode(file).err().unwrap().to_string().contains(name));
    }
}
