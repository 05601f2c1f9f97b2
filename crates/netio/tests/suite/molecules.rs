//! Tables of SMILES.

use netio::{Dataset, DatasetOptions, Format, ReadOptions};

use crate::targets::sketch_targets;
use crate::{Scratch, assert_error, open, read};

fn molecules(name: &str, text: &str, target: &[&str]) -> netio::Result<Dataset> {
    let target = target.iter().map(|&name| name.into()).collect();
    let options = DatasetOptions { target, ..DatasetOptions::default() };
    Dataset::open(&[Scratch::new().write(name, text)], &options)
}

/// Each molecule as `name:atoms`.
fn sizes(dataset: &Dataset) -> String {
    let size =
        |at| format!("{}:{}", dataset.name(at), dataset.load(at).unwrap().graph.node_count());
    (0..dataset.len()).map(size).collect::<Vec<_>>().join(" ")
}

#[test]
fn tables_as_chemists_save_them() {
    for text in [
        "smiles,y\nCC#N ,0.5\nc1ccccc1,2\n",
        "\u{feff}My SMILES;\r\n;\r\ny;Canonical_SMILES\r\n0,5;CC#N\r\n2;c1ccccc1\r\n;\r\n",
        ",SMILES,scaffold_smiles,y\n0,CC#N,,0.5\n1,c1ccccc1,c1ccccc1,2\n",
        "\"smiles\" \"y\"\n\"1\" \"CC#N\" 0.5\n\"2\" \"c1ccccc1\" 2\n",
        "structure\ty\nCC#N\t0.5\nc1ccccc1\t2\n",
        "smiles y\nCC#N 0.5\nc1ccccc1 2\n",
    ] {
        let dataset = molecules("m.csv", text, &[]).unwrap();
        assert_eq!(sizes(&dataset), "m_1:3 m_2:6", "{text}");
        assert_eq!(sketch_targets(&dataset).unwrap(), "0.5 2", "{text}");
        assert!(dataset.is_molecules());
    }
    let bare = molecules("m.csv", "CC#N,0.5\nc1ccccc1,2\n", &["2"]).unwrap();
    assert_eq!([sizes(&bare), sketch_targets(&bare).unwrap()], ["m_1:3 m_2:6", "0.5 2"]);
    assert_error(molecules("m.csv", "smiles1,smiles2\nC,CC\n", &[]), "any of \"smiles1\"");
}

#[test]
fn a_smi_file_has_names_after_its_molecules() {
    for (text, expected) in [
        (
            "CCO ethyl alcohol, dry\n\n# remark\nC\nCC\tethane\n",
            "ethyl alcohol, dry:3 m_2:1 ethane:2",
        ),
        ("smiles zinc_id\nCCO Z1\nCC Z1\n", "Z1:3 Z1:2"),
        ("C[C@H](N)O |&1:1,r| amine\nN\n", "amine:4 m_2:1"),
        ("CCO,a\nCC,b\n", "a:3 b:2"),
        ("CCO\nCC\n", "m_1:3 m_2:2"),
    ] {
        assert_eq!(sizes(&molecules("m.smi", text, &[]).unwrap()), expected);
    }
    let dataset = molecules("m.smi", "CCO a 1\nCC b 0\n", &["3"]).unwrap();
    assert_eq!([sizes(&dataset), sketch_targets(&dataset).unwrap()], ["a:3 b:2", "1 0"]);
}

#[test]
fn several_targets_have_gaps_and_must_be_chosen() {
    let text = "mol_id,a,b,smiles\nm1,1.0,,CCO\nm2,1,0,CC\n";
    let unchosen = molecules("t.csv", text, &[]).unwrap();
    assert_eq!(sizes(&unchosen), "m1:3 m2:2");
    assert_error(sketch_targets(&unchosen), "any of \"a\", \"b\"");
    for chosen in [&["a", "b"][..], &["all"]] {
        assert_eq!(sketch_targets(&molecules("t.csv", text, chosen).unwrap()).unwrap(), "1 1|? 0");
    }
    assert_error(molecules("t.csv", text, &["c"]), "no column \"c\"");
}

#[test]
fn a_bad_row_spoils_only_itself() {
    let dataset = molecules("t.csv", "y,smiles\n1,C1CC\n0,\n1,CC,C\n0,CCO\n", &[]).unwrap();
    assert_error(dataset.load(0), "line 2: t_1 in \"smiles\": character 2 of the SMILES");
    assert_error(dataset.load(1), "line 3");
    assert_error(dataset.load(2), "line 4: 3 fields");
    assert_eq!(dataset.load(3).unwrap().graph.node_count(), 3);
}

#[test]
fn molecules_and_edge_lists_are_told_apart() {
    assert_error(read("t.csv", "CC(=O)O,1\nc1ccccc1,0\n"), "table of molecules");
    for text in ["C1,C2\nC2,N\nCC,NOS\n", "CC(=O)O,CCO\nc1ccccc1,CCO\n", "she,he\nhe,smiles\n"] {
        let dataset = molecules("t.csv", text, &[]).unwrap();
        assert!(!dataset.is_molecules() && dataset.len() == 1, "{text}");
    }
    let scratch = Scratch::with(&[("t.csv", "CC(=O)O,COX1\nc1ccccc1,COX1\n")]);
    assert!(open(scratch.path("")).unwrap().is_molecules());
    let read = ReadOptions { format: Some(Format::EdgeList), ..ReadOptions::default() };
    let options = DatasetOptions { read, ..DatasetOptions::default() };
    assert_eq!(sizes(&Dataset::open(&[scratch.path("")], &options).unwrap()), "t:3");
}

#[test]
fn groups_are_scaffolds_or_a_column() {
    let text = "smiles,series\nCc1ccccc1,S1\nOC1=CC=CC=C1,s2\nCC1CCCCC1,s1\n";
    let dataset = molecules("t.csv", text, &[]).unwrap();
    let groups = dataset.read_groups("scaffold", &[0, 1, 2]).unwrap();
    assert!(groups[0] == groups[1] && groups[1] != groups[2]);
    assert_eq!(dataset.read_groups("series", &[0, 2]).unwrap(), ["S1", "S1"]);
}

#[test]
fn chunks_are_the_whole_in_parts() {
    let row = |at: usize| {
        format!("{},\"a remark\nof two lines, {at:060}\"\n", ["CCO", "N", "C1"][at % 3])
    };
    let text = "smiles,remark\n".to_owned() + &(0..15_000).map(row).collect::<String>();
    let scratch = Scratch::new();
    let (paths, options) = ([scratch.write("t.csv", text)], DatasetOptions::default());
    let rows = |set: &Dataset| {
        let row = |at| (set.name(at).to_owned(), set.load(at).err().map(|error| error.to_string()));
        (0..set.len()).map(row).collect::<Vec<_>>()
    };
    let chunks = Dataset::open_in_chunks(&paths, &options).map(|chunk| rows(&chunk.unwrap()));
    let (chunks, whole) = (chunks.collect::<Vec<_>>(), rows(&open(paths[0].clone()).unwrap()));
    assert!(chunks.len() > 1 && chunks.concat() == whole);
    assert!(whole[14_999].1.as_ref().unwrap().contains("line 30000: t_15000"));
}
