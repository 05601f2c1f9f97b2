//! Checks that the first two columns are the ends, where nothing says so.
//!
//! The two ends of edges are drawn from the same nodes, so their columns share values. In
//!
//! ```text
//! 140 1157 1232
//! 160 1157 1191
//! 160 1191 1232
//! ```
//!
//! the first two share none, and the last two share one of their three: those are a rival reading.
//! Columns that share nothing may still be the two sides of a two-mode network, and are then
//! judged by the kinds of their values.

use super::columns::{Columns, choosing, node_table};
use super::headings::Headings;
use super::kinds::{Kind, holds_years, values};
use crate::error::{Fault, Parsed};
use crate::format::Format;
use crate::message::Hint;
use crate::names::Interner;
use crate::table::{Row, RowReader};
use crate::text::{is_missing, number, spelled_whole};

/// A rival must share this many times as much as the first two columns do.
const CLEAR_LEAD: f64 = 2.0;
const SHOWN_READINGS: usize = 3;

/// What the candidate columns hold in the whole file. They are called by their places among the
/// candidates, so that 0 and 1 are the ends that were taken.
struct Survey {
    rows: usize,
    /// The number of values by the set of columns that hold them, which has a bit for each.
    by_set: Vec<usize>,
    /// For each pair, the rows in which the two are equal.
    equal: Vec<Vec<usize>>,
    /// The lowest and highest value of the first two, if all are whole numbers.
    range: Option<(usize, usize)>,
}

impl Survey {
    fn of(
        text: &str,
        mut rows: RowReader,
        columns: &[usize],
        header: Option<&Row>,
    ) -> Parsed<Self> {
        let count = columns.len();
        let (mut names, mut sets, mut found) = (Interner::for_text(text), Vec::new(), Vec::new());
        let (mut equal, mut total) = (vec![vec![0; count]; count], 0);
        while let Some(row) = rows.next()? {
            if row.width() < 2 || header.is_some_and(|header| header.cells == row.cells) {
                continue;
            }
            total += 1;
            found.clear();
            for (at, cell) in columns.iter().map(|&column| row.cell(column)).enumerate() {
                let plain = cell.strip_suffix(".0").unwrap_or(cell);
                let value = (!is_missing(cell)).then(|| names.node(plain));
                sets.resize(names.len(), 0u8);
                value.iter().for_each(|&value| sets[value as usize] |= 1 << at);
                for (before, other) in found.iter().enumerate() {
                    equal[before][at] += usize::from(value.is_some() && value == *other);
                }
                found.push(value);
            }
        }
        let mut by_set = vec![0; 1 << count];
        sets.iter().for_each(|&set| by_set[usize::from(set)] += 1);
        let ends = (0..).zip(&sets).filter(|(_, set)| *set & 3 != 0);
        let widen = |(low, high): (usize, usize), id: usize| (low.min(id), high.max(id));
        let mut ids = ends.map(|(value, _)| spelled_whole(names.name(value)));
        let range = ids.try_fold((usize::MAX, 0), |range, id| Some(widen(range, id?)));
        Ok(Self { rows: total, by_set, equal, range })
    }

    fn count(&self, fits: impl Fn(usize) -> bool) -> usize {
        self.by_set.iter().enumerate().filter(|&(set, _)| fits(set)).map(|(_, count)| count).sum()
    }

    fn distinct(&self, column: usize) -> usize {
        self.count(|set| set >> column & 1 == 1)
    }

    /// The Jaccard index: the values that both hold, over those that either does.
    fn overlap(&self, one: usize, other: usize) -> f64 {
        let pair = 1 << one | 1 << other;
        self.count(|set| set & pair == pair) as f64
            / self.count(|set| set & pair != 0).max(1) as f64
    }

    /// Whether the first two columns together number some nodes, as those of a star do.
    fn is_one_numbering(&self) -> bool {
        let nodes = self.count(|set| set & 3 != 0);
        // Nodes without edges leave gaps, but among few rows such a fit is too easy.
        let gaps = if self.rows < 10 { nodes / 8 } else { 2 * nodes / 3 };
        self.range.is_some_and(|(low, high)| low <= 1 && high - low < nodes + gaps)
    }
}

