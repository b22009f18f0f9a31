# Two processes on PostgreSQL. Put DISCORD_TOKEN and POSTGRES_PASSWORD (letters and digits) in
# .env, then: docker compose -f compose.postgres.yaml up -d
x-environment: &environment
  DISCORD_TOKEN: ${DISCORD_TOKEN:?Put DISCORD_TOKEN in .env}
  ESCALATOR_CONTACT: ${ESCALATOR_CONTACT:-}
  ESCALATOR_DATABASE: postgresql://escalator:${POSTGRES_PASSWORD:?Put POSTGRES_PASSWORD in .env}@postgres/escalator
  ESCALATOR_SHARD_COUNT: "4"
  ESCALATOR_BACKUP_DIR: /data/backups

x-bot: &bot
  build: .
  restart: unless-stopped
  env_file: .env
  # For the backups. It is compose.yaml's volume, so copy-database can read its escalator.db.
  volumes:
    - data:/data
  depends_on:
    postgres:
      condition: service_healthy
  logging:
    driver: local

services:
  bot-a:
    <<: *bot
    environment:
      <<: *environment
      ESCALATOR_SHARD_IDS: "0,1"

  bot-b:
    <<: *bot
    environment:
      <<: *environment
      ESCALATOR_SHARD_IDS: "2,3"

  postgres:
    image: postgres:15-bookworm
    restart: unless-stopped
    environment:
      POSTGRES_USER: escalator
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD}
    healthcheck:
      test: pg_isready -h 127.0.0.1 -U escalator
      interval: 5s
    volumes:
      - postgres:/var/lib/postgresql/data

volumes:
  data:
  postgres:
