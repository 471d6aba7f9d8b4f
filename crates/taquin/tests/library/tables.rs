//! Tables with a puzzle in each row.

use taquin::{Columns, Reader, Remedy};

use crate::goals::shown;

const BOARDS: [&str; 3] = ["4 1 3/7 2 5/0 8 6", "1 2 3/4 5 6/7 0 8", "8 1 2/0 4 3/7 6 5"];
const GOAL: &str = "0 1 2/3 4 5/6 7 8";

fn read(mut reader: Reader, text: &str) -> Vec<String> {
    let mut found = Vec::from_iter(text.as_bytes().chunks(7).flat_map(|it| reader.feed(it)));
    found.extend(reader.finish());
    shown(found)
}

fn list(board: &str) -> String {
    format!("[{}]", board.replace([' ', '/'], ", "))
}

/// The table as people and spreadsheets save it.
fn savings(rows: &[Vec<String>]) -> Vec<String> {
    let mut texts = Vec::new();
    for separator in [",", ";", "\t", "|"] {
        let field = |text: &String| match text.contains(separator) || text.contains(['"', '\n']) {
            true => format!("\"{}\"", text.replace('"', "\"\"")),
            false => text.clone(),
        };
        let lines = Vec::from_iter(
            rows.iter().map(|row| Vec::from_iter(row.iter().map(field)).join(separator)),
        );
        let (plain, empty) = (lines.join("\n"), separator.repeat(rows[0].len() - 1));
        texts.extend([
            format!("\u{feff}{}\r\n", lines.join("\r\n")),
            lines.join("\n\n"),
            format!("{empty}\n{}\n{empty}\n", lines.join(&format!("\n{empty}\n"))),
            format!("Results, March 2024\n{plain}"),
            format!("Results{empty}\nExported 01/02/2024{empty}\n{empty}\n{plain}"),
            plain,
        ]);
    }
    texts
}

#[test]
fn a_table_gives_the_same_however_it_is_saved() {
    let words = |text: &str| Vec::from_iter(text.split(' ').map(str::to_owned));
    let cells = |board: &str| board.replace('/', " ");
    type Row<'a> = &'a dyn Fn(&str) -> Vec<String>;
    let tables: [(&str, Row, &str); 7] = [
        ("board best", &|it| vec![it.into(), "6".into()], ""),
        ("id Layout note", &|it| vec!["7".into(), list(it), "a \"hard\", odd\none".into()], ""),
        ("n grid seconds", &|it| vec!["1".into(), it.replace('/', "\n"), "0.5".into()], ""),
        ("packed nodes", &|it| vec![it.replace([' ', '/'], ""), "1023".into()], ""),
        ("c0 c1 c2 c3 c4 c5 c6 c7 c8 steps", &|it| words(&format!("{} 4", cells(it))), ""),
        ("goalState a", &|it| vec![list(GOAL), list(it)], " => 0 1 2/3 4 5/6 7 8"),
        ("start goal", &|it| vec![cells(it), "snail".into()], " => snail"),
    ];
    for (header, row, goal) in tables {
        for count in [2, 3] {
            let rows = Vec::from_iter(
                [words(header)].into_iter().chain(BOARDS[..count].iter().map(|it| row(it))),
            );
            let expected = Vec::from_iter(BOARDS[..count].iter().map(|it| format!("{it}{goal}")));
            for text in savings(&rows) {
                assert_eq!(read(Reader::new(None), &text), expected, "{text}");
            }
        }
    }
}

