//! Any number of networks as a series of batches, so that memory does not grow with them.

use std::borrow::Cow;

use netgraph::{Contents, Graph};
use netio::{Dataset, Network};

use super::stream::{bytes, for_each_network};
use crate::{Error, Host, Networks};

/// A batch is full at this many networks, or at this many bytes once each thread has one.
const NETWORKS: usize = 2048;
const BYTES: usize = 96 << 20;

/// Some networks that follow each other in their input.
#[derive(Default)]
pub struct Batch {
    members: Vec<Member>,
    bytes: usize,
}

struct Member {
    network: Network,
    smiles: Option<String>,
}

impl Batch {
    /// A molecule's SMILES, as its file spells it.
    pub fn smiles(&self, index: usize) -> Option<&str> {
        self.members[index].smiles.as_deref()
    }

    /// The networks, with the names of their nodes.
    pub fn networks(&self) -> impl Iterator<Item = &Network> {
        self.members.iter().map(|member| &member.network)
    }

    fn is_full(&self) -> bool {
        let count = self.members.len();
        count >= NETWORKS || self.bytes >= BYTES && count >= rayon::current_num_threads()
    }
}

impl Networks for Batch {
    fn count(&self) -> usize {
        self.members.len()
    }

    fn graph(&self, index: usize) -> Result<Cow<'_, Graph>, Error> {
        Ok(Cow::Borrowed(&self.members[index].network.graph))
    }

    fn contents(&self) -> Contents {
        Contents::of_any(self.members.iter().map(|member| &member.network.graph))
    }

    fn name(&self, index: usize) -> Cow<'_, str> {
        (&*self.members[index].network.name).into()
    }
}

/// Hands the networks of `datasets`, such as [`Dataset::open_in_chunks`] gives, to `take` in order.
///
/// No batch is short unless it is the only one, so that checks of a batch as a whole, such as
/// whether its labels are mostly known, never rest on a few last networks.
pub fn for_each_batch<E: Send + From<Error>>(
    datasets: impl IntoIterator<Item = netio::Result<Dataset>>,
    host: &dyn Host,
    mut take: impl FnMut(&Batch) -> Result<(), E>,
) -> Result<(), E> {
    let (mut held, mut growing) = (Batch::default(), Batch::default());
    for dataset in datasets {
        let dataset = dataset.map_err(Error::File)?;
        let add = |index, network: Network| {
            // A node's name takes about 16 bytes.
            growing.bytes += bytes(&network.graph) + 16 * network.graph.node_count();
            let smiles = dataset.smiles(index).map(String::from);
            growing.members.push(Member { network, smiles });
            if !growing.is_full() {
                return Ok(());
            }
            let ready = std::mem::replace(&mut held, std::mem::take(&mut growing));
            if ready.members.is_empty() { Ok(()) } else { take(&ready) }
        };
        for_each_network(&dataset, host, Ok, add)?;
    }
    held.members.append(&mut growing.members);
    if held.members.is_empty() { Ok(()) } else { take(&held) }
}
