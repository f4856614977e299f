# Two nodes behind nginx, on Redis and PostgreSQL.
#
# This file has not been run by a Docker engine. It passes `docker compose config`,
# and compose_test.go runs its nginx, Redis and node settings on the real programs.
#
# It needs four variables, from the environment or from a file .env beside it.
# The passwords become part of URLs, so make them with `openssl rand -hex 24`.
name: shakehall

x-node: &node
  build: ..
  restart: unless-stopped
  environment:
    SHAKEHALL_PUBLIC_URL: ${SHAKEHALL_PUBLIC_URL:?the address at which guests reach the proxy}
    SHAKEHALL_HOST_TOKEN: ${SHAKEHALL_HOST_TOKEN:?a secret for the host}
    SHAKEHALL_REDIS: redis://:${REDIS_PASSWORD:?a password for Redis}@redis:6379/0
    SHAKEHALL_DB: postgres://shakehall:${POSTGRES_PASSWORD:?a password for PostgreSQL}@postgres:5432/shakehall
    SHAKEHALL_LISTEN: ":8080"
    SHAKEHALL_METRICS_LISTEN: ":9090" # Not published: it also serves profiles.
    SHAKEHALL_LOG_FORMAT: json
  depends_on:
    redis: {condition: service_healthy}
    postgres: {condition: service_healthy}
  healthcheck:
    test: [CMD, /shakehall, health]
    interval: 5s
    start_period: 30s
  stop_grace_period: 15s
  ulimits: &files
    nofile: {soft: 65536, hard: 65536}

services:
  node1: *node
  node2: *node

  proxy:
    image: nginx:1.28-alpine
    restart: unless-stopped
    ports: ["${PROXY_PORT:-8080}:80"]
    volumes: ["./nginx.conf:/etc/nginx/nginx.conf:ro"]
    depends_on:
      node1: {condition: service_healthy}
      node2: {condition: service_healthy}
    healthcheck:
      test: [CMD, wget, -q, -O, /dev/null, "http://127.0.0.1/readyz"]
      interval: 5s
    ulimits: *files

  redis:
    image: redis:7-alpine
    restart: unless-stopped
    # It keeps nothing on disk, because the nodes rebuild it from PostgreSQL.
    command: [redis-server, --requirepass, "${REDIS_PASSWORD:?a password for Redis}", --maxmemory-policy, noeviction, --save, ""]
    environment:
      REDISCLI_AUTH: ${REDIS_PASSWORD:?a password for Redis}
    healthcheck:
      test: [CMD-SHELL, "redis-cli ping | grep -q PONG"]
      interval: 5s

  postgres:
    image: postgres:15-alpine
    restart: unless-stopped
    environment:
      POSTGRES_USER: shakehall
      POSTGRES_DB: shakehall
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?a password for PostgreSQL}
    volumes: ["ledger:/var/lib/postgresql/data"]
    healthcheck:
      # Over TCP, because the image's first start runs a temporary server on the Unix socket.
      test: [CMD, pg_isready, -h, 127.0.0.1, -U, shakehall]
      interval: 5s
      start_period: 30s

volumes:
  ledger:
