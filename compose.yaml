# Each part in a container of its own. `docker compose up --scale bots=4` adds bot workers.
x-turnbook: &turnbook
  build: .
  init: true
  restart: unless-stopped
  depends_on: [redis]
  # From the shell or a .env file. One that is empty has its default.
  environment:
    TURNBOOK_REDIS_URL: ${TURNBOOK_REDIS_URL:-redis://redis:6379}
    TURNBOOK_PUBLIC_URL: ${TURNBOOK_PUBLIC_URL:-http://127.0.0.1:8000}
    TURNBOOK_QUEUE_URL: ${TURNBOOK_QUEUE_URL:-}
    TURNBOOK_REPLICAS: ${TURNBOOK_REPLICAS:-}
    TURNBOOK_RATE_LIMIT: ${TURNBOOK_RATE_LIMIT:-}
    TURNBOOK_ALLOWANCES: ${TURNBOOK_ALLOWANCES:-}
    TURNBOOK_REGISTRATION: ${TURNBOOK_REGISTRATION:-}
    TURNBOOK_QUOTAS: ${TURNBOOK_QUOTAS:-}
    TURNBOOK_CORS_ORIGINS: ${TURNBOOK_CORS_ORIGINS:-}
    TURNBOOK_TRUSTED_PROXIES: ${TURNBOOK_TRUSTED_PROXIES:-}
    TURNBOOK_PIN_API: ${TURNBOOK_PIN_API:-}
    TURNBOOK_SMTP_URL: ${TURNBOOK_SMTP_URL:-}
    TURNBOOK_REPLY_ADDRESS: ${TURNBOOK_REPLY_ADDRESS:-}
    TURNBOOK_IMAP_URL: ${TURNBOOK_IMAP_URL:-}
    TURNBOOK_MAIL_FROM: ${TURNBOOK_MAIL_FROM:-}
    TURNBOOK_WEBHOOK_ALLOW: ${TURNBOOK_WEBHOOK_ALLOW:-}
    TURNBOOK_LOG_LEVEL: ${TURNBOOK_LOG_LEVEL:-}
    TURNBOOK_CLOCK_FILE: ${TURNBOOK_CLOCK_FILE:-}

services:
  redis:
    image: redis:7.2
    command: [redis-server, --appendonly, "yes", --appendfsync, always, --maxmemory-policy, noeviction, --save, ""]
    restart: unless-stopped
    volumes: ["games:/data"]

  api:
    <<: *turnbook
    command: [api, --host, 0.0.0.0]
    ports: ["127.0.0.1:8000:8000"]
    healthcheck:
      test: [CMD, python, -c, "import urllib.request as r; r.urlopen('http://127.0.0.1:8000/readyz')"]
      interval: 10s

  relay:
    <<: *turnbook
    command: [relay]

  bots:
    <<: *turnbook
    command: [worker, bots]
    stop_grace_period: 15s

  notices:
    <<: *turnbook
    command: [worker, notices]

  analytics:
    <<: *turnbook
    command: [worker, projections, analysis]
    cpu_shares: 256

volumes:
  games:
