//! The tree of a hierarchical clustering.

use maud::{Markup, html};

use crate::draw::colour::{INK, MUTED, Rgb, category};
use crate::draw::numbers::grouped;
use crate::draw::text::{Anchor, abridged};
use crate::error::{
    DRAWABLE, PlotError, require_count, require_indices, require_some, require_within,
};
use crate::svg::chart::{AXIS_HEIGHT, Scale};
use crate::svg::document::{Point, Svg, WIDTH, fit, line, text, text_width};
use crate::svg::legend::Symbol;

/// With more leaves than this, the lowest branches are drawn as one line each.
pub(crate) const MAX_ROWS: usize = 80;
const ROW_HEIGHT: f64 = 14.0;

/// The joining of two branches. Of n leaves, 0 to n − 1 are the leaves themselves and n + i is
/// what merge i made, as in SciPy's linkage matrix.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Merge {
    /// The two branches, of which the first is drawn above the second.
    pub branches: [usize; 2],
    /// The distance between them.
    pub height: f64,
}

/// A tree with named leaves.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Dendrogram {
    /// The name of each leaf.
    pub names: Vec<String>,
    /// One fewer than the leaves, from the lowest to the root.
    pub merges: Vec<Merge>,
    /// Each leaf's cluster, from 0, which colours its branch; or none.
    pub clusters: Vec<usize>,
}

/// What lies below a point of the tree.
#[derive(Clone, Copy)]
struct Branch {
    leaves: usize,
    first_leaf: usize,
    /// The cluster of all its leaves, if they agree.
    cluster: Option<usize>,
}

impl Branch {
    fn colour(self) -> Rgb {
        self.cluster.map_or(MUTED, category)
    }
}

impl Dendrogram {
    /// The tree as an SVG file, with the root on the left. Of more than 80 leaves it shows the top
    /// 80 branches, each with its size.
    pub fn to_svg(&self) -> Result<String, PlotError> {
        self.check()?;
        Ok(self.figure().to_file())
    }

    pub(crate) fn check(&self) -> Result<(), PlotError> {
        let leaves = self.names.len();
        require_some("leaves", leaves)?;
        require_count("merges", leaves - 1, self.merges.len())?;
        if !self.clusters.is_empty() {
            require_count("clusters of leaves", leaves, self.clusters.len())?;
            require_indices("cluster", leaves, self.clusters.iter().copied())?;
        }
        let mut free = vec![true; leaves];
        for merge in &self.merges {
            require_within("height", 0.0..=*DRAWABLE.end(), merge.height)?;
            for branch in merge.branches {
                if !free.get_mut(branch).is_some_and(std::mem::take) {
                    return Err(PlotError::OutOfRange { what: "branch", value: branch as f64 });
                }
            }
            free.push(true);
        }
        Ok(())
    }

    fn branches(&self) -> Vec<Branch> {
        let leaf = |leaf| Branch {
            leaves: 1,
            first_leaf: leaf,
            cluster: self.clusters.get(leaf).copied(),
        };
        let mut branches: Vec<_> = (0..self.names.len()).map(leaf).collect();
        for merge in &self.merges {
            let [upper, lower] = merge.branches.map(|branch| branches[branch]);
            let cluster = upper.cluster.filter(|_| upper.cluster == lower.cluster);
            branches.push(Branch { leaves: upper.leaves + lower.leaves, cluster, ..upper });
        }
        branches
    }

    /// The branches from `first_drawn` on are split; these are the ends that are left, top first.
    fn tips(&self, first_drawn: usize) -> Vec<usize> {
        let (mut tips, mut waiting) = (Vec::new(), vec![2 * self.names.len() - 2]);
        while let Some(branch) = waiting.pop() {
            if branch < first_drawn {
                tips.push(branch);
            } else {
                waiting.extend(self.merges[branch - self.names.len()].branches.into_iter().rev());
            }
        }
        tips
    }

    pub(crate) fn figure(&self) -> Svg {
        let (leaves, branches) = (self.names.len(), self.branches());
        let hidden = leaves.saturating_sub(MAX_ROWS);
        let tips = self.tips(leaves + hidden);
        let name =
            |&tip: &usize| match (branches[tip].leaves, &self.names[branches[tip].first_leaf]) {
                (1, name) => fit(name, 210.0),
                (size, name) => {
                    format!("{} + {}", fit(&abridged(name, 60), 160.0), grouped(size - 1))
                }
            };
        let names: Vec<_> = tips.iter().map(name).collect();
        // The names are set a little smaller than other text.
        let right =
            WIDTH - 14.0 - 0.9 * names.iter().map(|name| text_width(name)).fold(0.0, f64::max);
        let tallest = self.merges.iter().map(|merge| merge.height).fold(0.0, f64::max);
        let values = [0.0, if tallest > 1e-90 { 1.03 * tallest } else { 1.0 }];
        let scale = Scale { values, pixels: [right, 14.0] };

        let mut places: Vec<Point> = vec![[right, 0.0]; branches.len()];
        for (row, &tip) in tips.iter().enumerate() {
            places[tip][1] = 10.0 + row as f64 * ROW_HEIGHT;
        }
        let mut forks: Vec<Markup> = Vec::new();
        for (index, merge) in self.merges.iter().enumerate().skip(hidden) {
            let [upper, lower] = merge.branches.map(|branch| places[branch][1]);
            let fork = [scale.at(merge.height), (upper + lower) / 2.0];
            places[leaves + index] = fork;
            for branch in merge.branches {
                let (end, colour) = (places[branch], branches[branch].colour());
                forks.push(line([fork, [fork[0], end[1]], end], colour, 1.3));
            }
        }
        let bottom = 6.0 + tips.len() as f64 * ROW_HEIGHT;
        let body = html! {
            (scale.horizontal_axis([2.0, bottom], "Distance"))
            @for fork in forks { (fork) }
            g font-size="88%" { @for (&tip, name) in tips.iter().zip(&names) {
                @let y = places[tip][1];
                @if let Some(cluster) = branches[tip].cluster {
                    (Symbol::of_class(cluster).draw([right, y], 3.2, None))
                }
                (text(name, [right + 8.0, y], Anchor::Start, INK))
            } }
        };
        Svg::new("A dendrogram", bottom + AXIS_HEIGHT, body)
    }
}
