"""The spaCy component."""

import importlib.metadata
import pickle
import subprocess
import sys

import pytest

import acrofast

spacy = pytest.importorskip("spacy")
pytest.importorskip("acrofast.integrations.spacy")

TEXT = "😀 The CPI rose. The consumer price index (CPI) is behind SSO, unlike QZX."
EXPECTED = [("CPI", "consumer price index"), ("CPI", "consumer price index"), ("SSO", "single sign-on")]


@pytest.fixture
def nlp(tmp_path):
    acrofast.build(gold=[("SSO", "single sign-on", "C1"), ("공정위", "공정거래위원회")]).save(tmp_path / "d.acro")
    nlp = spacy.blank("en")
    nlp.add_pipe("acrofast", config={"dictionary": str(tmp_path / "d.acro")})
    return nlp


def pairs(doc):
    return [(span.text, span._.long_form.text) for span in doc._.abbreviations]


def test_it_fills_what_scispacy_fills(nlp):
    doc = nlp(TEXT)
    assert pairs(doc) == pairs(nlp(doc)) == EXPECTED
    stated, _, known = (span._.long_form for span in doc._.abbreviations)
    assert stated == doc[6:9]
    assert known == "single sign-on"
    assert doc._.abbreviations[2]._.acrofast["id"] == "C1"
    assert doc[0:2]._.long_form is None
    assert nlp("")._.abbreviations == []


def test_a_span_takes_in_a_particle(nlp):
    assert pairs(nlp("공정위는 말했다")) == [("공정위는", "공정거래위원회")]


def test_without_a_dictionary_it_reads_definitions():
    nlp = spacy.blank("en")
    nlp.add_pipe("acrofast")
    assert pairs(nlp(TEXT)) == EXPECTED[:2]


def test_a_wrong_path_is_an_error(tmp_path):
    nlp = spacy.blank("en")
    nlp.add_pipe("acrofast", config={"dictionary": str(tmp_path / "none.acro")})
    with pytest.raises(acrofast.DictionaryError, match=r"none\.acro"):
        nlp(TEXT)


def test_a_saved_pipeline_has_its_own_dictionary(nlp, tmp_path):
    nlp.to_disk(tmp_path / "pipeline")
    (tmp_path / "d.acro").unlink()
    loaded = spacy.load(tmp_path / "pipeline")
    loaded.to_disk(tmp_path / "pipeline")
    from_bytes = spacy.util.load_model_from_config(nlp.config).from_bytes(nlp.to_bytes())
    for copy in (loaded, from_bytes, pickle.loads(pickle.dumps(nlp))):
        assert pairs(copy(TEXT)) == EXPECTED


def test_documents_survive_storage_workers_and_joining(nlp):
    stored = spacy.tokens.DocBin(docs=[nlp(TEXT)], store_user_data=True).to_bytes()
    docs = [*spacy.tokens.DocBin().from_bytes(stored).get_docs(nlp.vocab), pickle.loads(pickle.dumps(nlp(TEXT)))]
    docs += nlp.pipe([TEXT] * 4, n_process=2, batch_size=1)
    assert [pairs(doc) for doc in docs] == [EXPECTED] * 6
    assert pairs(spacy.tokens.Doc.from_docs([nlp("Some words first."), nlp(TEXT)])) == EXPECTED
    assert pairs(nlp(TEXT)[:5].as_doc(copy_user_data=True)) == EXPECTED[:1]


def test_the_entry_point_needs_no_import_and_loads_no_engine():
    if not importlib.metadata.entry_points(group="spacy_factories", name="acrofast"):
        pytest.skip("needs acrofast to be installed")
    script = (
        "import spacy, sys; nlp = spacy.blank('en'); print('acrofast._engine' in sys.modules); nlp.add_pipe('acrofast')"
    )
    assert subprocess.check_output([sys.executable, "-c", script]).strip() == b"False"
