"""The estimators follow scikit-learn's conventions."""

import pickle

import joblib
import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_array_equal
from sklearn.base import clone, is_classifier
from sklearn.compose import make_column_transformer
from sklearn.exceptions import NotFittedError
from sklearn.model_selection import GridSearchCV, cross_val_score, cross_validate

import llna
from llna._settings import threads_of

ESTIMATORS = [llna.AutomataFeatures, llna.AutomataClassifier]


def test_unfitted(dataset):
    with pytest.raises(NotFittedError):
        llna.AutomataFeatures().transform(dataset[0])
    with pytest.raises(NotFittedError):
        llna.AutomataClassifier().predict(dataset[0])


@pytest.mark.parametrize("labels", [[10, 2, -1], [10.0, 2.0, 33.0], ["b", "C", "a"]], ids=str)
def test_labels_keep_their_type_and_order(dataset, labels):
    y = np.repeat(labels, 8)
    classifier = llna.AutomataClassifier().fit(dataset[0], y)
    assert is_classifier(classifier)
    assert_array_equal(classifier.classes_, np.unique(y), strict=True)
    assert_array_equal(classifier.predict(dataset[0]), y, strict=True)
    scores = classifier.decision_function(dataset[0])
    assert_array_equal(classifier.classes_[scores.argmax(axis=1)], y)
    assert [answer.label for answer in classifier.explain(dataset[0])] == y.tolist()


@pytest.mark.parametrize("labels", [[10, 2], [2, 10], [True, False]], ids=str)
def test_two_classes_have_one_score(dataset, labels):
    X, y = dataset[0][:16], np.repeat(labels, 8)
    classifier = llna.AutomataClassifier().fit(X, y)
    assert_array_equal(classifier.decision_function(X) > 0, y == max(labels), strict=True)


def test_integer_labels_return_from_a_model_file(dataset, tmp_path):
    classifier = llna.AutomataClassifier().fit(dataset[0], np.repeat([10, 2, 33], 8))
    classifier.save(tmp_path / "model")
    assert llna.AutomataClassifier.load(tmp_path / "model").classes_.tolist() == ["10", "2", "33"]
    loaded = llna.AutomataClassifier.load(tmp_path / "model", label_type=int)
    assert_array_equal(loaded.predict(dataset[0]), classifier.predict(dataset[0]), strict=True)
    assert_array_equal(*(each.decision_function(dataset[0]) for each in (loaded, classifier)))


def test_bad_model_files(dataset, tmp_path):
    path = tmp_path / "model"
    with pytest.raises(FileNotFoundError, match="model"):
        llna.AutomataClassifier.load(path)
    llna.AutomataClassifier().fit(*dataset).save(path)
    path.write_bytes(path.read_bytes()[:-100])
    with pytest.raises(ValueError, match="damaged"):
        llna.AutomataClassifier.load(path)


@pytest.mark.parametrize("estimator", ESTIMATORS)
@pytest.mark.parametrize("method", ["bank", "dtep"])
def test_a_drawn_seed_lasts_through_pickling(dataset, estimator, method):
    def output(fitted):
        return (fitted.decision_function if is_classifier(fitted) else fitted.transform)(dataset[0])

    first = estimator(method, random_state=np.random.RandomState(0)).fit(*dataset)
    expected = output(first)
    assert_array_equal(output(pickle.loads(pickle.dumps(first))), expected)
    again = estimator(method, random_state=first.seed_, n_jobs=3).fit(*dataset)
    assert_array_equal(output(again), expected)
    assert (output(estimator(method, random_state=None).fit(*dataset)) != expected).any()


def test_model_selection_in_other_processes(dataset):
    scores = cross_val_score(llna.AutomataClassifier(), *dataset, cv=4, n_jobs=2)
    assert_array_equal(scores, cross_val_score(llna.AutomataClassifier(), *dataset, cv=4))
    assert scores.mean() > 0.9
    grid = GridSearchCV(llna.AutomataClassifier(), {"rule": ["B/S", "B135678/S03456"]}, cv=4)
    assert grid.fit(*dataset).best_estimator_.method_ == "dtep"


def test_a_column_of_paths_in_a_table(folder, dataset):
    table = pd.DataFrame({"file": sorted(map(str, folder.glob("*/*"))), "age": range(24)})
    features = llna.AutomataFeatures("structural")
    for column in ("file", ["file"]):
        columns = make_column_transformer((features, column), remainder="passthrough")
        frame = columns.set_output(transform="pandas").fit_transform(table)
        assert_array_equal(frame.iloc[:, :-1], features.fit_transform(dataset[0]))


def test_auto_searches_each_training_fold_alone(dataset):
    (X, y), search = dataset, {"sample": 12}
    classifier = llna.AutomataClassifier(rule="auto", search_params=search, steps=60)
    folds = cross_validate(classifier, X, y, cv=2, return_estimator=True, return_indices=True)
    for fitted, train in zip(folds["estimator"], folds["indices"]["train"], strict=True):
        alone = llna.search_rules([X[index] for index in train], y[train], steps=60, **search)
        assert (fitted.rule, fitted.rule_) == ("auto", alone.best)
        assert not hasattr(clone(fitted), "rule_")


def test_n_jobs():
    cores = joblib.cpu_count()
    assert [threads_of(jobs) for jobs in (None, 3, -1, -cores - 5)] == [1, 3, cores, 1]
    with joblib.parallel_config(backend="threading", n_jobs=5):
        assert threads_of(None) == 5


@pytest.mark.parametrize(
    ("settings", "error", "message"),
    [
        ({"method": "omega"}, ValueError, "not a method"),
        ({"method": "bank", "rule": "B3/S23"}, ValueError, "does nothing for bank"),
        ({"rule": "B9/S"}, ValueError, "B9/S"),
        ({"bins": [40, 0]}, ValueError, "bin"),
        ({"bins": "40,100"}, TypeError, "bins"),
        ({"steps": -1}, ValueError, "steps"),
        ({"steps": 10}, ValueError, "transient"),
        ({"starts": 1.5}, TypeError, "starts"),
        ({"n_jobs": 0}, ValueError, "n_jobs"),
        ({"random_state": 2**64}, ValueError, "random_state"),
        ({"min_weight": np.nan}, ValueError, "min_weight"),
        ({"ignore": ["weights", "colour"]}, ValueError, "colour"),
        ({"method": ["bank", "dtep"]}, ValueError, "several methods"),
        ({"class_weight": "heavy"}, ValueError, "class weight"),
        ({"class_weight": {"BA": 2}}, ValueError, "'BA'"),
        ({"C": 0}, ValueError, "C"),
        ({"search_params": {"sample": 4}}, ValueError, "auto"),
        ({"rule": "auto", "search_params": {"device": "tpu"}}, ValueError, "device"),
    ],
    ids=str,
)
def test_bad_parameters_fail_in_fit(dataset, settings, error, message):
    classifier = llna.AutomataClassifier(**settings)
    with pytest.raises(error, match=message):
        classifier.fit(*dataset)


@pytest.mark.parametrize(
    ("y", "message"),
    [
        (None, "y is None"),
        ([0, 1], "2 classes were given for 24"),
        ([1] * 24, "one class only"),
        (np.linspace(0, 1, 24), "continuous"),
        (pd.Series(["a", "b", None] * 8), r"y\[2\] is missing"),
        (["a", "b", np.nan] * 8, r"y\[2\] is missing"),
    ],
)
def test_bad_labels(dataset, y, message):
    with pytest.raises(ValueError, match=message):
        llna.AutomataClassifier().fit(dataset[0], y)
