//! `llna predict` for classes, numbers and several targets.

use serde_json::Value;

use crate::Shell;

/// With `m.csv`: chains of 3 to 32 carbons that end in oxygen or in nitrogen.
fn with_molecules() -> Shell {
    let row = |at: usize| {
        let (length, end) = (3 + at / 2, ["O", "N"][at % 2]);
        let size = if length > 17 { "long" } else { "short" };
        format!("{}{end},{end},{size},{length}.5,{}\n", "C".repeat(length), length as f64 / -4.0)
    };
    let shell = Shell::new();
    shell.write(
        "m.csv",
        &format!("smiles,end,size,mass,logs\n{}", String::from_iter((0..60).map(row))),
    );
    shell.write("new.smi", "CCCCCCCCCO =ol\nC1CC bad\nCCCCCCCCCCCCCCCCCCCCCCCCCN amine\n");
    shell
}

fn header(shell: &Shell) -> String {
    shell.read("out.csv").lines().next().unwrap().into()
}

fn number(value: &Value) -> f64 {
    value.as_f64().unwrap()
}

#[test]
fn classes_come_with_probabilities() {
    let shell = with_molecules();
    shell.ok("train m.csv --target end -o model");
    shell.refuses("predict model new.smi -o out.csv", "new.smi, line 2");
    let found = shell.json("predict model new.smi --skip-bad -o out.csv");
    assert_eq!(
        [&found[0]["class"], &found[1]["class"], &found[0]["smiles"]],
        ["O", "N", "CCCCCCCCCO"]
    );
    let [n, o] = ["N", "O"].map(|class| number(&found[0]["probabilities"][class]));
    assert!(o > n && (n + o - 1.0).abs() < 1e-9);
    assert_eq!(
        header(&shell),
        "graph,class,score,novel,nearest,probability_N,probability_O,smiles"
    );
    assert!(shell.read("out.csv").contains(&format!(",{n:?},{o:?},CCCCCCCCCO\n")));
    assert!(shell.read("out.csv").contains("\n'=ol,O,"));
}

#[test]
fn numbers_come_with_intervals() {
    let shell = with_molecules();
    shell.ok("train m.csv --target mass -o model");
    let found = shell.json("predict model new.smi --skip-bad -o out.csv");
    let [low, high] = [0, 1].map(|end| number(&found[1]["interval"][end]));
    let value = number(&found[1]["value"]);
    assert!(low < value && value < high && (value - 25.5).abs() < 1.0, "{found}");
    assert_eq!(found[1]["nearest"][0]["value"], 25.5);
    assert_eq!(header(&shell), "graph,value,low,high,novel,nearest,smiles");
    assert!(shell.ok("predict model new.smi --skip-bad").0.contains("90% interval"));
}

#[test]
fn several_targets_each_get_their_columns() {
    let shell = with_molecules();
    shell.ok("train m.csv --target end,size -o model");
    let found = shell.json("predict model new.smi --skip-bad -o out.csv");
    let size = &found[1]["targets"][1];
    assert_eq!([&size["target"], &size["class"]], ["size", "long"]);
    assert!(
        header(&shell).starts_with("graph,novel,nearest,end_class,end_score,end_probability_N,")
    );
    shell.ok("train m.csv --target mass,logs -o model");
    shell.ok("predict model new.smi --skip-bad -o out.csv");
    assert!(header(&shell).ends_with("mass_high,logs_value,logs_low,logs_high,smiles"));
}

#[test]
fn a_long_input_is_one_list_and_a_late_fault_leaves_nothing() {
    let shell = with_molecules();
    shell.ok("train m.csv --target end --method structural -o model");
    let library = "CCCO\nCCCCN\nCC(C)O\n".repeat(1500);
    shell.write("many.smi", &library);
    let found = shell.json("predict model many.smi -o out.csv");
    let found = found.as_array().unwrap();
    assert_eq!((found.len(), shell.read("out.csv").lines().count()), (4500, 4501));
    for (at, answer) in found.iter().enumerate() {
        assert_eq!(answer["graph"], format!("many_{}", at + 1));
        assert_eq!(answer["score"], found[at % 3]["score"]);
    }
    assert_eq!(shell.ok("predict model many.smi").0.lines().count(), 4501);
    shell.write("many.smi", &(library + "C(\n"));
    shell.refuses("predict model many.smi --json -o late.csv", "line 4501");
}

/// The models were written by 0.2.0, and the answers are those that it gave.
#[test]
fn stored_models_of_format_2_predict_as_they_did() {
    let shell = Shell::new();
    for (name, packed) in [
        ("classes", &include_bytes!("fixtures/classes-2.model.gz")[..]),
        ("molecules", include_bytes!("fixtures/molecules-2.model.gz")),
    ] {
        let mut file = std::fs::File::create(shell.path(name)).unwrap();
        std::io::copy(&mut flate2::read::GzDecoder::new(packed), &mut file).unwrap();
    }
    let near = |value: &Value, was: f64| assert!((number(value) - was).abs() < 1e-4, "{value}");

    shell.write("ring.csv", "source,target,weight\na,b,1.2\nb,c,1.5\nc,d,1.1\nd,a,1.9\nd,e,1.4\n");
    let ring = &shell.json("predict classes ring.csv")[0];
    assert!(ring["class"] == "even" && ring["nearest"][0]["graph"] == "uneven0", "{ring}");
    near(&ring["score"], 0.14602);
    near(&ring["probabilities"]["even"], 0.59339);
    near(&ring["nearest"][0]["distance"], 0.91721);

    shell.write("new.smi", "CCCN\n");
    let amine = &shell.json("predict molecules new.smi")[0];
    near(&amine["value"], 6.20722);
    near(&amine["interval"][1], 8.02793);
    near(&amine["nearest"][0]["distance"], 1.40302);
}
