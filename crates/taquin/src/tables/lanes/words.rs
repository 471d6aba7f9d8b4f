//! Numbering the words that can be spelt with given counts of four colours, two bits a colour.

use crate::tables::cells;

pub(crate) const COLOURS: usize = 4;

/// How many of each colour there are.
pub(crate) type Counts = [usize; COLOURS];

/// Ranks words in dictionary order, read from the low bits, a byte at a time.
pub(crate) struct Words {
    counts: Counts,
    /// A state is the counts still to come, in mixed radix.
    radix: Counts,
    /// How many words each state has.
    totals: Vec<u32>,
    /// What a byte takes from the state.
    used: [u16; 256],
    /// By state and byte, how many of the state's words begin with an earlier byte.
    earlier: Vec<[u32; 256]>,
    bytes: usize,
}

/// The words with one first half, which have consecutive ranks.
pub(super) struct Stem {
    pub word: u64,
    pub first_rank: usize,
    pub state: usize,
}

impl Words {
    pub fn count_for(counts: Counts) -> u64 {
        let mut letters = 0;
        let ways = counts.map(|count| {
            letters += count;
            cells::binomial(letters, count)
        });
        ways.iter().product()
    }

    pub fn new(counts: Counts) -> Self {
        let mut states = 1;
        let radix = counts.map(|count| {
            states *= count + 1;
            states / (count + 1)
        });
        let used = std::array::from_fn(|byte| {
            (0..4).map(|place| radix[byte >> (2 * place) & 3] as u16).sum()
        });
        let bytes = counts.iter().sum::<usize>().div_ceil(4);
        let mut words =
            Self { counts, radix, totals: Vec::new(), used, earlier: Vec::new(), bytes };
        words.totals =
            (0..states).map(|state| Self::count_for(words.remaining(state)) as u32).collect();
        let is_read_from = |state| {
            (words.letters() - words.remaining(state).iter().sum::<usize>()).is_multiple_of(4)
        };
        let row = |state| {
            if is_read_from(state) {
                std::array::from_fn(|byte| words.before(state, byte))
            } else {
                [0; 256]
            }
        };
        words.earlier = (0..states).map(row).collect();
        words
    }

    fn letters(&self) -> usize {
        self.counts.iter().sum()
    }

    fn remaining(&self, state: usize) -> Counts {
        std::array::from_fn(|colour| state / self.radix[colour] % (self.counts[colour] + 1))
    }

    fn before(&self, mut state: usize, byte: usize) -> u32 {
        let (mut rank, mut remaining) = (0, self.remaining(state));
        for colour in (0..4).map(|place| byte >> (2 * place) & 3) {
            if remaining[colour] == 0 {
                break;
            }
            let lower = (0..colour).filter(|&lower| remaining[lower] > 0);
            rank += lower.map(|lower| self.totals[state - self.radix[lower]]).sum::<u32>();
            remaining[colour] -= 1;
            state -= self.radix[colour];
        }
        rank
    }

    #[inline(always)]
    pub fn count(&self) -> usize {
        self.totals[self.totals.len() - 1] as usize
    }

    #[inline(always)]
    pub fn rank(&self, mut word: u64) -> usize {
        let (mut state, mut rank) = (self.earlier.len() - 1, 0);
        for _ in 0..self.bytes {
            let byte = usize::from(word as u8);
            rank += self.earlier[state][byte];
            state = state.wrapping_sub(self.used[byte].into());
            word >>= 8;
        }
        rank as usize
    }

    /// Every word as a stem and an ending, both in order of rank: the endings are listed by state.
    pub(super) fn split(&self) -> (Vec<Stem>, Vec<Vec<u64>>) {
        let (half, mut first_rank) = (self.letters() / 2, 0);
        let (mut stems, mut endings) = (Vec::new(), vec![Vec::new(); self.totals.len()]);
        self.spell(self.totals.len() - 1, 0, 0..half, &mut |word, state| {
            stems.push(Stem { word, first_rank, state });
            first_rank += self.totals[state] as usize;
            if endings[state].is_empty() {
                self.spell(state, 0, half..self.letters(), &mut |ending, _| {
                    endings[state].push(ending)
                });
            }
        });
        (stems, endings)
    }

    fn spell(
        &self,
        state: usize,
        word: u64,
        mut places: std::ops::Range<usize>,
        visit: &mut dyn FnMut(u64, usize),
    ) {
        let Some(place) = places.next() else { return visit(word, state) };
        for colour in (0..COLOURS).filter(|&colour| self.remaining(state)[colour] > 0) {
            let word = word | (colour as u64) << (2 * place);
            self.spell(state - self.radix[colour], word, places.clone(), visit);
        }
    }
}
