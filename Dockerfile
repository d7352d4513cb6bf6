FROM python:3.13-slim AS build
WORKDIR /source
COPY . .
RUN python -m venv /opt/aliquot \
    && /opt/aliquot/bin/pip install --no-cache-dir --constraint constraints.txt .

FROM python:3.13-slim
# For figures: Arial's metrics, and Chinese, Japanese and Korean names.
RUN apt-get update \
    && apt-get install -y --no-install-recommends fonts-liberation fonts-wqy-microhei \
    && rm -rf /var/lib/apt/lists/*
COPY --from=build /opt/aliquot /opt/aliquot
RUN useradd --create-home --uid 10001 aliquot
USER aliquot
WORKDIR /home/aliquot
ENV PATH=/opt/aliquot/bin:$PATH PYTHONUNBUFFERED=1
EXPOSE 8000
CMD ["aliquot", "serve", "--host", "0.0.0.0", "--no-browser"]
