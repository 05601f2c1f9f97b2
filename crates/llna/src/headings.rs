//! The named nodes and edges of some networks, as the columns of a table.

use std::collections::HashMap;

use llna_features::Names;
use netgraph::{Graph, Label, Naming};

use crate::host::advance;
use crate::{Descriptor, Error, Host, Networks};

/// The most columns of one kind, which is every pair of 2,000 nodes.
const MAX_COLUMNS: usize = 2_000_000;

/// For one sparse descriptor, the key and the heading of each column.
pub(crate) type Headings = Vec<(u64, String)>;

/// The headings of each of the sparse `descriptors`, for all that occurs in `networks`, in natural
/// order: `node:TP53`, `edge:EGFR--TP53`, or with direction `edge:TP53->EGFR`.
pub(crate) fn headings(
    descriptors: &[Descriptor],
    networks: &dyn Networks,
    host: &dyn Host,
) -> Result<Vec<Headings>, Error> {
    let sparse: Vec<_> = descriptors.iter().filter(|one| one.width().is_none()).collect();
    if sparse.is_empty() {
        return Ok(Vec::new());
    }
    host.begin("Listing names", networks.count());
    let (mut nodes, mut edges) = (HashMap::new(), vec![HashMap::new(); sparse.len()]);
    for index in 0..networks.count() {
        let graph = networks.graph(index)?;
        // The names may have to be read again, so they are asked for only if one is new.
        if graph.nodes().any(|node| !nodes.contains_key(&graph.node_key(node))) {
            let names = networks.node_names(index)?;
            for node in graph.nodes() {
                let name =
                    || shown(&graph, node, names.as_ref().and_then(|all| all.get(node as usize)));
                nodes.entry(graph.node_key(node)).or_insert_with(name);
            }
        }
        for (descriptor, edges) in sparse.iter().zip(&mut edges) {
            let Descriptor::NamedEdges { names, .. } = descriptor else { continue };
            names.for_each_edge(&graph, |u, v, _| {
                let ends = || [u, v].map(|node| graph.node_key(node));
                edges.entry(names.edge_key(&graph, u, v)).or_insert_with(ends);
            });
        }
        if edges.iter().map(HashMap::len).chain([nodes.len()]).any(|count| count > MAX_COLUMNS) {
            return Err(Error::Data(format!(
                "a table holds at most {MAX_COLUMNS} different named nodes, and as many edges"
            )));
        }
        advance(host, 1)?;
    }
    let of_kind = |(descriptor, edges): (&Descriptor, HashMap<u64, [u64; 2]>)| {
        let mut headings: Headings = match descriptor {
            Descriptor::NamedEdges { names, .. } => {
                let heading =
                    |(key, ends): (_, [u64; 2])| (key, edge(names, ends.map(|end| &*nodes[&end])));
                edges.into_iter().map(heading).collect()
            }
            _ => nodes.iter().map(|(&key, name)| (key, format!("node:{name}"))).collect(),
        };
        headings.sort_unstable_by(|a, b| natord::compare(&a.1, &b.1).then(a.0.cmp(&b.0)));
        headings
    };
    Ok(sparse.into_iter().zip(edges).map(of_kind).collect())
}

/// What the node is known by in all networks: its name, its number, or else the hash of a caption.
fn shown(graph: &Graph, node: u32, name: Option<&String>) -> String {
    let key = graph.node_key(node);
    match name {
        Some(name) if Label::of(name).0 == key => name.clone(),
        _ if graph.naming() != Naming::Text && key >> 32 == 0 => key.to_string(),
        _ => format!("#{key:016x}"),
    }
}

fn edge(names: &Names, [first, second]: [&str; 2]) -> String {
    match (names.direction, natord::compare(first, second).is_le()) {
        (true, _) => format!("edge:{first}->{second}"),
        (false, true) => format!("edge:{first}--{second}"),
        (false, false) => format!("edge:{second}--{first}"),
    }
}
