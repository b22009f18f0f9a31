# Put DISCORD_TOKEN=... and any other setting's variable in a file named .env,
# then: docker compose up -d
services:
  bot:
    build: .
    restart: unless-stopped
    env_file: .env
    environment:
      DISCORD_TOKEN: ${DISCORD_TOKEN:?Put DISCORD_TOKEN in .env}
      ESCALATOR_CONTACT: ${ESCALATOR_CONTACT:-}
    volumes:
      - data:/data
    logging:
      driver: local

volumes:
  data:
