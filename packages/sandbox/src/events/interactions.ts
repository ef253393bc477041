import { messageContent } from "../api/content.ts";
import { fail, type Json, string } from "../model/json.ts";
import { type Message, toTs } from "../model/message.ts";
import type { Person } from "../model/person.ts";
import { secret, type World } from "../model/world.ts";
import type { Outcome, Transport } from "./transport.ts";

const RESPONSE_USES = 5;
const RESPONSE_MS = 30 * 60_000;

/** Button presses, and the `response_url` that each one comes with. */
export class Interactions {
  readonly #responses = new Map<string, { person: Person; message: Message; uses: number }>();

  constructor(
    private readonly world: World,
    private readonly transport: Transport,
  ) {}

  /** Anyone may press: Slack leaves it to the app to check who did. A press is never retried. */
  async press(person: Person, message: Message, wanted: string): Promise<Outcome> {
    const { world } = this;
    const { channel, buttons } = message;
    const button =
      buttons.find(({ label, actionId, value }) => [label, actionId, value].includes(wanted)) ??
      buttons.find(({ label }) => label.startsWith(wanted));
    if (!button) throw new Error(`No button "${wanted}" among: ${buttons.map(({ label }) => label).join(", ")}`);
    const app = world.apps.get(string(message.json.app_id));
    if (!app?.interactive) return { ok: false, reason: "not_interactive" };

    const key = secret();
    this.#responses.set(key, { person, message, uses: 0 });
    world.at(world.now() + RESPONSE_MS, () => this.#responses.delete(key));
    const { id, domain, org } = channel.workspace;
    const orgInstall = org?.installations.has(app) ?? false;
    const { text, value, style } = button.json;
    const ids = { action_id: button.actionId, block_id: button.blockId };
    const payload = {
      type: "block_actions",
      api_app_id: app.id,
      token: app.verificationToken,
      user: { id: person.id, username: person.name, name: person.name, team_id: person.home.id },
      team: orgInstall ? null : { id, domain, enterprise_id: org?.id },
      enterprise: org ? { id: org.id, name: org.name } : null,
      is_enterprise_install: orgInstall,
      container: { type: "message", message_ts: message.ts, channel_id: channel.id, is_ephemeral: false },
      channel: { id: channel.id, name: channel.name || "directmessage" },
      message: message.json,
      state: { values: {} },
      trigger_id: `${world.seconds()}.${secret()}`,
      response_url: `${world.url}/actions/${key}`,
      actions: [{ type: "button", ...ids, text, value, style, action_ts: toTs(Math.floor(world.now()) * 1000) }],
    };
    if (app.socketMode) return app.sockets.send({ type: "interactive", payload });
    const form = new URLSearchParams({ payload: JSON.stringify(payload) }).toString();
    return this.transport.post(app, app.interactionsUrl, form, { "content-type": "application/x-www-form-urlencoded" });
  }

  respond(key: string, body: Json): Json {
    const response = this.#responses.get(key) ?? fail("expired_url");
    if (++response.uses > RESPONSE_USES) fail("used_url");
    const { person, message } = response;
    if (String(body.delete_original) === "true") {
      message.delete();
      return {};
    }
    const content = messageContent(this.world, body);
    // Unless told otherwise, an answer to a press replaces the message that holds the button.
    if (String(body.replace_original) !== "false") message.change({ blocks: undefined, ...content });
    else if (body.response_type !== "in_channel") message.channel.ephemerals.push({ user: person.id, json: content });
    else message.author.post(message.channel, { ...content, thread_ts: body.thread_ts });
    return {};
  }
}
