//! What reading dropped, merged or assumed.

use std::fmt;

use crate::error::counted;
use crate::format::Format;
use crate::message::{Hint, Message};

/// Something that reading did to a network, or that its user should know.
#[derive(Debug, Clone, Copy)]
pub(crate) enum Note {
    Direction,
    Weights,
    ZeroWeights,
    LightEdges,
    NegativeWeights,
    NothingToThreshold,
    SelfLoops,
    Repeats,
    Complete,
    NoEdges,
    SimilarNames,
    HashLines,
    UnlabelledNodes,
    NoNodeLabels,
    Title,
    PossibleHeader,
    ColumnNumbers,
    CommentedSize,
    DroppedMetabolites,
    NothingToDrop,
}

impl Note {
    const ALL: [Self; 20] = [
        Self::Direction,
        Self::Weights,
        Self::ZeroWeights,
        Self::LightEdges,
        Self::NegativeWeights,
        Self::NothingToThreshold,
        Self::SelfLoops,
        Self::Repeats,
        Self::Complete,
        Self::NoEdges,
        Self::SimilarNames,
        Self::HashLines,
        Self::UnlabelledNodes,
        Self::NoNodeLabels,
        Self::Title,
        Self::PossibleHeader,
        Self::ColumnNumbers,
        Self::CommentedSize,
        Self::DroppedMetabolites,
        Self::NothingToDrop,
    ];

    /// What happened.
    fn wording(self, count: usize) -> Message {
        let some = |noun| counted(count, noun);
        let threshold = Hint::MinWeight(None);
        Message::from(match self {
            Self::Direction => "edge direction was ignored".into(),
            Self::Weights => "edge weights were ignored".into(),
            Self::ZeroWeights => format!("dropped {} of weight zero", some("edge")),
            Self::LightEdges => {
                return Message::from(format!("dropped {}", some("edge")))
                    .hint(" below ", threshold);
            }
            Self::NegativeWeights => format!("kept {} of negative weight", some("edge")),
            Self::NothingToThreshold => return Message::from(threshold).then(" found no weights"),
            Self::SelfLoops => format!("dropped {}", some("self-loop")),
            Self::Repeats => format!("merged {}", some("repeated or reciprocal edge")),
            Self::Complete => {
                "the weights link every pair of nodes, which gives a complete graph".into()
            }
            Self::NoEdges => "there are nodes but no edges".into(),
            Self::SimilarNames => format!(
                "kept apart {} whose name differs from another only in case or a period",
                some("node")
            ),
            Self::HashLines => {
                format!("took {} starting with # among the edges for comments", some("line"))
            }
            Self::UnlabelledNodes => {
                format!("gave the empty label to {} without one", some("node"))
            }
            Self::NoNodeLabels => "the format has no node attributes to use as labels".into(),
            Self::Title => format!("skipped {} above the table", some("line")),
            Self::PossibleHeader => {
                "the first line was read as an edge, though it could be a header".into()
            }
            Self::ColumnNumbers => {
                "the first line, 0 and 1, was read as an edge, though pandas heads columns so"
                    .into()
            }
            Self::CommentedSize => {
                "the Matrix Market size line was missing, so the entries were read as an edge list"
                    .into()
            }
            Self::DroppedMetabolites => format!("dropped {}", some("listed metabolite")),
            Self::NothingToDrop => "none of the metabolites to drop was found".into(),
        })
    }

    /// Appends what the user can do about it.
    fn advise(self, note: Message) -> Message {
        match self {
            Self::NegativeWeights => {
                note.hint("; ", Hint::MinWeight(Some(0.0))).then(" drops them")
            }
            Self::Complete => note.hint("; choose a threshold with ", Hint::MinWeight(None)),
            Self::HashLines => note.then("; put such a name in quotes"),
            Self::PossibleHeader => note.then("; if it is one, call the columns source and target"),
            Self::ColumnNumbers => note
                .then("; if it is a header, save with header=False")
                .hint(", and if not, ", Hint::Format(Format::EdgeList))
                .then(" says so"),
            _ => note,
        }
    }
}

/// What was dropped or merged to get simple undirected graphs, for one network or many.
///
/// `Display` gives [`Notes::lines`], one under the other.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Notes {
    networks: usize,
    /// For each kind of note, the networks that it concerns and the items in them.
    tallies: [(usize, usize); Note::ALL.len()],
}

impl Notes {
    pub(crate) fn of_one_network() -> Self {
        Self { networks: 1, ..Self::default() }
    }

    /// Records `items` more cases in the one network that these notes describe.
    #[inline]
    pub(crate) fn add(&mut self, note: Note, items: impl Into<usize>) {
        let (networks, total) = &mut self.tallies[note as usize];
        *total += items.into();
        *networks = usize::from(*total > 0);
    }

    /// Adds the notes of other networks.
    pub fn merge(&mut self, other: &Self) {
        self.networks += other.networks;
        for (ours, theirs) in self.tallies.iter_mut().zip(other.tallies) {
            *ours = (ours.0 + theirs.0, ours.1 + theirs.1);
        }
    }

    /// Whether there is nothing to say.
    pub fn is_empty(&self) -> bool {
        self.tallies.iter().all(|&(networks, _)| networks == 0)
    }

    /// One sentence for each kind of thing that happened.
    pub fn messages(&self) -> Vec<Message> {
        let message = |note: Note| {
            let (networks, items) = self.tallies[note as usize];
            let what = (networks > 0).then(|| note.wording(items))?;
            Some(note.advise(match self.networks {
                1 => what,
                all => what.then(format!(" (in {networks} of {all} networks)")),
            }))
        };
        Note::ALL.into_iter().filter_map(message).collect()
    }

    /// The [`messages`](Self::messages) in neutral words.
    pub fn lines(&self) -> Vec<String> {
        self.messages().iter().map(Message::to_string).collect()
    }
}

impl fmt::Display for Notes {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.lines().join("\n"))
    }
}
