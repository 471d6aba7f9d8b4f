//! An automaton that rejects move sequences which another sequence makes needless.
//!
//! A sequence is needless if one that is shorter, or as long and earlier in dictionary order, has
//! the same effect from the same blank cell. The earliest shortest solution of any board contains
//! no needless stretch, so pruning keeps it (Taylor and Korf, 1993).

use rustc_hash::FxHashSet;

use super::directory::Word;
use crate::control::{Control, Stopped};
use crate::puzzle::{Move, Size};
use crate::tables::cells::MAX_CELLS;

/// The transition for a move that is illegal or needless.
const REJECT: u32 = u32::MAX;

/// State `cell` is the start for a blank on that cell.
pub(super) struct Automaton {
    next: Vec<[u32; 4]>,
}

/// An automaton as a search reads it. A word is a state times 16, plus a bit for each move that it
/// allows.
pub(crate) struct Transitions {
    /// By the blank's cell.
    pub starts: Vec<u32>,
    /// Four for each state.
    pub next: Vec<Word>,
}

/// A sequence that is not needless.
#[derive(Clone, Copy)]
struct Sequence {
    /// The same without its first move.
    tail: u32,
    longer: [u32; 4],
    /// Whether it begins a needless sequence that has no shorter needless stretch.
    matters: bool,
}

/// What a sequence does to a solved board: for each cell, six bits that are zero if its tile stays.
type Effect = [u64; MAX_CELLS.div_ceil(CELLS_PER_WORD)];
const CELLS_PER_WORD: usize = 10;

fn swapped(mut effect: Effect, cells: [usize; 2]) -> Effect {
    let places = cells.map(|cell| (cell / CELLS_PER_WORD, 6 * (cell % CELLS_PER_WORD)));
    let [first, second] = places.map(|(word, shift)| effect[word] >> shift);
    let difference = (first ^ second ^ (cells[0] ^ cells[1]) as u64) & 63;
    places.into_iter().for_each(|(word, shift)| effect[word] ^= difference << shift);
    effect
}

/// A sequence of the greatest length so far.
#[derive(Clone, Copy)]
struct Tip {
    effect: Effect,
    sequence: u32,
    blank: u8,
}

impl Automaton {
    /// Rejects illegal moves and undoing the last one, which keeps every shortest solution.
    pub fn without_undoing(size: Size) -> Self {
        let cells = size.cells();
        let next = (0..5 * cells).map(|state| {
            Move::ALL.map(|mv| match size.source(state % cells, mv) {
                Some(source) if state / cells != 1 + mv.opposite().index() => {
                    ((1 + mv.index()) * cells + source) as u32
                }
                _ => REJECT,
            })
        });
        Self { next: next.collect() }
    }

    /// Examines longer and longer sequences until it has seen about `budget` of them.
    pub fn build(size: Size, budget: usize, control: &Control) -> Result<Self, Stopped> {
        let cells = size.cells();
        let solved = Effect::default();
        let empty = Sequence { tail: REJECT, longer: [REJECT; 4], matters: true };
        let mut sequences = vec![empty; cells];
        let start = |cell| vec![Tip { effect: solved, sequence: cell as u32, blank: cell as u8 }];
        let mut tips: Vec<Vec<Tip>> = (0..cells).map(start).collect();
        let mut shorter: Vec<Vec<Tip>> = vec![Vec::new(); cells];
        let mut seen = FxHashSet::default();
        let mut grown = 0;
        while sequences.len() > grown && (2 * sequences.len() < budget || grown <= cells) {
            grown = sequences.len();
            for (tips, shorter) in tips.iter_mut().zip(&mut shorter) {
                control.check()?;
                // By parity, a repeated effect is as long or two moves shorter.
                seen.clear();
                seen.extend(shorter.iter().map(|tip| tip.effect));
                let longer = lengthen(size, tips, &mut sequences, &mut seen);
                *shorter = std::mem::replace(tips, longer);
            }
        }
        Ok(Self::matching(sequences, cells).minimised(cells))
    }

    /// The state is the longest end of the moves so far that matters (Aho and Corasick, 1975).
    fn matching(mut sequences: Vec<Sequence>, cells: usize) -> Self {
        for index in (0..sequences.len()).rev() {
            let leads_on = |&next: &u32| next != REJECT && sequences[next as usize].matters;
            sequences[index].matters |= sequences[index].longer.iter().any(leads_on);
        }
        let mut states = Vec::with_capacity(sequences.len());
        let mut kept = 0;
        for sequence in &sequences {
            states.push(if sequence.matters { kept } else { states[sequence.tail as usize] });
            kept += u32::from(sequence.matters);
        }
        debug_assert!(kept as usize >= cells);
        let state = |next: u32| if next == REJECT { REJECT } else { states[next as usize] };
        let kept = sequences.iter().filter(|sequence| sequence.matters);
        Self { next: kept.map(|sequence| sequence.longer.map(state)).collect() }
    }

    /// Merges states that accept the same moves ever after, so that more of them stay in cache.
    fn minimised(self, cells: usize) -> Self {
        // Start states stay apart, and so keep their numbers.
        let mut class: Vec<u32> = (0..self.next.len()).map(|s| s.min(cells) as u32).collect();
        let mut classes = 0;
        loop {
            let class_of = |state: u32| class.get(state as usize).copied().unwrap_or(REJECT);
            let mut numbers = rustc_hash::FxHashMap::default();
            let mut next = Vec::new();
            let refined = self.next.iter().zip(&class).map(|(targets, &old)| {
                *numbers.entry((old, targets.map(class_of))).or_insert_with(|| {
                    next.push(targets.map(class_of));
                    next.len() as u32 - 1
                })
            });
            let refined = refined.collect();
            if next.len() == classes {
                return Self { next };
            }
            (class, classes) = (refined, next.len());
        }
    }

    pub fn transitions(&self) -> Transitions {
        let moves = |state: u32| {
            let next = &self.next[state as usize];
            (0..4).fold(0, |moves, mv| moves | u32::from(next[mv] != REJECT) << mv)
        };
        let word = |&state: &u32| if state == REJECT { 0 } else { state << 4 | moves(state) };
        let starts = (0..MAX_CELLS.min(self.next.len()) as u32).map(|cell| word(&cell)).collect();
        Transitions {
            starts,
            next: self.next.as_flattened().iter().map(word).map(u32::to_le_bytes).collect(),
        }
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        self.next.as_flattened().iter().flat_map(|state| state.to_le_bytes()).collect()
    }

    /// `None` if a transition is an illegal move, or leads to no state.
    pub fn from_bytes(size: Size, bytes: &[u8]) -> Option<Self> {
        let (words, _) = bytes.as_chunks::<4>();
        let (states, _) = words.as_chunks::<4>();
        let next: Vec<_> = states.iter().map(|state| state.map(u32::from_le_bytes)).collect();
        let sources: Vec<_> =
            (0..size.cells()).map(|cell| Move::ALL.map(|mv| size.source(cell, mv))).collect();
        // A merged state may serve several cells of the blank.
        let mut blanks = vec![0u64; next.len()];
        let mut unvisited: Vec<(usize, usize)> =
            (0..size.cells()).map(|cell| (cell, cell)).collect();
        while let Some((state, blank)) = unvisited.pop() {
            let known = blanks.get_mut(state)?;
            if std::mem::replace(known, *known | 1 << blank) >> blank & 1 == 0 {
                for (&target, source) in next[state].iter().zip(sources[blank]) {
                    if target != REJECT {
                        unvisited.push((target as usize, source?));
                    }
                }
            }
        }
        let is_state = |&state: &u32| state == REJECT || (state as usize) < next.len();
        next.as_flattened().iter().all(is_state).then_some(Self { next })
    }
}

/// Extends each tip by each move, in dictionary order, and keeps those with a new effect.
fn lengthen(
    size: Size,
    tips: &[Tip],
    sequences: &mut Vec<Sequence>,
    seen: &mut FxHashSet<Effect>,
) -> Vec<Tip> {
    let mut longer = Vec::new();
    for tip in tips {
        let (index, blank) = (tip.sequence as usize, usize::from(tip.blank));
        for mv in Move::ALL {
            let Some(source) = size.source(blank, mv) else { continue };
            let tail = match sequences[index].tail {
                REJECT => source as u32,
                tail => sequences[tail as usize].longer[mv.index()],
            };
            if tail == REJECT {
                continue;
            }
            let effect = swapped(tip.effect, [source, blank]);
            if seen.insert(effect) {
                let sequence = sequences.len() as u32;
                sequences[index].longer[mv.index()] = sequence;
                sequences.push(Sequence { tail, longer: [REJECT; 4], matters: false });
                longer.push(Tip { effect, sequence, blank: source as u8 });
            } else {
                sequences[index].matters = true;
            }
        }
    }
    longer
}
