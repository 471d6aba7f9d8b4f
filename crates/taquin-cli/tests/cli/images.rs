//! Screenshots and picture puzzles.

use image::codecs::jpeg::JpegEncoder;
use image::imageops::{self, FilterType};
use image::{ImageEncoder, Rgb, RgbImage};
use serde_json::{Value, json};

use crate::harness::{Ran, Taquin, run, wait};

const SCREENSHOT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../docs/screenshot.png");
const SHOWN: &str = "5 1 7 3/9 2 11 4/13 6 15 8/0 10 14 12";
/// Of the screenshot's first tile, and from one tile to the next, in pixels.
const CORNER: (u32, u32) = (19, 103);
const PITCH: u32 = 66;
const TILE: u32 = 90;
const SHUFFLED: [u32; 9] = [4, 1, 3, 7, 2, 5, 0, 8, 6];

fn screenshot() -> RgbImage {
    image::open(SCREENSHOT).unwrap().into_rgb8()
}

fn copy_tile(shot: &mut RgbImage, from: (u32, u32), to: (u32, u32)) {
    let place = |(row, col)| (CORNER.0 + col * PITCH, CORNER.1 + row * PITCH);
    let tile =
        imageops::crop_imm(&screenshot(), place(from).0, place(from).1, PITCH, PITCH).to_image();
    imageops::replace(shot, &tile, place(to).0.into(), place(to).1.into());
}

/// Runs the command in a folder that has the images.
fn with(images: &[(&str, &RgbImage)], arguments: &str) -> (Ran, Taquin) {
    let taquin = Taquin::new();
    for (name, image) in images {
        image.save(taquin.cache.path().join(name)).unwrap();
    }
    (wait(taquin.command(arguments).current_dir(taquin.cache.path()).spawn().unwrap()), taquin)
}

fn inspected(images: &[(&str, &RgbImage)], arguments: &str) -> Value {
    let ran = with(images, &format!("inspect --format json {arguments}")).0;
    ran.shows(0, &[]).json().remove(0)
}

/// Waves of colour, under a plain sky that is so many pixels high.
fn painting(sky: u32) -> RgbImage {
    RgbImage::from_fn(3 * TILE, 3 * TILE, |x, y| {
        let (across, down) = (x as f32, y as f32);
        let wave = |a: f32, b: f32| {
            128.0 + 110.0 * (across * a + (down * b).sin() * 2.0 + down * a * b * 20.0).sin()
        };
        let waves = [wave(0.031, 0.023), wave(-0.019, 0.037), wave(0.043, -0.013)];
        Rgb(if y < sky { [120, 180, 240] } else { waves.map(|it| it as u8) })
    })
}

fn cut<const CELLS: usize>(painting: &RgbImage, tiles: [u32; CELLS], gap: u32) -> RgbImage {
    let side = CELLS.isqrt() as u32;
    let width = side * (TILE + gap) + gap;
    let mut board = RgbImage::from_pixel(width, width, Rgb([30; 3]));
    for (cell, tile) in (0..).zip(tiles).filter(|it| it.1 != 0) {
        let part = imageops::crop_imm(
            painting,
            (tile - 1) % side * TILE,
            (tile - 1) / side * TILE,
            TILE,
            TILE,
        );
        let [x, y] = [cell % side, cell / side].map(|at| i64::from(gap + at * (TILE + gap)));
        imageops::replace(&mut board, &part.to_image(), x, y);
    }
    board
}

#[test]
fn a_screenshot_gives_the_answer_of_its_board() {
    let typed = run(&format!("distance '{SHOWN}'"));
    run(&format!("distance '{SCREENSHOT}'")).gave(0, &typed.out).said(SHOWN);
    let larger = imageops::resize(&screenshot(), 750, 1100, FilterType::CatmullRom);
    for name in ["a.jpg", "a.webp"] {
        with(&[(name, &larger)], &format!("distance {name}")).0.gave(0, &typed.out).said(SHOWN);
    }
    let piped = Taquin::new()
        .command("inspect --format json")
        .stdin(std::fs::File::open(SCREENSHOT).unwrap())
        .spawn();
    assert_eq!(wait(piped.unwrap()).json()[0]["doubtful"], json!([]));
    run(&format!("solve '{SCREENSHOT}' --goal '? ? ? ?/9 ? ? ?/? ? ? ?/? ? ? ?' --format moves"))
        .gave(0, "\n");
    run(&format!("distance '{SHOWN}' --goal '{SCREENSHOT}'")).gave(0, "0\n");
    run(&format!("distance '{SCREENSHOT}' --goal '{SCREENSHOT}'")).gave(0, "0\n");
}

