//! Numbers, gaps and several targets, and the least that can be learnt from.

use serde_json::Value;

use crate::evaluate::{number, predictions};
use crate::{Shell, edges, uniform};

/// 30 networks whose structure changes with their index, at one size.
fn with_series() -> Shell {
    let shell = Shell::new();
    for at in 0..30 {
        let graph = netgen::Generator::new("ws".parse().unwrap(), 80, 6.0).unwrap().generate(at);
        let graph = netgen::add_noise(&graph, at as f64 / 30.0, at).unwrap();
        let text = String::from_iter(graph.edges().map(|(u, v)| format!("{u} {v}\n")));
        shell.write(&format!("data/n{at}.edges"), &text);
    }
    shell
}

fn write_table(shell: &Shell, header: &str, cells: impl Fn(usize) -> String) {
    let rows = String::from_iter((0..30).map(|at| format!("n{at},{}\n", cells(at))));
    shell.write("t.csv", &format!("name,{header}\n{rows}"));
}

const EVALUATE: &str = "evaluate data --labels t.csv --repeats 1";

#[test]
fn values_settle_the_task_or_it_is_asked_for() {
    let shell = with_series();
    type Cell = fn(usize) -> String;
    let cases: [(Cell, Option<&str>); 9] = [
        (|at| (20 + at * 21 / 30).to_string(), Some("rmse")),
        (|at| format!("{:.2}", at as f64 / 7.0), Some("rmse")),
        (|at| (at % 2).to_string(), Some("accuracy")),
        (|at| (1 + at % 5).to_string(), Some("accuracy")),
        (|at| ["1", "2", "other"][at % 3].into(), Some("accuracy")),
        (|at| [0, 10, 30, 100, 300][at % 5].to_string(), None),
        (|at| [0.1, 0.5, 2.5][at % 3].to_string(), None),
        (|at| if at == 9 { "old".into() } else { at.to_string() }, None),
        (|at| format!("{at} mg"), None),
    ];
    for (cell, score) in cases {
        write_table(&shell, "value", cell);
        match score {
            Some(score) => assert_eq!(shell.json(EVALUATE)["score"], score, "{}", cell(29)),
            None => {
                shell.refuses(EVALUATE, "--task");
                shell.refuses("train data --labels t.csv -o m", "--task");
                assert!(shell.json(&format!("{EVALUATE} --task classify"))["accuracy"].is_number());
            }
        }
    }
    shell.refuses(&format!("{EVALUATE} --task regress"), "has the value \"0 mg\"");
    write_table(&shell, "value", |at| if at == 9 { ">100".into() } else { at.to_string() });
    shell.refuses(EVALUATE, "line 11: \">100\" is not a number");
    write_table(&shell, "value", |_| "4.5".into());
    shell.refuses(&format!("{EVALUATE} --task regress"), "no two different values");
}

#[test]
fn a_number_with_gaps_is_predicted_beside_its_baselines() {
    let shell = with_series();
    write_table(&shell, "age", |at| if at % 10 == 3 { "NA".into() } else { (20 + at).to_string() });
    let found = shell.json(&format!("{EVALUATE} --permutations 19 --predictions p.csv"));
    assert!(number(&found["r2"]) > 0.6 && found["lead"]["evident"] == true, "{found}");
    assert!(found["p_value"] == 0.05 && number(&found["baselines"]["mean"]["r2"]) <= 0.0);
    assert!(number(&found["baselines"]["size_only"]["rmse"]) > number(&found["rmse"]));
    let errors = predictions(&shell).into_iter().map(|row| {
        row["actual"].parse::<f64>().unwrap() - row["predicted"].parse::<f64>().unwrap()
    });
    let errors = Vec::from_iter(errors.map(f64::abs));
    assert_eq!(errors.len(), 27);
    assert!((errors.iter().sum::<f64>() / 27.0 - number(&found["mae"])).abs() < 1e-9);
    assert!(shell.ok("train data --labels t.csv -o m").0.contains("27 networks with the number"));

    shell.ok("features data -o f.csv");
    let table = shell.json("evaluate f.csv --labels t.csv --repeats 1");
    assert_eq!(table["rmse"], shell.json(&format!("{EVALUATE} --method bank"))["rmse"]);
}

