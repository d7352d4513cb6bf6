"""Every setting. Each is read from the environment variable ALIQUOT_<NAME>."""

from ipaddress import ip_address
from pathlib import Path
from typing import Annotated, Literal
from urllib.parse import parse_qsl, urlsplit

from celery.utils.sysinfo import cpu_budget  # type: ignore[attr-defined]
from platformdirs import user_data_path
from pydantic import Field, field_validator
from pydantic_settings import BaseSettings, NoDecode, SettingsConfigDict
from sqlalchemy import URL, make_url

TRUST_AUTHORITY = "to trust an authority of your own, add ?ssl_ca_certs=/path/to/ca.pem to the URL"
# kombu takes any other value of `ssl_cert_reqs`, a misspelt one too, to mean no check.
_CERTIFICATE_CHECKS = {
    "ssl_cert_reqs": ["required", "CERT_REQUIRED"],
    "ssl_check_hostname": ["true", "True"],
}


def is_loopback(host: str) -> bool:
    try:
        return ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


def _usable_cores() -> int:
    """Within the process's affinity and its container's quota."""
    return int(cpu_budget(use_cgroup_quota=True).count)


class Settings(BaseSettings):
    model_config = SettingsConfigDict(env_prefix="ALIQUOT_", env_ignore_empty=True)

    data_dir: Path = user_data_path("aliquot", appauthor=False)
    database_url: str | None = None
    broker_url: str | None = None

    host: str = "127.0.0.1"
    port: int = Field(8000, ge=0, le=65535)
    allowed_hosts: Annotated[list[str], NoDecode] = []
    log_level: Literal["DEBUG", "INFO", "WARNING", "ERROR"] = "INFO"

    concurrency: int = Field(default_factory=_usable_cores, ge=1)
    job_seconds: float = Field(3600, gt=0)
    job_memory_mb: int = Field(4096, gt=0)
    lease_seconds: float = Field(20, ge=1)
    max_queued_per_user: int = Field(500, ge=1)

    @field_validator("allowed_hosts", mode="before")
    @classmethod
    def _split_hosts(cls, value: object) -> object:
        return value.lower().replace(",", " ").split() if isinstance(value, str) else value

    @field_validator("broker_url")
    @classmethod
    def _is_redis(cls, url: str | None) -> str | None:
        if url and not url.startswith(("redis://", "rediss://", "redis+socket://")):
            raise ValueError("it should look like redis://host:6379/0")
        options = parse_qsl(urlsplit(url or "").query)
        if any(value not in _CERTIFICATE_CHECKS.get(name, [value]) for name, value in options):
            raise ValueError(f"it may not turn off the check of certificates; {TRUST_AUTHORITY}")
        return url

    @property
    def database(self) -> URL:
        if self.database_url is None:
            return URL.create("sqlite", database=str(self.data_dir / "aliquot.db"))
        url = make_url(self.database_url)
        named_plainly = url.drivername in ("postgres", "postgresql")
        return url.set(drivername="postgresql+psycopg") if named_plainly else url

    @property
    def database_name(self) -> str:
        """For messages, so without a password."""
        url = self.database.difference_update_query(["password"])
        return str(url.database if url.get_backend_name() == "sqlite" else url)

    @property
    def embedded(self) -> bool:
        """With no broker, the server runs the worker itself."""
        return self.broker_url is None
