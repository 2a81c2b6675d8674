ARG BASE=python:3.13-slim
FROM $BASE

ENV PYTHONUNBUFFERED=1 PATH=/opt/duchess/bin:$PATH DUCHESS_DATA_DIR=/data \
    NUMBA_CACHE_DIR=/home/duchess/compiled

RUN useradd --uid 10001 --create-home duchess \
    && install -d -o duchess -m 0700 /data

WORKDIR /src
COPY requirements/serve.txt requirements/
RUN python3 -m venv /opt/duchess && pip install --no-cache-dir -r requirements/serve.txt
COPY . .
RUN pip install --no-cache-dir --no-deps .

USER duchess
WORKDIR /data
# Otherwise every new container would compile the solver while players waited.
RUN python -c "from games.solver import jobs; jobs.compile_all()"

VOLUME /data
EXPOSE 8000
HEALTHCHECK --interval=10s --timeout=8s --start-period=5m \
    CMD ["python", "-c", "import urllib.request as r; r.urlopen('http://127.0.0.1:8000/healthz')"]
CMD ["duchess", "serve", "--host", "0.0.0.0"]
