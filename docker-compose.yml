# A lab server. docs/deployment.md has the steps.
name: aliquot

x-aliquot: &aliquot
  build: .
  init: true
  restart: unless-stopped
  environment:
    # The password is not part of the URL, so it may hold any character.
    ALIQUOT_DATABASE_URL: postgresql://aliquot@postgres:5432/aliquot
    PGPASSWORD: ${POSTGRES_PASSWORD:?Set POSTGRES_PASSWORD in .env}
    ALIQUOT_BROKER_URL: redis://redis:6379/0
    ALIQUOT_ALLOWED_HOSTS: ${ALIQUOT_ALLOWED_HOSTS:-}
    ALIQUOT_CONCURRENCY: ${ALIQUOT_CONCURRENCY:-}
    ALIQUOT_JOB_SECONDS: ${ALIQUOT_JOB_SECONDS:-}
    ALIQUOT_JOB_MEMORY_MB: ${ALIQUOT_JOB_MEMORY_MB:-}
    ALIQUOT_MAX_QUEUED_PER_USER: ${ALIQUOT_MAX_QUEUED_PER_USER:-}
    FORWARDED_ALLOW_IPS: ${FORWARDED_ALLOW_IPS:-127.0.0.1}
  depends_on:
    migrate:
      condition: service_completed_successfully
    redis:
      condition: service_healthy

services:
  postgres:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: aliquot
      POSTGRES_DB: aliquot
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?Set POSTGRES_PASSWORD in .env}
    volumes:
      - postgres:/var/lib/postgresql/data
    healthcheck:
      test: [CMD, pg_isready, --host, 127.0.0.1, --port, "5432", --username, aliquot]
      interval: 5s
      retries: 12

  # Needs no volume: the database holds the jobs, and lost messages are published again.
  redis:
    image: redis:7
    restart: unless-stopped
    command: [redis-server, --save, ""]
    healthcheck:
      test: [CMD, redis-cli, -p, "6379", ping]
      interval: 5s

  migrate:
    <<: *aliquot
    command: [aliquot, migrate]
    restart: "no"
    depends_on:
      postgres:
        condition: service_healthy

  api:
    <<: *aliquot
    command: [aliquot, serve, --host, 0.0.0.0, --port, "8000", --no-browser]
    ports:
      - ${ALIQUOT_PUBLISH:-8000}:8000
    healthcheck:
      test:
        - CMD
        - python
        - -c
        - import urllib.request; urllib.request.urlopen("http://127.0.0.1:8000/api/health")
      interval: 15s
      start_period: 30s

  worker:
    <<: *aliquot
    command: [aliquot, worker]
    healthcheck:
      test: [CMD, aliquot, worker, --check]
      interval: 60s
      start_period: 30s

volumes:
  postgres:
