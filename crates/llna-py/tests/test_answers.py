"""Probabilities, weights, numbers, several targets and whole evaluations."""

import pickle

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from sklearn import metrics
from sklearn.model_selection import GroupKFold

import llna


def rewired(count, seed):
    """Rings, and how likely each one's edges were to be rewired."""
    rng = np.random.default_rng(seed)
    shares = rng.uniform(0, 0.6, count)
    return [llna.generate("ws", 40, 4, rewiring=p, random_state=rng)[0] for p in shares], shares


@pytest.fixture(scope="module")
def training():
    return rewired(150, 0)


@pytest.fixture(scope="module")
def new():
    return rewired(300, 1)


def test_probabilities_follow_the_labels_order(training, new):
    (X, shares), labels = training, np.array([10, 2, 33])
    classifier = llna.AutomataClassifier().fit(X, labels[(shares / 0.2).astype(int)])
    found, truth = classifier.predict_proba(new[0]), labels[(new[1] / 0.2).astype(int)]
    assert_allclose(found.sum(axis=1), 1)
    assert metrics.roc_auc_score(truth, found, multi_class="ovr") > 0.8
    assert metrics.log_loss(truth, found) < 0.8 * np.log(3)


def test_weights_and_cost_move_the_answers(training, new):
    X, y = training[0], np.where(training[1] > 0.4, 10, 2)

    def share(sample_weight=None, **parameters):
        classifier = llna.AutomataClassifier(**parameters).fit(X, y, sample_weight)
        return (classifier.predict(new[0]) == 10).mean()

    assert share(class_weight={2: 9}) < share(class_weight=None) < share(class_weight={10: 9})
    assert share(np.where(y == 2, 1, 0.1)) < share() < share(np.where(y == 10, 1, 0.1))
    assert share(C=1e-3) != share()
    with pytest.raises(ValueError, match=r"sample_weight must be of shape \(150,\)"):
        share([1, 2])


def test_numbers_and_their_intervals(training, new, tmp_path):
    regressor = llna.AutomataRegressor().fit(*training)
    values, (low, high) = regressor.predict(new[0]), regressor.predict_interval(new[0]).T
    assert metrics.r2_score(new[1], values) > 0.6
    assert 0.8 < ((low <= new[1]) & (new[1] <= high)).mean() < 0.97
    first = regressor.explain(new[0][:1])[0]
    assert (first.value, first.interval) == (values[0], [low[0], high[0]])
    assert all(near.label == training[1][near.position] for near in first.nearest)
    regressor.save(tmp_path / "model")
    for copy in (
        llna.AutomataRegressor.load(tmp_path / "model"),
        pickle.loads(pickle.dumps(regressor)),
    ):
        assert_array_equal(copy.predict(new[0]), values)
    with pytest.raises(ValueError, match=r"use AutomataRegressor\.load"):
        llna.AutomataClassifier.load(tmp_path / "model")
    with pytest.raises(ValueError, match=r"y\[1\] is missing"):
        regressor.fit(training[0][:3], [1, np.nan, 2])


def test_several_numbers_with_gaps(training, new):
    X, shares = training
    y = np.column_stack([shares, np.where(np.arange(150) % 3, 5 - 10 * shares, np.nan)])
    regressor = llna.AutomataRegressor().fit(X, y)
    assert regressor.score(new[0], np.column_stack([new[1], 5 - 10 * new[1]])) > 0.6
    assert regressor.predict_interval(new[0]).shape == (300, 2, 2)
    assert_allclose(regressor.predict(X)[:, 0], llna.AutomataRegressor().fit(*training).predict(X))


def test_several_classes_with_gaps(training, new, tmp_path):
    def table(shares):
        return pd.DataFrame({"high": shares > 0.3, "kind": np.where(shares < 0.1, "ring", "mess")})

    y = table(training[1]).astype(object)
    y.iloc[::4, 1] = None
    classifier = llna.AutomataClassifier().fit(training[0], y)
    assert [labels.tolist() for labels in classifier.classes_] == [[False, True], ["mess", "ring"]]
    found = classifier.predict(new[0])
    assert ((found == table(new[1]).to_numpy()).mean(axis=0) > 0.75).all()
    assert [part.shape for part in classifier.predict_proba(new[0])] == [(300, 2)] * 2
    assert_array_equal(classifier.decision_function(new[0])[:, 1] > 0, found[:, 1] == "ring")
    assert classifier.explain(new[0][:1])[0].label == found[0].tolist()
    classifier.save(tmp_path / "model")
    loaded = llna.AutomataClassifier.load(tmp_path / "model")
    assert_array_equal(loaded.predict(new[0]), found.astype(str))


def test_an_evaluation_is_the_commands(cli, folder, dataset):
    theirs = cli("evaluate", folder, "--method=bank,structural", "--folds=4", "--seed=3")
    del theirs["dataset"]
    for arguments in ([folder], dataset):
        ours = llna.evaluate(*arguments, method=["bank", "structural"], folds=4, random_state=3)
        assert {key: ours[key] for key in theirs} == theirs
    assert "24 networks: accuracy" in repr(ours)
    assert pickle.loads(pickle.dumps(ours)).interval == theirs["interval"]


def test_an_evaluations_scores_are_scikit_learns(training):
    X, shares = training
    found = llna.evaluate(X, shares > 0.3, folds=5, repeats=1, permutations=19)
    table = pd.DataFrame(found.predictions)
    assert table.position.tolist() == list(range(150))
    assert found.accuracy == pytest.approx(metrics.accuracy_score(table.actual, table.predicted))
    assert found.auc == pytest.approx(metrics.roc_auc_score(shares > 0.3, table.probability_True))
    assert found.p_value == pytest.approx(0.05)
    numbers = llna.evaluate(X, shares, folds=5, repeats=1)
    predicted = pd.DataFrame(numbers.predictions).predicted
    assert numbers.rmse == pytest.approx(metrics.root_mean_squared_error(shares, predicted))


def test_groups_and_splits(training):
    X, y, groups = training[0], training[1] > 0.3, np.arange(150) % 15
    table = pd.DataFrame(llna.evaluate(X, y, groups=groups, folds=5, repeats=1).predictions)
    assert (table.groupby(groups).fold.nunique() == 1).all()
    splits = list(GroupKFold(3).split(X, y, groups))
    table = pd.DataFrame(llna.evaluate(X, y, splits=splits).predictions)
    assert table.position[table.fold == 2].tolist() == splits[1][1].tolist()
    with pytest.raises(ValueError, match="2 groups were given for 150"):
        llna.AutomataClassifier().fit(X, y, groups=[1, 2])
    with pytest.raises(ValueError, match='task="classify" or task="regress"'):
        llna.evaluate(X, groups * 7)
    with pytest.raises(TypeError, match="fold"):
        llna.evaluate(X, y, fold=3)
