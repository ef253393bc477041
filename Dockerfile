FROM node:24-alpine AS build
WORKDIR /src
COPY . .
RUN node scripts/prepare.js

# All but the embedded database is bundled, so the image has no other package.
FROM node:24-alpine
WORKDIR /app
COPY --from=build /src/package.json package.json
COPY --from=build /src/dist dist
COPY --from=build /src/migrations migrations
COPY --from=build /src/node_modules/@electric-sql/pglite node_modules/@electric-sql/pglite
RUN install -d -m 700 -o 1000 -g 1000 /data && ln -s /app/dist/belay.js /usr/local/bin/belay
ENV NODE_ENV=production HOST=0.0.0.0 PORT=8080 BELAY_DATA_DIR=/data
# Node 24 sizes its young heap by the machine. On a large one that takes 100 MB more, and saves 3% of the CPU.
ENV NODE_OPTIONS=--max-semi-space-size=16
USER 1000:1000
VOLUME /data
EXPOSE 8080
HEALTHCHECK --interval=10s --timeout=5s --start-period=30s \
  CMD ["node", "-e", "fetch(`http://127.0.0.1:${process.env.PORT}/readyz`).then((r) => process.exit(r.ok ? 0 : 1))"]
ENTRYPOINT ["belay"]
CMD ["serve"]
