// Loaded before each of the tools, so that none can open a connection that leaves this machine, or start a browser.
import children from "node:child_process";
import { syncBuiltinESMExports } from "node:module";
import { Socket } from "node:net";

const { connect } = Socket.prototype;

Socket.prototype.connect = function (...args) {
  const [first, second] = args.flat();
  const host = typeof first === "object" ? first.host : typeof second === "string" ? second : undefined;
  if (host && !["localhost", "127.0.0.1", "::1"].includes(host)) {
    console.error(`loopback-only: refused to dial ${host}`);
    process.exit(70);
  }
  return connect.apply(this, args);
};

for (const name of ["spawn", "spawnSync", "exec", "execSync", "execFile", "execFileSync", "fork"]) {
  children[name] = () => {
    throw new Error("loopback-only: no other program may be started");
  };
}
syncBuiltinESMExports();
