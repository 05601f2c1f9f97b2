//! Folds that cannot leak, honest intervals, rare classes and p-values.

use std::collections::HashMap;

use serde_json::{Value, json};

use crate::{Shell, edges, uniform};

/// The rows of a table of predictions, by column name.
pub fn predictions(shell: &Shell) -> Vec<HashMap<String, String>> {
    let mut table = csv::Reader::from_path(shell.path("p.csv")).unwrap();
    table.deserialize().map(Result::unwrap).collect()
}

pub fn number(value: &Value) -> f64 {
    value.as_f64().unwrap_or_else(|| panic!("{value} is no number"))
}

fn covers(interval: &Value, truth: f64) -> bool {
    (number(&interval[0])..=number(&interval[1])).contains(&truth)
}

/// Checks that the networks whose names agree up to the `_` were tested in one fold.
fn assert_copies_share_folds(shell: &Shell) {
    let mut folds = HashMap::new();
    for row in predictions(shell) {
        let original = row["graph"].split('_').next().unwrap().to_owned();
        assert_eq!(*folds.entry(original).or_insert(row["fold"].clone()), row["fold"], "{row:?}");
    }
}

/// 40 random networks with arbitrary classes, three times each.
fn with_copies() -> Shell {
    let shell = Shell::new();
    for (index, copy) in (0..40).flat_map(|index| (0..3).map(move |copy| (index, copy))) {
        let mut lines =
            Vec::from_iter(edges("er", 30, index).lines().map(|line| format!("{line}\n")));
        // Another order of the lines numbers the nodes otherwise.
        lines.rotate_left(7 * copy);
        shell.write(&format!("data/c{}/n{index}_{copy}.edges", index % 2), &lines.concat());
    }
    shell
}

#[test]
fn copies_stay_in_one_fold_and_are_named() {
    let shell = with_copies();
    for method in ["auto", "dtep", "structural"] {
        let found = shell.json(&format!("evaluate data --method {method} --predictions p.csv"));
        assert_copies_share_folds(&shell);
        assert!(covers(&found["interval"], 0.5) && found["lead"]["evident"] == false, "{method}");
        assert_eq!(found["twins"]["sets"].as_array().unwrap().len(), 40);
        assert_eq!(found["duplicates"], 80);
    }
    let text = shell.ok("evaluate data").0;
    assert!(text.contains("n0_0 = n0_1 = n0_2") && text.contains("no evidence"), "{text}");
    assert!(number(&shell.json("evaluate data")["twins"]["ungrouped_score"]) > 0.95);
    let parted = shell.json("evaluate data --groups none");
    assert!(number(&parted["accuracy"]) > 0.95 && number(&parted["twins"]["leaked"]) > 100.0);
}

#[test]
fn a_matrix_saved_twice_is_one_network() {
    const NODES: usize = 24;
    type Cell = fn(f64) -> String;
    let (fine, binary): (Cell, Cell) = (|w| format!("{w:.18e}"), |w| u8::from(w > 0.3).to_string());
    let savings: [(Cell, Cell, bool); 6] = [
        (fine, fine, false),
        (fine, fine, true),
        (fine, |w| format!("{w:.2}"), false),
        (|w| format!("{w:.6}"), |w| format!("{w:.3}"), true),
        (|w| format!("{w:.4}"), |w| format!("{w:.2e}"), false),
        (binary, binary, true),
    ];
    for (case, (in_txt, in_csv, has_header)) in savings.into_iter().enumerate() {
        let shell = Shell::new();
        for scan in 0..20 {
            let entry = |u: usize, v: usize| match u == v {
                true => 0.0,
                false => uniform(scan, u.min(v) * NODES + u.max(v)) * 1.2 - 0.4,
            };
            let table = |cell: Cell, glue: &str, has_header: bool| {
                let name = |u: usize| format!("region{u}");
                let header = [String::new()].into_iter().chain((0..NODES).map(name)).collect();
                let rows = (0..NODES).map(|u| {
                    let cells = (0..NODES).map(|v| cell(entry(u, v)));
                    has_header.then(|| name(u)).into_iter().chain(cells).collect()
                });
                let rows = has_header.then_some(header).into_iter().chain(rows);
                rows.map(|row: Vec<String>| row.join(glue) + "\n").collect::<String>()
            };
            let path = format!("data/c{}/s{scan}", scan % 2);
            shell.write(&format!("{path}_a.txt"), &table(in_txt, " ", false));
            shell.write(&format!("{path}_b.csv"), &table(in_csv, ",", has_header));
        }
        for method in ["auto", "bank"] {
            let line = format!("evaluate data --method {method} --repeats 1 --predictions p.csv");
            let sets = shell.json(&line)["twins"]["sets"].clone();
            assert_eq!(sets.as_array().unwrap().len(), 20, "{case} {method}: {sets}");
            assert_copies_share_folds(&shell);
        }
    }
}

