use llna_smiles::{Atom, Bond, BondOrder, Cause, Element, MAX_ATOMS, Molecule};
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

use crate::read;

#[test]
fn an_error_has_its_column_and_cause() {
    for (smiles, column, cause) in [
        (" ", 1, Cause::Empty),
        ("=C", 1, Cause::Unexpected('=')),
        ("C==C", 3, Cause::Unexpected('=')),
        ("\u{a0}CCé", 4, Cause::Unexpected('é')),
        ("[CH3+H]", 6, Cause::Unexpected('H')),
        ("[C:]", 4, Cause::Unexpected(']')),
        ("CC(=O) O", 7, Cause::Space),
        ("CC>>CO", 3, Cause::Reaction),
        ("C[Xy]", 3, Cause::UnknownElement("Xy".into())),
        ("[fe]", 2, Cause::UnknownElement("fe".into())),
        ("Cl.Na", 4, Cause::NeedsBrackets("Na")),
        ("CZn", 2, Cause::NeedsBrackets("Zn")),
        ("CH3", 2, Cause::NeedsBrackets("H")),
        ("C[NH3", 2, Cause::UnclosedBracket),
        ("C(C(C)", 2, Cause::UnclosedBranch),
        ("CC)", 3, Cause::UnopenedBranch),
        ("C2CC1", 2, Cause::UnclosedRing(2)),
        ("C-1CCCCC=1", 10, Cause::RingBondConflict(1)),
        ("C%1CC%1", 2, Cause::RingNumber),
        ("CC=", 3, Cause::MissingAtom('=')),
        ("C()", 2, Cause::MissingAtom('(')),
        ("C.1CC.1", 2, Cause::MissingAtom('.')),
        ("[C@TB21]", 3, Cause::Chirality),
        ("[99999999999C]", 2, Cause::Isotope),
        ("CC11", 2, Cause::SelfBond),
        ("C12CCCCC12", 8, Cause::RepeatedBond),
        ("CccC", 2, Cause::AromaticOutsideRing),
    ] {
        let error = Molecule::from_smiles(smiles).expect_err(smiles);
        assert_eq!((error.column, error.cause), (column, cause), "{smiles}");
    }
    let error = Molecule::from_smiles("CCc1ccnc1").unwrap_err();
    assert!(error.cause == Cause::NoKekuleForm && error.column > 2);
}

#[test]
fn molecules_are_read_up_to_the_limits() {
    let nested = format!("C{}{}", "(C".repeat(MAX_ATOMS - 1), ")".repeat(MAX_ATOMS - 1));
    assert_eq!(read(&nested).to_graph().edge_count(), MAX_ATOMS - 1);
    let error = Molecule::from_smiles(&"C".repeat(2 * MAX_ATOMS)).unwrap_err();
    assert_eq!((error.column, error.cause), (MAX_ATOMS + 1, Cause::TooManyAtoms));
    let error = Molecule::from_smiles(&"C123456789".repeat(10_000)).unwrap_err();
    assert_eq!(error.cause, Cause::TooManyBonds);
}

#[test]
fn a_bond_to_no_atom_is_refused() {
    let atoms = vec![Atom::new(Element::from_number(6).unwrap())];
    let bonds = vec![Bond { atoms: [0, 7], order: BondOrder::Single }];
    let error = Molecule::from_parts(atoms, bonds).unwrap_err();
    assert_eq!((error.atom, error.cause), (7, Cause::NoSuchAtom));
}

#[test]
fn damaged_text_gives_a_molecule_or_a_column_inside_it() {
    let sound =
        ["Cn1cnc2c1c(=O)[nH]c(=O)n2C", "[2H][C@@H](Cl)/C=C%12CC%12.[Na+]", "c1cc*c1N(=O)=O"];
    let letters: Vec<char> = "CcNnOo*H[]()12%0=#:.+-<>@| é".chars().collect();
    let mut random = Xoshiro256PlusPlus::seed_from_u64(1);
    let mut molecules = 0;
    for _ in 0..20_000 {
        let mut text: Vec<char> = sound.choose(&mut random).unwrap().chars().collect();
        for _ in 0..random.random_range(1..4) {
            let at = random.random_range(0..text.len());
            let new = letters.choose(&mut random).copied().filter(|_| random.random());
            text.splice(at..at + random.random_range(0..2), new);
        }
        match Molecule::from_smiles(&String::from_iter(&text)) {
            Ok(molecule) => {
                assert_eq!(molecule.to_graph().edge_count(), molecule.bonds().len());
                molecule.scaffold_key();
                molecules += 1;
            }
            Err(error) => assert!((1..=text.len()).contains(&error.column), "{text:?}"),
        }
    }
    assert!((2_000..18_000).contains(&molecules), "{molecules}");
}
