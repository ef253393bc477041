import { readdir, readFile, stat } from "node:fs/promises";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { hasPostgres } from "../../support/index.ts";
import { postgresServer, scratch, site } from "./site.ts";

const [OLD, NEW] = ["o".repeat(32), "n".repeat(32)];

describe.skipIf(!hasPostgres())("with PostgreSQL", () => {
  test("a backup of a serving embedded gateway moves it to PostgreSQL", async () => {
    const { serve, addWorkspace, json, run, refusal, env } = await site({ BELAY_SECRET_KEY: OLD });
    const embedded = await serve();
    const acme = await addWorkspace();
    await acme.read();
    const file = join(await scratch(), "belay.jsonl");
    const { rows } = await json(`export ${file}`);
    const backup = await readFile(file, "utf8");
    for (const secret of [acme.key, ...Object.values(acme.credentials).filter((text) => text !== acme.app.clientId)])
      expect(backup).not.toContain(secret);
    expect((await stat(file)).mode & 0o777).toBe(0o600);
    expect(await refusal(`export ${file}`)).toContain("already exists");
    expect(await refusal(`import ${file}`)).toContain("already has a workspace");
    expect((await readdir(env.BELAY_DATA_DIR)).sort()).toEqual(["database", "lock"]);
    await embedded.stop();

    const postgres = { DATABASE_URL: (await postgresServer()).url };
    const begunUnderAnotherKey = await serve({ ...postgres, BELAY_SECRET_KEY: NEW });
    expect(await refusal(`import ${file}`, postgres)).toContain("has a different BELAY_SECRET_KEY");
    await begunUnderAnotherKey.stop();
    expect(await refusal(`import ${file}`, { ...postgres, BELAY_SECRET_KEY: NEW })).toContain("was made under");
    expect((await run("import", postgres, backup)).stdout).toContain(`Restored ${rows} rows`);
    const again = (await run("export", postgres)).stdout;
    expect(again.split("\n").sort()).toEqual(backup.split("\n").sort());
    await serve(postgres);
    expect(await acme.read()).toContain("walnut");
  }, 120_000);

  test("the key is rotated while a gateway serves, but only if that gateway has the new key", async () => {
    const DATABASE_URL = (await postgresServer()).url;
    const { serve, addWorkspace, json, refusal } = await site({ DATABASE_URL, BELAY_SECRET_KEY: OLD });
    const both = { BELAY_SECRET_KEY: `${NEW},${OLD}` };
    const before = await serve();
    const acme = await addWorkspace();
    expect(await refusal("rotate-key")).toContain("only one key");
    expect(await refusal("rotate-key", both)).toContain("has a different BELAY_SECRET_KEY");
    await before.stop();

    const during = await serve(both);
    expect(await json("rotate-key", both)).toEqual({ resealed: 4, total: 4 });
    expect(await acme.read()).toContain("walnut");
    await during.stop();

    expect(await refusal("serve")).toContain("is not the key");
    await serve({ BELAY_SECRET_KEY: NEW });
    expect(await acme.read()).toContain("walnut");
  });
});
