# One image for every part. On its own it runs the whole service, with its data in /data.
FROM python:3.11-slim-bookworm

RUN apt-get update \
    && apt-get install -y --no-install-recommends redis-server \
    && rm -rf /var/lib/apt/lists/*

COPY pyproject.toml README.md /src/
COPY docs/games /src/docs/games
COPY turnbook /src/turnbook
COPY domain /src/domain
COPY languages /src/languages
COPY replays /src/replays
COPY app /src/app
COPY workers /src/workers
RUN pip install --no-cache-dir /src && rm -rf /src

RUN useradd --create-home turnbook && install -d -o turnbook -g turnbook -m 700 /data
USER turnbook
# So that the default data folder, ./data, is the volume.
WORKDIR /
VOLUME /data
EXPOSE 8000

ENTRYPOINT ["turnbook"]
CMD ["serve", "--host", "0.0.0.0"]
