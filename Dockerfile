# The image for `twinzero cluster kubernetes`: docker build --tag twinzero .
FROM debian:12-slim AS build
RUN apt-get update && apt-get install --yes --no-install-recommends ca-certificates curl git
COPY . /source
# For GPUs, give --build-arg TWINZERO_CUDA=1.
ARG TWINZERO_CUDA=0
RUN /source/tools/stage /opt/twinzero

FROM debian:12-slim
COPY --from=build /opt/twinzero /opt/twinzero
ENV PATH=/opt/twinzero/bin:$PATH
USER 10001:10001
ENTRYPOINT ["twinzero"]
