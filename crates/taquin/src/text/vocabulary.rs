//! The words that tell something about a puzzle, in titles, keys, column names and prose.

use crate::puzzle::Goal;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Sense {
    Start,
    Goal,
    /// It may name a goal, or only close what came before.
    End,
    /// A noun for a board.
    Board,
    /// A noun for one puzzle among others.
    Case,
    Row,
    Size,
    Blank,
    Moves,
    First,
    Last,
    Snail,
    /// A place for the blank other than the usual one.
    Place,
    /// As a function, it may rearrange a board.
    Operation,
    /// As in `distance to goal`, which is no goal's title.
    Toward,
    /// As in `0 is the blank`.
    Link,
    Filler,
    Other,
}

const WORDS: [(Sense, &str); 17] = [
    (Sense::Start, "start starting initial init source begin scramble scrambled 初始 开始"),
    (Sense::Goal, "goal goals target destination desired 目标 目標"),
    (Sense::End, "final end finish ending"),
    (
        Sense::Board,
        "state states board boards puzzle puzzles configuration config position matrix grid tiles cells node layout array arrangement input 状态",
    ),
    (Sense::Case, "case test instance example level problem task game step sample no number"),
    (Sense::Row, "row line"),
    (Sense::Size, "size shape rows cols columns width height dimensions dims"),
    (Sense::Blank, "blank empty gap hole space"),
    (Sense::Moves, "moves path actions"),
    (Sense::First, "first"),
    (Sense::Last, "last"),
    (Sense::Snail, "snail spiral"),
    (
        Sense::Operation,
        "transpose transposed flip fliplr flipud rot rotate reverse reversed sort sorted shuffle permute roll zip inverse argsort reshape",
    ),
    (Sense::Toward, "to from reach toward towards"),
    (Sense::Place, "top upper centre center middle"),
    (Sense::Link, "is for as by represents represented denotes denoted means marks marked shown"),
    (Sense::Filler, "the a an are of and with tile cell square x"),
];

fn sense(word: &str) -> Option<Sense> {
    WORDS.iter().find(|(_, words)| words.split(' ').any(|it| it == word)).map(|it| it.0)
}

/// The words of a name in any style, such as `goalCells`, `GOAL_STATE` or `goalstate`.
pub(super) fn senses(name: &str) -> impl Iterator<Item = Sense> + Clone + use<> {
    let mut spaced = String::with_capacity(name.len());
    let mut after_lowercase = false;
    for c in name.chars() {
        if c.is_uppercase() && after_lowercase {
            spaced.push(' ');
        }
        after_lowercase = c.is_lowercase();
        spaced.extend(c.to_lowercase());
    }
    let mut senses = Vec::new();
    for word in spaced.split(|c: char| !c.is_alphabetic()).filter(|it| !it.is_empty()) {
        let compound = || {
            let mut heads = WORDS[..3]
                .iter()
                .flat_map(|(sense, words)| words.split(' ').map(|it| (*sense, it)));
            heads.find(|(_, head)| word.strip_prefix(head).and_then(sense) == Some(Sense::Board))
        };
        match sense(word) {
            Some(sense) => senses.push(sense),
            None => match compound() {
                Some((head, _)) => senses.extend([head, Sense::Board]),
                None => senses.push(Sense::Other),
            },
        }
    }
    senses.into_iter()
}

/// The goal that has this name.
pub(super) fn standard_goal(name: &str) -> Option<Goal> {
    let goals = [
        ("last", Goal::Last),
        ("first", Goal::First),
        ("snail", Goal::Snail),
        ("rows", Goal::Rows),
        ("fringe", Goal::Fringe),
    ];
    goals.into_iter().find(|it| it.0.eq_ignore_ascii_case(name.trim())).map(|it| it.1)
}
