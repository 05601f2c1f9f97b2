//! Reading each file format, at two sizes.

use std::fmt::Write;
use std::path::Path;

use anyhow::{Result, ensure};
use llna::Graph;
use netio::Dataset;

use super::networks::network;
use super::tables::{duration, ratio, show};
use super::timing::seconds;

/// A file's name; its start; a node's text; what comes between; an edge's text; its end. `N` and
/// `M` stand for the numbers of nodes and edges, `U` and `V` for nodes, counted from 1.
#[rustfmt::skip]
const TEMPLATES: [[&str; 6]; 12] = [
    ["numbers.edges", "", "", "", "U V\n", ""],
    ["names.tsv", "protein1\tprotein2\tscore\n", "", "", "9606.ensp000U\t9606.ensp000V\t700\n", ""],
    ["quoted.csv", "\"from\",\"to\"\n", "", "", "\"gU\",\"gV\"\n", ""],
    ["a.sif", "", "", "", "gU\tpp\tgV\n", ""],
    ["a.lgl", "", "", "", "# gU\ngV\n", ""],
    ["a.mtx", "%%matrixmarket matrix coordinate pattern symmetric\nN N M\n", "", "", "V U\n", ""],
    ["a.net", "*vertices N\n", "U \"gU\"\n", "*edges\n", "U V 1\n", ""],
    ["a.gml", "graph [\n", "node [ id U ]\n", "", "edge [ source U target V ]\n", "]\n"],
    ["a.json", "{\"nodes\": [{\"id\": 0}", ", {\"id\": U}", "], \"links\": [[0, 0]", ", {\"source\": U, \"target\": V}", "]}"],
    ["a.graphml", "<graphml><graph>\n", "<node id=\"nU\"/>\n", "", "<edge source=\"nU\" target=\"nV\"/>\n", "</graph></graphml>"],
    ["a.gexf", "<gexf><graph><nodes>\n", "<node id=\"U\"/>\n", "</nodes><edges>\n", "<edge source=\"U\" target=\"V\"/>\n", "</edges></graph></gexf>"],
    ["a.sbml", "<sbml><model>\n", "<species id=\"mU\"/>\n", "", "<reaction><listOfReactants><s species=\"mU\"/></listOfReactants><listOfProducts><s species=\"mV\"/></listOfProducts></reaction>\n", "</model></sbml>"],
];

fn from_template([_, start, node, between, edge, end]: [&str; 6], graph: &Graph) -> String {
    let mut text = String::new();
    let mut fill = |template: &str, (u, v): (u32, u32)| {
        for letter in template.chars() {
            let _ = match letter {
                'N' => write!(text, "{}", graph.node_count()),
                'M' => write!(text, "{}", graph.edge_count()),
                'U' => write!(text, "{}", u + 1),
                'V' => write!(text, "{}", v + 1),
                _ => text.write_char(letter),
            };
        }
    };
    fill(start, (0, 0));
    graph.nodes().for_each(|u| fill(node, (u, u)));
    fill(between, (0, 0));
    graph.edges().for_each(|ends| fill(edge, ends));
    fill(end, (0, 0));
    text
}

fn adjacency_list(graph: &Graph) -> String {
    let line = |u| graph.neighbors(u).iter().fold(u.to_string(), |line, v| format!("{line} {v}"));
    graph.nodes().map(|u| line(u) + "\n").collect()
}

fn matrix(graph: &Graph) -> String {
    let cells = |u| graph.nodes().map(move |v| if graph.has_edge(u, v) { "1" } else { "0" });
    graph.nodes().map(|u| cells(u).collect::<Vec<_>>().join(",") + "\n").collect()
}

fn binary(value: u32, width: u32) -> impl Iterator<Item = bool> {
    (0..width).rev().map(move |place| u64::from(value) >> place & 1 == 1)
}

/// nauty's text for a node count and the `bits` after it.
fn six_bits_a_letter(graph: &Graph, bits: impl Iterator<Item = bool>) -> String {
    let bits: Vec<_> = binary(graph.node_count() as u32, 36).chain(bits).collect();
    let value =
        |six: &[bool]| (0..6).fold(0, |v, at| 2 * v + u8::from(six.get(at) != Some(&false)));
    "~~".chars().chain(bits.chunks(6).map(|six| char::from(63 + value(six)))).collect()
}

fn graph6(graph: &Graph) -> String {
    six_bits_a_letter(graph, graph.nodes().flat_map(|v| (0..v).map(move |u| graph.has_edge(u, v))))
}

