# `docker compose up`, then open http://127.0.0.1:8000. docs/deploying.md has the settings.
services:
  app:
    build: .
    command: [duchess, serve, --host, 0.0.0.0, --workers, "${DUCHESS_WORKERS:-2}"]
    environment: &environment
      DATABASE_URL: postgresql://duchess:${POSTGRES_PASSWORD:-duchess}@postgres/duchess
      REDIS_URL: redis://redis:6379/0
      DUCHESS_TASK_QUEUE: "on"
      DUCHESS_PUBLIC_URL: ${DUCHESS_PUBLIC_URL:-}
      DUCHESS_NETWORK_URL: ${DUCHESS_NETWORK_URL:-}
      DUCHESS_TRUSTED_PROXIES: ${DUCHESS_TRUSTED_PROXIES:-}
      DUCHESS_METRICS_TOKEN: ${DUCHESS_METRICS_TOKEN:-}
    ports: ["${DUCHESS_LISTEN:-127.0.0.1:8000}:8000"]
    volumes: [keys:/data]
    depends_on:
      postgres: {condition: service_healthy}
      redis: {condition: service_healthy}
    healthcheck:
      test: [CMD, python, -c, "import urllib.request as r; r.urlopen('http://127.0.0.1:8000/healthz')"]
      interval: 10s
      timeout: 8s
      start_period: 30s
    init: true
    stop_grace_period: 20s
    restart: unless-stopped

  # Finds winnable deals, works out analyses, and screens games. Each copy uses one core.
  solver:
    build: .
    command: [duchess, manage, db_worker, --interval, "0.25"]
    environment: *environment
    deploy:
      replicas: ${DUCHESS_SOLVERS:-1}
    depends_on:
      app: {condition: service_healthy} # which migrates the database
    healthcheck:
      disable: true # the image's check is for the server
    init: true
    stop_grace_period: 20s
    restart: unless-stopped

  # Neither store publishes a port: only the services above can reach them.
  postgres:
    image: postgres:17
    environment:
      POSTGRES_USER: duchess
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:-duchess}
    volumes: [postgres:/var/lib/postgresql/data]
    healthcheck:
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, duchess]
      interval: 3s
      retries: 20
    restart: unless-stopped

  redis:
    image: redis:7
    volumes: [redis:/data]
    healthcheck:
      test: [CMD, redis-cli, ping]
      interval: 3s
      retries: 20
    restart: unless-stopped

volumes:
  keys:
  postgres:
  redis:
