# Each part in a container of its own. `docker compose up --scale bots=4` adds bot workers.
x-turnbook: &turnbook
  build: .
  init: true
  restart: unless-stopped
  depends_on: [redis]
  environment:
    TURNBOOK_REDIS_URL: redis://redis:6379
    TURNBOOK_PUBLIC_URL: ${TURNBOOK_PUBLIC_URL:-http://127.0.0.1:8000}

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
      test: [CMD, python, -c, "import urllib.request as r; r.urlopen('http://127.0.0.1:8000/healthz')"]
      interval: 10s

  relay:
    <<: *turnbook
    command: [relay]

  bots:
    <<: *turnbook
    command: [worker, bots]

  notices:
    <<: *turnbook
    command: [worker, notices]

  analytics:
    <<: *turnbook
    command: [worker, projections, analysis]
    cpu_shares: 256

volumes:
  games:
