//! nauty's graph6, sparse6 and digraph6: a graph a line, six bits a character.

use crate::builder::Builder;
use crate::error::{Fault, Parsed};
use crate::limits;
use crate::names::NodeNames;
use crate::raw::{Listing, RawNetwork};
use crate::table::Lines;

const BIAS: u8 = 63;

pub(super) fn read(text: &str) -> Parsed<Vec<RawNetwork>> {
    limits::check_networks(codes(text).take(limits::MAX_NETWORKS_IN_FILE + 1).count())?;
    let mut nodes_so_far = 0;
    let check_line = |(number, line)| {
        let mut check = || {
            let code = Code::of(line)?;
            nodes_so_far += code.nodes;
            limits::check_declared_nodes(nodes_so_far, text.len())?;
            Ok((number, code))
        };
        check().map_err(|fault: Fault| fault.on_line(number))
    };
    let codes: Vec<_> = codes(text).map(check_line).collect::<Parsed<_>>()?;
    limits::check_edges(codes.iter().map(|(_, code)| code.most_edges()).sum())?;
    codes.iter().map(|(line, code)| code.decode().map_err(|fault| fault.on_line(*line))).collect()
}

/// Whether a text without header or extension is in these formats, rather than a list of names.
pub(super) fn fits(text: &str) -> bool {
    codes(text).all(|(_, line)| Code::of(line).is_ok())
}

fn codes(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let lines = Lines::new(text).map(|(number, line)| {
        let headers = [">>graph6<<", ">>sparse6<<", ">>digraph6<<"];
        (number, headers.iter().fold(line.trim(), |line, header| line.trim_start_matches(header)))
    });
    lines.filter(|(_, line)| !line.is_empty())
}

#[derive(Clone, Copy)]
enum Kind {
    Triangle,
    Square,
    Sparse,
}

struct Code<'a> {
    kind: Kind,
    nodes: usize,
    data: &'a [u8],
}

/// The number in `count` bits of `data`, from bit `start`.
fn bits(data: &[u8], start: usize, count: usize) -> usize {
    let bit = |at: usize| usize::from((data[at / 6] - BIAS) >> (5 - at % 6) & 1);
    (start..start + count).fold(0, |value, at| value << 1 | bit(at))
}

impl<'a> Code<'a> {
    fn of(line: &'a str) -> Parsed<Self> {
        let (kind, code) = match line.as_bytes() {
            [b':', code @ ..] => (Kind::Sparse, code),
            [b'&', code @ ..] => (Kind::Square, code),
            code => (Kind::Triangle, code),
        };
        if let Some(at) = code.iter().position(|byte| !(BIAS..=126).contains(byte)) {
            return Err(Fault::new(format!(
                "character {} does not belong in graph6 or sparse6",
                at + 1
            )));
        }
        let (marks, digits) = match code {
            [126, 126, ..] => (2, 6),
            [126, ..] => (1, 3),
            _ => (0, 1),
        };
        let data =
            code.get(marks + digits..).ok_or_else(|| Fault::new("the node count is cut short"))?;
        let nodes = bits(&code[marks..], 0, 6 * digits);
        limits::check(nodes, limits::MAX_NODES, "nodes")?;
        let needed = match kind {
            Kind::Triangle => (nodes * nodes.saturating_sub(1) / 2).div_ceil(6),
            Kind::Square => (nodes * nodes).div_ceil(6),
            Kind::Sparse => data.len(),
        };
        if data.len() != needed {
            let found = data.len();
            return Err(Fault::new(format!(
                "{nodes} nodes need {needed} characters of edges, {found} found"
            )));
        }
        Ok(Self { kind, nodes, data })
    }

    /// The bits of a node's number in sparse6.
    fn width(&self) -> usize {
        self.nodes.max(2).next_power_of_two().ilog2() as usize
    }

    fn most_edges(&self) -> usize {
        match self.kind {
            Kind::Sparse => 6 * self.data.len() / (self.width() + 1),
            _ => self.data.iter().map(|byte| (byte - BIAS).count_ones() as usize).sum(),
        }
    }

    fn decode(&self) -> Parsed<RawNetwork> {
        let Self { kind, nodes, data } = *self;
        let directed = matches!(kind, Kind::Square);
        let mut builder =
            Builder::new(if directed { Listing::Directed } else { Listing::Undirected });
        let set = data.iter().enumerate().filter(|&(_, &byte)| byte != BIAS);
        let set = set.flat_map(|(at, _)| 6 * at..6 * at + 6).filter(|&at| bits(data, at, 1) == 1);
        let mut link = |u: usize, v: usize| builder.edge(u as u32, v as u32, None);
        match kind {
            Kind::Square => {
                set.filter(|&at| at < nodes * nodes).for_each(|at| link(at / nodes, at % nodes))
            }
            Kind::Triangle => {
                // Column `v` has a bit for each node below `v`.
                let (mut v, mut column_start) = (1, 0);
                for at in set.filter(|&at| at < nodes * (nodes - 1) / 2) {
                    while at >= column_start + v {
                        (column_start, v) = (column_start + v, v + 1);
                    }
                    link(at - column_start, v);
                }
            }
            Kind::Sparse => {
                let width = self.width();
                let mut v = 0;
                for at in (0..6 * data.len() / (width + 1)).map(|step| step * (width + 1)) {
                    v += bits(data, at, 1);
                    match bits(data, at + 1, width) {
                        // Padding leads past the last node.
                        u if u.max(v) >= nodes => break,
                        u if u > v => v = u,
                        u => link(u, v),
                    }
                }
            }
        }
        builder.finish(NodeNames::numbered(0, nodes))
    }
}
