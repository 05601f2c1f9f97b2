use llna_smiles::{Atom, Bond, BondOrder, Element, Molecule};
use rand::seq::{IndexedRandom, SliceRandom};
use rand::{Rng, RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

use crate::read;

#[test]
fn spellings_with_one_order_of_atoms_give_one_graph() {
    let molecules: &[&[&str]] = &[
        &["Cc1ccccc1C", "CC1=CC=CC=C1C", "CC=1C=CC=CC1C", "CC1:C:C:C:C:C:1C"],
        &["C1CCCCC=1", "C=0CCCCC0", "C=1CCCCC=%01", "C=%(123)CCCCC%(123)", "C(CCCCC1)=1"],
        &["c1ccc2c(c1)c1ccccc12", "C1=CC=C2C(=C1)C1=CC=CC=C12", "C=1C=CC=2C(C1)=C1C=CC=CC12"],
        &["CC1=CC=CC=CC=C1C", "CC=1C=CC=CC=CC1C", "Cc1ccccccc1C"],
        &["O=c1cccc[nH]1", "O=C1C=CC=CN1", "O=c1ccccn1[H]"],
        &["CN=c1ccn(C)cc1", "C/N=c1\\ccn(C)cc1", "CN=C1C=CN(C)C=C1"],
        &["NC(C)O", "N[C@H](C)O", "N[C@@]([H])(C)O[H]", "[NH2:1][CH:2]([CH3])[OH]"],
        &["C[N+]([O-])=O", "CN(=O)=O"],
        &["[O-][n+]1ccccc1", "O=n1ccccc1", "O=N1=CC=CC=C1"],
        &["CN=[N+]=[N-]", "CN=N#N"],
        &["O[Cl+3]([O-])([O-])[O-]", "OCl(=O)(=O)=O"],
        &["C[IH]C", "CIC"],
        &["[H][H]", "[HH]"],
        &["[Cu]1<-n2ccccc2C1", "[Cu]1[N]2=CC=CC=C2C1"],
    ];
    for spellings in molecules {
        for spelling in &spellings[1..] {
            assert_eq!(read(spelling).to_graph(), read(spellings[0]).to_graph(), "{spelling}");
        }
    }
    assert_ne!(read("c1ccccc1").to_graph(), read("C1CCCCC1").to_graph());
}

/// A Kekulé form full of fused and odd rings, where a greedy choice of double bonds often fails.
fn random_molecule(random: &mut impl Rng) -> Molecule {
    let kinds = [(6, 4), (6, 4), (6, 4), (6, 4), (6, 4), (7, 3), (8, 2)];
    let count = random.random_range(4..30u32);
    let mut atoms: Vec<Atom> = (0..count)
        .map(|_| *kinds.choose(random).unwrap())
        .map(|(number, hydrogens)| Atom {
            hydrogens,
            ..Atom::new(Element::from_number(number).unwrap())
        })
        .collect();
    let mut bonds: Vec<Bond> = Vec::new();
    for attempt in 0..4 * count {
        let (ends, order) = match attempt {
            _ if attempt < count / 2 => ([2 * attempt, 2 * attempt + 1], BondOrder::Double),
            _ => ([0; 2].map(|_| random.random_range(0..count)), BondOrder::Single),
        };
        let cost = order as u16 + 1;
        if ends[0] < ends[1]
            && random.random_bool(0.85)
            && ends.iter().all(|&end| atoms[end as usize].hydrogens >= cost)
            && bonds.iter().all(|bond| bond.atoms != ends)
        {
            ends.iter().for_each(|&end| atoms[end as usize].hydrogens -= cost);
            bonds.push(Bond { atoms: ends, order });
        }
    }
    Molecule::from_parts(atoms, bonds).unwrap()
}

/// The aromatic spelling with the atoms in the given order, and every bond as a ring bond.
fn write(molecule: &Molecule, order: &[u32], random: &mut impl Rng) -> String {
    let mut write_atom = |index: &u32| {
        let Atom { element, hydrogens, .. } = molecule.atoms()[*index as usize];
        let bonds =
            molecule.bonds().iter().zip(10..).filter(|(bond, _)| bond.atoms.contains(index));
        let aromatic = bonds.clone().any(|(bond, _)| bond.order == BondOrder::Aromatic);
        let symbol =
            if aromatic { element.symbol().to_lowercase() } else { element.symbol().into() };
        let rings: String = bonds
            .map(|(bond, number)| {
                format!("{}%{number}", ["-", "=", "#", "$", ""][bond.order as usize])
            })
            .collect();
        match random.random_range(0..3) {
            0 => format!("[{symbol}H{hydrogens}]{rings}"),
            1 if !aromatic || element.symbol() == "C" => format!("{symbol}{rings}"),
            _ => format!("{symbol}{rings}{}", "([H])".repeat(hydrogens.into())),
        }
    };
    order.iter().map(&mut write_atom).collect::<Vec<_>>().join(".")
}

#[test]
fn a_random_molecule_is_the_same_in_any_order_and_kekule_form() {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(2);
    let sorted_bonds = |molecule: &Molecule, name: &dyn Fn(u32) -> u32| {
        let ends = molecule.bonds().iter().map(|bond| (bond.atoms.map(name), bond.order));
        let mut bonds: Vec<_> = ends.map(|([a, b], order)| (a.min(b), a.max(b), order)).collect();
        bonds.sort();
        bonds
    };
    let mut aromatic = 0;
    for _ in 0..3_000 {
        let molecule = random_molecule(&mut random);
        let mut order: Vec<u32> = (0..molecule.atoms().len() as u32).collect();
        order.shuffle(&mut random);
        let smiles = write(&molecule, &order, &mut random);
        let again = read(&smiles);
        let atoms: Vec<_> = order.iter().map(|&atom| molecule.atoms()[atom as usize]).collect();
        assert_eq!(again.atoms(), atoms, "{smiles}");
        let bonds = sorted_bonds(&molecule, &|atom| atom);
        assert_eq!(sorted_bonds(&again, &|atom| order[atom as usize]), bonds, "{smiles}");
        let (graph, renumbered) = (molecule.to_graph(), again.to_graph());
        for (before, after) in graph.node_labels().iter().zip(renumbered.node_labels()) {
            let moved: Vec<_> = order.iter().map(|&atom| before.values[atom as usize]).collect();
            assert_eq!(after.values, moved, "{} of {smiles}", before.name);
        }
        assert_eq!(again.scaffold_key(), molecule.scaffold_key(), "{smiles}");
        aromatic += usize::from(bonds.iter().any(|bond| bond.2 == BondOrder::Aromatic));
    }
    assert!(aromatic > 500, "{aromatic}");
}
