//! A network with all that Python knows of it.

use std::sync::Arc;

use llna::Graph;
use llna_smiles::Molecule;
use netio::{Network, NodeNames, ReadOptions};

#[derive(Clone)]
pub struct Named {
    pub name: String,
    pub graph: Graph,
    pub node_names: NodeNames,
    /// How it was read, which a model that is trained on it keeps. `None` if no option applied.
    pub reading: Option<Arc<ReadOptions>>,
    /// A molecule's [`Molecule::scaffold_key`].
    pub scaffold: Option<u64>,
}

impl Named {
    /// A network whose nodes are known by their numbers.
    pub fn new(name: String, graph: Graph) -> Self {
        let node_names = NodeNames::numbered(0, graph.node_count());
        Self { name, graph, node_names, reading: None, scaffold: None }
    }

    pub fn read(network: Network, reading: &Arc<ReadOptions>) -> Self {
        let Network { name, graph, node_names, .. } = network;
        Self { name, graph, node_names, reading: Some(Arc::clone(reading)), scaffold: None }
    }

    pub fn of_molecule(name: String, molecule: &Molecule) -> Self {
        let node_names = molecule.atom_names().into_iter().collect();
        let scaffold = Some(molecule.scaffold_key());
        Self { node_names, scaffold, ..Self::new(name, molecule.to_graph()) }
    }
}