#[test]
fn given_splits_are_used_as_given_and_their_leaks_counted() {
    let shell = with_copies();
    let run = |splits: Value| {
        shell.write("splits.json", &splits.to_string());
        shell.json("evaluate data --splits splits.json --predictions p.csv")
    };
    let leaky = run(json!([{ "test": [0, 3, 60, 63] }]));
    assert!(leaky["twins"]["leaked"] == 4 && leaky["accuracy"] == 1.0);
    assert_eq!(predictions(&shell).len(), 4);
    let listed = run(json!([{ "test": [0, 3, 60, 63], "train": [1, 9, 12, 90, 93] }]));
    assert_eq!(listed["twins"]["leaked"], 1);
}

#[test]
fn folders_for_training_and_testing_are_one_split() {
    let shell = Shell::new();
    for (index, model) in (0..24).zip(["ws", "ba"].repeat(12)) {
        let part = if index < 16 { "train" } else { "test" };
        shell.write(&format!("data/{part}/{model}/n{index}.edges"), &edges(model, 60, index));
    }
    let found = shell.json("evaluate data");
    assert!(found["folds"] == 1 && found["confusion"] == json!([[4, 0], [0, 4]]), "{found}");
    assert!(shell.ok("evaluate data").0.contains("16 networks to train on and 8 to test"));
    assert_eq!(shell.json("evaluate data --folds 3")["folds"], 3);
}

/// 50 networks with arbitrary classes, in five sites.
fn with_sites() -> Shell {
    let (shell, mut table) = (Shell::new(), "name,class,site\n".to_owned());
    for index in 0..50 {
        shell.write(&format!("data/n{index}.edges"), &edges("er", 30, index));
        table += &format!("n{index},c{},s{}\n", index % 2, index / 10);
    }
    shell.write("t.csv", &table);
    shell
}

const BY_SITE: &str = "evaluate data --labels t.csv --target class --groups site";

#[test]
fn five_groups_have_a_wide_interval_and_a_figure_each() {
    let shell = with_sites();
    let found = shell.json(&format!("{BY_SITE} --permutations 19"));
    assert!(number(&found["interval"][1]) - number(&found["interval"][0]) > 0.3);
    assert!(covers(&found["interval"], 0.5) && covers(&found["lead"]["interval"], 0.0));
    assert!(found["folds"] == 5 && number(&found["p_value"]) > 0.05, "{found}");
    let groups = found["per_group"].as_array().unwrap();
    let mean = groups.iter().map(|group| number(&group["accuracy"])).sum::<f64>() / 5.0;
    assert!(groups.len() == 5 && (mean - number(&found["accuracy"])).abs() < 1e-12);
    let confusion = found["confusion"].as_array().unwrap().iter();
    assert_eq!(confusion.flat_map(|row| row.as_array().unwrap()).map(number).sum::<f64>(), 50.0);
}

#[test]
fn a_network_that_every_site_has_neither_fuses_them_nor_leaks() {
    let shell = with_sites();
    for site in 0..5 {
        shell.write(&format!("data/n{}.edges", 10 * site), &edges("er", 30, 0));
    }
    let found = shell.json(BY_SITE);
    assert!(found["folds"] == 5 && found["twins"]["leaked"] == 0, "{found}");
}

#[test]
fn a_class_that_is_one_group_is_pointed_out() {
    let shell = with_sites();
    shell.write("t.csv", &shell.read("t.csv").replace("c0,s4", "c2,s4"));
    assert!(shell.ok(BY_SITE).1.contains("cannot be both learnt and tested: c2"));
}

