#!/bin/sh
# Runs the tests in a network namespace that has only loopback, so that neither client can reach its maker.
exec unshare --map-root-user --net sh -c \
  'ip link set lo up && exec npx vitest run --config tests/clients/vitest.config.ts "$@"' - "$@"
