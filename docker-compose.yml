# docs/hosting.md has the recipe. Settings go in a file named .env, beside this one.
x-duchess: &duchess
  build: .
  environment:
    DATABASE_URL: postgresql://duchess@postgres/duchess
    PGPASSWORD: ${POSTGRES_PASSWORD:?Put a POSTGRES_PASSWORD in .env. See docs/hosting.md.}
    REDIS_URL: redis://redis:6379/0
    DUCHESS_TASK_QUEUE: ${DUCHESS_TASK_QUEUE:-on}
    # An empty value is the default.
    DUCHESS_ALLOWED_HOSTS: ${DUCHESS_ALLOWED_HOSTS:-}
    DUCHESS_ANALYSE: ${DUCHESS_ANALYSE:-}
    DUCHESS_DEBUG: ${DUCHESS_DEBUG:-}
    DUCHESS_HSTS_PRELOAD: ${DUCHESS_HSTS_PRELOAD:-}
    DUCHESS_HSTS_SECONDS: ${DUCHESS_HSTS_SECONDS:-}
    DUCHESS_HSTS_SUBDOMAINS: ${DUCHESS_HSTS_SUBDOMAINS:-}
    DUCHESS_LIMITS: ${DUCHESS_LIMITS:-}
    DUCHESS_LOG_LEVEL: ${DUCHESS_LOG_LEVEL:-}
    DUCHESS_METRICS_TOKEN: ${DUCHESS_METRICS_TOKEN:-}
    DUCHESS_NETWORK_URL: ${DUCHESS_NETWORK_URL:-}
    DUCHESS_POOL_SIZE: ${DUCHESS_POOL_SIZE:-}
    DUCHESS_PUBLIC_URL: ${DUCHESS_PUBLIC_URL:-}
    DUCHESS_SECRET_KEY: ${DUCHESS_SECRET_KEY:-}
    DUCHESS_SIGN_UP: ${DUCHESS_SIGN_UP:-}
    DUCHESS_SITE_NAME: ${DUCHESS_SITE_NAME:-}
    DUCHESS_TRUSTED_PROXIES: ${DUCHESS_TRUSTED_PROXIES:-}
  volumes: [keys:/data]
  depends_on:
    postgres: {condition: service_healthy}
    redis: {condition: service_healthy}
  init: true
  stop_grace_period: 20s
  restart: unless-stopped

services:
  app:
    <<: *duchess
    command: [duchess, serve, --host, 0.0.0.0, --workers, "${DUCHESS_WORKERS:-2}"]
    ports: ["${DUCHESS_LISTEN:-127.0.0.1:8000}:8000"]

  # Finds winnable deals, works out analyses, and screens games. Each copy uses one core.
  solver:
    <<: *duchess
    # It waits for the app to migrate the database. A health check would give up on a long one.
    command:
      - sh
      - -c
      - |
        until duchess manage migrate --check --skip-checks; do sleep 3; done
        exec duchess manage db_worker --interval 0.25
    deploy:
      replicas: ${DUCHESS_SOLVERS:-1}
    healthcheck:
      disable: true # the image's check is for the server

  # Backs up at 03:30 UTC, which is 12,600 s into the day. The backups are in a folder and not a
  # volume, so that `down --volumes` spares them.
  backup:
    <<: *duchess
    command:
      - sh
      - -c
      - |
        while sleep $$((86400 - ($$(date +%s) - 12600) % 86400)); do
          duchess manage backup /backups --keep ${DUCHESS_KEEP_BACKUPS:-14}
        done
    volumes: [keys:/data, ./backups:/backups]
    healthcheck:
      disable: true

  # Runs with COMPOSE_PROFILES=https. It is on the host's network because Docker's own port
  # forwarding would give every IPv6 player one address, and so one share of the rate limits.
  caddy:
    image: caddy:2
    profiles: [https]
    network_mode: host
    # Caddy would take a slash after the address for a path, and serve nothing else.
    command:
      - sh
      - -c
      - |
        address=$${DUCHESS_PUBLIC_URL:?Put the address of the site in .env}
        DUCHESS_PUBLIC_URL=$${address%/} exec caddy run --config /etc/caddy/Caddyfile
    environment:
      DUCHESS_PUBLIC_URL: ${DUCHESS_PUBLIC_URL:-}
      DUCHESS_UPSTREAM: ${DUCHESS_LISTEN:-127.0.0.1:8000}
    volumes: [./deploy/Caddyfile:/etc/caddy/Caddyfile:ro, certificates:/data]
    restart: unless-stopped

  # Neither store publishes a port: only the services above can reach them.
  postgres:
    image: postgres:17
    # A worker or a solver opens up to 20 connections. The last 20 are for backups and commands.
    command:
      - sh
      - -c
      - |
        processes=$$((${DUCHESS_WORKERS:-2} + ${DUCHESS_SOLVERS:-1}))
        exec docker-entrypoint.sh postgres -c max_connections=$$((20 * processes + 20))
    environment:
      POSTGRES_USER: duchess
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?Put a POSTGRES_PASSWORD in .env. See docs/hosting.md.}
    volumes: [postgres:/var/lib/postgresql/data]
    healthcheck:
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, duchess]
      interval: 3s
      start_period: 5m # for its recovery after a power cut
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
  certificates:
  keys:
  postgres:
  redis:
