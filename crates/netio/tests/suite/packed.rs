//! TU and OGB datasets with all that they carry, and archives of datasets.

use std::fs;
use std::io::Write;

use netgraph::{Direction, Label};
use netio::{Dataset, DatasetOptions, Split, TargetKind};

use crate::targets::sketch_targets;
use crate::{Scratch, assert_error, open, sketch};

/// A TU set from its parts, with `|` for the ends of lines.
fn tu(parts: &[(&str, &str)]) -> Scratch {
    let scratch = Scratch::new();
    for (part, text) in parts {
        scratch.write(&format!("T_{part}.txt"), text.replace('|', "\n"));
    }
    scratch
}

fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut packer = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    packer.write_all(bytes).unwrap();
    packer.finish().unwrap()
}

#[test]
fn nodes_and_edges_bring_their_columns_in_any_order() {
    let scratch = tu(&[
        ("graph_indicator", "1|2|1|2"),
        ("A", "4, 2|1, 3|3, 1|2, 4"),
        ("node_labels", "1, 5|2, 6|3, 7|4, 8"),
        ("node_attributes", "  0.5, 1|1.5, 2|2.5, nan|3.5, 4"),
        ("edge_labels", "9|8|8|9"),
        ("edge_attributes", "-1e-1|7|7|-1e-1"),
    ]);
    let graph = open(scratch.path("")).unwrap().load(1).unwrap().graph;
    let labels: Vec<_> = graph.node_labels().iter().map(|column| &column.values[..]).collect();
    assert_eq!(labels, [["2", "4"].map(Label::of), ["6", "8"].map(Label::of)]);
    let numbers: Vec<_> = graph.node_numbers().iter().map(|column| &column.values[..]).collect();
    assert_eq!(numbers, [[1.5, 3.5], [2.0, 4.0]]);
    assert_eq!(graph.edge_labels()[0].values, [Label::of("9"); 2]);
    assert_eq!(graph.edge_numbers()[0].values, [-0.1; 2]);
    assert!(graph.directions().is_none());

    scratch.write("T_node_labels.txt", "0, 1\n0, 1, 5, 0\n0, 1\n0, 0\n");
    let graph = open(scratch.path("")).unwrap().load(1).unwrap().graph;
    assert_eq!(graph.labels().unwrap(), ["0, 1, 5, 0", "0, 0"].map(Label::of));
    for (text, cause) in [
        ("1\n2\n", "2 rows of attributes, but the file of arcs lists 4 arcs"),
        ("1\n2,3\n", "line 2: 2 values, but the first line has 1"),
        ("1\n\nx\n", "line 3: \"x\" is not a number"),
    ] {
        scratch.write("T_edge_attributes.txt", text);
        assert_error(open(scratch.path("")), cause);
    }
}

#[test]
fn a_set_is_directed_as_a_whole() {
    for (arcs, directed) in [
        ("1,2|2,1|5,6|6,5", false),
        ("1,2|1,2|2,1|5,6|6,5", false),
        ("1,2|2,1|5,6|7,5", true),
        ("1,2|1,3|1,4|6,5|7,5|8,5", true),
        ("1,2|1,3|1,4|5,6|6,7|7,8", false),
        ("1,2|1,3|2,4|3,4|5,6|6,7|7,8", true),
        ("1,2|1,3|1,4|2,3|2,4|3,4|5,6|5,7|5,8|6,7|6,8|7,8", false),
    ] {
        let scratch = tu(&[("graph_indicator", "1|1|1|1|2|2|2|2"), ("A", arcs)]);
        let dataset = open(scratch.path("")).unwrap();
        for index in 0..2 {
            assert_eq!(
                dataset.load(index).unwrap().graph.directions().is_some(),
                directed,
                "{arcs}"
            );
        }
    }
    let scratch = tu(&[("graph_indicator", "1|1|1"), ("A", "2,1|2,3")]);
    let graph = open(scratch.path("")).unwrap().load(0).unwrap().graph;
    assert_eq!(graph.directions().unwrap()[graph.arcs(1)], [Direction::Out; 2]);
}

#[test]
fn a_graph_without_nodes_keeps_its_place() {
    let parts =
        [("graph_indicator", "1|1|3|3"), ("A", "1,2|2,1|3,4|4,3"), ("graph_labels", "0|1|2|3")];
    let scratch = tu(&parts);
    let dataset = open(scratch.path("")).unwrap();
    assert_eq!(sketch_targets(&dataset).unwrap(), "0 1 2 3");
    assert_eq!(sketch(&dataset.load(2).unwrap()), "3-4");
    assert_error(dataset.load(1), "graph 2 has no nodes");
    assert_error(dataset.load(3), "graph 4 has no nodes");
}

