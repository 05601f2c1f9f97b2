//! The original LLNA descriptor: entropy, word length and Lempel-Ziv complexity.

use llna_core::Tep;

const BINS: usize = 20;
const LONGEST_WORD: usize = 40;
/// Columns parsed side by side, as each step of one parse waits for the step before.
const PARSES: usize = 4;

/// The descriptor of Miranda, Machicao and Bruno (2016): three histograms of 20 bins over the
/// columns of a TEP. Their ranges are fixed, so no network's vector depends on another's.
///
/// | Columns | What is counted | Range |
/// |---|---|---|
/// | `entropy_*` | Each column's Shannon entropy | 0 to 1 bit |
/// | `word_length_*` | The length of every run of ones; zeros if there is none | 1 to 40; longer runs count as 40 |
/// | `lempel_ziv_*` | Each column's g·ln(l)/l, for g complete phrases in l rows | 0 to the most that l rows allow |
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Llna;

impl Llna {
    /// The name of each value of [`Llna::describe`].
    pub fn column_names() -> Vec<String> {
        let names = |measure| (0..BINS).map(move |bin| format!("{measure}_{bin}"));
        ["entropy", "word_length", "lempel_ziv"].into_iter().flat_map(names).collect()
    }

    /// The vector of one run.
    pub fn describe(tep: &Tep) -> Vec<f64> {
        let (rows, nodes) = (tep.rows(), tep.nodes() as u32);
        let (mut entropies, mut words, mut complexities) = ([0; BINS], [0; BINS], [0; BINS]);
        for column in (0..nodes).map(|node| tep.column(node)) {
            let alive = column.iter().map(|word| word.count_ones() as usize).sum();
            entropies[((entropy(alive, rows) * BINS as f64) as usize).min(BINS - 1)] += 1;
            for_each_run(column, |length| {
                words[(length.min(LONGEST_WORD) - 1) * BINS / LONGEST_WORD] += 1;
            });
        }
        // The factor ln(l)/l cancels against the range's, which leaves integers.
        let most = most_phrases(rows);
        let mut trie = vec![0; PARSES * 2 * (most + 1)];
        for first in (0..nodes).step_by(PARSES) {
            let columns = std::array::from_fn(|at| tep.column((first + at as u32).min(nodes - 1)));
            for phrases in phrases(columns, rows, &mut trie).iter().take((nodes - first) as usize) {
                complexities[(phrases * BINS / most).min(BINS - 1)] += 1;
            }
        }
        [entropies, words, complexities].iter().flat_map(|counts| crate::shares(counts)).collect()
    }
}

fn entropy(alive: usize, rows: usize) -> f64 {
    let shares = [alive, rows - alive].map(|count| count as f64 / rows as f64);
    shares.iter().filter(|&&share| share > 0.0).map(|share| -share * share.log2()).sum()
}

/// Gives the length of each run of ones.
fn for_each_run(column: &[u64], mut run: impl FnMut(usize)) {
    // The length of the run that reaches the end of the words so far.
    let mut open = 0;
    for &word in column {
        if word == u64::MAX {
            open += 64;
            continue;
        }
        let (leading, trailing) = (word.trailing_ones(), word.leading_ones());
        if open + leading > 0 {
            run((open + leading) as usize);
        }
        let inner = word >> leading << leading << trailing >> trailing;
        let (mut firsts, mut lasts) = (inner & !(inner << 1), inner & !(inner >> 1));
        while firsts != 0 {
            run((lasts.trailing_zeros() - firsts.trailing_zeros() + 1) as usize);
            firsts &= firsts - 1;
            lasts &= lasts - 1;
        }
        open = trailing;
    }
    if open > 0 {
        run(open as usize);
    }
}

/// The most distinct phrases that fit in `rows` bits: all of length 1, then of 2, and so on.
fn most_phrases(mut rows: usize) -> usize {
    let (mut phrases, mut length) = (0, 1);
    while rows >= length << length {
        rows -= length << length;
        phrases += 1 << length;
        length += 1;
    }
    phrases + rows / length
}

/// Cuts each column into shortest unseen phrases, and counts the complete ones.
///
/// In `trie`, a phrase has two entries, for a next 0 and 1. Each holds how far the longer phrase's
/// entries are from the root's, or 0 if it is unseen, which also leads back to the root.
fn phrases(columns: [&[u64]; PARSES], rows: usize, trie: &mut [u32]) -> [usize; PARSES] {
    trie.fill(0);
    let trie = trie.as_chunks_mut::<PARSES>().0;
    let (mut at, mut used) = ([0u32; PARSES], [0u32; PARSES]);
    for word in 0..rows.div_ceil(64) {
        let mut bits = columns.map(|column| column[word]);
        for _ in 0..(rows - 64 * word).min(64) {
            for parse in 0..PARSES {
                let entry = &mut trie[at[parse] as usize + (bits[parse] & 1) as usize][parse];
                bits[parse] >>= 1;
                at[parse] = *entry;
                let unseen = *entry == 0;
                used[parse] += 2 * u32::from(unseen);
                *entry = std::hint::select_unpredictable(unseen, used[parse], *entry);
            }
        }
    }
    used.map(|entries| entries as usize / 2)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn packed(bits: &str) -> [u64; 1] {
        [bits.bytes().rev().fold(0, |word, bit| word << 1 | u64::from(bit == b'1'))]
    }

    #[test]
    fn worked_examples() {
        // 0|1|01|010|10|101|0101, and an incomplete 0101.
        let alternating = packed("01010101010101010101");
        assert_eq!(phrases([&alternating; PARSES], 20, &mut [0; 200]), [7; PARSES]);
        // 0|1|00|01|10|11, and three phrases of three bits.
        assert_eq!(most_phrases(20), 9);

        let mut runs = Vec::new();
        for_each_run(&packed("1101110001"), |length| runs.push(length));
        assert_eq!(runs, [2, 3, 1]);

        assert_eq!([entropy(0, 8), entropy(4, 8), entropy(8, 8)], [0.0, 1.0, 0.0]);
        assert!((entropy(2, 8) - 0.811_278_124_459).abs() < 1e-12);
    }
}
