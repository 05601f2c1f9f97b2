//! What reading dropped, merged or assumed.

use std::fmt;

use crate::error::counted;
use crate::format::Format;
use crate::message::{Hint, Message};

/// Something that reading did to a network, or that its user should know.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Note {
    PartlyMirrored,
    Triangular,
    ZeroWeights,
    LightEdges,
    NegativeWeights,
    UnknownWeights,
    DroppedUnknown,
    MissingCells,
    MissingEnds,
    NothingToThreshold,
    SelfLoops,
    Repeats,
    Groups,
    Complete,
    NoEdges,
    SimilarNames,
    MarksAsNames,
    HashLines,
    UnlabelledNodes,
    MissingNumbers,
    NoNodeAttributes,
    NoEdgeAttributes,
    UnlistedNodes,
    OtherArrays,
    Title,
    PossibleHeader,
    ColumnNumbers,
    CommentedSize,
    DroppedMetabolites,
    NothingToDrop,
}

impl Note {
    /// What happened.
    fn wording(self, count: usize) -> Message {
        let some = |noun| counted(count, noun);
        let threshold = Hint::MinWeight(None);
        Message::from(match self {
            Self::PartlyMirrored => "the edges were read as undirected, though only some are listed from both ends".into(),
            Self::Triangular => "the matrix is triangular, and was read as undirected".into(),
            Self::UnknownWeights => format!("gave the median weight to {} without one", some("edge")),
            Self::DroppedUnknown => {
                let what = format!("dropped {} with no weight", some("edge"));
                return Message::from(what).hint(" to compare with ", threshold);
            }
            Self::MissingCells => format!("left {} of nodes with a missing value unlinked", some("pair")),
            Self::MissingEnds => format!("dropped {} with a missing end", some("edge")),
            Self::Groups => format!("left out {} only framing other nodes", some("group")),
            Self::MissingNumbers => format!("a chosen attribute has no number on {}", some("node")),
            Self::UnlistedNodes => format!("the node table lacks {} of the edge table", some("node")),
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
                "the weights link every pair of nodes, so methods that use no weights see a complete graph".into()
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
            Self::NoNodeAttributes => "the format has no node attributes to use".into(),
            Self::NoEdgeAttributes => "the format has no edge attributes to use".into(),
            Self::OtherArrays => format!("skipped {} beside the matrices", some("array")),
            Self::MarksAsNames => format!("kept {} with a name such as NA", some("node")),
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
            Self::Complete => note.hint("; ", Hint::MinWeight(None)).then(" sets a threshold"),
            Self::PartlyMirrored | Self::Triangular => {
                note.hint("; ", Hint::Directed).then(" keeps the direction")
            }
            Self::MarksAsNames => note.then("; for a missing node, write N/A"),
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

/// What was dropped or merged to get graphs, for one network or many.
///
/// `Display` gives [`Notes::lines`], one under the other.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Notes {
    networks: usize,
    /// In order, each kind of note that applies, the networks that it concerns and the items in them.
    tallies: Vec<(Note, usize, usize)>,
}

impl Notes {
    pub(crate) fn of_one_network() -> Self {
        Self { networks: 1, ..Self::default() }
    }

    /// Records `items` more cases in the one network that these notes describe.
    #[inline]
    pub(crate) fn add(&mut self, note: Note, items: impl Into<usize>) {
        let items = items.into();
        if items > 0 {
            let (networks, total) = self.tally(note);
            (*networks, *total) = (1, *total + items);
        }
    }

    fn tally(&mut self, note: Note) -> (&mut usize, &mut usize) {
        let at = self.tallies.binary_search_by_key(&note, |tally| tally.0).unwrap_or_else(|at| {
            self.tallies.insert(at, (note, 0, 0));
            at
        });
        let (_, networks, items) = &mut self.tallies[at];
        (networks, items)
    }

    /// Adds the notes of other networks.
    pub fn merge(&mut self, other: &Self) {
        self.networks += other.networks;
        for &(note, networks, items) in &other.tallies {
            let ours = self.tally(note);
            *ours.0 += networks;
            *ours.1 += items;
        }
    }

    /// Whether there is nothing to say.
    pub fn is_empty(&self) -> bool {
        self.tallies.is_empty()
    }

    /// One sentence for each kind of thing that happened.
    pub fn messages(&self) -> Vec<Message> {
        let message = |&(note, networks, items): &(Note, usize, usize)| {
            note.advise(match self.networks {
                1 => note.wording(items),
                all => note.wording(items).then(format!(" (in {networks} of {all} networks)")),
            })
        };
        self.tallies.iter().map(message).collect()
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
