//! What the crate writes, and reading it back.

use std::fs;
use std::io::{Read, Write};

use netgraph::{Graph, NodeLabel};
use netio::{
    AtomicFile, DatabaseWriter, EncodedGraph, FeatureWriter, ReadOptions, is_features_table,
    read_features, read_fingerprint, read_graph, write_atomically, write_edge_list,
};
use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

use crate::{Scratch, assert_error, fixture, open};

/// Every graph of up to four nodes, then random ones.
fn graphs() -> Vec<Graph> {
    let pairs = |nodes: u32| (0..nodes).flat_map(|v| (0..v).map(move |u| (u, v)));
    let small = (1..=4).flat_map(|nodes| {
        (0..1u32 << pairs(nodes).count()).map(move |set| {
            (
                nodes,
                pairs(nodes)
                    .zip(0..)
                    .filter(|(_, bit)| set >> bit & 1 == 1)
                    .map(|(pair, _)| pair)
                    .collect(),
            )
        })
    });
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
    let random = (0..200).map(|_| {
        let nodes = rng.random_range(5..600);
        let count = rng.random_range(0..2 * nodes);
        (
            nodes,
            (0..count).map(|_| (rng.random_range(0..nodes), rng.random_range(0..nodes))).collect(),
        )
    });
    let build = |(nodes, edges): (u32, Vec<_>)| Graph::from_edges(nodes as usize, edges).unwrap();
    small.chain(random).map(build).collect()
}

#[test]
fn edge_lists_read_back_exactly() {
    let scratch = Scratch::new();
    for (index, graph) in graphs().into_iter().enumerate() {
        for path in ["edges", "txt"].map(|extension| scratch.path(&format!("{index}.{extension}")))
        {
            write_edge_list(&path, &graph).unwrap();
            assert_eq!(read_graph(&path, &ReadOptions::default()).unwrap().graph, graph);
        }
    }
}

#[test]
fn an_unfinished_file_leaves_no_trace() {
    let scratch = Scratch::with(&[("out.txt", "old")]);
    let path = scratch.path("out.txt");
    AtomicFile::create(&path).unwrap().write_all(b"half").unwrap();
    drop(FeatureWriter::create(scratch.path("f.npz"), &["x"]).unwrap());
    assert_eq!(fs::read_dir(scratch.path("")).unwrap().count(), 1);
    assert_eq!(fs::read_to_string(&path).unwrap(), "old");
    write_atomically(&path, "new").unwrap();
    write_atomically(scratch.path("fresh.txt"), "new").unwrap();
    assert_eq!(fs::read_to_string(&path).unwrap(), "new");
    let permissions = |name| fs::metadata(scratch.path(name)).unwrap().permissions();
    assert_eq!(permissions("fresh.txt"), permissions("out.txt"));
    let message = write_atomically(scratch.path("absent/out.txt"), "").unwrap_err().to_string();
    assert!(message.contains("out.txt: ") && !message.contains("partial"), "{message}");
}

#[test]
fn databases_read_back_exactly() {
    let scratch = Scratch::new();
    let (path, graphs) = (scratch.path("all.llnadb"), graphs());
    let mut writer = DatabaseWriter::create(&path, "seed 1").unwrap();
    for (index, graph) in graphs.iter().enumerate() {
        writer.push(&format!("g{index}"), Some("x"), &EncodedGraph::new(graph)).unwrap();
    }
    assert!(!path.exists());
    writer.finish().unwrap();
    assert_eq!(read_fingerprint(&path).unwrap(), "seed 1");
    let dataset = open(path).unwrap();
    assert!((0..dataset.len()).map(|index| dataset.load(index).unwrap().graph).eq(graphs));
}

#[test]
fn a_database_of_format_1_opens() {
    let path = fixture("format1.llnadb");
    assert_eq!(read_fingerprint(&path).unwrap(), "fixture");
    let dataset = open(path).unwrap();
    assert_eq!(
        [0, 1].map(|at| (dataset.name(at), dataset.class(at))),
        [("path", Some("tree")), ("far", None)]
    );
    let labels = ["C", "N", "C"].map(NodeLabel::of).to_vec();
    let path = Graph::from_edges(3, [(0, 1), (1, 2)]).unwrap().with_labels(labels).unwrap();
    assert_eq!(dataset.load(0).unwrap().graph, path);
    assert_eq!(dataset.load(1).unwrap().graph, Graph::from_edges(300, [(0, 2), (0, 299)]).unwrap());
}

