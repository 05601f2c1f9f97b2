//! Dataset layouts.

use std::fs::{self, File};
use std::io::Write;

use netgraph::NodeLabel;
use netio::{Dataset, DatasetOptions, is_authors_layout};

use crate::{Scratch, assert_error, fixture, open, sketch};

const EDGE: &str = "a b\n";

fn listing(dataset: &Dataset) -> String {
    let entry = |index| format!("{}={}", dataset.name(index), dataset.class(index).unwrap_or("?"));
    (0..dataset.len()).map(entry).collect::<Vec<_>>().join(" ")
}

#[test]
fn subfolders_are_classes_and_stray_files_are_named() {
    let scratch = Scratch::with(&[
        ("set/x/n10.edges", EDGE),
        ("set/x/n2.edges", EDGE),
        ("set/x/.DS_Store", "\0"),
        ("set/x/README.txt", "About"),
        ("set/x/n2.circles", "c 1 2"),
        ("set/y/deeper/1155766.14.edges", EDGE),
        ("set/y/n2.edges", EDGE),
        ("set/species.csv", "a,b"),
        ("set/__MACOSX/x/n2.edges", "\0"),
    ]);
    for root in ["set", ""] {
        let dataset = open(scratch.path(root)).unwrap();
        assert_eq!(listing(&dataset), "x/n2=x n10=x y/n2=y 1155766.14=y");
        assert_eq!(dataset.load(2).unwrap().name, "y/n2");
        let [note] = dataset.notes() else { panic!("{:?}", dataset.notes()) };
        assert!(
            ["3 files", "README.txt", "n2.circles", "species.csv"]
                .iter()
                .all(|part| note.to_string().contains(part))
        );
    }
}

#[test]
fn inputs_mix_and_names_stay_unique() {
    let scratch = Scratch::with(&[
        ("in/a.csv", "a,b"),
        ("in/a.edges", EDGE),
        ("b.edges", ""),
        ("none/README", "x"),
    ]);
    let options = DatasetOptions::default();
    let dataset = Dataset::open(
        &[scratch.path("b.edges"), scratch.path("in"), fixture("forms/TOY")],
        &options,
    )
    .unwrap();
    assert_eq!(listing(&dataset), "b=? a.csv=? a.edges=? TOY_1=1 TOY_2=-1");
    assert_error(dataset.classes(), "no class is given for 3 networks: b, a.csv, a.edges");
    assert_error(dataset.load(0), "b.edges: the file is empty");
    assert!(dataset.load(1).is_ok());
    assert_error(Dataset::open(&[scratch.path("in"), scratch.path("in")], &options), "given twice");
    assert_error(open(scratch.path("none")), "no networks here; skipped 1 file");
}

#[test]
fn the_authors_layout() {
    let scratch = Scratch::with(&[
        ("graphs/a.txt", "1 2 3\n2 1\n3 1\n"),
        ("graphs/b c.txt", "0 1\n1 0\n"),
        (
            "labels/classes.txt",
            "1 /home/x/graphs/b c.txt\n0 C:\\graphs\\a.txt\n0 graphs/gone.txt\n",
        ),
    ]);
    assert!(is_authors_layout(scratch.path("")) && !is_authors_layout(scratch.path("graphs")));
    let dataset = open(scratch.path("")).unwrap();
    assert_eq!(listing(&dataset), "a=0 b c=1");
    assert!(dataset.notes()[0].to_string().ends_with("1 label without a network: graphs/gone.txt"));
}

#[test]
fn a_doubtful_file_is_read_as_its_neighbours_are() {
    let doubtful = "1 2 3\n2 3 4\n3 4 1\n4 1 2\n";
    for (neighbour, edges) in [("1 2 3\n2 1\n3 1\n", 6), ("1 2 9\n1 3 9\n1 4 9\n1 5 9\n", 4)] {
        let scratch = Scratch::with(&[("a.txt", doubtful), ("b.txt", neighbour)]);
        assert_eq!(open(scratch.path("")).unwrap().load(0).unwrap().graph.edge_count(), edges);
    }
}

#[test]
fn classes_that_a_format_gives_away_are_pointed_out() {
    let scratch = Scratch::with(&[("x/a.edges", EDGE), ("y/b.adjlist", EDGE)]);
    assert!(
        open(scratch.path("")).unwrap().notes()[0].to_string().contains("different file formats")
    );
    scratch.write("y/c.edges", EDGE);
    assert!(open(scratch.path("")).unwrap().notes().is_empty());
}

/// Nodes and arcs out of order, and every spelling of a line.
pub const TU: [(&str, &str); 4] = [
    ("T/raw/T_A.txt", "2, 4\r\n1,3\n\n4 2\n3, 1\n00000005, 000000003\n3, 5\n1, 3\n3, 1\n"),
    ("T/raw/T_graph_indicator.txt", "1\n2\n1\n2\n1\n2\n"),
    ("T/raw/T_graph_labels.txt", "-1\n1\n"),
    ("T/raw/T_node_labels.txt", "7\n8\n7\n8\n9\n6\n"),
];

#[test]
fn tu_folders_and_zips_agree() {
    let scratch = Scratch::with(&TU);
    let mut zip = zip::ZipWriter::new(File::create(scratch.path("T.zip")).unwrap());
    for (name, text) in TU {
        zip.start_file(name, zip::write::SimpleFileOptions::default()).unwrap();
        zip.write_all(text.as_bytes()).unwrap();
    }
    zip.finish().unwrap();
    for path in ["T", "T/raw", "T.zip"] {
        let dataset = open(scratch.path(path)).unwrap();
        assert_eq!(listing(&dataset), "T_1=-1 T_2=1");
        let [first, second] = [0, 1].map(|index| dataset.load(index).unwrap());
        assert_eq!([sketch(&first), sketch(&second)], ["1-2 2-3", "4-5 6"]);
        assert_eq!(second.graph.labels().unwrap(), ["8", "8", "6"].map(NodeLabel::of));
        assert_eq!(first.notes.lines(), ["merged 1 repeated or reciprocal edge"]);
        assert!(second.notes.is_empty());
    }
    let bytes = fs::read(scratch.path("T.zip")).unwrap();
    assert_error(open(scratch.write("cut.zip", &bytes[..bytes.len() / 2])), "truncated or damaged");
}

#[test]
fn tu_numbers_of_every_length_are_read() {
    let nodes = 1_200_000;
    let ids = [9, 98, 987, 9876, 98_765, 987_654, 1_198_765];
    let arcs: String = ids.iter().cycle().take(14).map(|id| format!("{id}, 1\n1,{id}\n")).collect();
    let scratch =
        Scratch::with(&[("T_A.txt", &arcs), ("T_graph_indicator.txt", &"1\n".repeat(nodes))]);
    let graph = open(scratch.path("")).unwrap().load(0).unwrap().graph;
    assert_eq!(graph.neighbors(0), ids.map(|id| id - 1));
}

#[test]
fn damaged_tu_files_are_refused() {
    for (part, text, cause) in [
        ("A", "1, 2\n", "line 1: nodes 1 and 2 are in different graphs"),
        ("A", "1, 3\n3", "line 2: expected two node numbers"),
        ("A", "1, 3\n3, 1\n", "looks truncated"),
        ("graph_indicator", "1\n4000000000\n", "line 2: there is no graph 4000000000"),
        ("graph_labels", "1\n", "1 labels, but the graph indicator lists 2 graphs"),
        ("node_labels", "1\n", "lists 6 nodes"),
    ] {
        let scratch = Scratch::with(&TU);
        if cause == "looks truncated" {
            scratch.write("T/raw/T_graph_indicator.txt", "1\n2\n1\n2\n3\n3\n4\n4\n5\n5\n");
        }
        scratch.write(&format!("T/raw/T_{part}.txt"), text);
        assert_error(open(scratch.path("T")), cause);
    }
}

#[test]
fn tables_about_the_networks_are_not_networks() {
    let scratch = Scratch::with(&[
        ("a.csv", "source,target\na,b\n"),
        ("answers.csv", "graph,class,score,novel,nearest\na,x,0.9,false,a\n"),
        ("strains.tsv", "\u{feff}\"File name\"\tGroup\r\na\tg\r\n"),
    ]);
    let dataset = open(scratch.path("")).unwrap();
    assert_eq!(dataset.len(), 1);
    assert_eq!(
        dataset.notes(),
        ["skipped 2 files not taken for networks: answers.csv, strains.tsv".into()]
    );
}

#[test]
fn files_of_several_graphs_may_share_a_name() {
    let scratch = Scratch::with(&[("a/x.g6", "A_\nA?\n"), ("b/x.g6", "A_\nA_\n")]);
    let dataset = open(scratch.path("")).unwrap();
    assert_eq!([0, 1, 2, 3].map(|at| dataset.name(at)), ["a/x_1", "a/x_2", "b/x_1", "b/x_2"]);
}

#[test]
fn a_table_that_leaves_out_needed_folders_is_told_so() {
    let scratch = Scratch::with(&[("a/x.el", EDGE), ("b/x.el", EDGE), ("groups.csv", "x,g\n")]);
    let groups = open(scratch.path("")).unwrap().read_groups(scratch.path("groups.csv"), &[0]);
    assert_error(groups, "share the file name x.el, so give its folder too");
}
