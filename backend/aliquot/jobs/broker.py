"""The Celery app, on Redis or on an in-process transport."""

import ssl
import threading
from queue import Empty
from typing import Any

from celery import Celery
from celery.worker import state
from kombu.exceptions import KombuError
from kombu.transport import memory
from redis import RedisError

from aliquot.errors import SetupError
from aliquot.settings import TRUST_AUTHORITY, Settings

TASK = "run_analysis"
DOWN = "Redis, in ALIQUOT_BROKER_URL, does not answer. Analyses wait until it is back."

arrived = threading.Event()
"""Wakes the embedded worker."""


class _WakingChannel(memory.Channel):
    def _put(self, queue: str, message: object, **options: Any) -> None:
        super()._put(queue, message, **options)
        arrived.set()


class WakingTransport(memory.Transport):
    """kombu's memory transport, waiting on an event where that one polls once a second."""

    Channel = _WakingChannel

    def drain_events(self, connection: Any, timeout: float | None = None) -> None:  # type: ignore[override]
        assert self.cycle is not None
        arrived.clear()
        try:
            self.cycle.get(self._deliver, timeout=timeout)
        except Empty:
            if state.should_stop is None:  # A stopping worker drains once more.
                arrived.wait(timeout)
            raise TimeoutError from None


def create_celery(settings: Settings) -> Celery:
    celery = Celery("aliquot", set_as_current=False, fixups=[])
    url = settings.broker_url or "memory://localhost"
    celery.conf.update(
        broker_read_url=url,
        broker_write_url=url,
        task_default_queue="aliquot",
        task_ignore_result=True,
        worker_enable_remote_control=False,
        # A publish to a dead broker must fail at once: the sweeper will publish again.
        task_publish_retry=False,
        broker_connection_max_retries=None,
        # A busy worker leaves messages for the others.
        task_acks_late=True,
        worker_prefetch_multiplier=1,
        worker_enable_prefetch_count_reduction=False,
        worker_cancel_long_running_tasks_on_connection_loss=False,
    )
    if settings.embedded:
        transport = f"{__name__}:{WakingTransport.__name__}"
        celery.conf.update(broker_transport=transport, worker_prefetch_multiplier=0)
    else:
        timeouts = {"socket_timeout": 3, "socket_connect_timeout": 1, "max_retries": 0}
        celery.conf.broker_transport_options = timeouts
    if url.startswith("rediss://"):  # Left to itself, kombu accepts any certificate.
        celery.conf.broker_use_ssl = {
            "ssl_cert_reqs": ssl.CERT_REQUIRED,
            "ssl_check_hostname": True,
        }
    return celery


def answers(celery: Celery) -> bool:
    try:
        with celery.connection_for_write() as connection:
            connection.ensure_connection(max_retries=0)
    except (KombuError, RedisError, OSError):
        return False
    return True


def check_certificate(celery: Celery) -> None:
    """A broker that is down will be back, and is waited for. A bad certificate will not mend."""
    with celery.connection_for_write() as connection:
        try:
            if connection.ssl:
                connection.connect()
        except RedisError as error:
            if isinstance(error.__cause__, ssl.SSLCertVerificationError | FileNotFoundError):
                raise SetupError(
                    f"ALIQUOT_BROKER_URL: the certificate of Redis could not be verified "
                    f"({error.__cause__}). Use the host name that it was issued for; "
                    f"{TRUST_AUTHORITY}."
                ) from error
