import numpy as np
import pytest
from scipy.sparse import csr_array
from sklearn.ensemble import HistGradientBoostingClassifier

from acrofast import weights
from acrofast.building._similarity import row_products
from acrofast.building.ranking import FULL_FEATURES, QUICK_FEATURES
from acrofast.languages import BUILT_IN
from benchmarks.training.export import forest_arrays


@pytest.mark.parametrize("seed", range(5))
def test_row_products_equal_dense_ones(seed):
    random = np.random.default_rng(seed)
    dense = (random.random((30, 50)) * (random.random((30, 50)) < 0.2)).astype(np.float32)
    left, right = np.sort(random.integers(30, size=200, dtype=np.int32)), random.integers(30, size=200, dtype=np.int32)
    assert row_products(csr_array(dense), left, right) == pytest.approx(
        (dense[left] * dense[right]).sum(axis=1), abs=1e-5
    )


def test_a_row_outside_the_matrix_is_refused():
    with pytest.raises(IndexError):
        row_products(csr_array(np.eye(2, dtype=np.float32)), np.array([0], np.int32), np.array([2], np.int32))


@pytest.mark.parametrize("rows", [1, 7, 8, 203])
def test_the_forest_equals_scikit_learn(rows):
    random = np.random.default_rng(0)
    features = random.normal(size=(500, 6)).astype(np.float32)
    model = HistGradientBoostingClassifier(max_iter=19, max_depth=4).fit(features, features[:, 0] * features[:, 1] > 0)
    forest = weights.forest_of(forest_arrays(model, "test"), "test")
    assert forest.predict(features[:rows]) == pytest.approx(model.decision_function(features[:rows]), abs=1e-4)


@pytest.mark.parametrize("code", [code for code, language in BUILT_IN.items() if language.unit == "letter"])
def test_shipped_rankers_take_the_engines_features(code):
    arrays = weights.load(f"ranker-{code}")
    assert (arrays["quick.shape"][1], arrays["full.shape"][1]) == (len(QUICK_FEATURES), len(FULL_FEATURES))
