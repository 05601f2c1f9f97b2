"""Molecules from SMILES, from tables of them and from RDKit."""

import pickle

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_array_equal

import llna

SMILES = ["CCO", "c1ccccc1O", "C1CCCCC1O", "CC(=O)[O-].[Na+]", "[13CH3]c1cc[nH]c1", "Cc1ccccc1"]


def test_spellings_give_one_vector():
    X = llna.from_smiles(["c1ccccc1O", "OC1=CC=CC=C1", "[H]Oc1ccccc1", "C1CCCCC1O"])
    rows = llna.AutomataFeatures().fit_transform(X)
    assert (rows == rows[0]).all(axis=1).tolist() == [True, True, True, False]


def test_a_molecule():
    ethanol = pickle.loads(pickle.dumps(llna.from_smiles("CCO")))
    assert (ethanol.name, ethanol.node_names) == ("CCO", ["C1", "C2", "O3"])
    assert llna.from_smiles(pd.Series(["CCO"], index=[5]), ["ethanol"])[0].name == "ethanol"
    _, phenol, cyclohexanol, *_, toluene = llna.from_smiles(np.array(SMILES))
    assert phenol.scaffold == toluene.scaffold != cyclohexanol.scaffold
    assert ethanol.scaffold is not None


def test_bad_smiles():
    with pytest.raises(ValueError, match=r"smiles\[1\], 'C1CC': character 2 .*never closed"):
        llna.from_smiles(["C", "C1CC"])
    with pytest.warns(llna.InputWarning, match=r"skipped smiles\[0\].*skipped smiles\[2\], nan"):
        found = llna.from_smiles(["C(", "CC", float("nan")], skip_bad=True)
    assert found == [None, llna.from_smiles("CC"), None]
    with pytest.raises(FileNotFoundError, match=r"X\[0\].*llna.from_smiles"):
        llna.AutomataFeatures().fit(["CCO"])
    with pytest.raises(TypeError, match="DataFrame"):
        llna.from_smiles(pd.DataFrame({"C": SMILES}))


def test_a_table_of_molecules(tmp_path):
    path, active = tmp_path / "table.csv", [0, 1, 0, 1, 1, 0]
    logp = [0.5, 1.5, np.nan, -1, 2, 3]
    pd.DataFrame({"smiles": SMILES, "active": active, "logp": logp}).to_csv(path, index=False)
    graphs, y = llna.load_dataset(path, target="active")
    assert (graphs, y.tolist()) == (llna.from_smiles(SMILES), active)
    assert [g.scaffold for g in graphs] == [g.scaffold for g in llna.from_smiles(SMILES)]
    _, both = llna.load_dataset(path, target=["logp", "active"])
    assert_array_equal(both, np.column_stack([logp, active]))
    with pytest.warns(llna.InputWarning, match="no target was read.*target"):
        assert llna.load_dataset(path)[1] is None


def test_rdkit_molecules():
    chem = pytest.importorskip("rdkit.Chem")
    molecules, expected = [chem.MolFromSmiles(text) for text in SMILES], llna.from_smiles(SMILES)
    raw = [chem.MolFromSmiles(text, sanitize=False) for text in SMILES]
    kekulized = [chem.Mol(molecule) for molecule in molecules]
    for molecule in kekulized:
        chem.Kekulize(molecule, clearAromaticFlags=True)
    features = llna.AutomataFeatures().fit(expected)
    for X in (molecules, raw, kekulized, [chem.AddHs(molecule) for molecule in molecules]):
        assert llna.as_graphs(X) == expected
        assert_array_equal(features.transform(X), features.transform(expected))