#[test]
fn several_targets_are_each_what_they_are_alone() {
    let shell = with_series();
    write_table(&shell, "late,odd,age,noise", |at| {
        let odd = if at % 7 == 0 { String::new() } else { (at % 2).to_string() };
        format!("{},{odd},{at}.5,{}", u8::from(at > 14), uniform(0, at))
    });
    shell.write("splits.json", r#"[{"test": [1, 4, 8, 16, 20, 27]}, {"test": [2, 7, 15, 22]}]"#);
    let run = |target: &str| {
        shell.json(&format!(
            "evaluate data --labels t.csv --splits splits.json --target {target} --predictions p.csv"
        ))
    };
    for (names, key, rows) in [(["late", "odd"], "auc", 19), (["age", "noise"], "rmse", 20)] {
        let both = run(&names.join(","));
        assert_eq!(predictions(&shell).len(), rows);
        let alone = names.map(|name| number(&run(name)[key]));
        for (at, name) in names.into_iter().enumerate() {
            let own = &both["targets"][at];
            assert!(own["target"] == name && (number(&own[key]) - alone[at]).abs() < 1e-6, "{own}");
        }
        assert!((number(&both[key]) - (alone[0] + alone[1]) / 2.0).abs() < 1e-6);
    }
    shell.refuses(&format!("{EVALUATE} --target late,age"), "one has classes and one numbers");
}

#[test]
fn graph_attributes_of_a_tu_set_are_numbers() {
    let (shell, mut files) = (Shell::new(), [const { String::new() }; 3]);
    let mut first = 1;
    for (graph, nodes) in (1..=12).zip(3..) {
        files[0].extend((first..first + nodes - 1).map(|u| format!("{u}, {0}\n{0}, {u}\n", u + 1)));
        files[1] += &format!("{graph}\n").repeat(nodes);
        files[2] += &format!("{}\n", graph % 3);
        first += nodes;
    }
    for (name, text) in ["A", "graph_indicator", "graph_attributes"].iter().zip(files) {
        shell.write(&format!("SET/SET_{name}.txt"), &text);
    }
    assert_eq!(shell.json("evaluate SET")["score"], "rmse");
}

/// Whether no figure is NaN, which JSON shows as null.
fn has_figures(found: &Value) -> bool {
    let score = &found[found["score"].as_str().unwrap()];
    let lead = &found["lead"]["interval"];
    [score, &found["interval"][0], &found["interval"][1], &lead[0], &lead[1], &found["p_value"]]
        .iter()
        .all(|figure| figure.is_number())
}

#[test]
fn the_smallest_datasets_give_figures_or_a_reason() {
    let tables =
        ["a b", "a a b", "a b c", "a b - b", "a a b b c", "1.5 2.5 4.5", "1.5 - 2.5 - 0.5"];
    for (table, method) in tables.into_iter().flat_map(|t| ["auto", "dtep"].map(|m| (t, m))) {
        let (shell, mut rows) = (Shell::new(), "name,value\n".to_owned());
        for (at, value) in table.split(' ').enumerate() {
            shell.write(&format!("data/n{at}.edges"), &edges("er", 12 + at, 0));
            rows += &format!("n{at},{value}\n");
        }
        shell.write("t.csv", &rows);
        let data = format!("data --labels t.csv --method {method}");
        shell.write("splits.json", r#"[{"test": [0], "train": [1]}]"#);
        for more in ["--class-weight balanced", "--folds 2", "--splits splits.json"] {
            let line = format!("evaluate {data} --permutations 5 --predictions p.csv {more}");
            if table.starts_with("1.5 -") && more.starts_with("--splits") {
                let refusal = shell.command(&line).output().unwrap().stderr;
                assert!(String::from_utf8(refusal).unwrap().contains("no network to train on"));
                continue;
            }
            assert!(has_figures(&shell.json(&line)), "{table}: {line}");
            assert!(!shell.ok(&line).0.contains("NaN"), "{table}: {line}");
        }
        shell.ok(&format!("train {data} -o m"));
        assert!(!shell.ok("predict m data").0.contains("NaN"), "{table}: {method}");
    }
}