#[test]
fn a_part_of_a_second_board_puts_the_first_in_doubt() {
    let (shot, mut both) = (screenshot(), RgbImage::new(640, 440));
    let two_columns =
        imageops::crop_imm(&shot, CORNER.0, CORNER.1, 2 * PITCH, 4 * PITCH + 3).to_image();
    imageops::replace(&mut both, &shot, 0, 0);
    imageops::replace(&mut both, &two_columns, 360, 130);
    with(&[("a.png", &both)], "distance a.png").0.gave(2, "?\n").said("beside this board");
}

/// The benchmark drew it. Every other row of its two boards makes a third.
#[test]
fn rows_of_two_boards_are_not_taken_for_one() {
    let image = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/images/two-alike.jpg");
    run(&format!("distance '{image}' --goal next")).gave(0, "1\n");
}

#[test]
fn a_photo_is_turned_as_its_exif_data_says() {
    let (taquin, turned) = (Taquin::new(), imageops::rotate270(&screenshot()));
    let path = taquin.cache.path().join("turned.jpg");
    let mut encoder = JpegEncoder::new_with_quality(std::fs::File::create(&path).unwrap(), 90);
    // One entry: the orientation is 6, a quarter turn clockwise.
    let exif = b"II*\0\x08\0\0\0\x01\0\x12\x01\x03\0\x01\0\0\0\x06\0\0\0\0\0\0\0";
    encoder.set_exif_metadata(exif.to_vec()).unwrap();
    turned.write_with_encoder(encoder).unwrap();
    run(&format!("inspect '{}'", path.display())).shows(0, &[SHOWN]);
}

#[test]
fn two_boards_need_a_goal_or_a_crop() {
    let (mut other, mut both) = (screenshot(), RgbImage::new(600, 440));
    copy_tile(&mut other, (3, 0), (3, 1));
    copy_tile(&mut other, (3, 1), (3, 0));
    imageops::replace(&mut both, &screenshot(), 0, 0);
    imageops::replace(&mut both, &other, 300, 0);
    for (left, last_row) in [(10, [0, 10, 14, 12]), (310, [10, 0, 14, 12])] {
        let read = inspected(&[("a.png", &both)], &format!("a.png --crop {left},95,280,280"));
        assert_eq!(read["board"][3], json!(last_row));
    }
    let both_with =
        |options: &str| with(&[("a.png", &both)], &format!("distance a.png {options}")).0;
    both_with("").gave(2, "?\n").said("--goal next").said("--goal last");
    both_with("--goal next").gave(0, "1\n");
    both_with(&format!("--goal '{SHOWN}'")).gave(0, "0\n1\n");
    with(&[("a.png", &both)], "distance a.png --crop 500,0,400,400")
        .0
        .shows(2, &[])
        .said("600 by 440");
    run("distance '1 2/3 0' --crop 0,0,50,50").shows(2, &[]).said("--crop is for");
}

