//! What the like files of a dataset say about one that could be read two ways.

use crate::format::Format;

/// The default says nothing.
#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct Precedent {
    /// The format of those whose shape leaves no doubt, if they agree.
    pub format: Option<Format>,
    /// Whether they all start with counts that fit, if there are several.
    pub counted: Option<bool>,
    /// Some start with another row than others, so that their first rows are no header.
    pub first_rows_differ: bool,
    /// Most have their ends in the first two columns, beyond doubt.
    pub reads_plainly: bool,
}

/// Gives the precedent. It is asked only about a doubtful file, since that means reading others.
pub(crate) type Tiebreak<'a> = &'a dyn Fn() -> Precedent;

/// What one file shows.
pub(crate) struct Witness {
    pub format: Option<Format>,
    pub counted: bool,
    pub first_row: Vec<String>,
    pub reads_plainly: bool,
}

impl Precedent {
    pub fn of(witnesses: &[Witness]) -> Self {
        let Some((first, others)) = witnesses.split_first() else { return Self::default() };
        let mut formats = witnesses.iter().filter_map(|witness| witness.format);
        let plain = witnesses.iter().filter(|witness| witness.reads_plainly).count();
        let counted = witnesses.iter().filter(|witness| witness.counted).count();
        Self {
            format: formats.next().filter(|&first| formats.all(|other| other == first)),
            counted: match counted {
                _ if others.is_empty() => None,
                all if all == witnesses.len() => Some(true),
                few => (2 * few <= witnesses.len() && few <= plain).then_some(false),
            },
            first_rows_differ: others.iter().any(|other| other.first_row != first.first_row),
            reads_plainly: 3 * plain > 2 * witnesses.len(),
        }
    }
}
