FROM python:3.13-slim AS build
WORKDIR /source
COPY . .
RUN python -m venv /opt/aliquot \
    && /opt/aliquot/bin/pip install --no-cache-dir --constraint constraints.txt .

FROM python:3.13-slim
COPY --from=build /opt/aliquot /opt/aliquot
RUN useradd --create-home --uid 10001 aliquot
USER aliquot
WORKDIR /home/aliquot
ENV PATH=/opt/aliquot/bin:$PATH PYTHONUNBUFFERED=1
EXPOSE 8000
CMD ["aliquot", "serve", "--host", "0.0.0.0", "--no-browser"]
