//! Pajek networks and project files.

use crate::builder::{Builder, weight};
use crate::error::{Fault, Parsed, quoted};
use crate::limits;
use crate::names::{Interner, NodeNames};
use crate::options::Choices;
use crate::raw::{Listing, RawNetwork};
use crate::table::{Dialect, Row, RowReader};
use crate::text::{node_number, number, whole_number};

#[derive(Clone, Copy, PartialEq)]
enum Section {
    /// Above the first `*Vertices`.
    Start,
    Vertices,
    Pairs,
    Lists,
    /// With the number of cells read.
    Matrix(usize),
    /// A project's partitions and vectors, which have `*Vertices` of their own.
    Other,
}

/// A network that is being read.
struct Draft<'a> {
    builder: Builder<'a>,
    nodes: usize,
    /// The size of the first mode of a two-mode network, or else 0.
    first_mode: usize,
    names: Interner,
    names_are_in_order: bool,
    has_edge_section: bool,
    /// The relation that the current section's heading names.
    relation: String,
}

pub(super) fn read(text: &str, choices: Choices) -> Parsed<Vec<RawNetwork>> {
    let (mut drafts, mut section) = (Vec::<Draft>::new(), Section::Start);
    let mut declared_nodes = 0;
    let mut read_row = |row: &Row, section: &mut Section| {
        let Some(heading) = row.cell(0).strip_prefix('*') else {
            return match drafts.last_mut() {
                Some(draft) if *section != Section::Start => draft.read_row(row, section),
                _ if *section == Section::Other => Ok(()),
                _ => Err(Fault::new("expected *Vertices")),
            };
        };
        drafts.last().map_or(Ok(()), |draft| draft.check_complete(*section))?;
        let heading = heading.to_ascii_lowercase();
        *section = match &*heading {
            "network" => Section::Start,
            "description" | "info" => return Ok(()),
            "vertices" if *section == Section::Other => Section::Other,
            "vertices" => {
                let nodes = whole_number(row.cell(1))
                    .ok_or_else(|| Fault::new("*Vertices needs a count"))?;
                declared_nodes += nodes;
                limits::check_declared_nodes(declared_nodes, text.len())?;
                limits::check_networks(drafts.len() + 1)?;
                drafts.push(Draft::new(nodes, whole_number(row.cell(2)).unwrap_or(0), choices));
                Section::Vertices
            }
            "edges" | "arcs" => Section::Pairs,
            "edgeslist" | "arcslist" => Section::Lists,
            "matrix" => Section::Matrix(0),
            "partition" | "vector" | "permutation" | "cluster" | "hierarchy" => Section::Other,
            _ => return Err(Fault::new(format!("unknown section {}", quoted(row.cell(0))))),
        };
        if let (Section::Pairs | Section::Lists | Section::Matrix(_), Some(draft)) =
            (*section, drafts.last_mut())
        {
            draft.start_edges(&heading, row);
        }
        Ok(())
    };
    let mut rows = RowReader::new(text, Dialect::BLANKS);
    while let Some(row) = rows.next()? {
        read_row(row, &mut section).map_err(|fault| fault.on_line(row.line))?;
    }
    drafts.last().map_or(Ok(()), |draft| draft.check_complete(section))?;
    drafts.into_iter().map(Draft::finish).collect()
}

/// Each word after the first two with the next one, since attributes are appended as pairs of words.
fn pairs<'a>(row: &'a Row) -> impl Iterator<Item = (&'a str, &'a str)> {
    row.texts().zip(row.texts().skip(1)).skip(2)
}

impl<'a> Draft<'a> {
    fn new(nodes: usize, first_mode: usize, choices: Choices<'a>) -> Self {
        let mut builder = Builder::with_attributes(Listing::Undirected, choices);
        // An edge without a value has the value 1.
        builder.weights = Some(Vec::new());
        Self {
            builder,
            nodes,
            first_mode: first_mode.min(nodes),
            names: Interner::for_text(""),
            names_are_in_order: true,
            has_edge_section: false,
            relation: String::new(),
        }
    }

    /// `row` is a heading such as `*Arcs :2 "likes"`.
    fn start_edges(&mut self, heading: &str, row: &Row) {
        let is_square = heading == "matrix" && self.first_mode == 0;
        // A matrix alone is directed only if it is asymmetric; beside other sections it lists arcs.
        let is_alone = self.builder.arcs.is_empty();
        if is_square && is_alone {
            self.builder.listing = Listing::Matrix;
        } else if is_alone {
            self.builder.listing = Listing::Undirected;
        }
        let after_matrix = self.builder.listing == Listing::Matrix;
        self.builder.point(!after_matrix && (is_square || heading.starts_with("arcs")));
        self.has_edge_section = true;
        self.relation = row.cell(1).trim_start_matches(':').into();
    }

    /// The rows and columns of its `*Matrix`.
    fn matrix_size(&self) -> (usize, usize) {
        (
            if self.first_mode == 0 { self.nodes } else { self.first_mode },
            self.nodes - self.first_mode,
        )
    }

    fn check_complete(&self, section: Section) -> Parsed<()> {
        let (rows, columns) = self.matrix_size();
        match section {
            Section::Matrix(cells) if cells != rows * columns => Err(Fault::new(format!(
                "the matrix should have {} values, {cells} found",
                rows * columns
            ))),
            _ => Ok(()),
        }
    }

    fn read_row(&mut self, row: &Row, section: &mut Section) -> Parsed<()> {
        let nodes = self.nodes;
        let node = |cell: &str| node_number(cell, nodes);
        match section {
            Section::Start | Section::Other => {}
            Section::Vertices => {
                let vertex = node(row.cell(0))?;
                self.names_are_in_order &=
                    row.width() > 1 && self.names.node(row.cell(1)) == vertex;
                let place = row.texts().skip(2).take_while(|cell| number(cell).is_some());
                for (name, value) in ["x", "y", "z"].into_iter().zip(place).chain(pairs(row)) {
                    self.builder.describe_node(vertex, name, value)?;
                }
            }
            Section::Pairs => {
                // An edge may name its own relation: `2: 3 4`.
                let own = row.cell(0).strip_suffix(":");
                let cell = |at| row.cell(at + usize::from(own.is_some()));
                let relation = ("relation", own.unwrap_or(&self.relation));
                if !self.builder.edge_attributes.is_idle() {
                    for (name, value) in [relation].into_iter().chain(pairs(row)) {
                        self.builder.describe_edge(name, value)?;
                    }
                }
                self.builder.edge(node(cell(0))?, node(cell(1))?, number(cell(2)))
            }
            Section::Lists => {
                let source = node(row.cell(0))?;
                for target in row.texts().skip(1) {
                    self.builder.describe_edge("relation", &self.relation)?;
                    self.builder.edge(source, node(target.trim_start_matches('-'))?, None);
                }
            }
            Section::Matrix(cells) => {
                let (rows, columns) = self.matrix_size();
                for cell in row.texts() {
                    if *cells < rows * columns {
                        self.builder.cell(
                            *cells / columns,
                            self.first_mode + *cells % columns,
                            weight(cell)?,
                        );
                    }
                    *cells += 1;
                }
            }
        }
        Ok(())
    }

    fn finish(self) -> Parsed<RawNetwork> {
        if !self.has_edge_section {
            return Err(Fault::new("the file is truncated: it ends before *Edges or *Arcs"));
        }
        self.builder.finish(match self.names_are_in_order && self.names.len() == self.nodes {
            true => (0..self.nodes as u32).map(|node| self.names.name(node)).collect(),
            false => NodeNames::numbered(1, self.nodes),
        })
    }
}
