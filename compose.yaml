# Put DISCORD_TOKEN=... in a file named .env, then: docker compose up -d
services:
  bot:
    build: .
    restart: unless-stopped
    environment:
      DISCORD_TOKEN: ${DISCORD_TOKEN:?Put DISCORD_TOKEN in .env}
      ESCALATOR_CONTACT: ${ESCALATOR_CONTACT:-}
      ESCALATOR_BACKUP_DIR: /data/backups
    volumes:
      - data:/data
    logging:
      driver: local

volumes:
  data:
