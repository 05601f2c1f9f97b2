//! Which columns of an edge list hold what.

use super::header::counts_up;
use super::headings::Headings;
use super::kinds::{Kind, is_numeric};
use super::{ambiguous, margin};
use crate::error::{Fault, Parsed, quoted, some_of};
use crate::format::Format;
use crate::message::Hint;
use crate::options::Choices;
use crate::table::Row;
use crate::text::{number, whole_number};

/// More columns than this are not weighed as ends.
const MAX_CANDIDATES: usize = 6;

/// Where a row keeps what.
#[derive(Default)]
pub(super) struct Columns {
    /// The same column for both, where Cytoscape writes `a (interaction) b`.
    pub source: usize,
    pub target: usize,
    pub weight: Option<usize>,
    /// The weights are a header's only other numbers, whose zeros may mean anything.
    pub weight_is_guessed: bool,
    /// The id of the network that the row belongs to.
    pub network: Option<usize>,
    /// A word or an arrow that says whether the edge is directed.
    pub direction: Option<usize>,
    /// The narrowest and widest that a row may be.
    pub widths: (usize, usize),
    /// The columns that could hold the ends, from the two that were taken. Empty if the user or the
    /// header said which do.
    pub candidates: Vec<usize>,
}

/// Whether a cell says that its edge is directed, if it says either.
#[inline]
pub(super) fn points(cell: &str) -> Option<bool> {
    let is = |word: &str| cell.eq_ignore_ascii_case(word);
    match cell {
        "->" | "-->" | "=>" | "→" => Some(true),
        "-" | "--" | "<->" => Some(false),
        _ if is("directed") || is("true") => Some(true),
        _ if is("undirected") || is("mutual") || is("false") => Some(false),
        _ => None,
    }
}

/// The column that `name` stands for: a heading in any case, or a number from 1.
pub(super) fn column_called(name: &str, header: Option<&Row>) -> Option<usize> {
    if let Some(number) = whole_number(name) {
        return number.checked_sub(1);
    }
    let place = |fits: &dyn Fn(&str) -> bool| header?.texts().position(fits);
    place(&|heading| heading == name)
        .or_else(|| place(&|heading| heading.eq_ignore_ascii_case(name)))
}

/// The setting that reads these columns as the ends.
pub(super) fn choosing(ends: [usize; 2], header: Option<&Row>) -> Hint {
    let name = |column: usize| match header.map(|header| header.cell(column)) {
        Some(name)
            if !name.contains(',')
                && !name.is_empty()
                && name.len() < 60
                && column_called(name, header) == Some(column) =>
        {
            name.replace(char::is_control, " ")
        }
        _ => (column + 1).to_string(),
    };
    Hint::Columns(ends.map(name).join(","))
}

impl Columns {
    pub fn of(header: Option<&Row>, body: &[Row], choices: Choices, trusted: bool) -> Parsed<Self> {
        let mut columns = match (choices.columns(), header) {
            ([], Some(header)) => Self::under(header, body, choices)?,
            ([], None) => Self::without_header(body, choices, trusted)?,
            (chosen, _) => Self::chosen(chosen, header, body)?,
        };
        if choices.format().is_some() {
            columns.candidates.clear();
        }
        let headings = header.map(Headings::of);
        let is_flag = |column| headings.as_ref().is_some_and(|all| all.is(column, "directed"));
        let says_direction = |&column: &usize| {
            let cells = body.iter().map(|row| row.cell(column)).filter(|cell| !cell.is_empty());
            let is_word = |cell: &str| cell.len() > 5 || is_flag(column);
            ![columns.source, columns.target].contains(&column)
                && cells.clone().next().is_some()
                && cells.clone().all(|cell| points(cell).is_some() && is_word(cell))
        };
        let width = body.first().map_or(0, Row::width).min(64);
        columns.direction = columns.direction.or_else(|| (0..width).find(says_direction));
        Ok(columns)
    }

    fn chosen(names: &[String], header: Option<&Row>, body: &[Row]) -> Parsed<Self> {
        if !(2..=4).contains(&names.len()) || names[..2].iter().any(String::is_empty) {
            return Err(Fault::new("")
                .hint("", Hint::Columns(names.join(",")))
                .then(" should be a source and a target, then perhaps a weight and a network id"));
        }
        let width = body.iter().chain(header).map(|row| row.cells.len()).max().unwrap_or(0);
        // There is no column 0, so these are the headings that pandas gives.
        let from_zero = names.iter().any(|name| name == "0");
        let find = |name: &str| {
            let column = match from_zero {
                true => header.and_then(|header| header.texts().position(|cell| cell == name)),
                false => column_called(name, header).filter(|&column| column < width),
            };
            column.ok_or_else(|| {
                let known = match header {
                    Some(header) => some_of(&header.filled().map(quoted).collect::<Vec<_>>()),
                    None => format!("numbered from 1 to {width}"),
                };
                Fault::new(format!("there is no column {}; the columns are {known}", quoted(name)))
            })
        };
        let column = |name: &String| (!name.is_empty()).then(|| find(name.trim())).transpose();
        let found = names.iter().map(column).collect::<Parsed<Vec<_>>>()?;
        let [source, target] = [0, 1].map(|at| found[at].unwrap_or_default());
        if source == target {
            return Err(Fault::new("the source and the target are the same column"));
        }
        let mut columns = match header {
            Some(header) => Self::between(source, target, header, body),
            None => Self { source, target, widths: (2, usize::MAX), ..Self::default() },
        };
        if let Some(&weight) = found.get(2) {
            (columns.weight, columns.weight_is_guessed) = (weight, false);
        }
        columns.network = found.get(3).copied().unwrap_or(columns.network);
        Ok(columns)
    }

    /// The reading with these ends, and whatever else the headings name.
    fn between(source: usize, target: usize, header: &Row, body: &[Row]) -> Self {
        let headings = Headings::of(header);
        let network = headings.network(&[source, target]);
        let holds_numbers =
            |&column: &usize| is_numeric(body, column) || Kind::of(body, column) == Kind::Missing;
        let named = headings.weight((source, target)).filter(holds_numbers);
        let others = (source.max(target) + 1..header.width()).filter(|&column| {
            Some(column) != network
                && !headings.is_aside(column)
                && matches!(Kind::of(body, column), Kind::Whole | Kind::Fraction)
        });
        let only = others.clone().next().filter(|_| others.count() == 1);
        let (weight, weight_is_guessed) = (named.or(only), named.is_none() && only.is_some());
        let widths = (1, header.cells.len());
        Self { source, target, weight, weight_is_guessed, network, widths, ..Self::default() }
    }

    fn under(header: &Row, body: &[Row], choices: Choices) -> Parsed<Self> {
        let headings = Headings::of(header);
        let is_joined = |&column: &usize| {
            let joins = |row: &Row| split_joined(row.cell(column), None).is_some();
            headings.is(column, "name sharedname") && !body.is_empty() && body.iter().all(joins)
        };
        let mut columns = if let Some((source, target)) = headings.ends() {
            Self::between(source, target, header, body)
        } else if let Some(column) = (0..header.width().min(256)).find(is_joined) {
            Self::between(column, column, header, body)
        } else {
            let candidates = candidates(header, &headings, body, choices.format().is_some())?;
            let columns = Self::between(candidates[0], candidates[1], header, body);
            Self { candidates, ..columns }
        };
        // A column that the user has named as an attribute is not also the weight, by guess.
        let mut wanted = choices.of_edges().into_iter().flatten();
        if columns.weight_is_guessed
            && wanted.any(|name| column_called(name, Some(header)) == columns.weight)
        {
            (columns.weight, columns.weight_is_guessed) = (None, false);
        }
        Ok(columns)
    }

