# From the top of the clone: docker build -f deploy/Dockerfile -t spit .
FROM python:3.14-slim
COPY requirements/cluster.txt /tmp/
RUN pip install --no-cache-dir -r /tmp/cluster.txt
COPY pyproject.toml README.md LICENSE /tmp/spit/
COPY src /tmp/spit/src
RUN pip install --no-cache-dir --no-deps /tmp/spit \
    && rm -r /tmp/spit \
    && useradd --system spit \
    && install -d -o spit /data
USER spit
ENV SPIT_HOST=0.0.0.0 SPIT_DATA=/data SPIT_LOG_FORMAT=json
VOLUME /data
EXPOSE 7748
HEALTHCHECK --interval=5s CMD ["python", "-c", "import urllib.request as r; r.urlopen('http://127.0.0.1:7748/readyz')"]
CMD ["spit", "serve"]
