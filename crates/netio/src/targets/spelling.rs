//! Gives equal values one spelling, and missing ones none.

use std::cmp::Reverse;

use foldhash::{HashMap, HashMapExt, HashSet};

use super::numbers::{identity, is_number, respell};
use crate::error::{Fault, Parsed, quoted, some_of};
use crate::text::loosely;

/// What R, pandas, databases and spreadsheets write for no value, in lower case.
const MISSING: &[&str] = &[
    "", "n/a", "n.a.", "n.a", "#n/a", "#na", "<na>", "nan", "-nan", "null", "\\n", "?", ".",
    "#div/0!", "#value!", "#ref!", "#num!", "#name?", "#null!",
];
/// Missing among numbers, but among words perhaps a class, such as the treatment "none".
const MISSING_NUMBERS: &[&str] = &["na", "none", "nil", "missing", "unknown", "nd", "n.d.", "n/d"];
const DASHES: &[&str] = &["-", "--", "\u{2013}", "\u{2014}"];
/// With this many different numbers, a column holds measurements rather than codes.
const MANY_NUMBERS: usize = 10;

/// What to do with words that differ only in case and are too short to be surely one, such as the
/// genotypes `AA` and `Aa`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum ShortWords {
    /// For a table that was typed.
    Refuse,
    /// For folders, which nobody makes twice by a slip, and for what llna wrote.
    KeepApart,
    /// For groups: joining two never leaks, and splitting one does.
    Merge,
}

/// The values of a column of `cells`. `line` gives a cell's line, `commas_nearby` says that its table
/// has decimal commas, and `notes` gets what was merged.
pub(crate) fn clean(
    mut cells: Vec<String>,
    line: impl Fn(usize) -> Option<usize>,
    short_words: ShortWords,
    commas_nearby: bool,
    notes: &mut Vec<String>,
) -> Parsed<Vec<Option<String>>> {
    let fault = |(at, cause): (usize, String)| match line(at) {
        Some(line) => Fault::at(line, cause),
        None => Fault::new(cause),
    };
    let is_typed = short_words != ShortWords::KeepApart;
    let has_odd_blanks =
        |cell: &str| !cell.is_ascii() || cell.contains(char::is_control) || cell.contains("  ");
    for cell in cells.iter_mut().filter(|cell| is_typed && has_odd_blanks(cell)) {
        *cell = cell.split_whitespace().collect::<Vec<_>>().join(" ");
    }
    let mut column = Column::of(cells.iter().map(|cell| Some(&**cell)));
    column.drop_missing();
    if short_words != ShortWords::Merge {
        // Folders may have had any names, and a table that llna wrote from them must open.
        column
            .respell_numbers(commas_nearby)
            .or_else(|flaw| if is_typed { Err(fault(flaw)) } else { Ok(()) })?;
    }
    column.merge(short_words, notes).map_err(fault)?;
    Ok(column.into_values())
}

/// Merges the spellings of classes that are surely there, as the names of folders are.
pub(crate) fn merge_classes(classes: &mut Vec<Option<String>>, notes: &mut Vec<String>) {
    let mut column = Column::of(classes.iter().map(Option::as_deref));
    if column.merge(ShortWords::KeepApart, notes).is_ok() {
        *classes = column.into_values();
    }
}

/// A column as its different texts, so that each is looked at once.
struct Column {
    levels: Vec<Level>,
    codes: Vec<usize>,
}

struct Level {
    text: Option<String>,
    /// The first cell that has it.
    first: usize,
    count: usize,
}

/// A cell, and what is wrong with it.
type Flaw = (usize, String);

