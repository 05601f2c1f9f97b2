//! What `info` finds in networks, and tables of features with scales or names.

use llna::FeatureSpace;
use llna::files::ReadOptions;

use crate::Shell;

/// Six rings of genes in `folder`, with weights around `scale`. Those in `b` have one more gene.
fn write_rings(shell: &Shell, folder: &str, scale: usize) {
    let genes = ["TP53", "EGFR", "MYC", "KRAS", "AKT1", "PTEN"];
    for index in 0..6 {
        let (class, nodes) = if index < 3 { ("a", 5) } else { ("b", 6) };
        let edge = |at: usize| {
            format!(
                "{} {} {}.5\n",
                genes[at],
                genes[(at + 1) % nodes],
                scale * (1 + (at + 3) * (index + 1) % 7)
            )
        };
        let text: String = (0..nodes).map(edge).collect();
        shell.write(&format!("{folder}/{class}/n{index}.edges"), &text);
    }
}

fn lines(shell: &Shell, table: &str) -> Vec<String> {
    shell.read(table).lines().map(String::from).collect()
}

#[test]
fn info_shows_what_was_found() {
    let shell = Shell::new();
    shell.write("x.edges", "TP53 MYC -0.25\nMYC KRAS 1234.5\n");
    let (table, _) = shell.ok("info x.edges --directed");
    assert!(table.contains("weights -0.25 to 1230, direction, node names"), "{table}");
    let found = &shell.json("info x.edges")[0];
    assert_eq!((&found["weights"][1], &found["directed"]), (&1234.5.into(), &false.into()));
}

#[test]
fn tables_share_columns_only_if_they_share_scales() {
    let shell = Shell::new();
    write_rings(&shell, "old", 1);
    write_rings(&shell, "new", 10);
    assert_eq!(shell.json("features old --min-weight 2 -o old.csv")["scales"], "old.csv.scales");
    shell.ok("features new -o new.csv");
    let old = lines(&shell, "old.csv");
    assert_ne!(old[0], lines(&shell, "new.csv")[0]);

    shell.ok("features old --min-weight 2 -o old.npz");
    shell.ok("train old --method bank --min-weight 2 -o old.model");
    for like in ["old.csv", "old.npz", "old.model"] {
        shell.ok(&format!("features old/b/n5.edges new/a --like {like} -o like.csv"));
        let found = lines(&shell, "like.csv");
        assert_eq!(
            (&found[0], &found[1]),
            (&old[0], &old[6].replace("n5,b,", "n5,\"\",")),
            "{like}"
        );
    }
    shell.refuses("features new --like old.csv --seed 1 -o x.csv", "takes no others");
    shell.write("plain.edges", "a b\nb c\n");
    shell.refuses("features plain.edges --like old.csv -o x.csv", "has no weights");
    shell.write("old.csv.scales", &shell.read("new.csv.scales"));
    shell.refuses("features new --like old.csv -o x.csv", "scales of another table");
    shell.write("old.csv.scales", "{");
    shell.refuses("features new --like old.csv -o x.csv", "damaged");
    std::fs::remove_file(shell.path("old.csv.scales")).unwrap();
    shell.refuses("features new --like old.csv -o x.csv", "not in old.csv.scales");
}

#[test]
fn a_table_of_the_topology_has_no_scales() {
    let shell = Shell::new();
    write_rings(&shell, "data", 1);
    shell.ok("features data -o table.csv");
    shell.ok("features data --ignore weights -o table.csv");
    assert_eq!(shell.listing(), ["data", "table.csv"]);
    shell.ok("features data --like table.csv -o like.csv");
    assert_eq!(shell.read("like.csv"), shell.read("table.csv"));
}

#[test]
fn names_are_columns() {
    let shell = Shell::new();
    write_rings(&shell, "data", 1);
    shell.ok("features data --method names --ignore weights -o names.csv");
    let table = lines(&shell, "names.csv");
    assert_eq!(
        table[0],
        "graph,class,node:AKT1,node:EGFR,node:KRAS,node:MYC,node:PTEN,node:TP53,edge:AKT1--KRAS,\
         edge:AKT1--PTEN,edge:AKT1--TP53,edge:EGFR--MYC,edge:EGFR--TP53,edge:KRAS--MYC,edge:PTEN--TP53"
    );
    assert_eq!(table[1], "n0,a,1,1,1,1,0,1,1,0,1,1,1,1,0");
    assert_eq!(shell.json("evaluate names.csv --folds 3 --groups none")["accuracy"], 1.0);

    shell.write("new.edges", "TP53 EGFR\nEGFR JUN\n");
    shell.ok("features new.edges --like names.csv -o new.csv");
    let new = lines(&shell, "new.csv");
    assert_eq!((&new[0], &*new[1]), (&table[0], "new,\"\",0,1,0,0,0,1,0,0,0,0,1,0,0"));
    shell.write("new.edges", "TP53 FOS\nFOS JUN\n");
    shell.refuses("features new.edges --like names.csv -o x.csv", "2 of its 3 nodes' names");
}

#[test]
fn stored_scales_still_open() {
    let text = include_str!("fixtures/weights-1.scales");
    let (space, reading) = FeatureSpace::from_json::<ReadOptions>(text).unwrap();
    assert_eq!((&*space.title(), reading.min_weight), ("bank with weights", Some(2.0)));
    assert_eq!(space.column_names()[0], "automaton_0_step_1_51ac64d0");
}