#[test]
fn other_tables_are_read() {
    let [a, b, c] = BOARDS;
    let object = |board: &str| {
        format!(r#"{{"id": "a]b", "tiles": {}, "actions": [1, 2, 0, 3]}}"#, list(board))
    };
    for text in [
        format!("board\n{}\n{}\n{}", list(a), list(b), list(c)),
        format!("{a}\t6\n{b}\t1\n{c}\t9"),
        format!("| Board | Moves |\n|---|--:|\n| {a} | 6 |\n| {b} | 1 |\n| {c} | 9 |"),
        format!("id,board\n1,{a}\n# from the second run\nid,board\n2,{b}\n3,{c}\nThat is all"),
        BOARDS.map(object).join("\n"),
        format!("[{}]", BOARDS.map(object).join(",")),
        format!("[\n{}\n]", BOARDS.map(object).join(",\n").replace(", ", ",\n  ")),
        format!(
            r#"{{"name": "set", "puzzles": [{}]}}"#,
            BOARDS.map(|it| format!(r#"{{"tiles": {}}}"#, list(it))).join(",")
        ),
    ] {
        assert_eq!(read(Reader::new(None), &text), BOARDS, "{text}");
    }
}

#[test]
fn each_row_gets_one_answer_however_bad() {
    let good = BOARDS[0];
    let csv = |row: &str| {
        format!("name,board\n{}{row}\nlast,{good}", format!("first,{good}\n").repeat(99))
    };
    let object = format!("{{\"board\": \"{good}\"}}\n");
    let lines = |row: &str| format!("{}{row}\n{object}", object.repeat(99));
    for (text, cause) in [
        (csv("empty,"), "nothing in its column \"board\""),
        (csv("two,\"1 2/0 3\n1 2/3 0\""), "second board"),
        (csv("worse,1 1 two/4"), "not a tile"),
        (csv("long,1,2,0,3"), "5 fields"),
        (lines("{\"board\": [1, 2"), "not JSON"),
        (lines("{\"board\": nope}"), "not JSON"),
        (lines("{\"name\": \"none\"}"), "no column holds boards"),
        (lines("{\"board\": \"1 2/0 3\", \"after\": \"1 2/3 0\"}"), "2 columns hold boards"),
        (lines("{\"board\": \"1 2/0 3\", \"goal\": \"spiral\"}"), "no board"),
    ] {
        let mut found = read(Reader::new(None), &text);
        assert!(found.remove(99).contains(cause) && found == [good; 100], "{cause}: {found:?}");
    }
}

#[test]
fn columns_that_cannot_be_told_are_listed_and_then_chosen() {
    let text =
        format!("id,before,after,answer\n1,{},{GOAL},UL\n2,{},{GOAL},", BOARDS[0], BOARDS[1]);
    let mut reader = Reader::new(None);
    let found = [reader.feed(text.as_bytes()), reader.finish()].concat();
    let is_listed = |cause: &str| cause.contains(r#""before", "after""#);
    assert!(
        matches!(&found[..], [Err(it)] if is_listed(it.cause()) && it.remedy() == Some(Remedy::Column))
    );

    let name = |name: &str| Some(name.to_owned());
    let columns = Columns { board: name("before"), goal: name("after"), moves: name("answer") };
    let mut reader = Reader::new(None).columns(columns).keep_rows();
    let entry = [reader.feed(text.as_bytes()), reader.finish()].concat().remove(0).unwrap();
    assert_eq!((entry.goal().unwrap().to_string().as_str(), entry.moves()), (GOAL, Some("UL")));
    assert_eq!(entry.row().unwrap().values(), ["1", BOARDS[0], GOAL, "UL"]);

    let asking =
        || Reader::new(None).columns(Columns { board: name("tiles"), ..Columns::default() });
    assert!(
        read(asking(), &text)[0].contains(r#"no column "tiles"; the columns are "id", "before""#)
    );
    assert!(read(asking(), BOARDS[0])[0].contains("no row of a table"));
}

#[test]
fn columns_may_give_the_size_and_the_blank() {
    let sixteen = "1 2 3 4 5 6 7 0 9 10 11 12 13 14 15 8";
    for (text, expected) in [
        (format!("rows,cols,board\n2,8,{sixteen}"), "1 2 3 4 5 6 7 0/9"),
        (format!("size,board\n4,{sixteen}"), "1 2 3 4/5"),
        (format!("shape,board\n2x8,{sixteen}"), "error"),
        (format!("blank,board\n7,{sixteen}"), "1 2 3 4/5"),
        (format!("blank,board\n15,{sixteen}"), "error"),
        ("r0c0,r0c1,r0c2,r1c0,r1c1,r1c2\n1,2,3,4,0,5".to_owned(), "1 2 3/4 0 5"),
    ] {
        assert!(
            read(Reader::new(None), &text)[0].starts_with(expected),
            "{text}: {:?}",
            read(Reader::new(None), &text)
        );
    }
}

#[test]
fn rows_are_answered_while_the_table_goes_on() {
    for (head, row) in [("id,board\n", "1,1 2/0 3\n"), ("[", "{\"board\": [1, 2, 0, 3]},")] {
        let mut reader = Reader::new(None);
        let found = reader.feed(format!("{head}{}", row.repeat(200_000)).as_bytes());
        assert!(found.iter().flatten().count() > 190_000);
    }
}