#[test]
fn what_is_no_board_is_refused_with_the_cause() {
    let (mut two_blanks, mut repeat) = (screenshot(), screenshot());
    copy_tile(&mut two_blanks, (3, 0), (2, 1));
    copy_tile(&mut repeat, (0, 2), (1, 3));
    for (image, cause) in [
        (&two_blanks, "no cell shows 6"),
        (&repeat, "no cell shows 4"),
        (&painting(0), "--crop"),
        (&RgbImage::new(1, 1), "no board"),
    ] {
        with(&[("a.png", image)], "solve a.png").0.gave(2, "").said(cause);
    }
    run(&format!("solve '{SCREENSHOT}' --size 3")).gave(2, "").said("4x4");

    let (taquin, mut file) = (Taquin::new(), Vec::new());
    RgbImage::new(8, 8).write_with_encoder(JpegEncoder::new(&mut file)).unwrap();
    let frame = file.windows(2).position(|it| it == [0xff, 0xc0]).unwrap();
    file[frame + 5..frame + 9].copy_from_slice(&[0x40, 0, 0x40, 0]);
    let cut_short = std::fs::read(SCREENSHOT).unwrap()[..2000].to_vec();
    for (file, cause) in [(file, "210 megapixels"), (cut_short, "cannot be decoded")] {
        let path = taquin.cache.path().join("bad");
        std::fs::write(&path, file).unwrap();
        run(&format!("solve '{}'", path.display())).gave(2, "").said(cause);
    }
}

#[test]
fn a_reading_in_doubt_is_shown_but_not_answered() {
    let mut covered = screenshot();
    copy_tile(&mut covered, (3, 0), (2, 1));
    let images = [("a.png", &covered)];
    let read = inspected(&images, "a.png");
    assert_eq!(read["doubtful"], json!([[2, 1], [3, 0]]));
    for command in ["solve", "check --moves L", "compare", "render --output a.svg"] {
        with(&images, &format!("{command} a.png")).0.gave(2, "").said("--as-read");
    }
    let stopped = with(&images, "distance a.png").0;
    let board = stopped.gave(2, "?\n").err.lines().last().unwrap();
    let typed = run(&format!("solve '{board}' --method reduce --format moves"));
    let taken = with(&images, "solve a.png --as-read --method reduce --format moves").0;
    assert_eq!((taken.status, taken.out), (typed.status, typed.out));
}

#[test]
fn nothing_that_was_given_is_advised() {
    let images = [("a.png", &RgbImage::new(200, 200)), ("b.png", &painting(0))];
    let ran = with(&images, "solve a.png --crop 0,0,150,150 --size 3 --goal b.png").0;
    assert!(!ran.gave(2, "").err.contains("--"), "{ran:?}");
}

#[test]
fn a_pictures_gap_may_show_a_wallpaper() {
    let mut shot = cut(&painting(0), SHUFFLED, 4);
    let wallpaper =
        RgbImage::from_fn(TILE, TILE, |x, y| Rgb([(x / 9 * 25) as u8, 90, (y / 15 * 40) as u8]));
    imageops::replace(&mut shot, &wallpaper, 4, i64::from(2 * TILE + 12));
    let read = inspected(&[("a.png", &shot), ("b.png", &painting(0))], "a.png --goal b.png");
    assert_eq!(
        (&read["board"], &read["doubtful"]),
        (&json!(SHUFFLED.as_chunks::<3>().0), &json!([]))
    );
}

#[test]
fn a_plainly_unsolvable_board_is_not_mended() {
    let mut swapped = screenshot();
    copy_tile(&mut swapped, (0, 0), (0, 2));
    copy_tile(&mut swapped, (0, 2), (0, 0));
    with(&[("a.png", &swapped)], "distance a.png")
        .0
        .gave(0, "-1\n")
        .said("7 1 5 3/")
        .said("misread");
}

#[test]
fn a_picture_is_put_together_with_or_without_the_finished_one() {
    let mut finished = imageops::resize(&painting(0), 200, 200, FilterType::Triangle);
    finished.iter_mut().for_each(|value| *value -= *value / 5);
    for gap in [0, 8] {
        let images = [("a.jpg", &cut(&painting(0), SHUFFLED, gap)), ("b.jpg", &finished)];
        for arguments in ["a.jpg", "a.jpg --goal b.jpg"] {
            let read = inspected(&images, arguments);
            assert_eq!(read["board"], json!(SHUFFLED.as_chunks::<3>().0), "{arguments}, gap {gap}");
        }
    }
}

#[test]
fn a_patterned_gap_in_both_images_does_not_split_the_tiles() {
    let mut painting = painting(0);
    let pattern = RgbImage::from_fn(TILE, TILE, |x, y| {
        Rgb(if x < TILE / 2 && y % 16 < 5 { [90, 40, 60] } else { [200, 230, 200] })
    });
    let mut board = cut(&painting, SHUFFLED, 0);
    imageops::replace(&mut board, &pattern, 0, (2 * TILE).into());
    imageops::replace(&mut painting, &pattern, (2 * TILE).into(), (2 * TILE).into());
    let read = inspected(&[("a.png", &board), ("b.png", &painting)], "a.png --goal b.png");
    assert_eq!(read["board"], json!(SHUFFLED.as_chunks::<3>().0));
}

#[test]
fn a_nearly_solved_picture_is_found_in_its_frame_on_a_patterned_screen() {
    let tiles = [1, 2, 3, 4, 5, 0, 7, 8, 6];
    let mut screen = RgbImage::from_fn(1200, 700, |x, y| {
        Rgb(if x % 47 < 20 && y % 41 < 16 { [200, 220, 90] } else { [90, 140, 200] })
    });
    let tray = RgbImage::from_pixel(3 * TILE + 40, 3 * TILE + 40, Rgb([30; 3]));
    imageops::replace(&mut screen, &tray, 700, 150);
    imageops::replace(&mut screen, &cut(&painting(0), tiles, 0), 720, 170);
    let read = inspected(&[("a.png", &screen), ("b.png", &painting(0))], "a.png --goal b.png");
    assert_eq!(read["board"], json!(tiles.as_chunks::<3>().0));
}

#[test]
fn tiles_of_plain_sky_are_like_tiles() {
    let images = [("a.png", &cut(&painting(TILE), SHUFFLED, 4)), ("b.png", &painting(TILE))];
    let read = inspected(&images, "a.png --goal b.png");
    assert_eq!(read["board"], json!([[4, 1, 1], [7, 1, 5], [0, 8, 6]]));
    assert_eq!(read["goal"], json!([[1, 1, 1], [4, 5, 6], [7, 8, 0]]));
}

#[test]
fn a_drawing_that_could_lie_anywhere_on_its_ground_is_in_doubt() {
    let waves = imageops::resize(&painting(0), 3 * TILE, 5 * TILE, FilterType::Triangle);
    let middle = 3 * TILE / 2;
    let drawing = RgbImage::from_fn(5 * TILE, 5 * TILE, |x, y| {
        let is_drawn = x.abs_diff(middle) < middle - TILE / 4;
        if is_drawn { waves[(x, y)] } else { Rgb([250; 3]) }
    });
    let tiles: [u32; 25] = std::array::from_fn(|cell| (cell as u32 * 7 + 3) % 25);
    let images = [("a.png", &cut(&drawing, tiles, 4)), ("b.png", &drawing)];
    assert_ne!(inspected(&images, "a.png")["doubtful"], json!([]));
    assert_eq!(inspected(&images, "a.png --goal b.png")["doubtful"], json!([]));
}

#[test]
fn a_pictures_steps_need_no_numbers() {
    let images = [("a.png", &cut(&painting(0), SHUFFLED, 4))];
    with(&images, "solve a.png").0.shows(0, &["1. row 2, column 1 down"]);
    let written = |name: &str| {
        let (ran, taquin) = with(&images, &format!("render a.png --output {name}"));
        ran.gave(0, "");
        std::fs::read(taquin.cache.path().join(name)).unwrap()
    };
    let sheet = String::from_utf8(written("a.svg")).unwrap();
    assert!(
        sheet.matches("data:image/jpeg").count() == 8 && sheet.contains("1. row 2, column 1 down")
    );

    // The animation's first tile has the colour of the image's, in the middle.
    let animation = written("a.gif");
    let mut decoder = gif::Decoder::new(&animation[..]).unwrap();
    let frame = decoder.read_next_frame().unwrap().unwrap().clone();
    let index = usize::from(frame.buffer[60 * usize::from(frame.width) + 60]);
    let (drawn, given) = (&decoder.global_palette().unwrap()[3 * index..], images[0].1[(49, 49)]);
    assert!(given.0.iter().zip(drawn).all(|(given, drawn)| given.abs_diff(*drawn) < 40));
}
