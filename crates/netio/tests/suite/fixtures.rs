//! One small network as many tools save it, and files to refuse.

use std::fs;
use std::io::Write;

use flate2::write::GzEncoder;
use netio::{Format, Network};

use crate::{Scratch, assert_error, fixture, load_all};

fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = GzEncoder::new(Vec::new(), flate2::Compression::default());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

#[test]
fn every_form_gives_its_stated_graph_also_gzipped() {
    let scratch = Scratch::new();
    let table = fs::read_to_string(fixture("forms/expected.tsv")).unwrap();
    assert_eq!(table.lines().count(), 35);
    for row in table.lines().skip(1) {
        let cells: Vec<&str> = row.split('\t').collect();
        let path = fixture("forms").join(cells[0]);
        let plain = fs::read(&path).ok().filter(|_| !cells[0].ends_with(".gz"));
        let packed = plain.map(|bytes| scratch.write(&format!("{}.gz", cells[0]), gzip(&bytes)));
        for Network { graph, .. } in
            packed.into_iter().chain([path]).flat_map(|path| load_all(path).unwrap())
        {
            let mut degrees: Vec<u32> = graph.nodes().map(|node| graph.degree(node)).collect();
            degrees.sort_unstable();
            let degrees = format!("{degrees:?}").replace(['[', ']', ' '], "");
            let found = [graph.node_count().to_string(), graph.edge_count().to_string(), degrees];
            assert_eq!(found, cells[1..4], "{}", cells[0]);
        }
    }
}

#[test]
fn every_bad_form_is_refused_with_its_cause() {
    let causes = [
        ("empty.edgelist", "empty.edgelist: the file is empty"),
        ("truncated.graphml", "ends before </graph>"),
        ("truncated.mtx", "promises 16 entries, 10 found"),
        ("ragged_matrix.csv", "line 5: 11 values, but the other rows of the matrix have 12"),
        ("missing_endpoint.csv", "line 7: the target is empty"),
        ("failed_download.edges", "an HTML page"),
        ("TU_SHORT", "TU_SHORT_A.txt, line 39: node 21 is named, but the graph indicator lists 20"),
    ];
    let listed = fs::read_to_string(fixture("forms/bad/expected.tsv")).unwrap();
    assert!(
        listed.lines().skip(1).map(|row| row.split('\t').next().unwrap()).eq(causes.map(|c| c.0))
    );
    for (name, cause) in causes {
        assert_error(load_all(fixture("forms/bad").join(name)), cause);
    }
}

#[test]
fn formats_with_an_end_are_refused_wherever_they_are_cut() {
    let scratch = Scratch::new();
    for name in [
        "nx.graphml",
        "nx.gexf",
        "nx.gml",
        "nx_node_link_edges.json",
        "nx_header.g6",
        "snap_both_directions.txt.gz",
    ] {
        let bytes = fs::read(fixture("forms").join(name)).unwrap();
        for length in 0..bytes.trim_ascii_end().len() {
            assert!(
                load_all(scratch.write(name, &bytes[..length])).is_err(),
                "{name} cut at {length}"
            );
        }
    }
}

#[test]
fn content_that_declares_its_format_needs_no_extension() {
    let scratch = Scratch::new();
    for name in [
        "nx.graphml",
        "nx.gexf",
        "nx.gml",
        "nx_pajek.net",
        "nx.s6",
        "scipy_array.mtx",
        "nx_node_link_edges.json",
    ] {
        let path = fixture("forms").join(name);
        let renamed = scratch.write("network.txt", fs::read(&path).unwrap());
        assert_eq!(load_all(renamed).unwrap()[0].graph, load_all(path).unwrap()[0].graph);
    }
}

#[test]
fn sizes_past_the_limits_are_refused() {
    let scratch = Scratch::new();
    let huge = scratch.write("huge.txt", "");
    let file = fs::File::options().write(true).open(&huge).unwrap();
    file.set_len(netio::limits::MAX_FILE_BYTES as u64 + 1).unwrap();
    assert_error(load_all(huge), "larger than the limit");
    let members = netio::limits::MAX_FILE_BYTES / (1 << 20) + 1;
    let swelling = gzip(&vec![b'0'; 1 << 20]).repeat(members);
    assert_error(load_all(scratch.write("swelling.txt.gz", swelling)), "larger than the limit");
    let repeats =
        gzip(&b"0 1\n".repeat(1 << 18)).repeat(netio::limits::MAX_SWOLLEN_BYTES / (1 << 20) + 1);
    assert_error(load_all(scratch.write("repeats.edges.gz", repeats)), "the limit for gzip data");
    let graphs = "@\n".repeat(netio::limits::MAX_NETWORKS_IN_FILE + 1);
    assert_error(load_all(scratch.write("many.g6", graphs)), "networks in one file");
    let long_line = "a".repeat(netio::limits::MAX_LINE_BYTES + 1) + " b";
    assert_error(load_all(scratch.write("long.txt", long_line)), "bytes on one line");
}

#[test]
fn files_that_are_not_text_are_named() {
    let scratch = Scratch::new();
    assert_error(
        load_all(scratch.write("a.csv", b"a,b\ncaf\xe9,b\n")),
        "line 2: this is not UTF-8",
    );
    assert_error(load_all(scratch.write("a.xlsx", b"PK\x03\x04...")), "spreadsheet workbook");
    assert_error(load_all(scratch.path("absent.csv")), "absent.csv: ");
}

#[test]
fn format_names_parse_back() {
    for format in Format::ALL {
        assert_eq!(format.to_string().to_uppercase().parse(), Ok(format));
    }
    assert!("dot".parse::<Format>().unwrap_err().to_string().contains("edgelist, adjlist"));
}
