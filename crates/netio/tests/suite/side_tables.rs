//! Labels, groups, starts, splits and lists.

use netio::{Dataset, DatasetOptions, Split, read_groups, read_list, read_splits, read_start};

use crate::{Scratch, assert_error, open, read};

fn labelled(table: &str) -> netio::Result<Dataset> {
    let scratch = Scratch::with(&[("1.edges", "a b"), ("2.edges", "a b"), ("n3.edges", "a b")]);
    let options = DatasetOptions {
        labels: Some(scratch.write("table.csv", table)),
        ..DatasetOptions::default()
    };
    Dataset::open(&[scratch.path("")], &options)
}

#[test]
fn labels_as_people_save_them() {
    for table in [
        "1,x y\n2,z\nn3,z\n",
        "1 x y\n2 z\nn3 z\n",
        "\u{feff}My labels;\r\n;\r\nFile;Kingdom\r\n1.edges;x y\r\n2.edges;z\r\nN3.EDGES;z\r\n;\r\n",
        "class\tnetwork\nz\tdata/n3.edges\nz\t2\nx y\t1\n",
        "\"\",\"graph\",\"label\"\n\"1\",\"n3\",\"z\"\n\"2\",\"2\",\"z\"\n\"3\",\"1\",\"x y\"\n",
        "\"strain\" \"kind\"\n\"1\" \"n3\" \"z\"\n\"2\" \"2\" \"z\"\n\"3\" \"1\" \"x y\"\n",
        "# remark\nname,year,Class,group\n1,2001,x y,a\n2,2002,z,b\n2,2002,z,b\nn3,2003,z,c\n",
    ] {
        let dataset = labelled(table).unwrap();
        assert_eq!(dataset.classes().unwrap(), ["x y", "z", "z"], "{table}");
        assert_eq!(dataset.notes(), [], "{table}");
    }
}

#[test]
fn nothing_is_dropped_silently() {
    let dataset = labelled("n4,z\n1,x\n2,z\n").unwrap();
    assert!(dataset.notes()[0].to_string().ends_with("1 label without a network: n4"));
    assert_error(dataset.classes(), "no class is given for 1 network: n3; no network is called n4");
    assert_error(labelled("1,x\n2,NA\nn3,\n").unwrap().classes(), "2 networks: 2, n3");
    assert_error(labelled("1,x\n2,z\n1,z\n"), "line 3: \"1\" has \"z\" here but \"x\" on line 1");
    assert_error(labelled("id,genus,host\n1,a,b\n2,c,d\n"), "any of \"genus\", \"host\"");
    assert_error(labelled("p,x\nq,z\n"), "no row has both the name of a network and its class");
    assert!(
        labelled("1,Yeast\n2,yeast\nn3,z\n").unwrap().notes()[0]
            .to_string()
            .contains(r#"read "yeast" as "Yeast""#)
    );
}

#[test]
fn groups_cover_every_network() {
    let scratch = Scratch::with(&[("x/a.edges", "a b"), ("x/b.edges", "a b")]);
    let dataset = open(scratch.path("x")).unwrap();
    let table =
        scratch.write("groups.tsv", "graph\tclass\tgroup\nb\tx\tg 2\na\tx\tg 1\nc\tx\tg 3\n");
    assert_eq!(dataset.read_groups(&table, &[0, 1]).unwrap(), ["g 1", "g 2"]);
    assert_eq!(read_groups(&table, &["c".into()]).unwrap(), ["g 3"]);
    assert_error(
        dataset.read_groups(scratch.write("short.csv", "a,g"), &[0, 1]),
        "no group is given for 1 network: b",
    );
}

#[test]
fn starts_name_every_node_once() {
    let scratch = Scratch::new();
    let start = |graph, text| {
        read_start(scratch.write("start.txt", text), &read("g.edges", graph).unwrap())
    };
    for text in ["0 1\n1 0\n2 1\n", "state,node\n1.0,2\nFALSE,1\nalive,0\n"] {
        assert_eq!(start("2 1\n1 0\n", text).unwrap(), [true, false, true]);
    }
    assert_eq!(start("1 0\n", "0 1\n1 0\n").unwrap(), [true, false]);
    assert_eq!(start("1 0\n", "0 0\n1 0\n").unwrap(), [false, false]);
    assert_error(
        start("0 1\n1 2\n", "0 1\n0 0\n"),
        "line 2: \"0\" has \"0\" here but \"1\" on line 1",
    );
    assert_error(start("a b\n", "a 1\n"), "no state is given for 1 node: b");
    assert_error(start("a b\n", "z 0\na 1\nb 1\n"), "line 1: g has no node \"z\"");
    assert_error(start("a b\n", "a 1\nb 2\n"), "line 2: the state \"2\" is not 0 or 1");
}

#[test]
fn splits_and_lists() {
    let scratch = Scratch::new();
    let splits = |text| read_splits(scratch.write("s.json", text));
    assert_eq!(
        splits(r#"[{"test": [2, 0], "train": [1]}, {"test": [1]}]"#).unwrap(),
        [Split { test: vec![2, 0], train: Some(vec![1]) }, Split { test: vec![1], train: None }]
    );
    assert_error(splits(r#"[{"test": [-1]}]"#), "line 1 column");
    assert_error(splits(r#"[{"test": []}]"#), "split 1 has no test indices");
    let list =
        read_list(scratch.write("l.txt", "# rules\r\nB3/S23 # Life\r\n\r\n\"1,3-diol\",,\r\n"));
    assert_eq!(list.unwrap(), [(2, "B3/S23".into()), (4, "1,3-diol".into())]);
}
