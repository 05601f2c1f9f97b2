//! Finds networks by their names, as tables spell them.

use std::cell::OnceCell;

use foldhash::HashMap;

use crate::format::split_file_name;
use crate::spreadsheet::unguarded;

/// The words of a name past this many are not searched.
const MAX_WORDS: usize = 12;

/// Spellings and their networks. `None` marks one that several networks share.
#[derive(Default)]
struct Spellings(HashMap<String, Option<usize>>);

impl Spellings {
    fn add(&mut self, spelling: String, network: usize) {
        let known = self.0.entry(spelling).or_insert(Some(network));
        *known = known.filter(|&other| other == network);
    }

    fn get(&self, spelling: &str) -> Option<usize> {
        *self.0.get(spelling)?
    }

    /// Tries `path`, then its tails, each with and without the extension.
    fn get_tail(&self, path: &str) -> Option<usize> {
        let starts = [0].into_iter().chain(path.match_indices('/').map(|(at, _)| at + 1).take(64));
        let mut spellings = starts.flat_map(|at| [&path[at..], split_file_name(&path[at..]).0]);
        spellings.find_map(|spelling| self.get(spelling))
    }
}

/// Finds a network by its name, with or without extension and folders, or else in any case.
#[derive(Default)]
pub(crate) struct NameIndex<'a> {
    names: Vec<&'a str>,
    exact: Spellings,
    folded: Spellings,
    /// Each name's words, then each run of them.
    words: OnceCell<[Spellings; 2]>,
    /// The networks are one file's, which only numbers them, so a table may just follow their order.
    pub are_numbered: bool,
}

impl<'a> NameIndex<'a> {
    pub fn of_names(names: &'a [String]) -> Self {
        Self::new(names.iter().map(|name| (&**name, None)))
    }

    /// Takes each network's name, and perhaps another that it goes by.
    pub fn new(networks: impl Iterator<Item = (&'a str, Option<String>)>) -> Self {
        let mut index = Self::default();
        for (at, (name, alias)) in networks.enumerate() {
            index.names.push(name);
            for spelling in [Some(name.to_owned()), alias].into_iter().flatten() {
                index.folded.add(folded(&spelling), at);
                index.exact.add(spelling, at);
            }
        }
        index
    }

    pub fn len(&self) -> usize {
        self.names.len()
    }

    pub fn name(&self, index: usize) -> &'a str {
        self.names[index]
    }

    /// A spelling that fits several networks, and so finds none.
    pub fn shared_spelling(&self) -> Option<&str> {
        self.exact.0.iter().filter(|(_, at)| at.is_none()).map(|(name, _)| &**name).min()
    }

    pub fn find(&self, cell: &str) -> Option<usize> {
        let cell = unguarded(cell).replace('\\', "/");
        self.exact.get_tail(&cell).or_else(|| self.folded.get_tail(&folded(&cell)))
    }

    /// As [`find`](Self::find), or else the only network whose name has the cell's words in a row,
    /// as `sub-54776_ses-1_dti` has `sub-54776`, or whose name the cell starts with.
    pub fn find_by_parts(&self, cell: &str) -> Option<usize> {
        self.find(cell).or_else(|| {
            let ([whole, runs], words) = (self.words(), words_of(cell));
            let mut starts = (1..=words.len()).rev().map(|end| words[..end].join(" "));
            runs.get(&words.join(" ")).or_else(|| starts.find_map(|start| whole.get(&start)))
        })
    }

    /// Whether the cell's words are in several networks' names.
    pub fn fits_several(&self, cell: &str) -> bool {
        self.words()[1].0.get(&words_of(cell).join(" ")) == Some(&None)
    }

    fn words(&self) -> &[Spellings; 2] {
        self.words.get_or_init(|| {
            let [mut whole, mut runs] = [(); 2].map(|()| Spellings::default());
            for (at, name) in self.names.iter().enumerate() {
                let words = words_of(name);
                whole.add(words.join(" "), at);
                (1..=words.len())
                    .flat_map(|length| words.windows(length))
                    .for_each(|run| runs.add(run.join(" "), at));
            }
            [whole, runs]
        })
    }
}

/// In lower case, and a whole number as a spreadsheet or pandas may have respelt it: `007` and
/// `7.0` are `7`.
fn folded(name: &str) -> String {
    let digits = name.strip_suffix(".0").unwrap_or(name);
    if digits.is_empty() || !digits.bytes().all(|byte| byte.is_ascii_digit()) {
        return name.to_lowercase();
    }
    digits[(digits.len() - digits.trim_start_matches('0').len()).min(digits.len() - 1)..].into()
}

/// The runs of letters and digits in a file's name.
fn words_of(path: &str) -> Vec<String> {
    let name = folded(split_file_name(path.rsplit(['/', '\\']).next().unwrap_or(path)).0);
    let words = name.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
    words.take(MAX_WORDS).map(folded).collect()
}
