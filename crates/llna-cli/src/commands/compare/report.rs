//! The results of a comparison, as a page.

use llna::compare::{Linkage, Size, Standing, Tree};
use llna_plot::{Compared, Comparison, Dendrogram, Merge};
use ndarray::Array2;

use super::findings::Findings;
use crate::pages;

/// The most networks whose distances are drawn.
const MAX_DRAWN: usize = 400;

/// All but the page's title, notes and provenance.
pub fn page(findings: &Findings, tree: &Tree, linkage: Linkage) -> Comparison {
    let comparison = &findings.comparison;
    let merges =
        tree.merges().iter().map(|merge| Merge { branches: merge.branches, height: merge.height });
    let network = |(standing, &(nodes, edges)): (&Standing, &(usize, usize))| Compared {
        nodes,
        edges,
        nearest: standing.nearest,
        distance: standing.distance,
        outlier_factor: standing.outlier_factor,
        outlier: standing.is_outlier(),
    };
    let stride = findings.names.len().div_ceil(MAX_DRAWN);
    let order: Vec<_> = tree.order().into_iter().step_by(stride).collect();
    let distance =
        |(row, column): (usize, usize)| comparison.distances()[(order[row], order[column])].into();
    Comparison {
        method: method(findings, linkage),
        tree: Dendrogram {
            names: findings.names.clone(),
            merges: merges.collect(),
            clusters: findings.clusters.clone(),
        },
        networks: findings.standings.iter().zip(comparison.sizes()).map(network).collect(),
        silhouette: findings.silhouette,
        size_share: findings.size_share,
        map: Some(pages::map(comparison.map())),
        distances: Array2::from_shape_fn([order.len(); 2], distance),
        order,
        ..Comparison::default()
    }
}

fn method(findings: &Findings, linkage: Linkage) -> String {
    let title = findings.title();
    let meaning = pages::terms([title.as_str()]).into_iter().next().unwrap_or_default().1;
    let size = match findings.size {
        Size::Kept => "Size counts as a difference.",
        Size::PerNode => "Counts are taken per node.",
        Size::Removed => {
            "Counts are taken per node, less what still follows size in these networks."
        }
    };
    let forks = match linkage {
        Linkage::Ward => "Ward’s distance, which grows with their sizes",
        Linkage::Average => "the mean distance between their members",
        Linkage::Complete => "the greatest distance between their members",
        Linkage::Single => "the least distance between their members",
    };
    format!(
        "The method is “{title}”: {meaning} Two networks are as far apart as their descriptions. \
         {size} The tree joins branches by {forks}."
    )
}
