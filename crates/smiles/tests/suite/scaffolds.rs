use std::collections::HashSet;

use crate::read;

#[test]
fn molecules_share_a_key_exactly_if_they_share_a_scaffold() {
    let groups: &[&[&str]] = &[
        &["c1ccccc1", "CC(=O)OC1=CC=CC=C1C(=O)O", "[Na+].[O-]c1ccccc1"],
        &["c1ccncc1"],
        &["C1CCCCC1", "OC1CCCCC1"],
        &["O=C1CCCCC1", "CC1CCCCC1=O"],
        &["c1cc[nH]c1", "Cn1cccc1"],
        &["c1ccccc1CCc1ccccc1", "c1ccccc1C(O)C(C)c1ccccc1Cl"],
        &["c1ccccc1C(=O)Cc1ccccc1"],
        &["c1ccccc1-c1ccccn1"],
        &["c1ccccc1-c1cccnc1"],
        // Colour refinement alone cannot tell these two apart.
        &["C1CCC2CCCCC2C1"],
        &["C1CCCC1C1CCCC1"],
        // Without rings, the alkyl chains go.
        &["C", "CCCC(C)C"],
        &["CO", "CCCC(C)O"],
        &["CC(=O)OCC", "CCCC(=O)OC"],
        &["OCCO"],
    ];
    let mut keys = HashSet::new();
    for group in groups {
        let key = read(group[0]).scaffold_key();
        assert!(group.iter().all(|smiles| read(smiles).scaffold_key() == key), "{group:?}");
        assert!(keys.insert(key), "{group:?}");
    }
}