fn sparse6(graph: &Graph) -> String {
    let width = graph.node_count().next_power_of_two().ilog2() + 1;
    let lower = |v| graph.neighbors(v).iter().copied().filter(move |&u| u < v);
    let steps = graph.nodes().flat_map(|v| (v > 0).then_some(v).into_iter().chain(lower(v)));
    format!(":{}", six_bits_a_letter(graph, steps.flat_map(|step| binary(step, width))))
}

/// A row of the table: `write` puts networks with some edges in all at the path, for each size.
fn row(
    name: &str,
    scratch: &Path,
    write: impl Fn(&Path, usize) -> Result<usize>,
) -> Result<Vec<String>> {
    let (mut row, mut times) = (vec![name.to_owned()], Vec::new());
    for size in 0..2 {
        let folder = tempfile::tempdir_in(scratch)?;
        let path = folder.path().join(name);
        let edges = write(&path, size)?;
        times.push(seconds(|| {
            let dataset = Dataset::open(std::slice::from_ref(&path), &Default::default())?;
            let count = |index| Ok(dataset.load(index)?.graph.edge_count());
            ensure!((0..dataset.len()).map(count).sum::<Result<usize>>()? == edges, "{name}");
            Ok(())
        })?);
    }
    row.extend([duration(times[0]), duration(times[1]), ratio(times[1], times[0])]);
    Ok(row)
}

pub fn run(scratch: &Path) -> Result<()> {
    let sparse = [network("er", 100_000, 8, 0)?, network("er", 1_000_000, 8, 0)?];
    let dense = [network("er", 1000, 100, 0)?, network("er", 3162, 316, 0)?];
    let file = |name, graphs: &[Graph; 2], text: &dyn Fn(&Graph) -> String| {
        row(name, scratch, |path, size| {
            std::fs::write(path, text(&graphs[size]))?;
            Ok(graphs[size].edge_count())
        })
    };
    let templated =
        |template: [&'static str; 6]| file(template[0], &sparse, &|g| from_template(template, g));
    let mut rows: Vec<_> = TEMPLATES.into_iter().map(templated).collect::<Result<_>>()?;
    rows.push(file("adjacency.txt", &sparse, &adjacency_list)?);
    rows.push(file("a.s6", &sparse, &sparse6)?);
    rows.push(file("matrix.csv", &dense, &matrix)?);
    rows.push(file("a.g6", &dense, &graph6)?);

    let small = |size: usize| (0..[20_000, 200_000][size]).map(|seed| network("ba", 25, 4, seed));
    rows.push(row("folder", scratch, |path, size| {
        std::fs::create_dir(path)?;
        let write = |(index, graph): (usize, Result<Graph>)| {
            let graph = graph?;
            netio::write_edge_list(path.join(format!("{index}.edges")), &graph)?;
            Ok(graph.edge_count())
        };
        small(size).enumerate().map(write).sum()
    })?);
    rows.push(row("TU", scratch, |path, size| {
        write_tu(path, small(size).map(|graph| Ok((graph?, 0))))
    })?);
    let title = "Reading a random network of 100,000 or a million nodes. The matrix and graph6 have 1,000 \
                 or 3,162, and the last two rows 20,000 or 200,000 small networks";
    show(title, &["Input", "Smaller", "Larger", "Growth"], &rows)
}

/// Writes networks with their classes as a TU dataset, and gives the number of edges.
pub fn write_tu(
    folder: &Path,
    networks: impl Iterator<Item = Result<(Graph, usize)>>,
) -> Result<usize> {
    let [mut arcs, mut owners, mut classes] = [const { String::new() }; 3];
    let (mut first, mut edges) = (1, 0);
    for (number, network) in (1..).zip(networks) {
        let (graph, class) = network?;
        for u in graph.nodes() {
            writeln!(owners, "{number}")?;
            graph
                .neighbors(u)
                .iter()
                .try_for_each(|v| writeln!(arcs, "{}, {}", first + u, first + v))?;
        }
        writeln!(classes, "{class}")?;
        (first, edges) = (first + graph.nodes().end, edges + graph.edge_count());
    }
    std::fs::create_dir(folder)?;
    for (part, text) in [("A", arcs), ("graph_indicator", owners), ("graph_labels", classes)] {
        std::fs::write(folder.join(format!("set_{part}.txt")), text)?;
    }
    Ok(edges)
}