#[test]
fn any_damage_to_a_database_is_found() {
    let scratch = Scratch::new();
    let read = |bytes: &[u8]| {
        let path = scratch.write("d.llnadb", bytes);
        read_fingerprint(&path)
            .and(open(path))
            .and_then(|dataset| dataset.load(0).and(dataset.load(1)))
    };
    let intact = fs::read(fixture("format1.llnadb")).unwrap();
    for at in 0..intact.len() {
        let mut flipped = intact.clone();
        flipped[at] ^= 0x10;
        assert!(read(&flipped).is_err() && read(&intact[..at]).is_err(), "byte {at}");
    }
    assert_error(
        read(&[&intact[..8], &[2], &intact[9..]].concat()),
        "has format 2; this release reads format 1",
    );
}

#[test]
fn features_read_back_exactly() {
    let scratch = Scratch::new();
    let names =
        ["=1+1", "'=x", "'x", "-1", "-x", "@a", "#1", "% a", "a,\"b\"\nc", "a;b\tc", "{a}", "é"];
    let values = [0.1 + 0.2, -0.0, 1e-300, f64::MAX, 100.0];
    for path in ["f.csv", "f.tsv", "f.npz"].map(|name| scratch.path(name)) {
        let mut writer = FeatureWriter::create(&path, &["a", "b,c", "d", "e", "f"]).unwrap();
        names.iter().for_each(|name| writer.write_row(name, Some(name), &values).unwrap());
        writer.write_row("last", None, &values).unwrap();
        assert_error(writer.write_row("short", None, &[1.0]), "1 values for 5 columns");
        assert_error(writer.write_row("bad", None, &[f64::NAN; 5]), "NaN in the column a");
        writer.finish().unwrap();
        if !path.ends_with("f.npz") {
            assert!(
                fs::read_to_string(&path).unwrap().lines().nth(1).unwrap().starts_with("'=1+1")
            );
        }
        assert!(is_features_table(&path));
        let table = read_features(&path).unwrap();
        assert_eq!(table.names[..names.len()], names);
        assert!(table.classes.iter().flatten().eq(names));
        assert_eq!(table.columns[1], "b,c");
        assert!(
            table.values.iter().zip(values.iter().cycle()).all(|(a, b)| a.to_bits() == b.to_bits())
        );
        assert_error(table.all_classes(), "1 network: last");
    }
    assert!(
        !is_features_table(fixture("forms/gephi_edges.csv"))
            && !is_features_table(scratch.path(""))
    );
}

#[test]
fn features_saved_again_by_other_programs() {
    let scratch = Scratch::new();
    let read = |text| read_features(scratch.write("f.csv", text));
    for text in [
        ",graph,class,f\n0,a,x,0.5\n",
        "Title;;\r\nClass;Graph;f\r\nx;a;0,5\r\n;;\r\n",
        "\"graph\" \"class\" \"f\"\n\"1\" \"a\" \"x\" 5e-01\n",
    ] {
        let table = read(text).unwrap();
        assert_eq!((&*table.names[0], table.values), ("a", ndarray::array![[0.5]]), "{text}");
    }
    assert_error(read("graph,class,f,g\na,x,1,NaN\n"), "line 2: column 4 (g) holds \"NaN\"");
    assert_error(read("graph,class,f,g\na,x,,1\n"), "line 2: column 3 (f) is empty");
    assert_error(read("graph,class,f,g\na,x,1,1\nb,x,1"), "line 3: 3 fields");
    assert_error(read("graph,class,f,g\na,x,0.5,\"1,200\"\n"), "other numbers have decimal points");
}

#[test]
fn npz_holds_numpy_arrays() {
    let scratch = Scratch::new();
    let mut writer = FeatureWriter::create(scratch.path("f.npz"), &["x", "y"]).unwrap();
    writer.write_row("é", Some("ab"), &[1.5, 2.0]).unwrap();
    writer.finish().unwrap();
    let mut zip = zip::ZipArchive::new(fs::File::open(scratch.path("f.npz")).unwrap()).unwrap();
    let values = [1.5f64, 2.0].map(f64::to_le_bytes).concat();
    for (name, kind, shape, data) in [
        ("features.npy", "<f8", "(1, 2)", &values[..]),
        ("graph.npy", "<U1", "(1,)", b"\xe9\0\0\0"),
        ("class.npy", "<U2", "(1,)", b"a\0\0\0b\0\0\0"),
        ("columns.npy", "<U1", "(2,)", b"x\0\0\0y\0\0\0"),
    ] {
        let mut bytes = Vec::new();
        zip.by_name(name).unwrap().read_to_end(&mut bytes).unwrap();
        assert_eq!(&bytes[..10], b"\x93NUMPY\x01\x00\x76\x00");
        let header = format!("{{'descr': '{kind}', 'fortran_order': False, 'shape': {shape}, }}");
        assert_eq!((bytes[10..128].trim_ascii(), &bytes[128..]), (header.as_bytes(), data));
    }
}
