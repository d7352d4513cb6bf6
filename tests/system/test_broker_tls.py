"""`rediss://` against a real Redis, whose certificate is its own authority."""

import pytest
from kombu.exceptions import OperationalError

from aliquot.errors import SetupError
from aliquot.jobs.broker import TASK, check_certificate, create_celery
from aliquot.settings import Settings
from tests.support.api import analyse, upload
from tests.support.forked import QuickServer
from tests.support.programs import free_port
from tests.support.services import Redis, make_certificate


@pytest.fixture(scope="module")
def certificate(tmp_path_factory):
    return make_certificate(tmp_path_factory.mktemp("tls"))


@pytest.fixture(scope="module")
def port(certificate):
    with Redis(tls=(certificate, certificate.with_name("key.pem"))) as redis:
        yield redis.tls_port


def test_an_analysis_runs_through_a_trusted_broker(port, certificate, tmp_path):
    url = f"rediss://localhost:{port}/0?ssl_ca_certs={certificate}"
    settings = {"broker_url": url, "database_url": f"sqlite:///{tmp_path / 'aliquot.db'}"}
    with QuickServer(tmp_path, **settings) as server, server.client() as client:
        server.add_worker()
        assert analyse(client, upload(client))["result"]


@pytest.mark.parametrize(
    ("url", "cause"),
    [  # A database each, since kombu shares connections that differ only in their TLS options.
        ("rediss://localhost:{port}/1", "self.signed"),
        ("rediss://localhost:{port}/2?ssl_ciphers=HIGH", "self.signed"),
        ("rediss://127.0.0.1:{port}/1?ssl_ca_certs={certificate}", "mismatch"),
        ("rediss://localhost:{port}/3?ssl_ca_certs={certificate}.gone", "No such file"),
    ],
)
def test_an_untrusted_or_misnamed_broker_is_refused(port, certificate, url, cause):
    celery = create_celery(Settings(broker_url=url.format(port=port, certificate=certificate)))
    with pytest.raises(SetupError, match=f"{cause}.*ssl_ca_certs"):
        check_certificate(celery)
    with pytest.raises(OperationalError, match=cause):
        celery.send_task(TASK, ["job"])


def test_a_broker_that_is_down_does_not_stop_the_start():
    celery = create_celery(Settings(broker_url=f"rediss://127.0.0.1:{free_port()}/0"))
    assert check_certificate(celery) is None
