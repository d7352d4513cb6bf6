"""Files that wait on the server for their import."""

from types import SimpleNamespace

import pytest
from fastapi import HTTPException

from aliquot.experiments import staging
from aliquot.experiments.sent import Sent, SentFile
from aliquot.tables.combine.folders import Folder

FOLDER = Sent([SentFile("a.csv", b"Fe,Cu\n1,2\n")], Folder("a", [], False))
ADA, BEN = SimpleNamespace(id="ada"), SimpleNamespace(id="ben")


@pytest.fixture(autouse=True)
def _empty_store(monkeypatch):
    monkeypatch.setattr(staging, "_staged", {})


def test_one_user_neither_reads_nor_displaces_the_upload_of_another():
    own = staging.stage(ADA, FOLDER).id
    first, *_, last = (staging.stage(BEN, FOLDER).id for _ in range(9))
    assert staging.find(ADA, own) and staging.find(BEN, last)
    for gone in own, first:
        with pytest.raises(HTTPException):
            staging.find(BEN, gone)


def test_an_upload_expires_on_an_idle_server(monkeypatch):
    monkeypatch.setattr(staging, "_SECONDS", 0)
    with staging._lock:
        staging.stage(ADA, FOLDER)
        [(_, expiry)] = staging._staged.values()
    expiry.join()
    assert not staging._staged
