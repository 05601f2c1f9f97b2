//! `llna explain`, and the explained examples of the report.

use crate::Shell;

/// With the dataset `data` and its model `m`: paths of named nodes, of which those in the class
/// `closed` have a triangle of the nodes `=a`, `b` and `c` at one end.
fn with_model() -> Shell {
    let shell = Shell::new();
    for length in 10..30 {
        let tail: String = (0..length).map(|node| format!("n{node} n{}\n", node + 1)).collect();
        let (class, closing) = if length % 2 == 0 { ("open", "") } else { ("closed", "=a c\n") };
        shell.write(
            &format!("data/{class}/g{length}.edges"),
            &format!("=a b\nb c\n{closing}c n0\n{tail}"),
        );
    }
    shell.ok("train data --method bank -o m");
    shell
}

#[test]
fn nodes_are_scored_under_their_names() {
    let shell = with_model();
    let found = shell.json("explain m data/closed/g11.edges --class closed -o n.csv --draw out");
    assert_eq!(
        [&found[0]["graph"], &found[0]["class"], &found[0]["predicted"]],
        ["g11", "closed", "closed"]
    );
    let mut nodes = found[0]["nodes"].as_array().unwrap().clone();
    nodes.sort_by(|a, b| b["score"].as_f64().unwrap().total_cmp(&a["score"].as_f64().unwrap()));
    let mut top: Vec<_> = nodes[..3].iter().map(|node| node["node"].as_str().unwrap()).collect();
    top.sort_unstable();
    assert_eq!((nodes.len(), top), (15, vec!["=a", "b", "c"]));
    let table = shell.read("n.csv");
    assert!(
        table.starts_with("Id,graph,node,class,score\n")
            && table.contains("\n'=a,g11,'=a,closed,0.")
    );
    assert!(shell.read("out/g11.svg").contains(">For closed<"));
}

#[test]
fn shared_names_are_ranked_over_the_dataset() {
    let shell = with_model();
    assert!(shell.ok("explain m data --ranking r.csv").0.contains("The nodes that support"));
    let ranking = shell.read("r.csv");
    for line in ranking.lines().skip(1).take(3) {
        let cells: Vec<_> = line.split(',').collect();
        assert!(
            ["'=a", "b", "c"].contains(&cells[1]) && cells[5] == "20" && cells[8] == "1.0",
            "{ranking}"
        );
    }
}

#[test]
fn drawings_stay_in_their_folder_and_apart() {
    let shell = Shell::new();
    let row = |at: usize| {
        let name = ["../x", "X", "x"][at % 3].to_owned() + &"/".repeat(at / 3);
        format!("{name},{}{},{}\n", "C".repeat(at + 1), ["O", "N"][at % 2], at % 2)
    };
    shell.write("m.csv", &format!("name,smiles,y\n{}", (0..12).map(row).collect::<String>()));
    shell.ok("train m.csv --id name --target y -o m");
    shell.ok("explain m m.csv --id name --draw out");
    assert_eq!(shell.listing(), ["m", "m.csv", "out"]);
    let names = shell
        .path("out")
        .read_dir()
        .unwrap()
        .map(|entry| entry.unwrap().file_name().to_ascii_lowercase());
    assert_eq!(names.collect::<std::collections::HashSet<_>>().len(), 12);
}

#[test]
fn what_cannot_be_explained_is_refused() {
    let shell = with_model();
    shell.ok("train data --method dtep -o paper");
    shell.refuses("explain paper data", "dtep cannot be explained");
    shell.refuses("explain m data --class round", "only closed, open");
    shell.refuses("explain m data --edges e.csv", "rests on named edges");
    shell.refuses(
        "explain m data/open/g10.edges -o n.csv --ranking r.csv",
        "share their nodes' names",
    );
    shell.refuses("explain m data -o m", "is an input");
}

#[test]
fn the_report_shows_what_the_method_used() {
    let shell = with_model();
    for (method, shown, absent) in
        [("bank", "network.svg", "D-TEP"), ("dtep", "patterns.svg", "network.svg")]
    {
        shell.ok(&format!("evaluate data --method {method} --folds 3 --repeats 1 --report r.html"));
        let page = shell.read("r.html");
        assert!(page.matches(shown).count() == 2 && !page.contains(absent), "{method}");
        assert!(
            ["95% interval", "% of the variance", "roc.svg", "lead.svg"]
                .iter()
                .all(|part| page.contains(part))
        );
    }
}
