# docs/deployment.md says how to start this, and what has been tested.
name: crashgrid

x-urls: &urls
  CRASHGRID_DATABASE_URL: postgresql://crashgrid:${POSTGRES_PASSWORD:?put one in .env}@postgres:5432/crashgrid
  CRASHGRID_REDIS_URL: redis://:${REDIS_PASSWORD:?put one in .env}@redis:6379/0

x-github: &github
  CRASHGRID_GITHUB_TOKEN: ${CRASHGRID_GITHUB_TOKEN:-}
  CRASHGRID_GITHUB_APP_ID: ${CRASHGRID_GITHUB_APP_ID:-}
  CRASHGRID_GITHUB_APP_KEY: ${CRASHGRID_GITHUB_APP_KEY:-}
  CRASHGRID_GITHUB_API_URL: ${CRASHGRID_GITHUB_API_URL:-}
  CRASHGRID_GITHUB_URL: ${CRASHGRID_GITHUB_URL:-}
  CRASHGRID_SYNC_MINUTES: ${CRASHGRID_SYNC_MINUTES:-}

x-crashgrid: &crashgrid
  build: .
  init: true
  restart: unless-stopped
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  depends_on:
    migrate: {condition: service_completed_successfully}
    redis: {condition: service_healthy}

x-beats: &beats
  test: [CMD-SHELL, 'find "$$CRASHGRID_HEARTBEAT_FILE" -mmin -1 | grep -q .']
  interval: 30s
  start_period: 60s

# Script workers get the two URLs and no other secret. Docker's defaults forbid bubblewrap, so they use Landlock.
x-worker: &worker
  <<: *crashgrid
  environment:
    <<: *urls
    CRASHGRID_HEARTBEAT_FILE: /tmp/heartbeat
    CRASHGRID_CACHE_GB: ${CRASHGRID_CACHE_GB:-}
    CRASHGRID_CONCURRENCY: ${CRASHGRID_CONCURRENCY:-}
  volumes: ["cache:/cache"]
  healthcheck: *beats

