//! A model at one size, validated.

use netgraph::{Graph, MAX_NODES};
use rand::SeedableRng;

use crate::allowed::MAX_EDGES;
use crate::attachment::{Links, by_edge, by_weight};
use crate::error::{require, require_fraction};
use crate::random::Random;
use crate::small_world::{Ends, Ring};
use crate::{Model, ParameterError, add_noise, derive_seed, geographic, pairs};

/// Makes networks of one model, node count and mean degree.
#[derive(Debug, Clone, PartialEq)]
pub struct Generator {
    model: Model,
    nodes: u32,
    mean_degree: f64,
    decay: Option<f64>,
}

impl Generator {
    /// Checks the parameters and does the work that all networks of this kind share.
    ///
    /// `mean_degree` is above 0 and at most `nodes - 1`. It must be an even integer except for
    /// [`Model::Er`] and [`Model::Geo`], which meet it on average.
    pub fn new(model: Model, nodes: usize, mean_degree: f64) -> Result<Self, ParameterError> {
        let count = nodes as f64;
        require(
            (2..=MAX_NODES).contains(&nodes),
            "nodes",
            count,
            format!("from 2 to {MAX_NODES}"),
        )?;
        require(
            mean_degree > 0.0 && mean_degree <= count - 1.0,
            "mean degree",
            mean_degree,
            format!("above 0 and at most {} for {nodes} nodes", nodes - 1),
        )?;
        require(
            matches!(model, Model::Er | Model::Geo) || mean_degree % 2.0 == 0.0,
            "mean degree",
            mean_degree,
            format!("an even integer for the {} model", model.name()),
        )?;
        if count * mean_degree / 2.0 > MAX_EDGES as f64 {
            return Err(ParameterError::TooManyEdges { nodes, mean_degree });
        }
        if let Some(alpha) = model.alpha() {
            require(alpha.is_finite(), "alpha", alpha, "a finite number")?;
        }
        if let Some(rewiring) = model.rewiring() {
            require_fraction("rewiring", rewiring)?;
        }
        let decay = (model == Model::Geo).then(|| geographic::solve_decay(count, mean_degree));
        Ok(Self { model, nodes: nodes as u32, mean_degree, decay })
    }

    /// The λ of exp(−λd), for [`Model::Geo`].
    pub fn decay(&self) -> Option<f64> {
        self.decay
    }

    /// Network number `index` of the series that `seed` stands for, after [`add_noise`] if asked.
    pub fn nth(&self, seed: u64, index: u64, noise: Option<f64>) -> Result<Graph, ParameterError> {
        let seed = derive_seed(seed, index);
        let graph = self.generate(seed);
        match noise {
            Some(sigma) => add_noise(&graph, sigma, seed),
            None => Ok(graph),
        }
    }

    /// The network that `seed` stands for.
    pub fn generate(&self, seed: u64) -> Graph {
        let random = &mut Random::seed_from_u64(seed);
        let (nodes, half) = (self.nodes, (self.mean_degree / 2.0) as u32);
        let ring = Ring { nodes, reach: half };
        let edges = match self.model {
            Model::Er => pairs::erdos_renyi(nodes, self.mean_degree / f64::from(nodes), random),
            Model::Ws { rewiring } => ring.rewired(Ends::Both, rewiring, random),
            Model::WsTextbook { rewiring } => ring.rewired(Ends::Far, rewiring, random),
            Model::Ba { alpha } => by_weight(nodes, half, Links::Received, alpha, random),
            Model::BaTextbook { alpha } => by_weight(nodes, half, Links::All, alpha, random),
            Model::Dm => by_edge(nodes, half, random),
            Model::Geo => geographic::edges(nodes, self.decay.expect("solved in new"), random),
        };
        Graph::from_edges(nodes as usize, edges.iter().copied()).expect("models stay in range")
    }
}