/// The Jaccard index of the sources and targets of `arcs`, and whether one is a loop.
fn overlap_of(arcs: &[(u32, u32)], nodes: usize) -> (f64, bool) {
    let (mut sides, mut has_loops) = (vec![0u8; nodes], false);
    for &(u, v) in arcs {
        sides[u as usize] |= 1;
        sides[v as usize] |= 2;
        has_loops |= u == v;
    }
    let count = |fits: fn(&&u8) -> bool| sides.iter().filter(fits).count() as f64;
    (count(|&&side| side == 3) / count(|&&side| side != 0).max(1.0), has_loops)
}

/// A table whose ends were taken by their place alone.
pub(super) struct Guess<'a> {
    pub text: &'a str,
    pub header: Option<&'a Row<'a>>,
    /// The first rows below the header, and all of them.
    pub body: &'a [Row<'a>],
    pub rows: RowReader<'a>,
    pub columns: &'a Columns,
}

impl Guess<'_> {
    /// Refuses the table if another reading fits. `read` is the arcs and the number of nodes that
    /// the guess gave, if it gave one network; they spare most files a second pass.
    pub fn check(self, read: Option<(&[(u32, u32)], usize)>) -> Parsed<()> {
        let candidates = &self.columns.candidates;
        if candidates.is_empty() || self.body.is_empty() {
            return Ok(());
        }
        let kinds: Vec<Kind> = candidates.iter().map(|&c| Kind::of(self.body, c)).collect();
        let has_others = kinds[2..].iter().any(|kind| matches!(kind, Kind::Whole | Kind::Word));
        let alike = kinds[0] == kinds[1] && kinds[0] != Kind::Fraction;
        if self.header.is_none() && !has_others && alike {
            return Ok(());
        }
        self.check_for_neighbors(&kinds)?;
        // Ids such as 9606.14 have a point too, but none is below 1.
        let is_measure = |cell| number(cell).is_some_and(|value| value < 1.0);
        if (0..2).any(|at| {
            kinds[at] == Kind::Fraction && values(self.body, candidates[at]).any(is_measure)
        }) {
            return Err(self.doubt(Vec::new()));
        }
        let is_keyed = self.header.is_some_and(|row| Headings::of(row).is_key(candidates[0]));
        let is_plain = self.header.is_none() || !has_others && !is_keyed;
        let is_beyond_rivals =
            |(overlap, has_loops): (f64, bool)| CLEAR_LEAD * overlap >= 1.0 && !has_loops;
        if is_plain && read.is_some_and(|(arcs, n)| is_beyond_rivals(overlap_of(arcs, n))) {
            return Ok(());
        }
        let survey = Survey::of(self.text, self.rows.clone(), candidates, self.header)?;
        let rivals = self.rivals(&survey, &kinds);
        if !rivals.is_empty() {
            return Err(self.doubt(rivals));
        }
        let has_row_each = survey.rows > 1 && survey.distinct(0) == survey.rows;
        let is_apart = survey.overlap(0, 1) == 0.0 && !survey.is_one_numbering();
        let describes = self.header.is_some() || kinds[0] != kinds[1] && survey.rows > 2;
        if has_row_each && (is_keyed || is_apart && describes) {
            return Err(node_table(self.choosing(0, 1)));
        }
        match is_apart && !self.fits_two_modes(&survey, &kinds) {
            true => Err(self.doubt(Vec::new())),
            false => Ok(()),
        }
    }

    /// Further words that name nodes make each row a node and its neighbours.
    fn check_for_neighbors(&self, kinds: &[Kind]) -> Parsed<()> {
        let Columns { source, target, candidates, .. } = self.columns;
        let words = (2..kinds.len()).filter(|&at| kinds[at] == Kind::Word && self.header.is_none());
        let extras = words.flat_map(|at| values(self.body, candidates[at]));
        let is_end = |cell: &&str| {
            self.body.iter().any(|row| row.cell(*source) == *cell || row.cell(*target) == *cell)
        };
        match 4 * extras.clone().filter(is_end).count() > extras.count() {
            true => Err(self.doubt(vec![(1, 2), (0, 2)])),
            false => Ok(()),
        }
    }

    /// The other pairs of columns that look more like ends, best first.
    fn rivals(&self, survey: &Survey, kinds: &[Kind]) -> Vec<(usize, usize)> {
        let own = survey.overlap(0, 1);
        if own == 0.0 && survey.is_one_numbering() {
            return Vec::new();
        }
        let is_rival = |&(one, other): &(usize, usize)| {
            let (overlap, loops) = (survey.overlap(one, other), survey.equal[one][other]);
            let holds_ids = matches!(kinds[one], Kind::Whole | Kind::Word)
                && (own == 0.0 || kinds[..2].contains(&kinds[one]));
            // A time equals a node now and then, but the two ends of an edge hardly ever do.
            let has_no_loops = one > 0 && loops == 0 && survey.equal[0][1] > 0;
            // Under unknown headings, a third column that is as good leaves the choice open.
            let lead = if has_no_loops || self.header.is_some() { 0.75 } else { CLEAR_LEAD };
            let few_loops = 10 * loops < survey.rows || 4 * survey.equal[0][1] > survey.rows;
            // A few small weights are bound to be ids too.
            let could_be_weights =
                one == 0 && overlap < 0.5 && 2 * survey.distinct(other) <= survey.distinct(1);
            holds_ids && !could_be_weights && overlap > lead * own && few_loops
        };
        let mut rivals: Vec<_> = pairs(kinds.len()).skip(1).filter(is_rival).collect();
        rivals.sort_by(|a, b| survey.overlap(b.0, b.1).total_cmp(&survey.overlap(a.0, a.1)));
        rivals
    }

    /// Whether two columns that share no value can be taken for the sides of a two-mode network.
    fn fits_two_modes(&self, survey: &Survey, kinds: &[Kind]) -> bool {
        let candidates = &self.columns.candidates;
        let third = kinds.get(2).copied().filter(|kind| matches!(kind, Kind::Whole | Kind::Word));
        let is_measure = |at: usize| {
            let is_time = kinds[at] == Kind::Time
                || kinds[at] == Kind::Whole && holds_years(self.body, candidates[at]);
            kinds[at] == Kind::Fraction || is_time && third.is_some()
        };
        // A third column with few values is a kind of edge; with more, it could be an end.
        let is_label = || {
            let [sources, targets, labels] = [0, 1, 2].map(|column| survey.distinct(column));
            let is_star = sources == 1 && labels <= 3 && 3 * labels <= targets;
            (labels == 1 || labels < sources.min(targets) || is_star) && !self.splits_names()
        };
        !is_measure(0)
            && !is_measure(1)
            && match (kinds[0], kinds[1], third) {
                (Kind::Word, Kind::Word, Some(Kind::Word)) => is_label(),
                (Kind::Whole, Kind::Whole, Some(Kind::Whole)) => {
                    self.header.is_none() || is_label()
                }
                (one, other, Some(Kind::Word)) => one == other || survey.distinct(2) == 1,
                _ => true,
            }
    }

    /// Whether the first two columns always come together, as the halves of `Ann Lee` would.
    fn splits_names(&self) -> bool {
        let Columns { source, target, .. } = *self.columns;
        let earlier = self.body.iter().enumerate().filter_map(|(at, row)| {
            let twin =
                self.body[..at].iter().find(|other| other.cell(source) == row.cell(source))?;
            Some(twin.cell(target) == row.cell(target))
        });
        earlier.clone().next().is_some() && earlier.clone().all(|is_same| is_same)
    }

    fn choosing(&self, one: usize, other: usize) -> Hint {
        choosing([one, other].map(|at| self.columns.candidates[at]), self.header)
    }

    /// Lists `readings`, or else the first few that there are, and then the one that was tried.
    fn doubt(&self, mut readings: Vec<(usize, usize)>) -> Fault {
        let count = self.columns.candidates.len();
        if readings.is_empty() {
            readings = pairs(count.min(3)).skip(1).collect();
            readings.reverse();
        }
        readings.truncate(SHOWN_READINGS);
        let fault = Fault::new(match readings.is_empty() {
            true => {
                "these columns look like measurements, not the ends of edges; if they are ends,"
            }
            false => "nothing says which columns are the ends of the edges;",
        });
        let mut fault = fault.then(" choose ");
        for (one, other) in readings {
            fault = fault.hint("", self.choosing(one, other)).then(" or ");
        }
        fault = fault.hint("", self.choosing(0, 1));
        match (count > 2, self.header) {
            (true, None) => fault
                .hint(
                    ", or for a node and its neighbours a line, ",
                    Hint::Format(Format::AdjacencyList),
                )
                .then("; a name with spaces needs quotes"),
            (true, Some(_)) if self.columns.source > 0 => {
                fault.hint(", or for rows by columns, ", Hint::Format(Format::TwoMode))
            }
            _ => fault,
        }
    }
}

/// (0, 1), (0, 2), (1, 2), (0, 3) and so on.
fn pairs(count: usize) -> impl Iterator<Item = (usize, usize)> {
    (1..count).flat_map(|other| (0..other).map(move |one| (one, other)))
}
