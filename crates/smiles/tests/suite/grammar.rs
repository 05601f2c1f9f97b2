use llna_smiles::{Atom, Bond, BondOrder, Element, Molecule};

use crate::read;

/// The atoms as `CH3 NH0+1`, and each bond's symbol in the order of writing.
fn summary(molecule: &Molecule) -> (String, String) {
    let atom = |atom: &Atom| {
        let charge = if atom.charge == 0 { String::new() } else { format!("{:+}", atom.charge) };
        format!("{}H{}{charge}", atom.element.symbol(), atom.hydrogens)
    };
    let bond = |bond: &Bond| char::from(b"-=#$:>"[bond.order as usize]);
    let atoms: Vec<_> = molecule.atoms().iter().map(atom).collect();
    (atoms.join(" "), molecule.bonds().iter().map(bond).collect())
}

#[test]
fn atoms_hydrogens_charges_and_bonds_are_those_of_the_specification() {
    for (smiles, atoms, bonds) in [
        ("B.C.N.O.P.S", "BH3 CH4 NH3 OH2 PH3 SH2", ""),
        ("F.Cl.Br.I.*", "FH1 ClH1 BrH1 IH1 *H0", ""),
        ("C=CC#N", "CH2 CH1 CH0 NH0", "=-#"),
        ("[Rh-]$[Rh-]", "RhH0-1 RhH0-1", "$"),
        ("[Cu++].[Cu+2].[OH1-].[U+15].[N---]", "CuH0+2 CuH0+2 OH1-1 UH0+15 NH0-3", ""),
        ("[C].[CH0].[013CH4:005].[Og]", "CH0 CH0 CH4 OgH0", ""),
        ("[C@H].[C@@].[C@TH2].[C@AL1].[Pt@SP3]", "CH1 CH0 CH0 CH0 PtH0", ""),
        ("[As@TB20H].[Co@OH30H2+]", "AsH1 CoH2+1", ""),
        ("F/C=C\\F", "FH0 CH1 CH1 FH0", "-=-"),
        ("S(C)(C)C", "SH1 CH3 CH3 CH3", "---"),
        ("C(F)(F)(F)(F)F", "CH0 FH0 FH0 FH0 FH0 FH0", "-----"),
        ("C1.C12.C2", "CH3 CH2 CH3", "--"),
        ("O(.N)C", "OH1 NH3 CH3", "-"),
        ("[H][CH2][H]", "CH4", ""),
        ("[2H]C.[H+].[H][H]", "HH0 CH3 HH0+1 HH0 HH0", "--"),
        ("[BH2]1[H][BH2][H]1", "BH2 HH0 BH2 HH0", "----"),
        ("N->[Pt]<-N", "NH3 PtH0 NH3", "--"),
        ("[se]1cccc1", "SeH0 CH1 CH1 CH1 CH1", ":::::"),
        ("c1cc*cc1", "CH1 CH1 CH1 *H0 CH1 CH1", "::::::"),
        ("c1cc*c1", "CH1 CH1 CH1 *H0 CH1", ":::::"),
        (" CO |$;R1$|\r\n", "CH3 OH1", "-"),
    ] {
        assert_eq!(summary(&read(smiles)), (atoms.into(), bonds.into()), "{smiles}");
    }
}

#[test]
fn aromatic_bonds_are_perceived() {
    for (smiles, count) in [
        ("C1CCCCC1", 0),
        ("C1=CCC=C1", 0),
        ("O=C1C=CC(=O)C=C1", 0),
        ("C=C1C=CC=C1", 0),
        ("S1SSSS1", 0),
        ("N1C=CC=C1", 5),
        ("O=C1C=CC=CN1", 6),
        ("[CH+]1C=CC=CC=C1", 7),
        ("C1=CC=C2CCCC2=C1", 6),
        ("C1=CC2=CC=CN2C=C1", 10),
        ("C1=CC2=CC=CC=CC2=C1", 11),
        ("CN1C=NC2=C1C(=O)N(C)C(=O)N2C", 10),
        ("c1ccccc1c1ccccc1", 12),
    ] {
        assert_eq!(summary(&read(smiles)).1.matches(':').count(), count, "{smiles}");
    }
}

#[test]
fn parts_give_the_molecule_that_smiles_gives() {
    let atom =
        |symbol, hydrogens| Atom { hydrogens, ..Atom::new(Element::from_symbol(symbol).unwrap()) };
    let atoms = [vec![atom("N", 0)], vec![atom("C", 1); 4], vec![atom("H", 0)]].concat();
    let ring = (0..5).map(|at| Bond { atoms: [at, (at + 1) % 5], order: BondOrder::Aromatic });
    let bonds = ring.chain([Bond { atoms: [0, 5], order: BondOrder::Single }]).collect();
    let pyrrole = Molecule::from_parts(atoms, bonds).unwrap();
    assert_eq!(pyrrole.to_graph(), read("[nH]1cccc1").to_graph());
    assert_eq!(pyrrole.atom_names(), ["N1", "C2", "C3", "C4", "C5"]);
}
