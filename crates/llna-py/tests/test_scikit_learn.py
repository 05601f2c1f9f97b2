"""scikit-learn's own checks, on estimators that make a network of each row of a table."""

from types import SimpleNamespace

import numpy as np
from sklearn.utils.estimator_checks import parametrize_with_checks
from sklearn.utils.validation import validate_data

import llna


class OnRows:
    """A row becomes one node with the row's numbers. Only the table's validation is not llna's."""

    def __sklearn_tags__(self):
        tags = super().__sklearn_tags__()
        tags.input_tags.two_d_array = True
        tags.input_tags.one_d_array = tags.input_tags.string = False
        return tags

    def _collect(self, X, training=None):
        rows = validate_data(self, X, dtype=np.float64, reset=training is None)
        networks = [
            SimpleNamespace(num_nodes=2, edge_index=[[0, 1], [1, 0]], pos=[row] * 2) for row in rows
        ]
        return super()._collect(networks, training)


class Features(OnRows, llna.AutomataFeatures):
    pass


class Classifier(OnRows, llna.AutomataClassifier):
    pass


class Regressor(OnRows, llna.AutomataRegressor):
    pass


def expected_failures(_):
    return {
        # Scales, the kernel's width and the held-out parts count each network once.
        "check_sample_weight_equivalence_on_dense_data": "a weight is not a repeat",
        # It takes classes_ for one array wherever there is a decision_function.
        "check_classifier_multioutput": "classes_ has an array for each target",
    }


@parametrize_with_checks(
    [Features(), Classifier(), Regressor()], expected_failed_checks=expected_failures
)
def test_checks(estimator, check):
    check(estimator)
