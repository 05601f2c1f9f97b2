use llna::{Graph, Method, Model, Networks};

use crate::{PLAIN_METHODS, dataset, with_methods};

const MODELS: [&str; 3] = ["ba", "er", "ws"];

#[test]
fn every_method_survives_its_file() {
    let (training, classes) = dataset(&MODELS, 10, 300, 0);
    let (mut fresh, _) = dataset(&["ba", "ws"], 2, 300, 1);
    fresh.push(Graph::from_edges(40, (0..40).flat_map(|u| (0..u).map(move |v| (u, v)))).unwrap());
    for method in PLAIN_METHODS.into_iter().chain([Method::Auto]) {
        let model = Model::train(&training, &classes, &with_methods(&[method]), &()).unwrap();
        let opened = Model::from_bytes(&model.to_bytes()).unwrap();
        let predictions = opened.predict(&fresh, &()).unwrap();
        assert_eq!(predictions, model.predict(&fresh, &()).unwrap());
        let found: Vec<_> = predictions[..4].iter().map(|p| &opened.classes()[p.class]).collect();
        assert_eq!(found, ["ba", "ba", "ws", "ws"], "{method}");
        assert!(predictions[4].novel, "{method}");

        let own = &opened.predict(&vec![training[12].clone()], &()).unwrap()[0];
        assert_eq!(opened.training_names()[own.neighbors[0].row], training.name(12));
        assert!(!own.novel, "{method}");
    }
}

#[test]
fn damaged_and_newer_files_are_refused() {
    let (training, classes) = dataset(&MODELS, 3, 30, 0);
    let options = with_methods(&[Method::Structural]);
    let bytes = Model::train(&training, &classes, &options, &()).unwrap().to_bytes();
    let refusal = |bytes: &[u8]| Model::from_bytes(bytes).unwrap_err().to_string();
    let flipped = |at: usize| [&bytes[..at], &[bytes[at] ^ 2], &bytes[at + 1..]].concat();
    assert_eq!(refusal(b"graph,class\n"), "this is not an llna model");
    assert!(refusal(&[&bytes[..8], &[3], &bytes[9..]].concat()).contains("format version 3"));
    for at in 12..bytes.len() {
        assert!(
            refusal(&flipped(at)).contains("damaged") && refusal(&bytes[..at]).contains("damaged")
        );
    }
}

/// Never regenerate these files: users have such models. A change that breaks this test needs a
/// new format version, and code that still gives the old models their old vectors.
#[test]
fn models_of_format_1_predict_as_they_did() {
    let probes: Vec<_> = [(30u32, 7), (45, 2), (64, 11)]
        .into_iter()
        .map(|(nodes, stride)| {
            let edges =
                (1..nodes).flat_map(move |v| [(v, v - 1), (v, v * v * stride % (v + 3) % nodes)]);
            Graph::from_edges(nodes as usize, edges).unwrap()
        })
        .collect();
    let folder = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/suite/fixtures");
    let expected = std::fs::read_to_string(folder.join("predictions-1.txt")).unwrap();
    let mut found = String::new();
    for method in PLAIN_METHODS {
        let bytes = std::fs::read(folder.join(format!("{method}-1.model"))).unwrap();
        let model = Model::from_bytes(&bytes).unwrap();
        for p in model.predict(&probes, &()).unwrap() {
            let (class, nearest) =
                (&model.classes()[p.class], &model.training_names()[p.neighbors[0].row]);
            let distance = p.neighbors[0].distance;
            found += &format!(
                "{}: {class} {:.4} {} {nearest} {distance:.3}\n",
                model.descriptor(),
                p.score,
                p.novel
            );
        }
    }
    assert!(found.lines().eq(expected.lines()), "{found}");
}

/// The same for a bank on node labels, a model with reading options, and an approximated one.
#[cfg(feature = "files")]
#[test]
fn models_of_format_1_read_files_as_they_did_and_survive_format_2() {
    let folder = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/suite/fixtures");
    let read = |name: &str| std::fs::read(folder.join(name)).unwrap();
    let mut approximated = Vec::new();
    std::io::copy(
        &mut flate2::read::GzDecoder::new(&read("approximated-1.model.gz")[..]),
        &mut approximated,
    )
    .unwrap();
    let mut found = String::new();
    for (name, bytes) in [
        ("labelled", read("labelled-1.model")),
        ("reading", read("reading-1.model")),
        ("approximated", approximated),
    ] {
        let model = Model::from_bytes(&bytes).unwrap();
        let (migrated, reading) =
            (Model::from_bytes(&model.to_bytes()).unwrap(), model.reading().unwrap());
        assert_eq!(migrated.reading().unwrap(), reading);
        assert_eq!(
            reading.merge_compartments && reading.drop_metabolites == ["atp", "h2o"],
            name == "reading"
        );
        let probes =
            llna::files::open_like(&[folder.join("probes")], &Default::default(), &reading, &())
                .unwrap();
        let predictions = model.predict(&probes, &()).unwrap();
        assert_eq!(migrated.predict(&probes, &()).unwrap(), predictions);
        for (index, p) in predictions.iter().enumerate() {
            let (probe, class, near) =
                (probes.name(index), &model.classes()[p.class], p.neighbors[0]);
            let nearest = &model.training_names()[near.row];
            found += &format!(
                "{name} {probe}: {class} {:.4} {} {nearest} {:.3}\n",
                p.score, p.novel, near.distance
            );
        }
    }
    assert!(found.lines().eq(String::from_utf8(read("probes-1.txt")).unwrap().lines()), "{found}");
}

#[cfg(feature = "files")]
#[test]
fn a_model_of_format_1_takes_a_line_of_labels_for_one_label() {
    let folder = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/suite/fixtures");
    let model =
        Model::from_bytes(&std::fs::read(folder.join("labelled-1.model")).unwrap()).unwrap();
    let set = tempfile::tempdir().unwrap();
    for (part, text) in
        [("A", "1, 2\n2, 1\n"), ("graph_indicator", "1\n1\n"), ("node_labels", "0, 3\n1, 2\n")]
    {
        std::fs::write(set.path().join(format!("set_{part}.txt")), text).unwrap();
    }
    let read =
        llna::files::open_like(&[set.path()], &Default::default(), &model.reading().unwrap(), &())
            .unwrap();
    let graph = read.graph(0).unwrap();
    assert_eq!(graph.node_labels().len(), 1);
    assert_eq!(graph.labels().unwrap(), ["0, 3", "1, 2"].map(netgraph::Label::of));
}
