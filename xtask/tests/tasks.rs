//! `gen-synthetic` and `reproduce`, on small recipes.

use std::fs;
use std::path::Path;
use std::process::Command;

use tempfile::{TempDir, tempdir};

const TINY: &str = r#"rule = "B135678/S03456"
[generate]
count = 6
nodes = [60]
mean_degrees = [4]
classes = { ws = { model = "ws" }, ba = { model = "ba" } }
"#;

fn with_recipes(recipes: &[(&str, &str)]) -> TempDir {
    let folder = tempdir().unwrap();
    for (name, text) in recipes {
        fs::write(folder.path().join(format!("{name}.toml")), text).unwrap();
    }
    folder
}

/// Stdout, or stderr if the task fails.
fn xtask(folder: &Path, line: &str) -> Result<String, String> {
    let mut command = Command::new(env!("CARGO_BIN_EXE_xtask"));
    let output = command
        .current_dir(folder)
        .args(line.split(' '))
        .args(["--datasets", "."])
        .output()
        .unwrap();
    let [stdout, stderr] =
        [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    if output.status.success() { Ok(stdout) } else { Err(stderr) }
}

#[test]
fn a_database_is_reused_only_while_its_recipe_is_unchanged() {
    let folder = with_recipes(&[("tiny", TINY)]);
    let (folder, file) = (folder.path(), folder.path().join("tiny.llnadb"));
    let generate = || {
        xtask(folder, "gen-synthetic").unwrap();
        (fs::read(&file).unwrap(), file.metadata().unwrap().modified().unwrap())
    };
    let first = generate();
    assert_eq!(generate(), first);
    fs::write(&file, &first.0[..first.0.len() / 2]).unwrap();
    assert_eq!(generate().0, first.0);
    fs::write(folder.join("tiny.toml"), format!("{TINY}seed = 1\n")).unwrap();
    assert_ne!(generate().0, first.0);
}

#[test]
fn an_export_added_as_ones_own_database_scores_the_same() {
    let own = "rule = \"B135678/S03456\"\npath = \"tiny\"\n";
    let folder = with_recipes(&[("tiny", TINY), ("own", own)]);
    xtask(folder.path(), "gen-synthetic --format edgelist").unwrap();
    xtask(folder.path(), "reproduce table2 --repeats 2 --out out").unwrap();
    let table = fs::read_to_string(folder.path().join("out/table2.csv")).unwrap();
    let of = |name| table.lines().filter_map(|line| line.strip_prefix(name)).collect::<Vec<_>>();
    assert!(table.starts_with("database,method,accuracy,std\n"));
    assert_eq!((of("own,").len(), of("own,")), (6, of("tiny,")));

    // A clone that lacks a database keeps its row, but only for the same command.
    let stored = || {
        ["csv", "md"].map(|kind| {
            fs::read_to_string(folder.path().join(format!("out/table2.{kind}"))).unwrap()
        })
    };
    let before = stored();
    fs::remove_dir_all(folder.path().join("tiny")).unwrap();
    xtask(folder.path(), "reproduce table2 --repeats 2 --out out").unwrap();
    assert_eq!(stored(), before);
    xtask(folder.path(), "reproduce table2 --repeats 1 --out out").unwrap();
    assert!(!stored()[0].contains("own,"));
}

#[test]
fn everything_is_reproduced_byte_for_byte_and_absent_databases_are_named() {
    let folder =
        with_recipes(&[("tiny", TINY), ("plant", include_str!("../../datasets/plant.toml"))]);
    let printed = xtask(folder.path(), "reproduce all --repeats 2 --out a --threads 1").unwrap();
    for expected in
        ["not run", "`llna fetch plant`", "81.33 ± 6.00", "`llna fetch NCI1`", "omega-140-160"]
    {
        assert!(printed.contains(expected), "{expected}");
    }
    xtask(folder.path(), "reproduce all --repeats 2 --out b --threads 3").unwrap();
    let names: Vec<_> =
        folder.path().join("a").read_dir().unwrap().map(|e| e.unwrap().file_name()).collect();
    assert_eq!(names.len(), 16);
    for name in names {
        let [a, b] = ["a", "b"].map(|run| fs::read(folder.path().join(run).join(&name)).unwrap());
        assert!(a == b, "{name:?}");
    }
    let read = |name| fs::read_to_string(folder.path().join(name)).unwrap();
    let omega =
        |table: String| table.lines().find(|line| line.contains("omega-40-100")).map(String::from);
    assert_eq!(omega(read("a/supplement.csv")).unwrap(), omega(read("a/table2.csv")).unwrap());
}

#[test]
fn a_bad_recipe_is_named() {
    let folder = with_recipes(&[("bad", "order = 1\nrule = \"B9/S\"\n")]);
    assert!(xtask(folder.path(), "gen-synthetic").unwrap_err().contains("bad.toml, line 2"));
}

#[test]
fn the_committed_recipes_are_valid() {
    let datasets = Path::new(env!("CARGO_MANIFEST_DIR")).with_file_name("datasets");
    let error = xtask(&datasets, "gen-synthetic --only nothing").unwrap_err();
    assert!(error.contains("choose from 4-models, 4-models-k, scalefree, noise-10"), "{error}");
}
