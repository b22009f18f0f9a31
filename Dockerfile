FROM python:3.11-slim-bookworm AS build
WORKDIR /src
COPY pyproject.toml constraints.txt README.md LICENSE ./
COPY bot ./bot
COPY cogs ./cogs
RUN python3 -m venv /opt/escalator
RUN /opt/escalator/bin/pip install --quiet --no-cache-dir -c constraints.txt ".[postgres]"

FROM python:3.11-slim-bookworm
RUN useradd --uid 10001 --no-create-home escalator && install -d -o escalator /data
COPY --from=build /opt/escalator /opt/escalator
ENV PATH=/opt/escalator/bin:$PATH
# The port is on the container's loopback, for the health check.
ENV ESCALATOR_METRICS_PORT=9108
# The default database, escalator.db, and config.toml are looked for here.
# There is no VOLUME line, which Railway refuses. The bot starts only if this is mounted.
WORKDIR /data
ENV ESCALATOR_VOLUME=/data
USER 10001
HEALTHCHECK --start-period=60s CMD python3 -c "import http.client, os, sys; c = http.client.HTTPConnection('127.0.0.1', int(os.environ['ESCALATOR_METRICS_PORT'])); c.request('GET', '/healthz'); sys.exit(c.getresponse().status != 200)"
ENTRYPOINT ["escalator-bot"]
CMD ["run"]
