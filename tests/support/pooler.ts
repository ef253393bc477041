import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { chmod, mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import postgres from "postgres";
import { ordinaryUser } from "./postgres.ts";
import { foundOrSkipped, onPath } from "./programs.ts";
import { freePort, until } from "./waiting.ts";

const findPgBouncer = () => onPath("pgbouncer") ?? ["/usr/sbin/pgbouncer"].find(existsSync);

export const hasPooler = () => foundOrSkipped("PgBouncer", findPgBouncer());

/** PgBouncer on a loopback port, in front of the throwaway server on `serverPort`. */
export async function startPooler(serverPort: number, mode: "transaction" | "session" = "transaction") {
  const [folder, port] = await Promise.all([mkdtemp(join(tmpdir(), "belay-pooler-")), freePort()]);
  await chmod(folder, 0o755);
  const settings = `[databases]
* = host=127.0.0.1 port=${serverPort} user=belay
[pgbouncer]
listen_addr = 127.0.0.1
listen_port = ${port}
unix_socket_dir =
auth_type = trust
auth_file = ${join(folder, "users")}
admin_users = belay
pool_mode = ${mode}
default_pool_size = 30
server_round_robin = 1
server_login_retry = 0.2
`;
  await writeFile(join(folder, "users"), '"belay" ""\n', { mode: 0o644 });
  await writeFile(join(folder, "pgbouncer.ini"), settings, { mode: 0o644 });
  const child = spawn(findPgBouncer(), [join(folder, "pgbouncer.ini")], { ...(await ordinaryUser()), stdio: "ignore" });
  const ended = once(child, "close");

  async function command(text: string) {
    const sql = postgres(`postgres://belay@127.0.0.1:${port}/pgbouncer`, { max: 1, fetch_types: false });
    return sql.unsafe(text).finally(() => sql.end({ timeout: 0 }));
  }
  await until(() => command("show version"));

  return {
    /** The same database, through the pooler. */
    through: (url: string) => url.replace(`:${serverPort}/`, `:${port}/`),
    /** Changes the mode under the connections that are open. */
    setMode: (next: typeof mode) => command(`set pool_mode = '${next}'`),
    async close() {
      child.kill("SIGKILL");
      await ended;
      await rm(folder, { recursive: true });
    },
  };
}
