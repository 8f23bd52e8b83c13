FROM python:3.11.7-slim-bookworm

COPY programs.txt tools.txt /opt/tools/
RUN apt-get update \
    && awk '/^[^#]/ {print $2}' /opt/tools/programs.txt \
        | xargs apt-get install --yes --no-install-recommends fonts-liberation \
    && rm -rf /var/lib/apt/lists/* \
    && pip install --no-cache-dir --no-deps --only-binary :all: --requirement /opt/tools/tools.txt \
    && useradd --uid 1000 --home-dir /tmp --no-create-home --shell /bin/bash agent \
    && find / -xdev -type f -perm /6000 -exec chmod a-s {} + \
    && install -d -o agent -g agent /work

ENV HOME=/tmp LANG=C.UTF-8 OMP_NUM_THREADS=1 OPENBLAS_NUM_THREADS=1
USER agent
WORKDIR /work
CMD ["sleep", "infinity"]
