//! What each command gives on good input.

use serde_json::json;

use crate::Shell;

const FIRST: &str = "data/ba/ba_n80_k4_s0_000.edges";

#[test]
fn evaluate_compares_methods_with_baselines() {
    let shell = Shell::with_data();
    std::fs::copy(shell.path(FIRST), shell.path("data/ba/copy.edges")).unwrap();
    let found = shell.json("evaluate data --method bank,dtep --folds 4 --repeats 2");
    assert_eq!([&found["accuracy"], &found["std"]], [1.0, 0.0]);
    assert_eq!(found["confusion"], json!([[9, 0], [0, 8]]));
    assert_eq!([&found["method"], &found["methods"][1]["method"]], ["bank", "dtep"]);
    assert_eq!(found["duplicates"], 1);
    assert!(found["baselines"]["majority_class"]["accuracy"].as_f64().unwrap() < 0.6);
    assert_eq!(found["baselines"]["size_only"]["accuracy"], 1.0);
}

#[test]
fn a_features_table_evaluates_like_its_networks() {
    let shell = Shell::new();
    for (model, noise) in [("er", 0.0), ("ws", 0.9)] {
        shell.ok(&format!(
            "generate {model} --nodes 30 --mean-degree 4 --count 20 --noise {noise} -o data/{model}"
        ));
    }
    for method in ["bank", "dtep"] {
        shell.ok(&format!("features data --method {method} -o table.csv"));
        let direct = shell.json(&format!("evaluate data --method {method}"));
        assert!(direct["accuracy"].as_f64().unwrap() < 1.0);
        assert_eq!(shell.json("evaluate table.csv")["fold_accuracies"], direct["fold_accuracies"]);
    }
}

#[test]
fn features_have_the_same_bytes_for_other_names_lines_and_threads() {
    let shell = Shell::with_data();
    let rename = |line: &str| {
        line.split(' ').rev().map(|id| format!("gene{id}x")).collect::<Vec<_>>().join("\t")
    };
    let lines: Vec<_> =
        shell.read(FIRST).lines().filter(|line| !line.starts_with('#')).rev().map(rename).collect();
    shell.write("other/ba_n80_k4_s0_000.tsv", &lines.join("\n"));
    for method in ["bank", "dtep", "bp", "llna", "structural"] {
        shell.ok(&format!("features {FIRST} --method {method} --threads 1 -o a.csv"));
        shell.ok(&format!("features other --method {method} --threads 3 -o b.csv"));
        assert!(shell.read("a.csv") == shell.read("b.csv"), "{method}");
    }
}

#[test]
fn a_given_start_is_used() {
    let shell = Shell::new();
    shell.write("path.edges", "a b\nb c\n");
    shell.write("start.txt", "c 0\nb 1\na 0\n");
    shell.ok("features path.edges --init start.txt --bins 2 --steps 1 --transient 0 -o f.csv");
    let table = shell.read("f.csv");
    assert!(table.starts_with("graph,class,global_d_2_0,global_d_2_1,global_sd_2_0,"));
    let row: Vec<f64> =
        table.lines().nth(1).unwrap().split(',').skip(2).map(|v| v.parse().unwrap()).collect();
    assert_eq!(row[..4], [1.0 / 3.0, 2.0 / 3.0, 2.0 / 3.0, 1.0 / 3.0]);
}

#[test]
fn groups_and_splits_shape_the_folds() {
    let shell = Shell::with_data();
    let rows = (0..8)
        .flat_map(|i| ["ba", "ws"].map(|model| format!("{model}_n80_k4_s0_00{i};g{}\n", i % 3)));
    shell.write("groups.csv", &format!("Graph;Group\n{}", rows.collect::<String>()));
    assert_eq!(shell.json("evaluate data --groups groups.csv")["folds"], 3);

    // Networks after a skipped one keep their places in the splits.
    shell.write("data/ba/a.edges", "");
    shell.write("splits.json", r#"[{"test": [0, 8, 9, 16]}]"#);
    let found = shell.json("evaluate data --splits splits.json --skip-bad");
    assert_eq!([&found["confusion"], &found["skipped"]], [&json!([[1, 0], [0, 2]]), &json!(1)]);
    assert!(shell.ok("info data --skip-bad").1.contains("a.edges"));
}

#[test]
fn a_model_reads_new_files_as_it_read_its_training_files() {
    let shell = Shell::new();
    let network = |nodes: u32, strong: &str| -> String {
        let weight = |shape| if shape == strong { 9 } else { 1 };
        (2..nodes)
            .map(|v| format!("{},{v},{}\n0,{v},{}\n", v - 1, weight("path"), weight("star")))
            .collect()
    };
    let write = |name: &str, nodes, shape| {
        shell.write(name, &format!("source,target,weight\n{}", network(nodes, shape)))
    };
    for shape in ["path", "star"] {
        (20..24).for_each(|nodes| write(&format!("data/{shape}/{shape}{nodes}.csv"), nodes, shape));
        write(&format!("new/={shape}.csv"), 21, shape);
    }
    shell.ok("train data --min-weight 5 -o m.model");
    let found = shell.json("predict m.model new -o out.csv");
    assert_eq!(
        [&found[0]["class"], &found[1]["class"], &found[1]["nearest"][0]["graph"]],
        ["path", "star", "star21"]
    );
    assert!(shell.read("out.csv").contains("\n'=star,star,"));
}

#[test]
fn merged_shards_give_the_ranking_of_one_run() {
    let shell = Shell::with_data();
    let search = "search data --sample 1100 --steps 40 --per-class 2 --top 3";
    let whole = shell.json(search);
    assert_eq!(
        (whole.as_array().unwrap().len(), &whole[0]["held_out"]["networks"]),
        (3, &json!(12))
    );
    let shard = shell.json(&format!("{search} --shard 2/2"))["file"].take();
    shell.refuses(&format!("{search} --merge"), "missing: 1");
    shell.refuses(&format!("{search} --seed 1 --merge {shard}"), "another search");
    shell.ok(&format!("{search} --shard 1/2"));
    assert_eq!(shell.json(&format!("{search} --merge")), whole);
}

#[test]
fn rule_auto_chooses_among_the_listed_rules() {
    let shell = Shell::with_data();
    shell.write("rules.txt", "Rule\nB/S\nb135678-s03456\n");
    assert_eq!(
        shell.json("train data --rule auto --rules rules.txt -o m")["rule"],
        "B135678/S03456"
    );
    let found =
        shell.json("evaluate data --method dtep,bp --rule auto --rules rules.txt --repeats 3");
    assert_eq!(found["methods"][1]["rules"], json!(["B135678/S03456", "B135678/S03456"]));
    assert_eq!([&found["folds"], &found["repeats"]], [10, 3]);
}

#[test]
fn pictures_and_reports_are_written_with_names_as_text() {
    let shell = Shell::with_data();
    shell.ok(&format!("show {FIRST} -o p.png"));
    assert!(std::fs::read(shell.path("p.png")).unwrap().starts_with(b"\x89PNG"));
    shell.ok(&format!("show {FIRST} -o p.SVG"));
    assert!(shell.read("p.SVG").contains(">D-TEP</text>"));
    let rows = (0..8)
        .flat_map(|i| [format!("ba_n80_k4_s0_00{i},<b>\n"), format!("ws_n80_k4_s0_00{i},x\n")]);
    shell.write("my labels.csv", &rows.collect::<String>());
    shell.ok("evaluate data --labels 'my labels.csv' --report r.html");
    let page = shell.read("r.html");
    assert!(page.contains("&lt;b&gt;") && page.contains("llna evaluate data --labels "));
}

#[test]
fn outputs_inside_a_dataset_do_not_join_it() {
    let shell = Shell::with_data();
    shell.ok("train data -o m");
    for _ in 0..2 {
        assert_eq!(shell.json("features data/ws -o data/ws/out.csv")["networks"], 8);
        let answers = shell.json("predict m data/ws -o data/ws/answers.tsv --threads 4096");
        assert_eq!(answers.as_array().unwrap().len(), 8);
    }
    assert!(shell.read("data/ws/answers.tsv").starts_with("graph\tclass\t"));
    shell.ok("evaluate data --repeats 1 --predictions data/ws/tested.csv");
    shell.ok("explain m data/ws -o data/ws/scores.csv");
    shell.ok("compare data/ws -o data/ws/distances.csv");
    assert_eq!(shell.json("compare data/ws").as_array().unwrap().len(), 8);
}

#[test]
fn a_skipped_network_needs_no_label_or_group() {
    let shell = Shell::new();
    for (name, edges) in ["", "0 1", "0 1", "0 1\n1 2", "0 1\n1 2"].iter().enumerate() {
        shell.write(&format!("data/n{name}.edges"), edges);
    }
    shell.write("table.csv", "name,class,group\nn1,a,g\nn2,a,h\nn3,b,g\nn4,b,h\n");
    let result = shell.json("evaluate data --labels table.csv --groups table.csv --skip-bad");
    assert!(result["networks"] == 4 && result["skipped"] == 1 && result["accuracy"] == 1.0);
}

#[test]
fn odd_classes_are_pointed_out_and_long_ones_numbered() {
    let shell = Shell::new();
    let rows = "a,LONG,1\nb,LONG,2\nc,q,8\nd,q,9\ne,Q,9\n".replace("LONG", &"p".repeat(30));
    shell.write("f.csv", &format!("graph,class,x\n{rows}"));
    let (table, notes) = shell.ok("evaluate f.csv");
    assert!(notes.contains("Q and q differ only in case") && notes.contains("tested: Q"));
    assert!(table.contains("→ (3)") && table.contains("(3) q"), "{table}");
}

#[test]
fn node_labels_that_the_method_ignores_get_a_note() {
    let shell = Shell::new();
    shell.write(
        "a.gml",
        "graph [ node [ id 0 atom 6 ] node [ id 1 atom 8 ] edge [ source 0 target 1 ] ]",
    );
    let notes = |method| {
        shell.ok(&format!("features a.gml --node-labels atom --method {method} -o f.csv")).1
    };
    assert!(notes("bank").contains("node labels are used"));
    assert!(notes("dtep").contains("--node-labels had no effect"));
}
