//! The page of a comparison.

use maud::{Markup, html};

use super::data::{Compared, Comparison};
use crate::charts::dendrogram::MAX_ROWS;
use crate::charts::matrix::{HeatMap, Writing};
use crate::draw::numbers::{counted, evenly, extent, grouped, percent, round_ticks, significant};
use crate::draw::text::abridged;
use crate::error::PlotError;
use crate::page::frame::{Page, notes};
use crate::page::markup::{card, name, wide_figure};
use crate::page::table::{Cell, Table};

const MAX_TABLE_ROWS: usize = 500;

/// The members of each cluster, or of the whole, and whether each is an outlier.
type Members = [Vec<(usize, bool)>];

impl Comparison {
    /// The comparison as one HTML page, which loads nothing and runs no script. Each figure has a
    /// link that saves it as SVG. The page says so wherever it shows only a part.
    pub fn to_html(&self) -> Result<String, PlotError> {
        self.check()?;
        let members = self.members();
        let sections = vec![
            notes(&self.notes),
            ("map", "Map", self.map(&members)),
            ("tree", "Tree", Some(self.tree())),
            ("clusters", "Clusters", self.clusters(&members)),
            ("distances", "Distances", self.heat_map()),
            ("outliers", "Outliers", Some(self.outlier_table())),
            ("nearest", "Nearest", Some(self.nearest())),
        ];
        let (title, provenance) = (&self.title, &self.provenance);
        let opening = self.opening(members.len());
        Ok(Page { kind: "Comparison", title, opening, sections, provenance }.into_html())
    }

    /// The most remote first.
    fn outliers(&self) -> Vec<usize> {
        let factor = |index: usize| self.networks[index].outlier_factor;
        let all = 0..self.networks.len();
        let mut outliers: Vec<_> = all.filter(|&index| self.networks[index].outlier).collect();
        outliers.sort_by(|&a, &b| factor(b).total_cmp(&factor(a)));
        outliers
    }

    fn opening(&self, clusters: usize) -> Markup {
        let (networks, outliers) = (self.networks.len(), self.outliers().len());
        let size_share = self.size_share.map(|share| percent(share, 0) + "%");
        html! {
            p.verdict {
                "Of " (counted(networks, "network", "networks"))
                @if clusters > 1 { ", cut into " (grouped(clusters)) " clusters" } ", "
                b { @if outliers == 0 { "none" } @else { (grouped(outliers)) } }
                @if outliers > 1 { " stand" } @else { " stands" } " apart from the rest"
                @if let Some(share) = &size_share {
                    ", and size alone explains " b { (share) } " of how far apart they are"
                }
                "."
            }
            p.caption { (abridged(&self.method, 2000)) }
            div.cards {
                (card("Networks", &grouped(networks), html! {}))
                @if let Some(silhouette) = self.silhouette {
                    (card("Clusters", &grouped(clusters), html! { (separation(silhouette)) }))
                }
                (card("Outliers", &grouped(outliers), html! {}))
                @if let Some(share) = &size_share {
                    (card("Explained by size", share, html! { "the number of nodes" }))
                }
            }
        }
    }

    fn map(&self, members: &Members) -> Option<Markup> {
        let name =
            |number| if members.len() > 1 { format!("Cluster {number}") } else { String::new() };
        let clusters: Vec<_> = (1..=members.len()).map(name).collect();
        Some(self.map.as_ref()?.by_class(&self.tree.names, &clusters, members, "outlier"))
    }

    fn tree(&self) -> Markup {
        let caption = html! {
            "The most similar networks are joined first, on the right. A fork stands at the "
            "distance between its two branches."
            @if self.networks.len() > MAX_ROWS {
                " This is the top of the tree: a line such as “name + 12” stands for that network "
                "and 12 others."
            }
            @if !self.tree.clusters.is_empty() { " Colours and marks are those of the clusters." }
        };
        wide_figure(&self.tree.figure(), "tree", caption)
    }

