"""A small corpus, and its dictionary, for tests that need some dictionary but no particular scores."""

import pytest

import acrofast

DOCUMENTS = {
    "ethernet.txt": "The media access control (MAC) layer sends frames. A switch learns each MAC address from the "
    "frames on its ports, and floods a frame whose MAC address it has not seen.\n",
    "wireless.txt": "Stations share the radio through media access control (MAC). The access point filters frames by "
    "MAC address before it forwards them to a switch port.\n",
    "signing.txt": "A message authentication code (MAC) protects the integrity of a record. The receiver computes the "
    "MAC with the secret key and a hash, and drops the record if the tag differs.\n",
    "login.txt": "With single sign-on (SSO), one login opens every application. An SSO session ends at a timeout.\n",
    "support.txt": "Ask the information technology (IT) desk if it fails. When it is down, it says so, and it logs it. "
    "IT will answer within a day, and it is free. The QZX team is on call, and QZX has a pager.\n",
}


@pytest.fixture(scope="session")
def small_corpus(tmp_path_factory):
    folder = tmp_path_factory.mktemp("corpus")
    for name, text in DOCUMENTS.items():
        (folder / name).write_text(text, encoding="utf-8")
    return folder


@pytest.fixture(scope="session")
def small_dictionary(small_corpus):
    return acrofast.build(small_corpus, examples=1, threads=1)


@pytest.fixture(scope="session")
def small_dictionary_file(small_dictionary, tmp_path_factory):
    path = tmp_path_factory.mktemp("dictionary") / "small.acro"
    small_dictionary.save(path)
    return path
