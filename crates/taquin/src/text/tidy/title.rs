//! What a title or a key says of its board.

use crate::board::Goal;
use crate::text::goals::Role;

const STARTS: [&str; 8] =
    ["start", "starting", "initial", "init", "source", "begin", "初始", "开始"];
const GOALS: [&str; 6] = ["goal", "target", "destination", "desired", "目标", "目標"];
/// Alone on a line, these may only close what came before.
const ENDS: [&str; 3] = ["final", "end", "finish"];
const NOUNS: [&str; 12] = [
    "state",
    "board",
    "puzzle",
    "configuration",
    "config",
    "position",
    "matrix",
    "grid",
    "tiles",
    "node",
    "layout",
    "状态",
];

/// The words that tell something, and whether there was a noun for a board.
fn words(title: &str) -> (Vec<&str>, bool) {
    let (mut words, mut has_noun) = (Vec::new(), false);
    for word in title.split('(').next().unwrap_or(title).split(|c: char| !c.is_alphabetic()) {
        let stem = NOUNS.iter().find_map(|noun| word.strip_suffix(noun));
        has_noun |= stem.is_some();
        words.extend(Some(stem.unwrap_or(word)).filter(|it| !["", "x", "the", "is"].contains(it)));
    }
    (words, has_noun)
}

/// A key, or the name before a colon, is `labelled`. Prose is a goal's title only if it leads up
/// to the word, so `Your goal is to sort:` is none.
pub fn role(title: &str, is_labelled: bool) -> Option<Role> {
    let title = title.to_lowercase();
    let (words, has_noun) = words(&title);
    let is_goal = |word| GOALS.contains(word) || ENDS.contains(word) && (is_labelled || has_noun);
    match words[..] {
        _ if words.iter().any(|word| STARTS.contains(word)) => Some(Role::Start),
        [ref word] if is_goal(word) => Some(Role::Goal),
        [.., ref word] if is_goal(word) && (is_labelled || has_noun) => Some(Role::Goal),
        _ => None,
    }
}

/// For a comment, which is a title only if it says nothing else.
pub fn sole_role(comment: &str) -> Option<Role> {
    let is_sole =
        words(&comment.to_lowercase()).0.len() == 1 && !comment.contains(char::is_numeric);
    role(comment, false).filter(|_| is_sole)
}

pub fn is_about_a_board(key: &str) -> bool {
    words(key) == (Vec::new(), true) || role(key, true).is_some()
}

/// For text such as `Goal: snail`.
pub fn named_goal(text: &str) -> Option<Goal> {
    let text = text.to_lowercase();
    let [word, name] = words(&text).0[..] else { return None };
    standard_goal(name).filter(|_| GOALS.contains(&word))
}

pub fn standard_goal(name: &str) -> Option<Goal> {
    let goals = [Goal::Last, Goal::First, Goal::Snail];
    goals.into_iter().find(|goal| goal.to_string().eq_ignore_ascii_case(name))
}