impl Column {
    fn of<'a>(cells: impl Iterator<Item = Option<&'a str>>) -> Self {
        let (mut levels, mut known) = (Vec::new(), HashMap::new());
        let code = |(first, cell): (usize, Option<&'a str>)| {
            let code = *known.entry(cell).or_insert_with(|| {
                levels.push(Level { text: cell.map(String::from), first, count: 0 });
                levels.len() - 1
            });
            levels[code].count += 1;
            code
        };
        Self { codes: cells.enumerate().map(code).collect(), levels }
    }

    fn into_values(self) -> Vec<Option<String>> {
        self.codes.iter().map(|&code| self.levels[code].text.clone()).collect()
    }

    /// The code and text of each level that is not missing.
    fn texts(&self) -> impl Iterator<Item = (usize, &str)> {
        self.levels.iter().enumerate().filter_map(|(code, l)| Some((code, l.text.as_deref()?)))
    }

    fn drop_missing(&mut self) {
        let is_in =
            |text: &str, words: &[&str]| words.iter().any(|word| word.eq_ignore_ascii_case(text));
        // Beside `+`, a dash is the negative class. `Na` is sodium.
        let has_plus = self.texts().any(|(_, text)| text == "+");
        self.drop(|text| {
            is_in(text, MISSING) || matches!(text, "NA" | "na") || !has_plus && is_in(text, DASHES)
        });
        let mut others = self.texts().filter(|(_, text)| !is_in(text, MISSING_NUMBERS));
        if others.try_fold(0, |count, (_, text)| is_number(text).then_some(count + 1)) > Some(1) {
            drop(others);
            self.drop(|text| is_in(text, MISSING_NUMBERS));
        }
    }

    fn drop(&mut self, is_missing: impl Fn(&str) -> bool) {
        self.levels.iter_mut().for_each(|level| drop(level.text.take_if(|text| is_missing(text))));
    }

    /// Respells a column of numbers, and refuses measurements with a word among them.
    fn respell_numbers(&mut self, commas_nearby: bool) -> Result<(), Flaw> {
        let (numbers, words): (Vec<_>, Vec<_>) = self.texts().partition(|(_, t)| is_number(t));
        if let Some(&(code, word)) = words.first() {
            let is_spoilt = |(_, word): &(_, &str)| {
                word.contains(char::is_numeric) || word.to_lowercase().ends_with("inf")
            };
            let has_fractions = numbers.iter().any(|(_, number)| number.contains(['.', ',']));
            // Whole numbers beside a plain word are classes, as the chromosomes 1 to 22 and X are.
            let is_many = numbers.len() >= MANY_NUMBERS.max(4 * words.len());
            let is_stray = match words.iter().all(is_spoilt) {
                true => has_fractions || is_many,
                false => has_fractions && is_many,
            };
            let cause = format!("{} is not a number, as the rest of its column is", quoted(word));
            return if is_stray { Err((self.levels[code].first, cause)) } else { Ok(()) };
        }
        let (codes, texts): (Vec<_>, Vec<_>) = numbers.into_iter().unzip();
        let plain = respell(&texts, commas_nearby)
            .map_err(|(at, cause)| (self.levels[codes[at]].first, cause))?;
        codes.into_iter().zip(plain).for_each(|(code, text)| self.levels[code].text = Some(text));
        Ok(())
    }

    fn merge(&mut self, short_words: ShortWords, notes: &mut Vec<String>) -> Result<(), Flaw> {
        let mut alike: HashMap<Result<u64, String>, Vec<usize>> = HashMap::new();
        for (code, text) in self.texts() {
            alike.entry(identity(text).ok_or_else(|| loosely(text))).or_default().push(code);
        }
        let mut alike: Vec<_> = alike.into_iter().filter(|(_, codes)| codes.len() > 1).collect();
        alike.sort_unstable_by_key(|(_, codes)| codes[0]);
        let mut merged = Vec::new();
        for (shared, mut codes) in alike {
            let text = |code: usize| self.levels[code].text.clone().unwrap_or_default();
            let mut pair = [0, 1].map(|at| text(codes[at]));
            pair.sort();
            let [first, second] = pair;
            let is_short = shared.as_ref().is_err_and(|word| is_short(word));
            let doubt = format!("the classes {first} and {second} differ only in case or a period");
            match short_words {
                ShortWords::Refuse if is_short => {
                    let advice = "; spell them alike, or else more differently";
                    return Err((self.levels[codes[1]].first, doubt + advice));
                }
                ShortWords::KeepApart if is_short => {
                    notes.push(doubt + ", and are kept apart");
                    continue;
                }
                _ => {}
            }
            // A number's shortest spelling, and a word's commonest.
            codes.sort_by_key(|&code| {
                (shared.is_ok().then(|| text(code).len()), Reverse(self.levels[code].count))
            });
            let (kept, other) = (text(codes[0]), text(codes[1]));
            if kept != other {
                merged.push(format!("{} as {}", quoted(&other), quoted(&kept)));
            }
            codes.into_iter().for_each(|code| self.levels[code].text = Some(kept.clone()));
        }
        if !merged.is_empty() {
            notes.push(format!("read {}", some_of(&merged)));
        }
        Ok(())
    }
}

/// Whether a word in lower case has so few different letters that their case may be its meaning.
fn is_short(word: &str) -> bool {
    word != "no" && word.chars().filter(|c| c.is_alphabetic()).collect::<HashSet<_>>().len() < 3
}
