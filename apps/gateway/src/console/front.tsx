import { anyWorkspaceIsSetUp, type Core, findWorkspace, onlyWorkspace, Problem } from "@belay/core";
import type { Context } from "hono";
import { Button, CopyLine, Field, Form, page, redirect } from "../pages/index.ts";

/** The gateway's own address. With several workspaces it asks which, and lists none. */
export async function frontPage(c: Context, core: Core, signup: "invite" | "open") {
  const typed = c.req.query("workspace");
  // A pasted address of the console, or of its MCP endpoint, holds the slug too.
  const slug = typed && (/\/w\/([^/?#]+)/.exec(typed)?.[1] ?? typed);
  const workspace = await (slug === undefined ? onlyWorkspace(core) : findWorkspace(core, slug));
  if (workspace?.setupDoneAt) return redirect(c, `/w/${workspace.slug}`);

  const setUp = signup === "open" && <Button href="/setup">Set up a workspace</Button>;
  if (!(await anyWorkspaceIsSetUp(core)))
    return page(
      c,
      { title: "Belay is running", lead: "No workspace is set up yet." },
      setUp ? (
        <div class="row">{setUp}</div>
      ) : (
        <>
          <p>Open the setup link that Belay printed when it started. It is secret, so this page cannot show it.</p>
          <CopyLine label="To get a new link, run this where Belay runs" value="belay workspace invite" />
        </>
      ),
    );

  if (typed !== undefined) {
    const problem = new Problem("not_found", "There is no workspace of that name here. Ask your admin.", "workspace");
    c.set("refusal", { path: "/", typed: { get: () => typed, all: () => [typed] }, problem, shown: false });
  }
  return page(
    c,
    { title: "Which workspace?", lead: "You will sign in with Slack next." },
    <Form action="/" method="get" submit="Continue" actions={setUp}>
      <Field name="workspace" label="Short name" hint="It follows /w/ in your MCP URL." placeholder="acme" required />
    </Form>,
  );
}
