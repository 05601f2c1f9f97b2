//! Hierarchical clusters, and their tree in Newick's notation.

use std::str::FromStr;

use ndarray::ArrayView2;
use rayon::prelude::*;

use crate::Error;

/// How far apart two clusters count as being.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Linkage {
    /// Ward's: by how much joining them adds to the scatter within clusters.
    #[default]
    Ward,
    /// The mean distance between their members (UPGMA).
    Average,
    /// The greatest distance between their members.
    Complete,
    /// The least distance between their members.
    Single,
}

impl FromStr for Linkage {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        match &*name.to_lowercase() {
            "ward" => Ok(Self::Ward),
            "average" | "upgma" => Ok(Self::Average),
            "complete" => Ok(Self::Complete),
            "single" => Ok(Self::Single),
            _ => Err(Error::Setting("the linkage is ward, average, complete or single".into())),
        }
    }
}

/// The joining of two branches. Of n networks, 0 to n − 1 are the leaves and n + i is what merge i
/// made, as in SciPy's linkage matrix.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Merge {
    /// The two branches.
    pub branches: [usize; 2],
    /// The distance between them.
    pub height: f64,
}

/// Networks joined two branches at a time, the nearest first.
#[derive(Debug, Clone, PartialEq)]
pub struct Tree {
    merges: Vec<Merge>,
}

impl Tree {
    /// `distances` is square, finite and not empty.
    pub(super) fn new(distances: ArrayView2<'_, f32>, linkage: Linkage) -> Self {
        let count = distances.nrows();
        let mut pairs = Vec::with_capacity(count * (count - 1) / 2);
        for (index, row) in distances.rows().into_iter().enumerate() {
            pairs.extend(row.iter().skip(index + 1));
        }
        let method = match linkage {
            Linkage::Ward => kodama::Method::Ward,
            Linkage::Average => kodama::Method::Average,
            Linkage::Complete => kodama::Method::Complete,
            Linkage::Single => kodama::Method::Single,
        };
        let merge = |step: &kodama::Step<f32>| Merge {
            branches: [step.cluster1, step.cluster2],
            // Rounding can leave the square of a distance of 0 just below it, and its root NaN.
            height: step.dissimilarity.max(0.0).into(),
        };
        Self {
            merges: kodama::linkage(&mut pairs, count, method).steps().iter().map(merge).collect(),
        }
    }

    /// From the lowest to the root; one fewer than the networks.
    pub fn merges(&self) -> &[Merge] {
        &self.merges
    }

    fn leaves(&self) -> usize {
        self.merges.len() + 1
    }

    fn merge(&self, branch: usize) -> Option<&Merge> {
        self.merges.get(branch.checked_sub(self.leaves())?)
    }

    /// The networks from one side of the tree to the other.
    pub fn order(&self) -> Vec<usize> {
        let (mut order, mut waiting) = (Vec::new(), vec![2 * self.merges.len()]);
        while let Some(branch) = waiting.pop() {
            match self.merge(branch) {
                Some(merge) => waiting.extend(merge.branches.into_iter().rev()),
                None => order.push(branch),
            }
        }
        order
    }

    /// Each network's cluster when the tree is cut into `count`. They are numbered from 0, in the
    /// order of their first networks.
    pub fn clusters(&self, count: usize) -> Result<Vec<usize>, Error> {
        let leaves = self.leaves();
        if !(1..=leaves).contains(&count) {
            return Err(Error::Setting(format!(
                "{leaves} networks make from 1 to {leaves} clusters, not {count}"
            )));
        }
        if count > 1 && self.merges[leaves - count].height == 0.0 {
            let distinct = 1 + self.merges.iter().filter(|merge| merge.height > 0.0).count();
            return Err(Error::Data(format!(
                "the method sees only {distinct} different networks, too few for {count} clusters"
            )));
        }
        let mut tops = Vec::from_iter(0..2 * leaves - count);
        for (index, merge) in self.merges[..leaves - count].iter().enumerate().rev() {
            merge.branches.iter().for_each(|&branch| tops[branch] = tops[leaves + index]);
        }
        let mut numbers = std::collections::HashMap::new();
        let number = |&top: &usize| {
            let unused = numbers.len();
            *numbers.entry(top).or_insert(unused)
        };
        Ok(tops[..leaves].iter().map(number).collect())
    }

    /// The tree as a line of Newick, with `name` for each network. The path between two leaves is
    /// as long as the height at which they join.
    pub fn to_newick<S: AsRef<str>>(&self, name: impl Fn(usize) -> S) -> String {
        enum Task {
            Open { branch: usize, parent: Option<f64> },
            Write(String),
        }
        // A tree can be as deep as it has leaves, which is too deep for recursion.
        let mut tasks = vec![Task::Open { branch: 2 * self.merges.len(), parent: None }];
        let mut text = String::new();
        while let Some(task) = tasks.pop() {
            let (branch, parent) = match task {
                Task::Open { branch, parent } => (branch, parent),
                Task::Write(piece) => {
                    text += &piece;
                    continue;
                }
            };
            let height = self.merge(branch).map_or(0.0, |merge| merge.height);
            let length = parent.map(|parent| ((parent - height).max(0.0) / 2.0) as f32);
            let end = length.map_or(";\n".into(), |length| format!(":{length}"));
            if let Some(merge) = self.merge(branch) {
                let [first, second] =
                    merge.branches.map(|branch| Task::Open { branch, parent: Some(height) });
                tasks.extend([
                    Task::Write(format!("){end}")),
                    second,
                    Task::Write(",".into()),
                    first,
                ]);
                text.push('(');
            } else {
                text += &(label(name(branch).as_ref()) + &end);
            }
        }
        text
    }
}

/// A name as Newick has it. Outside quotes an underscore would be read as a space. Readers differ
/// on backslashes, and none takes a line break.
fn label(name: &str) -> String {
    if !name.is_empty() && name.chars().all(|c| c.is_ascii_alphanumeric() || ".-".contains(c)) {
        return name.into();
    }
    format!("'{}'", name.replace(char::is_control, " ").replace('\\', "/").replace('\'', "''"))
}

/// The mean over the networks of (b − a) / max(a, b), where a is a network's mean distance from the
/// rest of its cluster and b that from the nearest other cluster; 0 for a network on its own.
pub(super) fn silhouette(distances: ArrayView2<'_, f32>, clusters: &[usize]) -> f64 {
    let mut sizes = vec![0.0; clusters.iter().max().map_or(0, |last| last + 1)];
    clusters.iter().for_each(|&cluster| sizes[cluster] += 1.0);
    let of_network = |(network, &own): (usize, &usize)| {
        let mut sums = vec![0.0; sizes.len()];
        for (&distance, &cluster) in distances.row(network).iter().zip(clusters) {
            sums[cluster] += f64::from(distance);
        }
        let within = sums[own] / (sizes[own] - 1.0);
        let others = (0..sizes.len()).filter(|&cluster| cluster != own);
        let nearest =
            others.map(|cluster| sums[cluster] / sizes[cluster]).fold(f64::INFINITY, f64::min);
        let value = (nearest - within) / within.max(nearest);
        if value.is_finite() { value } else { 0.0 }
    };
    let values: Vec<f64> = clusters.par_iter().enumerate().map(of_network).collect();
    values.iter().sum::<f64>() / values.len() as f64
}