    fn clusters(&self, members: &Members) -> Option<Markup> {
        self.tree.clusters.first()?;
        let filled = members.iter().enumerate().filter(|(_, members)| !members.is_empty());
        let rows = filled.take(MAX_TABLE_ROWS).map(|(cluster, members)| {
            let range = |size: fn(&Compared) -> usize| match extent(
                members.iter().map(|&(index, _)| size(&self.networks[index]) as f64),
            ) {
                [low, high] if low == high => grouped(low),
                [low, high] => format!("{} to {}", grouped(low), grouped(high)),
            };
            let examples =
                evenly(members.len(), 2).map(|at| abridged(&self.tree.names[members[at].0], 28));
            let examples =
                Cell::name(&examples.collect::<Vec<_>>().join(", ")).numbered(cluster + 1);
            let figures = [grouped(members.len()), range(|one| one.nodes), range(|one| one.edges)];
            [examples].into_iter().chain(figures.map(Cell::number))
        });
        Some(html! {
            p.caption {
                "The clusters are the branches below a cut through the tree."
                @if let Some(silhouette) = self.silhouette {
                    " They are " (separation(silhouette)) ": their mean silhouette is "
                    (format!("{silhouette:.2}").replace('-', "−")) ", where 0 means that a network "
                    "lies as near to another cluster as to its own, and 1 is the most."
                }
            }
            (Table::new(["Cluster, with examples", "Networks", "Nodes", "Edges"], rows))
        })
    }

    fn heat_map(&self) -> Option<Markup> {
        self.order.first()?;
        let names: Vec<_> =
            self.order.iter().map(|&index| self.tree.names[index].clone()).collect();
        let farthest = self.distances.iter().copied().fold(1e-90, f64::max);
        let writing = |at: (usize, usize), decimals: usize| {
            let (distance, [a, b]) =
                (self.distances[at], [at.0, at.1].map(|one| abridged(&names[one], 40)));
            let figure = if decimals > 0 { significant(distance, 2) } else { String::new() };
            Writing {
                figure,
                detail: String::new(),
                tooltip: format!("{a}\n{b}\n{}", significant(distance, 3)),
            }
        };
        let map = HeatMap {
            names: &names,
            axes: ["Network", "Network, in the tree’s order"],
            shade: &|at| self.distances[at] / farthest,
            writing: &writing,
            scale: (&round_ticks([0.0, farthest], 4), "Distance"),
        };
        let caption = html! {
            "The distance between every two networks. A pale square on the diagonal is a set of "
            "networks that resemble each other."
            @if names.len() < self.networks.len() {
                " It shows " (grouped(names.len())) " of the " (grouped(self.networks.len()))
                ", evenly spaced along the tree."
            }
        };
        Some(wide_figure(&map.to_svg("The distances"), "distances", caption))
    }

    /// A network's name, its nearest and its distance from that.
    fn neighbour_cells(&self, index: usize) -> impl Iterator<Item = Cell> {
        let network = &self.networks[index];
        let names = [index, network.nearest].map(|index| Cell::name(&self.tree.names[index]));
        names.into_iter().chain([Cell::number(significant(network.distance, 3))])
    }

    fn outlier_table(&self) -> Markup {
        let outliers = self.outliers();
        let rows = outliers.iter().take(MAX_TABLE_ROWS).map(|&index| {
            let factor = significant(self.networks[index].outlier_factor, 2);
            self.neighbour_cells(index).chain([Cell::number(factor)])
        });
        html! {
            p.caption {
                "An outlier lies much further from its neighbours than they do from theirs. "
                @if let Some(&first) = outliers.first() {
                    "The factor says how many times further, and is greatest for "
                    (name(&self.tree.names[first], 60)) "."
                } @else {
                    "There is none."
                }
            }
            @if !outliers.is_empty() {
                (Table::new(["Network", "Nearest", "Distance", "Factor"], rows))
            }
        }
    }

    fn nearest(&self) -> Markup {
        let shown = self.networks.len().min(MAX_TABLE_ROWS);
        let rows = (0..shown).map(|index| {
            let cluster = self.tree.clusters.get(index).map(|cluster| grouped(cluster + 1));
            self.neighbour_cells(index).chain([Cell::number(cluster.unwrap_or("–".into()))])
        });
        html! {
            p.caption {
                "Each network, and the one most like it."
                @if shown < self.networks.len() { " These are the first " (shown) "." }
            }
            (Table::new(["Network", "Nearest", "Distance", "Cluster"], rows).without_blanks())
        }
    }
}

/// The usual reading of a mean silhouette.
fn separation(silhouette: f64) -> &'static str {
    match silhouette {
        0.5.. => "well separated",
        0.25.. => "weakly separated",
        _ => "hardly separated",
    }
}
