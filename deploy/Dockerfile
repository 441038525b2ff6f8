# From the repository's root: docker build -f deploy/Dockerfile .
FROM python:3.13-slim-trixie
# The client programs are for backup and restore, and must be no older than the server.
RUN apt-get update && apt-get install -y --no-install-recommends postgresql-client && rm -rf /var/lib/apt/lists/*
COPY . /src
RUN pip install --no-cache-dir /src && useradd --system arena && install -d -o arena -m 700 /data
USER arena
ENV ARENA_DATA_DIR=/data
VOLUME /data
EXPOSE 8000
HEALTHCHECK --start-period=60s CMD ["python", "-c", "import urllib.request as u; u.urlopen('http://127.0.0.1:8000/healthz')"]
CMD ["arena", "serve", "--host", "0.0.0.0"]
