# ARENA_URL=https://arena.example.org POSTGRES_PASSWORD=... docker compose -f deploy/compose.yaml up -d
# It has no `name:`, since one would orphan the volumes of arenas that exist. docs/hosting.md says how to give one.
services:
  arena:
    build: { context: .., dockerfile: deploy/Dockerfile }
    command: [arena, serve, --host, 0.0.0.0, --workers, "2"]
    environment:
      ARENA_URL: ${ARENA_URL:?the public address}
      ARENA_PROXIES: ${ARENA_PROXIES:-1}
      DATABASE_URL: postgres://arena:${POSTGRES_PASSWORD:?letters and digits}@postgres/arena
      REDIS_URL: redis://redis:6379/0
      EMAIL_URL: ${EMAIL_URL:-}
      ARENA_ALLOWED_HOSTS: ${ARENA_ALLOWED_HOSTS:-}
      ARENA_BACKUPS: ${ARENA_BACKUPS:-}
      ARENA_BACKUP_DIR: ${ARENA_BACKUP_DIR:-}
      ARENA_BATTLES_PER_HOUR: ${ARENA_BATTLES_PER_HOUR:-}
      ARENA_DEBUG: ${ARENA_DEBUG:-}
      ARENA_DISCORD_CLIENT_ID: ${ARENA_DISCORD_CLIENT_ID:-}
      ARENA_DISCORD_CLIENT_SECRET: ${ARENA_DISCORD_CLIENT_SECRET:-}
      ARENA_EMAIL_FROM: ${ARENA_EMAIL_FROM:-}
      ARENA_FIGHT_NIGHT: ${ARENA_FIGHT_NIGHT:-}
      ARENA_HOUR_SECONDS: ${ARENA_HOUR_SECONDS:-}
      ARENA_HOUSE: ${ARENA_HOUSE:-}
      ARENA_LANGUAGE: ${ARENA_LANGUAGE:-}
      ARENA_HSTS_PRELOAD: ${ARENA_HSTS_PRELOAD:-}
      ARENA_HSTS_SUBDOMAINS: ${ARENA_HSTS_SUBDOMAINS:-}
      ARENA_OIDC_AUTH_METHOD: ${ARENA_OIDC_AUTH_METHOD:-}
      ARENA_OIDC_CLIENT_ID: ${ARENA_OIDC_CLIENT_ID:-}
      ARENA_OIDC_CLIENT_SECRET: ${ARENA_OIDC_CLIENT_SECRET:-}
      ARENA_OIDC_NAME: ${ARENA_OIDC_NAME:-}
      ARENA_OIDC_URL: ${ARENA_OIDC_URL:-}
      ARENA_PUSH_HOSTS: ${ARENA_PUSH_HOSTS:-}
      ARENA_RULES: ${ARENA_RULES:-}
      ARENA_SECRET_KEY: ${ARENA_SECRET_KEY:-}
      ARENA_SIGNUPS: ${ARENA_SIGNUPS:-}
      ARENA_SIGNUPS_A_DAY: ${ARENA_SIGNUPS_A_DAY:-}
      ARENA_WEBHOOK_HOSTS: ${ARENA_WEBHOOK_HOSTS:-}
    ports: ["127.0.0.1:8000:8000"] # for the proxy on the host
    volumes: ["data:/data"]
    depends_on:
      postgres: { condition: service_healthy }
      redis: { condition: service_started }
    init: true
    restart: unless-stopped
  postgres:
    image: postgres:17
    environment:
      POSTGRES_USER: arena
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD}
    healthcheck:
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, arena]
      interval: 5s
    volumes: ["postgres:/var/lib/postgresql/data"]
    restart: unless-stopped
  redis:
    image: redis:7
    command: [redis-server, --save, ""] # nothing in it needs keeping
    restart: unless-stopped
volumes:
  data:
  postgres:
