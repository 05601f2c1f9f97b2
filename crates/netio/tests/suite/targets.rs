//! Classes, numbers, groups and splits: read only where one reading fits.

use netio::{
    Dataset, DatasetOptions, Hint, Split, TargetKind, read_features, read_features_with,
    read_splits,
};

use crate::{Scratch, assert_error, fixture, open};

/// A dataset of networks called `names`, with a table of classes and `options` such as `id=No`.
fn with_table(names: &str, table: &str, options: &str) -> netio::Result<Dataset> {
    let scratch = Scratch::new();
    for name in names.split(' ') {
        match name.ends_with(".g6") {
            true => scratch.write(&format!("set/{name}"), "A_\nA?\nA_\nA?\n"),
            false => scratch.write(&format!("set/{name}.edges"), "a b"),
        };
    }
    let option = |key| options.split(' ').find_map(|option| option.strip_prefix(key));
    let options = DatasetOptions {
        labels: Some(scratch.write("table.csv", table)),
        id: option("id=").map(String::from),
        target: option("target=").iter().flat_map(|all| all.split(',')).map(String::from).collect(),
        ..DatasetOptions::default()
    };
    Dataset::open(&[scratch.path("set")], &options)
}

/// The targets as `a b ?`, with `|` between columns.
pub fn sketch_targets(dataset: &Dataset) -> netio::Result<String> {
    let targets = dataset.targets(&Vec::from_iter(0..dataset.len()))?;
    let column = |target: &netio::Target| {
        Vec::from_iter(target.values.iter().map(|value| value.as_deref().unwrap_or("?"))).join(" ")
    };
    Ok(targets.columns.iter().map(column).collect::<Vec<_>>().join("|"))
}

/// Checks rows of table, options and either the targets or, after `!`, a part of the error.
#[track_caller]
fn check(names: &str, cases: &[(&str, &str, &str)]) {
    let is_wrong = |&(table, options, expected): &(&str, &str, &str)| {
        let found = with_table(names, table, options).and_then(|set| sketch_targets(&set));
        let found = found.map_err(|error| error.to_string());
        let fits = match expected.strip_prefix('!') {
            Some(cause) => found.as_ref().is_err_and(|error| error.contains(cause)),
            None => found.as_deref() == Ok(expected),
        };
        (!fits).then(|| format!("{table:?} {options}: {found:?}, not {expected:?}"))
    };
    let wrong: Vec<_> = cases.iter().filter_map(is_wrong).collect();
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
fn row_numbers_do_not_pass_for_names() {
    let table = "No,Subject,Class\n1,3,c\n2,1,a\n3,4,d\n4,2,b\n";
    let doubt = r#"!named by any of "No", "Subject""#;
    check(
        "1 2 3 4",
        &[
            (table, "", doubt),
            (table, "id=subject", "a b c d"),
            (table, "id=1", "c a d b"),
            (
                table,
                "id=Patient",
                r#"!no column "Patient"; the table has "No", "Subject", "Class""#,
            ),
            // A slip, other spellings and repeated rows must not hand it to the row numbers.
            ("No,Subject,Class\n1,3,c\n2,1,a\n3,44,d\n4,2,b\n", "", doubt),
            ("No,Subject,Class\n1,03,c\n2,1.0,a\n3,04,d\n4,02,b\n", "", doubt),
            ("No,Subject,Class\n1,S3,c\n2,S1,a\n3,S4,d\n4,S2,b\n", "", doubt),
            ("No,Subject,Class\n1,3,c\n2,3,c\n3,4,d\n4,2,b\n5,1,a\n6,1,a\n", "", doubt),
            ("1,3,c\n2,1,a\n3,4,d\n4,2,b\n", "", "!any of column 1, column 2"),
            ("No,Subject,Class\n1,1,a\n2,2,b\n3,3,c\n4,4,d\n", "", "a b c d"),
            (",Subject,Class\n1,3,c\n2,1,a\n3,4,d\n4,2,b\n", "", "a b c d"),
            ("No,File,Class\n1,3,c\n2,1,a\n3,4,d\n4,2,b\n", "", "a b c d"),
            ("id,site,class\n3,1,2\n1,1,4\n4,1,1\n2,1,3\n", "", "4 3 2 1"),
        ],
    );
    let error = with_table("1 2 3 4", table, "").unwrap_err();
    assert!(error.message().hints().eq([&Hint::Id]));
}

#[test]
fn the_target_is_the_only_column_that_can_be() {
    let table = "id,diagnosis,group\na,ill,g1\nb,well,g2\n";
    check(
        "a b",
        &[
            (table, "", r#"!any of "diagnosis", "group"; choose with the target"#),
            (table, "target=Diagnosis", "ill well"),
            (table, "target=3,diagnosis", "g1 g2|ill well"),
            (table, "target=all", "ill well|g1 g2"),
            (table, "target=2,diagnosis", "!asked for twice"),
            ("id,group\na,x\nb,y\n", "", "x y"),
            ("id,diagnosis,Remarks\na,x,\nb,y,checked\n", "", "x y"),
            ("id;dose;mass\na;0,5;1,200\nb;2;3\n", "target=mass", "1.200 3"),
            ("id;dose;mass\na;0,5;1.200\nb;2;3\n", "target=mass", "!could be 1200 or 1.200"),
            ("id,type,class\na,s,x\nb,t,y\n", "", "x y"),
            ("id,label,class\na,s,x\nb,t,y\n", "", r#"!any of "label", "class""#),
            ("id,x,y\na,1,2\nb,3,4\n", "", r#"!any of "x", "y""#),
            ("id,age,age\na,1,2\nb,3,4\n", "target=age", "!2 columns are headed"),
            ("id,class\na,x\nb,y, severe\n", "", "!line 3: 3 fields, but the header has 2"),
        ],
    );
}

#[test]
fn equal_values_get_one_spelling_and_missing_ones_none() {
    let cases = [
        ("1|1.0|0|0.00", "1 1 0 0"),
        ("1e+05|100000|-0|0", "1e+05 1e+05 0 0"),
        ("x|n/a|#N/A|-", "x ? ? ?"),
        ("+|-|+|NaN", "+ - + ?"),
        ("None|mild|Na|NA", "None mild Na ?"),
        ("1.5|None|2|unknown", "1.5 ? 2 ?"),
        ("0,5|1,250|\u{2212}2|1.200,5", "0.5 1.250 -2 1200.5"),
        ("1,200|3.5|1,000,000|7", "1200 3.5 1000000 7"),
        ("1.200|3.500|7|8", "1.200 3.500 7 8"),
        ("1,200|3|7|8", r#"!line 2: "1,200" could be 1.200 or 1200"#),
        ("0.5|(1.5)|7|8", r#"!line 3: "(1.5)" is not a number"#),
        ("0,5|0.5|7|8", "!has a decimal comma"),
        ("Control|control|control.|control", "control control control control"),
        ("AA|Aa|aa|AA", r#"!line 3: the classes AA and Aa differ only in case"#),
        ("inf|inf|mock|mock", "inf inf mock mock"),
    ];
    for (cells, expected) in cases {
        let rows = ["a", "b", "c", "d"].iter().zip(cells.split('|'));
        let table: String = rows.map(|(name, cell)| format!("{name};{cell}\n")).collect();
        check("a b c d", &[(&format!("id;value\n{table}"), "", expected)]);
    }
    let names = Vec::from_iter((0..12).map(|at| format!("n{at}")));
    let rows: String = (0..11).map(|at| format!("n{at},{at}\n")).collect();
    check(&names.join(" "), &[(&(rows + "n11,X\n"), "", "0 1 2 3 4 5 6 7 8 9 10 X")]);
    let rows: String = (0..11).map(|at| format!("n{at},0.{at}1\n")).collect();
    check(
        &names.join(" "),
        &[(&(rows + "n11,<0.01\n"), "", r#"!line 12: "<0.01" is not a number"#)],
    );
}

#[test]
fn names_are_matched_in_part_where_that_is_unique() {
    check(
        "sub-1_ses-1_dti sub-12_ses-1_dti",
        &[
            ("id,class\nsub-12,y\nsub-1,x\n", "", "x y"),
            ("sub_01_ses_1 x\nSUB-012 y\n", "", "x y"),
            (
                "id,class\npat-12,y\n",
                "",
                r#"!is "pat-12 y", and a network is called "sub-12_ses-1_dti""#,
            ),
        ],
    );
    check("s1 s2", &[("scan,class\ns2_T1w,y\ns1_T1w,x\n", "", "x y")]);
    check("a_1 a_2 b_1", &[("id,class\na,x\nb,y\n", "", r#"!"a" is part of several names"#)]);
    check(
        "net_1 net_2",
        &[
            ("No,Subject,Class\n1,ann,x\n2,bob,y\n", "", "!named by any of"),
            ("id,class\n1,x\n2,y\n", "", "x y"),
        ],
    );
}

#[test]
fn the_networks_of_one_file_take_rows_in_order() {
    check(
        "all.g6",
        &[
            ("x\ny\ny\nx\n", "", "x y y x"),
            ("diagnosis\n1\n2\n2\n1\n", "", "1 2 2 1"),
            (",class\n0,x\n1,y\n2,y\n3,x\n", "", "x y y x"),
            ("subject,sex,age\nann,f,2\nbob,m,2\ncy,m,3\ndi,f,3\n", "target=sex", "f m m f"),
            ("id,class\n2,y\n1,x\n4,x\n3,y\n", "", "x y y x"),
            ("all_2,y\nall_1,x\nall_4,x\nall_3,y\n", "", "x y y x"),
            ("class\nx\ny\ny\n", "", "!3 rows below the header \"class\" for 4 networks"),
            ("x\ny\ny\nx\nx\n", "", "!5 rows for 4 networks"),
            ("id,class\n1,y\n0,x\n3,x\n2,y\n", "", "!no network is called 0"),
        ],
    );
}

#[test]
fn groups_are_not_split_by_their_spelling() {
    let table = "id,class,family\na,x,Fam0\nb,x,fam0\nc,y,F\nd,y,f\n";
    let scratch = Scratch::with(&["a", "b", "c", "d"].map(|name| (name, "p q")));
    let elsewhere = Scratch::new();
    let labels = Some(elsewhere.write("table.csv", table));
    let options = DatasetOptions { labels, ..DatasetOptions::default() };
    let dataset = Dataset::open(&[scratch.path("")], &options).unwrap();
    assert_eq!(dataset.read_groups("family", &[0, 1, 2, 3]).unwrap(), ["Fam0", "Fam0", "F", "F"]);
    assert_error(dataset.read_groups("genus", &[0]), "no column \"genus\"");
    assert_error(dataset.read_groups("scaffold", &[0]), "only molecules");
    let groups = |text| dataset.read_groups(elsewhere.write("groups.csv", text), &[0, 1]);
    assert_eq!(groups("a,7\nb,7.0\n").unwrap(), ["7", "7"]);
    let long = groups("a,100000000000000000001\nb,100000000000000000002\n").unwrap();
    assert_ne!(long[0], long[1]);
    assert_error(groups("a,g\nb,n/a\n"), "no group is given for 1 network: b");
    assert_error(groups("id,batch,site\na,1,2\nb,1,3\n"), "any of \"batch\", \"site\"");
}

#[test]
fn classes_come_from_names_on_request() {
    let scratch = Scratch::with(&[("yeast_afm_net.txt", "a b"), ("mould_ani_net.txt", "a b")]);
    let error = open(scratch.path("")).unwrap().targets(&[0]).unwrap_err();
    assert!(error.message().hints().eq([&Hint::ClassTable, &Hint::ClassFromName]));
    let options = DatasetOptions { class_from_name: true, ..DatasetOptions::default() };
    let targets = || Dataset::open(&[scratch.path("")], &options).unwrap().targets(&[0, 1]);
    let target = targets().unwrap().columns.remove(0);
    assert_eq!(target.kind, TargetKind::Classes);
    assert_eq!(target.values, ["mould", "yeast"].map(|class| Some(class.into())));
    scratch.write("other.txt", "a b");
    assert_error(targets(), "1 network: other; a name needs a _");
}

#[test]
fn folders_train_and_test_are_a_split() {
    let layout = |paths: &str| {
        let scratch = Scratch::new();
        paths.split(' ').for_each(|path| drop(scratch.write(&format!("{path}.edges"), "a b")));
        open(scratch.path(""))
    };
    let split =
        |test: &[usize], train: &[usize]| Split { test: test.into(), train: Some(train.into()) };
    let dataset = layout("test/A/1 test/B/1 train/A/1 train/B/more/1 val/A/1").unwrap();
    assert_eq!(sketch_targets(&dataset).unwrap(), "A B A B A");
    assert_eq!(dataset.split(), Some(&split(&[0, 1], &[2, 3])));
    let dataset = layout("A/Training/1 A/validation/2 B/Training/3 B/validation/4").unwrap();
    assert_eq!(sketch_targets(&dataset).unwrap(), "A A B B");
    assert_eq!(dataset.split(), Some(&split(&[1, 3], &[0, 2])));
    assert_error(layout("test_set/1 train_set/2").unwrap().classes(), "no class is given for 2");
    assert_error(layout("fold1/A/1 fold2/A/2").unwrap().classes(), "folds, not classes");
    assert_error(layout("test/A/1 train/A/2 extra/A/3"), "extra cannot be a class");
    assert_eq!(layout("control/1 test/2").unwrap().classes().unwrap(), ["control", "test"]);
}

#[test]
fn every_key_of_a_split_is_honoured_or_refused() {
    let scratch = Scratch::new();
    let splits = |text| read_splits(scratch.write("s.json", text));
    let expected = [Split { test: vec![0], train: Some(vec![1, 2]) }];
    for text in [
        r#"{"train": [1, 2], "valid": [3], "test": [0]}"#,
        r#"[{"fold": 1, "test": [0], "model_selection": [{"train": [2], "validation": [1]}]}]"#,
    ] {
        assert_eq!(splits(text).unwrap(), expected);
    }
    assert_error(splits(r#"[{"test": [0], "Train": [1]}]"#), "unknown field `Train`");
    assert_error(splits(r#"[{"test": [0], "train": [0]}]"#), "0 under both test and train");
    assert_error(splits(r#"[{"test": [0], "val": [1]}]"#), "no train indices");
}

#[test]
fn a_table_of_features_has_targets_too() {
    let scratch = Scratch::new();
    let path = scratch.write("f.csv", "graph,class,age,f\nx_a,1,30,0.5\ny_b,1.0,n/a,0.7\n");
    assert_error(read_features(&path), "column 3 (age)");
    let options =
        DatasetOptions { target: vec!["age".into(), "class".into()], ..Default::default() };
    let table = read_features_with(&path, &options).unwrap();
    let columns = table.targets().unwrap().columns;
    assert_eq!(table.columns, ["f"]);
    assert_eq!(columns[0].values, [Some("30".into()), None]);
    assert_eq!(columns[1].values, [Some("1".into()), Some("1".into())]);

    let path = scratch.write("f.csv", "graph,class,f\na,0.5,1\nb,1a,2\nc,1A,3\n");
    assert_eq!(read_features(&path).unwrap().all_classes().unwrap(), ["0.5", "1a", "1A"]);

    let path = scratch.write("f.csv", "graph,class,f\nx_a,,0.5\ny_b,,0.7\n");
    assert_error(read_features(&path).unwrap().targets(), "no class is given for 2");
    let labels = Some(scratch.write("labels.csv", "y_b,y\nx_a,x\n"));
    let by_name = DatasetOptions { class_from_name: true, ..Default::default() };
    for options in [DatasetOptions { labels, ..Default::default() }, by_name] {
        assert_eq!(read_features_with(&path, &options).unwrap().all_classes().unwrap(), ["x", "y"]);
    }
}

#[test]
fn numpy_lists_are_tables_of_targets() {
    let scratch = Scratch::with(&[("all.g6", "A_\nA?\nA_\n")]);
    let read = |labels: &str, target: &[&str]| {
        let (labels, target) = (Some(fixture(labels)), target.iter().map(|&t| t.into()).collect());
        let options = DatasetOptions { labels, target, ..DatasetOptions::default() };
        sketch_targets(&Dataset::open(&[scratch.path("all.g6")], &options)?)
    };
    assert_eq!(read("lists/y.npy", &[]).unwrap(), "1 0 1");
    assert_eq!(read("lists/study.npz", &["sex", "age"]).unwrap(), "fé ? m|30.1 41 ?");
    assert_error(read("lists/study.npz", &[]), "any of \"sex\", \"age\"");

    // Saved again by NumPy: compressed, as 32-bit floats and column by column.
    let options = DatasetOptions { target: vec!["age".into()], ..DatasetOptions::default() };
    let table = read_features_with(fixture("lists/features.npz"), &options).unwrap();
    assert_eq!(table.all_classes().unwrap(), ["30", "40"]);
    assert_eq!(table.values, ndarray::array![[1.0, 2.0], [3.0, 4.0]]);
}
