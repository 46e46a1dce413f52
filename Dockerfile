FROM python:3.12-slim-bookworm AS build
RUN pip install --no-cache-dir uv
WORKDIR /source
COPY . .
RUN UV_PROJECT_ENVIRONMENT=/opt/crashgrid uv sync --frozen --no-dev --extra model --no-editable --compile-bytecode

FROM python:3.12-slim-bookworm
# git reads the clone for suspect commits, and torch.compile needs g++.
# Builds are not in the image: a worker installs them into its volume.
RUN apt-get update && apt-get install -y --no-install-recommends g++ git && rm -rf /var/lib/apt/lists/* \
    && useradd --uid 10001 --create-home crashgrid \
    && install -d -o crashgrid -g crashgrid /cache
COPY --from=build /opt/crashgrid /opt/crashgrid
ENV PATH=/opt/crashgrid/bin:$PATH CRASHGRID_CACHE=/cache CRASHGRID_SANDBOX=landlock
USER crashgrid
WORKDIR /home/crashgrid
EXPOSE 8000
CMD ["crashgrid", "serve", "--host", "0.0.0.0", "--no-workers"]