services:
  postgres:
    image: postgres:17
    restart: unless-stopped
    shm_size: 256mb
    environment:
      POSTGRES_USER: crashgrid
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?put one in .env}
    volumes: ["database:/var/lib/postgresql/data"]
    healthcheck:
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, crashgrid]
      interval: 5s
      start_period: 30s

  redis:
    image: redis:7
    restart: unless-stopped
    # No volume: it only wakes workers.
    command: [redis-server, --port, "6379", --save, "", --requirepass, "${REDIS_PASSWORD:?put one in .env}"]
    environment:
      REDISCLI_AUTH: ${REDIS_PASSWORD:?put one in .env}
    healthcheck:
      test: [CMD-SHELL, "redis-cli -p 6379 ping | grep -q PONG"]
      interval: 5s

  migrate:
    <<: *crashgrid
    command: [crashgrid, migrate]
    restart: "no"
    environment: *urls
    depends_on:
      postgres: {condition: service_healthy}

  web:
    <<: *crashgrid
    command: [crashgrid, serve, --host, 0.0.0.0, --port, "8000", --no-workers]
    ports: ["${CRASHGRID_PORT:-8000}:8000"]
    environment:
      <<: [*urls, *github]
      CRASHGRID_API_TOKEN: ${CRASHGRID_API_TOKEN:?put one in .env}
      CRASHGRID_AGENT_TOKEN: ${CRASHGRID_AGENT_TOKEN:-}
      CRASHGRID_AGENT_READS_HIDDEN: ${CRASHGRID_AGENT_READS_HIDDEN:-}
      CRASHGRID_AGENT_RUNS_PER_HOUR: ${CRASHGRID_AGENT_RUNS_PER_HOUR:-}
      CRASHGRID_MODEL: ${CRASHGRID_MODEL:-}
      CRASHGRID_MODEL_URL: ${CRASHGRID_MODEL_URL:-}
      CRASHGRID_MODEL_KEY: ${CRASHGRID_MODEL_KEY:-}
      CRASHGRID_MODEL_READS_HIDDEN: ${CRASHGRID_MODEL_READS_HIDDEN:-}
      CRASHGRID_MODEL_TIMEOUT: ${CRASHGRID_MODEL_TIMEOUT:-}
      CRASHGRID_MODEL_TRIES: ${CRASHGRID_MODEL_TRIES:-}
      CRASHGRID_MODEL_TOKENS_PER_ISSUE: ${CRASHGRID_MODEL_TOKENS_PER_ISSUE:-}
      CRASHGRID_MODEL_TOKENS_PER_DAY: ${CRASHGRID_MODEL_TOKENS_PER_DAY:-}
      CRASHGRID_PACKAGES: ${CRASHGRID_PACKAGES:-}
      CRASHGRID_WEBHOOK_SECRET: ${CRASHGRID_WEBHOOK_SECRET:-}
      CRASHGRID_GITHUB_CLIENT_ID: ${CRASHGRID_GITHUB_CLIENT_ID:-}
      CRASHGRID_GITHUB_CLIENT_SECRET: ${CRASHGRID_GITHUB_CLIENT_SECRET:-}
      CRASHGRID_GITHUB_COMMENT: ${CRASHGRID_GITHUB_COMMENT:-}
      CRASHGRID_PUBLIC_LANDLOCK_LOGS: ${CRASHGRID_PUBLIC_LANDLOCK_LOGS:-}
      CRASHGRID_PUBLIC_URL: ${CRASHGRID_PUBLIC_URL:-}
      CRASHGRID_ALLOWED_HOSTS: ${CRASHGRID_ALLOWED_HOSTS:-}
      CRASHGRID_MXNET_CLONE: ${CRASHGRID_MXNET_CLONE:-}
      CRASHGRID_PYTORCH_CLONE: ${CRASHGRID_PYTORCH_CLONE:-}
      CRASHGRID_NARROW: ${CRASHGRID_NARROW:-}
      CRASHGRID_MINIMIZE_SECONDS: ${CRASHGRID_MINIMIZE_SECONDS:-}
      CRASHGRID_LEASE_SECONDS: ${CRASHGRID_LEASE_SECONDS:-}
      CRASHGRID_AUTHOR_RUNS_PER_HOUR: ${CRASHGRID_AUTHOR_RUNS_PER_HOUR:-}
      CRASHGRID_BUILDS: ${CRASHGRID_BUILDS:-}
      CRASHGRID_RELEASE_MINUTES: ${CRASHGRID_RELEASE_MINUTES:-}
      CRASHGRID_NIGHTLY_ISSUES: ${CRASHGRID_NIGHTLY_ISSUES:-}
      CRASHGRID_TIMEOUT: ${CRASHGRID_TIMEOUT:-}
      CRASHGRID_MEMORY_MB: ${CRASHGRID_MEMORY_MB:-}
      CRASHGRID_REQUIRE_APPROVAL: ${CRASHGRID_REQUIRE_APPROVAL:-}
    healthcheck:
      test: [CMD, python, -c, "import urllib.request as r; r.build_opener(r.ProxyHandler({})).open('http://127.0.0.1:8000/healthz')"]
      interval: 10s
      start_period: 30s

  triage:
    <<: *crashgrid
    command: [crashgrid, triage]
    environment:
      <<: [*urls, *github]
      CRASHGRID_HEARTBEAT_FILE: /tmp/heartbeat
    healthcheck: *beats

  worker-cpu:
    <<: *worker
    command: [crashgrid, worker, --backend, cpu]

  worker-mkldnn:
    <<: *worker
    command: [crashgrid, worker, --backend, mkldnn]

  worker-gpu:
    <<: *worker
    profiles: [gpu]
    command: [crashgrid, worker, --backend, gpu]
    deploy:
      resources:
        reservations:
          devices: [{driver: nvidia, count: all, capabilities: [gpu, compute, utility]}]

volumes:
  database:
  cache:
