//! The move reader never panics, does not care how its input is cut, and yields legal moves.

#![no_main]

use taquin::{Board, Move, MoveReader, Notation, ReadError};

const NOTATIONS: [Notation; 4] =
    [Notation::Tile, Notation::Compact, Notation::Blank, Notation::Numbers];

fn read(
    board: &Board,
    notation: Option<Notation>,
    text: &[u8],
    piece: usize,
) -> Result<(Vec<Move>, Board), ReadError> {
    let mut reader = MoveReader::new(board, notation);
    text.chunks(piece).try_for_each(|piece| reader.feed(piece))?;
    reader.finish().map(|replay| (replay.moves().to_vec(), replay.end().clone()))
}

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let [setting, text @ ..] = data else { return };
    let board: Board = "1 2 3 4/5 0 6 7/8 9 10 11".parse().unwrap();
    let notation = NOTATIONS.get(usize::from(setting & 7)).copied();
    let whole = read(&board, notation, text, usize::MAX);
    assert_eq!(whole, read(&board, notation, text, usize::from(setting >> 4) + 1));
    match whole {
        Ok((moves, end)) => {
            let mut replayed = board.clone();
            assert!(moves.iter().all(|&mv| replayed.slide(mv).is_some()));
            assert_eq!(replayed, end);
            for notation in NOTATIONS {
                let written = notation.display(&board, &moves).to_string();
                let again = read(&board, Some(notation), written.as_bytes(), usize::MAX);
                assert_eq!(again.unwrap().0, moves);
            }
        }
        Err(error) => assert!(!error.to_string().contains(char::is_control)),
    }
});
