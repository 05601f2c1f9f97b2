//! Stored models rest on these labels.

use netgraph::Label;

use crate::read;

fn labels(texts: &str) -> Vec<Label> {
    texts.split(' ').map(Label::of).collect()
}

#[test]
fn atoms_have_six_columns() {
    for (smiles, name, expected) in [
        ("[NH3+]CC(=O)[O-]", "element", "N C C O O"),
        ("[NH3+]CC(=O)[O-]", "hydrogens", "3 2 0 0 0"),
        ("[NH3+]CC(=O)[O-]", "charge", "1 0 0 0 -1"),
        ("[NH3+]CC(=O)[O-]", "role", "base saturated unsaturated acceptor acid"),
        ("Brc1nc[nH]n1", "role", "halogen aromatic acceptor aromatic donor acceptor"),
        ("O=CN(O)S.[Na+]", "role", "acceptor unsaturated inert donor saturated other"),
        ("[O-][N+](=O)C#N", "role", "acceptor inert acceptor unsaturated acceptor"),
        ("NC(=O)SCl", "polar", "1 0 1 0 0"),
        ("CC1CC1C2CCCC2", "ring", "0 3 3 3 0 0 0 0 0"),
        ("C1CCCCC2CCC12", "ring", "7 7 7 7 7 4 4 4 4"),
        ("C1CCCCCCCCCCC1", "ring", &["12"; 12].join(" ")),
        ("C1CCCCCCCCCCCCCC1", "ring", &["13"; 15].join(" ")),
    ] {
        let graph = read(smiles).to_graph();
        assert_eq!(
            graph.contents().node_labels,
            ["element", "hydrogens", "charge", "role", "polar", "ring"]
        );
        let column = graph.node_labels().iter().find(|column| &*column.name == name).unwrap();
        assert_eq!(column.values, labels(expected), "{name} of {smiles}");
    }
}
