"""The scikit-learn transformer."""

import pickle

import pytest
from sklearn.base import clone
from sklearn.compose import make_column_transformer
from sklearn.exceptions import NotFittedError
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline

import acrofast
from acrofast.integrations.sklearn import AcronymExpander

GOLD = {"SSO": "single sign-on", "CPU": "central processing unit"}


def test_fit_builds_and_transform_expands():
    texts = ["Use single sign-on (SSO) to log in.", "The SSO login expired, so log in with SSO again."]
    expander = AcronymExpander(min_score=0, threads=1)
    with pytest.raises(NotFittedError):
        expander.transform(texts)
    assert expander.fit_transform(iter(texts)) == [texts[0], texts[1].replace("SSO", "SSO [=single sign-on]", 1)]
    assert expander.dictionary_["SSO"][0].source == "definition"
    assert expander.transform([None, "nothing"]) == ["", "nothing"]
    with pytest.raises(acrofast.InputError, match="put it in a list"):
        expander.transform("one text")


def test_in_a_pipeline_under_clone_and_pickle():
    expander = AcronymExpander(dictionary=acrofast.build(gold=GOLD))
    pipeline = clone(make_pipeline(expander, TfidfVectorizer(), LogisticRegression()))
    pipeline.set_params(acronymexpander__replace=True)
    pipeline.fit(["single sign-on fails", "the central processing unit is hot"], ["login", "hardware"])
    assert list(pickle.loads(pickle.dumps(pipeline)).predict(["SSO", "CPU"])) == ["login", "hardware"]
    assert "processing" in pipeline[:-1].get_feature_names_out()


def test_a_saved_dictionary_with_gold_on_a_column(small_dictionary_file):
    frame = pytest.importorskip("pandas").DataFrame({"body": ["Page QZX", None], "age": [1, 2]})
    expander = AcronymExpander(dictionary=small_dictionary_file, gold={"QZX": "quality zone experts"})
    columns = make_column_transformer((make_pipeline(expander, TfidfVectorizer()), "body"))
    assert columns.fit_transform(frame).shape == (2, 5)
    assert "pipeline__experts" in columns.get_feature_names_out()
