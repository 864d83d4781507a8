# From the top of the clone: docker build -f deploy/Dockerfile -t spit .
FROM python:3.14-slim
COPY requirements/cluster.txt /tmp/
RUN pip install --no-cache-dir -r /tmp/cluster.txt
COPY pyproject.toml README.md LICENSE /tmp/spit/
COPY src /tmp/spit/src
RUN pip install --no-cache-dir --no-deps /tmp/spit \
    && rm -r /tmp/spit \
    && useradd --system spit \
    && install -d -o spit /data /backups
USER spit
ENV SPIT_HOST=0.0.0.0 SPIT_DATA=/data SPIT_LOG_FORMAT=json
# The whole site is here, so mount a disk that persists.
VOLUME /data
EXPOSE 7748
# A server that is migrating a large database opens no port for some minutes.
HEALTHCHECK --interval=5s --start-period=15m CMD ["python", "-c", "import os, urllib.request as r; port = os.getenv('SPIT_PORT') or os.getenv('PORT') or 7748; r.urlopen(f'http://127.0.0.1:{port}/readyz')"]
CMD ["spit", "serve"]
