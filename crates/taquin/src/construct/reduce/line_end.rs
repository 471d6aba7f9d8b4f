//! The shortest way to arrange the last two tiles of a line, by breadth-first search.

use std::collections::VecDeque;

/// A row and a column in a line's view.
pub(super) type Point = (isize, isize);

/// The top right of a line's view: at most 4 rows and 3 columns.
#[derive(Clone, Copy)]
pub(super) struct Window {
    pub rows: isize,
    pub left: isize,
    pub last: isize,
}

const STEPS: [Point; 4] = [(1, 0), (-1, 0), (0, 1), (0, -1)];

/// The blank's steps that take two tiles to their `places`. They `start` in the window, as it does.
pub(super) fn steps(window: Window, start: [Point; 3], places: [Point; 2]) -> Vec<Point> {
    let Window { rows, left, last } = window;
    let is_free = |(row, col): Point| {
        (0..rows).contains(&row) && (if row == 0 { last - 1 } else { left }..=last).contains(&col)
    };
    let index = |state: [Point; 3]| {
        state.iter().fold(0, |index, (row, col)| index * 12 + (row * 3 + col - left) as usize)
    };
    let stepped = |[first, second, blank]: [Point; 3], (down, right): Point| {
        let next = (blank.0 + down, blank.1 + right);
        let pushed = |tile| if tile == next { blank } else { tile };
        [pushed(first), pushed(second), next]
    };

    let mut reached_by = [None; 12 * 12 * 12];
    let mut queue = VecDeque::from([start]);
    let mut state = loop {
        let state = queue.pop_front().expect("two tiles can go anywhere in three rows of two");
        if state[..2] == places {
            break state;
        }
        for (way, &step) in STEPS.iter().enumerate() {
            let next = stepped(state, step);
            if is_free(next[2]) && reached_by[index(next)].is_none() {
                reached_by[index(next)] = Some(way as u8);
                queue.push_back(next);
            }
        }
    };
    let mut steps = Vec::new();
    while state != start {
        let way = usize::from(reached_by[index(state)].expect("every state has a way back"));
        steps.push(STEPS[way]);
        state = stepped(state, STEPS[way ^ 1]);
    }
    steps.reverse();
    steps
}