    /// `trusted` says that the user or the extension vouches for an edge list.
    fn without_header(body: &[Row], choices: Choices, trusted: bool) -> Parsed<Self> {
        let mut source = margin(body);
        let is_edge = |row: &Row| row.width() > source + 1;
        let edges: std::borrow::Cow<[Row]> = match body.iter().all(is_edge) {
            true => body.into(),
            false => body.iter().filter(|row| is_edge(row)).cloned().collect(),
        };
        let all = |column, test: &dyn Fn(&str) -> bool| edges.iter().all(|r| test(r.cell(column)));
        let is_whole = |cell: &str| whole_number(cell).is_some();
        let is_word =
            |cell: &str| !cell.is_empty() && number(cell).is_none() && !cell.starts_with('{');
        if edges.len() > 1 && counts_up(&edges, source) {
            if all(source + 1, &is_word) && all(source + 2, &is_word) {
                source += 1;
            } else if !trusted && all(source + 1, &is_whole) && all(source + 2, &is_whole) {
                return Err(Fault::new(
                    "the first column could be row numbers or the edges' sources",
                )
                .hint("; choose ", choosing([source + 1, source + 2], None))
                .hint(
                    " or ",
                    Hint::Columns(format!("{},{},{}", source + 1, source + 2, source + 3)),
                ));
            }
        }
        let is_dict = |cell: &str| cell.starts_with('{') && cell.ends_with('}');
        if edges.iter().any(|row| is_dict(row.cell(source + 1))) {
            return Err(Fault::new("multiline adjacency lists are not read; use write_adjlist"));
        }
        let has_late_dict = |row: &&Row| row.texts().skip(source + 3).any(|c| c.starts_with('{'));
        if let Some(row) = edges.iter().find(has_late_dict) {
            return Err(row.fault(
                "more than two words come before the attributes, so names hold spaces and the \
                 ends cannot be told apart; save the file with tabs or commas between the columns",
            ));
        }
        let is_arrow = |cell: &str| !cell.contains(char::is_alphabetic) && points(cell).is_some();
        let has_arrows = !edges.is_empty()
            && all(source + 1, &is_arrow)
            && all(source + 2, &|cell| !cell.is_empty());
        let target = source + 1 + usize::from(has_arrows);
        if choices.format().is_none() && looks_like_sif(&edges, source, target) {
            return Err(ambiguous(Format::EdgeList, Format::Sif));
        }

        let mut widths: Vec<usize> = edges.iter().map(Row::width).collect();
        widths.sort_unstable();
        let usual = widths.get(widths.len() / 2).copied().unwrap_or(2);
        let widths = if choices.format().is_some() { (2, usize::MAX) } else { (usual, usual) };
        let is_weight = |&column: &usize| {
            column < widths.1
                && is_numeric(&edges, column)
                && Kind::of(&edges, column) != Kind::Time
        };
        let weight = Some(target + 1).filter(is_weight);
        let others =
            (target + 1..usual).filter(|&c| !edges.iter().any(|r| r.cell(c).starts_with('{')));
        // Weights with a slip among them are still no names.
        let others = others.filter(|&c| Some(c) != weight || Kind::of(&edges, c) != Kind::Word);
        let candidates = [source, target].into_iter().chain(others).take(MAX_CANDIDATES).collect();
        let direction = has_arrows.then_some(source + 1);
        Ok(Self { source, target, weight, direction, widths, candidates, ..Self::default() })
    }
}

/// The columns that could hold the ends, under a header that does not name them; at least two.
fn candidates(
    header: &Row,
    headings: &Headings,
    body: &[Row],
    vouched: bool,
) -> Parsed<Vec<usize>> {
    let left = margin(body);
    let numbers_rows = header.width() > left + 2
        && (headings.is(left, " index row unnamed0 edge edgeid no")
            || headings.is(left, "id x n") && counts_up(body, left));
    let first = left + usize::from(numbers_rows);
    let network = headings
        .network(&[header.width()])
        .filter(|&column| column == first && header.width() > first + 2);
    let columns = (first..header.width()).filter(|&column| Some(column) != network);
    let is_key = |column| column == first && headings.is_key(column);
    let found = columns.filter(|&column| headings.may_be_end(column) || is_key(column));
    let found: Vec<_> = found.take(MAX_CANDIDATES).collect();
    // The rows of a table of nodes have ids too, and its numbers can look like any.
    let has_id_rows = numbers_rows && headings.is_key(left) && is_numeric(body, first);
    if found.len() < 2
        && (first..header.width()).any(|column| headings.is_measure(column))
        && !headings.is_key(first)
    {
        return Err(
            header.fault("the header names a weight or a time, but not both a source and a target")
        );
    }
    match found.len() {
        2.. if vouched || !has_id_rows && !headings.are_cytoscapes() => Ok(found),
        _ if vouched || !numbers_rows && !headings.is_key(first) && !headings.are_cytoscapes() => {
            Ok(vec![first, first + 1])
        }
        _ => Err(node_table(choosing([first, first + 1], Some(header)))),
    }
}

pub(super) fn node_table(otherwise: Hint) -> Fault {
    Fault::new(
        "this looks like a table of nodes, which is no network; give the folder that holds it with \
         its edge table, as NAME-nodes and NAME-edges",
    )
    .hint(", or if its rows are edges, choose ", otherwise)
}

/// The ends in Cytoscape's name for an edge, `a (interaction) b`.
pub(super) fn split_joined<'a>(name: &'a str, interaction: Option<&str>) -> Option<[&'a str; 2]> {
    let known = interaction.and_then(|kind| name.split_once(&format!(" ({kind}) ")));
    let any = || {
        let (source, rest) = name.split_once(" (")?;
        Some((source, rest.split_once(") ")?.1))
    };
    known.or_else(any).map(Into::into)
}

/// Whether the second column is a kind of link between the first and the third.
fn looks_like_sif(rows: &[Row], source: usize, middle: usize) -> bool {
    let is_name = |cell: &str| !cell.is_empty() && number(cell).is_none();
    let is_source = |cell: &str| rows.iter().any(|row| row.cell(source) == cell);
    rows.iter().any(|row| is_name(row.cell(middle + 1)) && is_source(row.cell(middle + 1)))
        && !rows.iter().any(|row| is_source(row.cell(middle)))
}
