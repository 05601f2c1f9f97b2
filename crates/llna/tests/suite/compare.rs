//! Distances, clusters, outliers and size.

use llna::compare::{Comparison, Linkage, Size, distances};
use llna::{Graph, Method, Options};

use crate::{dataset, on_threads, with_methods};

fn compare(graphs: &Vec<Graph>, size: Size) -> Comparison {
    Comparison::new(graphs, &Options::default(), size, &()).unwrap()
}

fn of_model(model: &str, count: u64, nodes: usize, seed: u64) -> Vec<Graph> {
    let generator = netgen::Generator::new(model.parse().unwrap(), nodes, 4.0).unwrap();
    (0..count).map(|index| generator.generate(netgen::derive_seed(seed, index))).collect()
}

/// Networks of two models in turn, with sizes from 100 to 3,200 nodes.
fn of_many_sizes() -> Vec<Graph> {
    (0..12).flat_map(|step| dataset(&["er", "ba"], 1, 100 << (step / 2), step).0).collect()
}

#[test]
fn four_models_fall_into_four_clusters() {
    let (graphs, _) = dataset(&["ba", "er", "ws", "geo"], 6, 300, 0);
    let comparison = compare(&graphs, Size::Kept);
    let models: Vec<_> = (0..24).map(|index| index / 6).collect();
    assert_eq!(comparison.tree(Linkage::Ward).clusters(4).unwrap(), models);
    assert!(comparison.silhouette(&models).unwrap() > 0.4);
    assert_eq!(comparison.size_share(), Some(0.0));
    for (index, standing) in comparison.standings().into_iter().enumerate() {
        assert!(
            standing.nearest != index
                && standing.nearest / 6 == index / 6
                && !standing.is_outlier()
        );
    }
}

#[test]
fn distances_are_those_between_the_vectors() {
    let (graphs, _) = dataset(&["ba", "ws"], 3, 60, 1);
    let options = Options::default();
    let describer = llna::Describer::new(&[options.descriptor(&graphs).unwrap()]).unwrap();
    let vectors = describer.matrices(&graphs, &()).unwrap().remove(0);
    let found = on_threads(3, || compare(&graphs, Size::Kept).distances().clone());
    assert_eq!(
        found,
        on_threads(1, || distances(&graphs, None, &options, Size::Kept, &()).unwrap())
    );
    assert_eq!(found, found.t());
    let to_one =
        distances(&graphs, Some(&graphs[..1].to_vec()), &options, Size::Kept, &()).unwrap();
    for ((a, b), &distance) in found.indexed_iter().chain(to_one.indexed_iter()) {
        let difference = &vectors.row(a) - &vectors.row(b);
        let expected = difference.dot(&difference).sqrt();
        assert!(
            (f64::from(distance) - expected).abs() <= 1e-3 * expected,
            "{distance}, {expected}"
        );
    }
}

#[test]
fn shape_leaves_size_out() {
    let graphs = of_many_sizes();
    let models: Vec<_> = (0..24).map(|index| index % 2).collect();
    let kept = compare(&graphs, Size::Kept);
    assert!(kept.size_share().unwrap() > 0.5);
    assert_ne!(kept.tree(Linkage::Ward).clusters(2).unwrap(), models);
    for (size, most) in [(Size::PerNode, 0.2), (Size::Removed, 0.01)] {
        let shape = compare(&graphs, size);
        assert!(shape.size_share().unwrap() < most, "{:?}", shape.size_share());
        assert_eq!(shape.tree(Linkage::Ward).clusters(2).unwrap(), models);
        let again = distances(&graphs[..2].to_vec(), Some(&graphs), &Options::default(), size, &());
        assert_eq!(again.unwrap().row(1), shape.distances().row(1));
    }
}

#[test]
fn two_copies_side_by_side_have_the_shape_of_one() {
    let one = of_model("ba", 1, 80, 2).remove(0);
    let two = Graph::from_edges(160, one.edges().flat_map(|(u, v)| [(u, v), (u + 80, v + 80)]));
    let graphs = vec![one, two.unwrap()];
    assert_eq!(compare(&graphs, Size::Removed).distances()[(0, 1)], 0.0);
    assert!(compare(&graphs, Size::Kept).distances()[(0, 1)] > 10.0);
}

#[test]
fn a_stranger_is_the_only_outlier_even_among_copies() {
    let mut graphs = of_model("ws", 12, 200, 3);
    graphs.extend(vec![graphs[0].clone(); 20]);
    graphs.extend(of_model("ba", 1, 200, 3));
    let standings = compare(&graphs, Size::Kept).standings();
    assert_eq!(Vec::from_iter((0..33).filter(|&index| standings[index].is_outlier())), [32]);
    assert_eq!((standings[20].nearest, standings[20].distance), (0, 0.0));
}

#[test]
fn newick_quotes_names_and_keeps_heights() {
    let (mut graphs, _) = dataset(&["ws", "ba"], 1, 50, 4);
    graphs.push(graphs[0].clone());
    let comparison = compare(&graphs, Size::Kept);
    let (tree, half) = (comparison.tree(Linkage::Average), comparison.distances()[(0, 1)] / 2.0);
    let newick = tree.to_newick(|index| ["a_1", "b.2", "it's (c):\n"][index]);
    assert_eq!(newick, format!("(b.2:{half},('a_1':0,'it''s (c): ':0):{half});\n"));
    assert_eq!(tree.order(), [1, 0, 2]);
    assert!(tree.clusters(3).unwrap_err().to_string().contains("only 2 different networks"));
}

#[test]
fn what_cannot_be_compared_is_refused() {
    let graphs = of_model("ws", 3, 30, 5);
    let refusal = |graphs: &[Graph], options: Options, size| {
        Comparison::new(&graphs.to_vec(), &options, size, &()).err().unwrap().to_string()
    };
    assert!(refusal(&graphs[..1], Options::default(), Size::Kept).ends_with("networks, not 1"));
    assert!(
        refusal(&graphs, with_methods(&[Method::Dtep]), Size::Removed).contains("only the bank")
    );
    assert!(compare(&graphs, Size::Kept).tree(Linkage::Single).clusters(4).is_err());
}