#[test]
fn a_rare_class_is_not_given_up() {
    let shell = Shell::new();
    let row = |at: usize| {
        let (is_rare, x) = (at.is_multiple_of(200), |column| uniform(at as u64, column));
        let normal = |first: usize| (first..first + 12).map(x).sum::<f64>() - 6.0;
        let class = if is_rare { "rare" } else { "common" };
        format!("n{at},{class},{},{}\n", normal(0) + 2.0 * f64::from(is_rare), normal(12))
    };
    shell.write("f.csv", &format!("graph,class,x,y\n{}", String::from_iter((0..10_000).map(row))));
    let found = shell.json("evaluate f.csv --repeats 1");
    assert!(found["score"] == "balanced_accuracy" && found["positive_class"] == "rare");
    // The best that can be done is 84%.
    assert!(covers(&found["interval"], 0.84) && number(&found["balanced_accuracy"]) > 0.78);
    let plain = shell.json("evaluate f.csv --repeats 1 --class-weight none");
    assert!(plain["score"] == "accuracy" && number(&plain["per_class"][1]["recall"]) < 0.1);
}

#[test]
fn folds_near_the_limit_of_imbalance_all_train_alike() {
    let shell = Shell::new();
    // 29 against 6 is under the limit, but 26 against 5 is over it.
    let row =
        |at: usize| format!("n{at},{},{}\n", ["many", "few"][usize::from(at < 6)], uniform(0, at));
    shell.write("f.csv", &format!("graph,class,x\n{}", String::from_iter((0..35).map(row))));
    let plain = shell.json("evaluate f.csv --class-weight none");
    assert_eq!(shell.json("evaluate f.csv")["confusion"], plain["confusion"]);
    assert_ne!(
        shell.json("evaluate f.csv --class-weight balanced")["confusion"],
        plain["confusion"]
    );
}

#[test]
fn a_model_finds_new_members_of_a_rare_class() {
    let shell = Shell::new();
    for (folder, model, count, seed) in
        [("data/er", "er", 600, 0), ("data/ba", "ba", 12, 0), ("new", "ba", 60, 1)]
    {
        shell.ok(&format!(
            "generate {model} --nodes 16 --mean-degree 4 --count {count} --seed {seed} -o {folder}"
        ));
    }
    for method in ["auto", "structural"] {
        shell.ok(&format!("train data --method {method} -o m"));
        let found = shell.json("predict m new");
        let hits = found.as_array().unwrap().iter().filter(|one| one["class"] == "ba").count();
        assert!(hits >= 40, "{method}: {hits}");
    }
}

#[test]
fn shuffles_give_a_p_value_even_with_a_searched_rule() {
    let shell = Shell::with_data();
    assert_eq!(shell.json("evaluate data --permutations 99")["p_value"], 0.01);
    shell.write("rules.txt", "B135678/S03456\nB3/S23\n");
    let line = "evaluate data --rule auto --rules rules.txt --repeats 1 --permutations 4";
    assert_eq!(shell.json(line)["p_value"], 0.2);
    assert!(shell.ok(line).0.contains("did as well in 0 of 4 tries"));
}

#[test]
fn predictions_give_the_scores_again() {
    let shell = with_sites();
    let found =
        shell.json("evaluate data --labels t.csv --target class --repeats 1 --predictions p.csv");
    let rows = predictions(&shell);
    let hits = rows.iter().filter(|row| row["actual"] == row["predicted"]).count();
    assert_eq!((rows.len(), hits as f64 / 50.0), (50, number(&found["accuracy"])));
    let of = |class: &str| {
        let own = rows.iter().filter(|row| row["actual"] == class);
        Vec::from_iter(own.map(|row| row["probability_c1"].parse::<f64>().unwrap()))
    };
    let above =
        |p: &f64| of("c0").iter().map(|q| f64::from(p > q) + f64::from(p == q) / 2.0).sum::<f64>();
    let auc = of("c1").iter().map(above).sum::<f64>() / 625.0;
    assert!((auc - number(&found["auc"])).abs() < 1e-12);
}

#[test]
fn networks_that_all_look_the_same_are_refused() {
    let shell = Shell::new();
    (0..6).for_each(|at| shell.write(&format!("data/c{}/n{at}.edges", at % 2), "0 1\n1 2\n"));
    for line in ["evaluate data", "train data -o m", "train data --method dtep -o m"] {
        shell.refuses(line, "all 6 networks look the same");
    }
}
