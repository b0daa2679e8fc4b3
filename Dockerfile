ARG BASE=python:3.12-slim

FROM ${BASE} AS build
# Extras to install; s3 lets WORDKIN_MODELS be an s3:// URL.
ARG EXTRAS=s3
RUN python3 -m venv /opt/wordkin
WORKDIR /source
COPY pyproject.toml README.md LICENSE NOTICE ./
COPY protos protos
COPY core core
COPY server server
COPY client client
RUN /opt/wordkin/bin/pip install --no-cache-dir ".[${EXTRAS}]" \
    && WORDKIN_CACHE=/opt/wordkin/kernels /opt/wordkin/bin/wordkin warm-up \
    && chmod -R a+rX /opt/wordkin/kernels

FROM ${BASE}
COPY --from=build /opt/wordkin /opt/wordkin
RUN install -d -o 10001 -g 10001 /models /cache
ENV PATH=/opt/wordkin/bin:$PATH \
    WORDKIN_HOST=0.0.0.0 \
    WORDKIN_METRICS_PORT=9090 \
    WORDKIN_MODELS=/models \
    WORDKIN_CACHE=/cache \
    WORDKIN_PREBUILT_CACHE=/opt/wordkin/kernels
USER 10001:10001
VOLUME /models
EXPOSE 50051 9090
HEALTHCHECK --start-period=90s CMD ["python", "-c", "import http.client, os, sys; c = http.client.HTTPConnection('127.0.0.1', os.environ['WORDKIN_METRICS_PORT'], timeout=5); c.request('GET', '/ready'); sys.exit(c.getresponse().status != 200)"]
ENTRYPOINT ["wordkin"]
CMD ["serve"]
