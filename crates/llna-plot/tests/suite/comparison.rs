//! Dendrograms, and the page of a comparison.

use llna_plot::{Compared, Comparison, Dendrogram, Map, Merge};
use ndarray::Array2;

use crate::{saved_figures, section, verdict, words};

/// A tree as deep as it can be: each leaf in turn joins those before it.
fn chain(leaves: usize, text: impl Fn(usize) -> String) -> Dendrogram {
    let merge = |leaf: usize| Merge {
        branches: [if leaf == 1 { 0 } else { leaves + leaf - 2 }, leaf],
        height: leaf as f64,
    };
    Dendrogram {
        names: (0..leaves).map(text).collect(),
        merges: (1..leaves).map(merge).collect(),
        clusters: (0..leaves).map(|leaf| usize::from(leaf == leaves - 1)).collect(),
    }
}

fn comparison(count: usize, text: impl Fn(usize) -> String) -> Comparison {
    let network = |index: usize| Compared {
        nodes: 10 + index,
        edges: 20,
        nearest: index.max(1) - 1,
        distance: 0.5,
        outlier_factor: index as f64,
        outlier: index == count - 1,
    };
    let points = (0..count).map(|index| Some([index as f64; 2])).collect();
    Comparison {
        title: text(0),
        method: text(0),
        tree: chain(count, &text),
        networks: (0..count).map(network).collect(),
        silhouette: Some(0.3),
        size_share: Some(0.96),
        map: Some(Map { points, variance: Some([1.0, 0.0]), caption: text(0) }),
        order: (0..count).collect(),
        distances: Array2::from_shape_fn((count, count), |(a, b)| a.abs_diff(b) as f64),
        ..Comparison::default()
    }
}

#[test]
fn the_page_states_clusters_outliers_and_size() {
    let page = comparison(5, |index| format!("n{index}")).to_html().unwrap();
    assert_eq!(
        verdict(&page),
        "Of 5 networks, cut into 2 clusters, 1 stands apart from the rest, and size alone explains \
         96% of how far apart they are."
    );
    assert!(section(&page, "clusters").ends_with("1 n0, n3 4 10 to 13 20 2 n4 1 14 20"));
    assert!(section(&page, "outliers").ends_with("n4 n3 0.500 4.0"));
    assert_eq!(saved_figures(&page), ["map", "tree", "distances"]);
}

#[test]
fn names_stay_text() {
    for count in [2, 30, 100] {
        let page = comparison(count, |_| "\"><i>\0</title></svg>".into()).to_html().unwrap();
        assert!(!page.contains("<i>") && saved_figures(&page).len() == 3);
    }
}

#[test]
fn a_deep_tree_is_cut_to_its_top() {
    let words = words(&chain(100_000, |leaf| format!("n{leaf}")).to_svg().unwrap());
    assert!(words.contains("n0 + 99,920 n99921 n99922") && words.ends_with("n99999"), "{words}");
}

#[test]
fn what_is_no_tree_is_refused() {
    let mut tree = chain(3, |_| String::new());
    for (branches, message) in [([0, 2], "branch 0"), ([4, 2], "branch 4")] {
        tree.merges[1].branches = branches;
        assert_eq!(tree.to_svg().unwrap_err().to_string(), format!("{message} is out of range"));
    }
}
