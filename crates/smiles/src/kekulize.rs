//! From aromatic bonds to single and double ones.
//!
//! Each aromatic atom with a valence to spare must get one double bond, so the double bonds are a
//! perfect matching of those atoms. Which matching is found shows nowhere in the result: the bonds
//! in which two matchings differ become aromatic again.

use petgraph::algo::maximum_matching;
use petgraph::graph::{NodeIndex, UnGraph};

use crate::adjacency::Adjacency;
use crate::error::{Cause, PartsError};
use crate::parts::{Bond, BondOrder};

/// Whether an atom takes a double bond in place of one of its aromatic bonds.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Need {
    None,
    DoubleBond,
    /// The wildcard, which stands for whatever fits.
    Either,
}

/// Makes every aromatic bond single or double.
pub(crate) fn kekulize(
    bonds: &mut [Bond],
    adjacency: &Adjacency,
    needs: &[Need],
) -> Result<(), PartsError> {
    let mates = match greedy_mates(bonds, adjacency, needs) {
        Some(mates) => mates,
        None => exact_mates(bonds, needs)?,
    };
    for bond in bonds.iter_mut().filter(|bond| bond.order == BondOrder::Aromatic) {
        let matched = mates[bond.ends()[0]] == Some(bond.atoms[1]);
        bond.order = if matched { BondOrder::Double } else { BondOrder::Single };
    }
    Ok(())
}

/// Pairs atoms in their order, but first any that has one partner left. This seldom gets stuck.
fn greedy_mates(bonds: &[Bond], adjacency: &Adjacency, needs: &[Need]) -> Option<Vec<Option<u32>>> {
    let mut mates = vec![None; needs.len()];
    let partners = |atom: usize| {
        let aromatic = adjacency.of(atom).iter();
        let aromatic = aromatic.filter(|link| bonds[link.bond].order == BondOrder::Aromatic);
        aromatic.map(|link| link.atom).filter(|&other| needs[other] == Need::DoubleBond)
    };
    let needy = (0..needs.len()).filter(|&atom| needs[atom] == Need::DoubleBond);
    let mut choices = vec![0; needs.len()];
    needy.clone().for_each(|atom| choices[atom] = partners(atom).count());
    let mut forced = Vec::with_capacity(needs.len());
    forced.extend(needy.clone().filter(|&atom| choices[atom] == 1));
    let mut in_order = needy;
    while let Some(atom) = forced.pop().or_else(|| in_order.next()) {
        if mates[atom].is_none() {
            let mate = partners(atom).find(|&other| mates[other].is_none())?;
            (mates[atom], mates[mate]) = (Some(mate as u32), Some(atom as u32));
            for other in partners(atom).chain(partners(mate)) {
                choices[other] -= 1;
                if choices[other] == 1 {
                    forced.push(other);
                }
            }
        }
    }
    Some(mates)
}

/// A maximum matching. With wildcards it is made on two copies of the molecule, in which each
/// wildcard may pair with its own twin and so take no double bond.
fn exact_mates(bonds: &[Bond], needs: &[Need]) -> Result<Vec<Option<u32>>, PartsError> {
    let count = needs.len() as u32;
    let shifts: &[u32] = if needs.contains(&Need::Either) { &[0, count] } else { &[0] };
    let twins = (0..count).filter(|&atom| needs[atom as usize] == Need::Either);
    let usable = bonds.iter().filter(|bond| {
        bond.order == BondOrder::Aromatic && bond.ends().iter().all(|&end| needs[end] != Need::None)
    });
    let copies = usable.flat_map(|Bond { atoms: [first, second], .. }| {
        shifts.iter().map(move |shift| (first + shift, second + shift))
    });
    let graph = UnGraph::<(), ()>::from_edges(copies.chain(twins.map(|atom| (atom, atom + count))));
    let matching = maximum_matching(&graph);
    let mate = |atom: usize| matching.mate(NodeIndex::new(atom)).map(|mate| mate.index() as u32);
    // Of an odd ring with a wildcard, either copy may be the one left with an unpaired atom.
    let unpaired = (0..needs.len() * shifts.len())
        .find(|&node| needs[node % needs.len()] != Need::None && mate(node).is_none());
    match unpaired {
        Some(node) => Err(Cause::NoKekuleForm.at_atom(node % needs.len())),
        None => Ok((0..needs.len()).map(mate).collect()),
    }
}
