//! What the headings of a table's columns mean.

use crate::table::Row;
use crate::text::{number, simplified};

// Each list has blanks between its words, which are in lower case and without punctuation.

/// Headings of the two ends, best first. They may come with a filler, as in `source_id`.
const ENDS: &str = "source/target from/to src/dst src/dest src/tgt src/trg source/destination \
    source/dest source/sink origin/destination origin/dest start/end head/tail parent/child \
    sender/receiver sender/recipient ego/alter bait/prey substrate/product regulator/target \
    tf/target tf/gene ligand/receptor pre/post predator/prey exporter/importer citing/cited \
    caller/callee follower/followee consumer/resource subject/object node/neighbor node/neighbour \
    i/j u/v";
const FILLERS: &str = "id idx index node nodeid name gene genesymbol vertex";
/// Headings that name an end when they come as a pair such as `gene1`, `gene2`.
const STEMS: &str = "node nodeid vertex protein gene id name user column col var item v x \
    participant author actor person character species drug country region roi word atom";
const WEIGHTS: &str = "weight weights combinedscore score strength w value correlation corr cor \
    similarity confidence count freq frequency v3 x3 2";
/// Headings of a column that says which network a row belongs to, perhaps with an ending.
const NETWORKS: &str = "graph network net";
/// Likewise, but these could also be attributes of an edge.
const SAMPLES: &str = "g subject sub subj sample patient participant individual molecule mol scan \
    instance";
const ID_ENDINGS: &str = "id idx index name no number";
/// Headings of the column that names the rows of a table of nodes, best first.
const KEYS: &str = "id nodeid node name sharedname vertex participant suid label";
const TIMES: &str = "t time timestamp timeset ts date datetime year month week day step frame";
/// Other headings of columns that hold neither ends nor weights.
const ASIDES: &str = "type kind interaction relation predicate label layer class group community \
    cluster category degree key id edgeid index direction directed pmid pubmed selected \
    modularityclass";

fn has(list: &str, word: &str) -> bool {
    list.split(' ').any(|known| known == word)
}

/// A header's words.
pub(super) struct Headings(Vec<String>);

impl Headings {
    pub fn of(header: &Row) -> Self {
        Self(header.texts().take(256).map(simplified).collect())
    }

    fn get(&self, column: usize) -> &str {
        self.0.get(column).map_or("", |heading| heading)
    }

    /// The column with the first of `words` that heads one.
    pub fn find(&self, words: &str) -> Option<usize> {
        words.split(' ').find_map(|word| self.0.iter().position(|heading| heading == word))
    }

    pub fn is(&self, column: usize, words: &str) -> bool {
        has(words, self.get(column))
    }

    /// The columns of the two ends, if the headings say.
    pub fn ends(&self) -> Option<(usize, usize)> {
        // The two headings are alike but for the word that tells the ends apart.
        let pair = |(first, second): (&str, &str), fits: &dyn Fn(&str) -> bool| {
            self.0.iter().enumerate().find_map(|(source, heading)| {
                let mut places = heading.rmatch_indices(first).take(2);
                places.find_map(|(at, _)| {
                    let (before, after) = (&heading[..at], &heading[at + first.len()..]);
                    let target =
                        fits(&[before, after].concat()).then_some([before, second, after])?;
                    Some((source, self.find(&target.concat())?))
                })
            })
        };
        let is_filler = |rest: &str| rest.is_empty() || has(FILLERS, rest);
        let is_stem = |rest: &str| has(STEMS, rest) || rest.ends_with("interactor");
        let mut named = ENDS.split(' ').filter_map(|ends| ends.split_once('/'));
        let mut numbered = [("1", "2"), ("a", "b"), ("0", "1"), ("i", "j")].into_iter();
        (named.find_map(|ends| pair(ends, &is_filler)))
            .or_else(|| numbered.find_map(|ends| pair(ends, &is_stem)))
            .or_else(|| {
                let has_kind_between = self.is(1, "interaction interactiontype relation type");
                (has_kind_between
                    && !self.get(2).is_empty()
                    && !self.is_key(0)
                    && !self.is_measure(2))
                .then_some((0, 2))
            })
    }

    pub fn weight(&self, ends: (usize, usize)) -> Option<usize> {
        let others = || (0..self.0.len()).filter(|&column| column != ends.0 && column != ends.1);
        let exact = |name| others().find(|&column| self.get(column) == name);
        (WEIGHTS.split(' ').find_map(exact))
            .or_else(|| others().find(|&column| self.get(column).contains("weight")))
    }

    /// The column that says which network each row belongs to.
    pub fn network(&self, ends: &[usize]) -> Option<usize> {
        let has_id = |list: &str, heading: &str| {
            let ending = |stem| heading.strip_prefix(stem);
            list.split(' ').filter_map(ending).any(|ending| has(ID_ENDINGS, ending))
        };
        let find = |fits: &dyn Fn(usize, &str) -> bool| {
            (0..self.0.len())
                .find(|column| !ends.contains(column) && fits(*column, &self.0[*column]))
        };
        let leads = |column| ends.iter().all(|&end| column < end);
        find(&|_, heading| has(NETWORKS, heading) || has_id(NETWORKS, heading)).or_else(|| {
            find(&|at, heading| has_id(SAMPLES, heading) || has(SAMPLES, heading) && leads(at))
        })
    }

    /// Whether a column could name the rows of a table of nodes.
    pub fn is_key(&self, column: usize) -> bool {
        self.is(column, KEYS)
    }

    /// How fitting a column's heading is for the key of a table of nodes; 0 is best.
    pub fn rank_as_key(&self, column: usize) -> usize {
        KEYS.split(' ').position(|key| key == self.get(column)).unwrap_or(usize::MAX)
    }

    /// Whether these head a table of nodes, whatever is below them.
    pub fn describe_nodes(&self) -> bool {
        let attributes = "label name type class group participanttype selected";
        self.is_key(0) && self.is(1, attributes) && self.ends().is_none()
    }

    /// Whether Cytoscape exported the table.
    pub fn are_cytoscapes(&self) -> bool {
        self.find("suid sharedname sharedinteraction").is_some()
    }

    pub fn is_measure(&self, column: usize) -> bool {
        self.is(column, TIMES) || self.is(column, "weight weights score combinedscore rating")
    }

    pub fn is_aside(&self, column: usize) -> bool {
        self.is(column, ASIDES)
            || self.is(column, TIMES)
            || self.get(column).ends_with("id")
                && self.get(column).len() > 3
                && !self.get(column).ends_with("acid")
    }

    /// Whether a column could hold ends, for all that its heading says.
    pub fn may_be_end(&self, column: usize) -> bool {
        !self.is_measure(column)
            && !self.is(column, ASIDES)
            && (column < 2 || !self.is(column, WEIGHTS))
    }
}

/// The columns of the two ends, if `header` names them.
pub(super) fn named_ends(header: &Row) -> Option<(usize, usize)> {
    // Most first rows are edges between numbers.
    if header.filled().all(|cell| number(cell).is_some()) {
        return None;
    }
    Headings::of(header).ends()
}