#[test]
fn graph_attributes_are_numbers_to_predict() {
    let scratch =
        tu(&[("graph_indicator", "1|2"), ("A", ""), ("graph_attributes", "0.5, 3|nan, 4")]);
    let read = |target: &[&str]| {
        let target = target.iter().map(|&name| name.into()).collect();
        let options = DatasetOptions { target, ..DatasetOptions::default() };
        let dataset = Dataset::open(&[scratch.path("")], &options)?;
        Ok((sketch_targets(&dataset)?, dataset.targets(&[0])?.columns[0].kind))
    };
    assert_eq!(read(&[]).unwrap(), ("0.5 ?|3 4".into(), TargetKind::Numbers));
    scratch.write("T_graph_labels.txt", "7\n9\n");
    assert_eq!(read(&[]).unwrap(), ("7 9".into(), TargetKind::Classes));
    assert_eq!(read(&["graph_attributes"]).unwrap().0, "0.5 ?|3 4");
    assert_eq!(read(&["graph_attributes_2"]).unwrap(), ("3 4".into(), TargetKind::Numbers));
    assert_error(read(&["age"]), "has graph_labels, graph_attributes_1, graph_attributes_2");
}

#[test]
fn a_fault_far_into_a_file_has_its_line() {
    let arcs = "1, 2\r\n2, 1\r\n".repeat(60_000) + "1, x\r\n";
    assert_error(open(tu(&[("graph_indicator", "1|1"), ("A", &arcs)]).path("")), "line 120001:");
}

#[test]
fn an_ogb_folder_is_one_dataset() {
    let scratch = Scratch::new();
    let write = |name: &str, text: &str| {
        scratch.write(&format!("mols/{name}.csv.gz"), gzip(text.replace('|', "\n").as_bytes()))
    };
    write("raw/edge", "0,1|1,2|0,1|0,2|0,3|");
    write("raw/num-node-list", "3|1|4|");
    write("raw/num-edge-list", "2|0|3|");
    write("raw/graph-label", "0,1.0|1,|1,0.0|");
    write("raw/node-feat", "5,0|5,0|6,0|8,0|5,0|7,0|5,0|6,1|");
    write("raw/edge-feat", "0.5|1|1|1|1|");
    write("split/scaffold/train", "0|1|");
    write("split/scaffold/test", "2|");
    for path in ["mols", "mols/raw", ""] {
        let dataset = open(scratch.path(path)).unwrap();
        assert_eq!(sketch_targets(&dataset).unwrap(), "0 1 1|1.0 ? 0.0");
        assert_eq!(dataset.split(), Some(&Split { test: vec![2], train: Some(vec![0, 1]) }));
        let last = dataset.load(2).unwrap();
        assert_eq!((&*last.name, &*sketch(&last)), ("mols_3", "5-6 5-7 5-8"));
        assert_eq!((last.graph.node_labels().len(), last.graph.edge_numbers().len()), (2, 1));
    }
    write("raw/edge", "0,1|1,3|0,1|0,2|0,3|");
    assert_error(open(scratch.path("mols")), "line 2: node 3 is named, but its graph has 3");
}

#[test]
fn an_archive_is_read_as_its_folder_is() {
    let files = [("set/x/a.edges", "a b\n"), ("set/y/b.edges", ""), ("set/README", "About")];
    let mut tar = tar::Builder::new(Vec::new());
    let mut zip = zip::ZipWriter::new(std::io::Cursor::new(Vec::new()));
    for (name, text) in files {
        let mut header = tar::Header::new_gnu();
        header.set_size(text.len() as u64);
        tar.append_data(&mut header, name, text.as_bytes()).unwrap();
        zip.start_file(name, zip::write::SimpleFileOptions::default()).unwrap();
        zip.write_all(text.as_bytes()).unwrap();
    }
    let (tar, zip) = (tar.into_inner().unwrap(), zip.finish().unwrap().into_inner());
    let xz = fs::read(crate::fixture("set.tar.xz")).unwrap();
    let scratch = Scratch::new();
    for (name, bytes) in [("s.tgz", gzip(&tar)), ("s.tar", tar), ("s.zip", zip), ("s.tar.xz", xz)] {
        let path = scratch.write(name, &bytes);
        let dataset = open(path.clone()).unwrap();
        assert_eq!(dataset.classes().unwrap(), ["x", "y"]);
        assert_eq!(sketch(&dataset.load(0).unwrap()), "a-b");
        assert_error(dataset.load(1), &path.join("set/y/b.edges").display().to_string());
        assert_error(open(scratch.write(name, &bytes[..100])), "truncated or damaged");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_pipe_in_a_folder_is_skipped() {
    let scratch = Scratch::with(&[("x/a.edges", "a b")]);
    for name in ["x/b.edges", "x/c.smi", "d.csv"] {
        rustix::fs::mkfifoat(rustix::fs::CWD, scratch.path(name), rustix::fs::Mode::RWXU).unwrap();
    }
    let dataset = open(scratch.path("")).unwrap();
    assert_eq!(dataset.len(), 1);
    assert!(dataset.notes()[0].to_string().starts_with("skipped 3 files"));
}
