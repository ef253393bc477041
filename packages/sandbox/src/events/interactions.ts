import { messageContent } from "../api/content.ts";
import type { App } from "../model/app.ts";
import { fail, type Json, parseJson, record, string } from "../model/json.ts";
import { type Message, toTs } from "../model/message.ts";
import { Modal } from "../model/modal.ts";
import type { Person } from "../model/person.ts";
import { secret, type World } from "../model/world.ts";
import type { Outcome, Transport } from "./transport.ts";

const RESPONSE_USES = 5;
const RESPONSE_MS = 30 * 60_000;
const TRIGGER_MS = 3000;

interface Trigger {
  app: App;
  person: Person;
  /** The fields of a payload that say who acted, and where. */
  origin: Json;
  at: number;
  used?: boolean;
}

/** Button presses, the `response_url` that each one comes with, and the modal that its trigger can open. */
export class Interactions {
  readonly #responses = new Map<string, { person: Person; message: Message; uses: number }>();
  readonly #triggers = new Map<string, Trigger>();
  readonly #modals = new Map<Person, Trigger & { modal: Modal }>();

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
    const origin = {
      api_app_id: app.id,
      token: app.verificationToken,
      user: { id: person.id, username: person.name, name: person.name, team_id: person.home.id },
      team: orgInstall ? null : { id, domain, enterprise_id: org?.id },
      enterprise: org ? { id: org.id, name: org.name } : null,
      is_enterprise_install: orgInstall,
    };
    const payload = {
      type: "block_actions",
      ...origin,
      container: { type: "message", message_ts: message.ts, channel_id: channel.id, is_ephemeral: false },
      channel: { id: channel.id, name: channel.name || "directmessage" },
      message: message.json,
      state: { values: {} },
      trigger_id: this.#trigger({ app, person, origin }),
      response_url: `${world.url}/actions/${key}`,
      actions: [{ type: "button", ...ids, text, value, style, action_ts: toTs(Math.floor(world.now()) * 1000) }],
    };
    return this.#send(app, payload);
  }

  openModal(app: App, triggerId: string, view: Json): Modal {
    const trigger = this.#triggers.get(triggerId);
    if (trigger?.app !== app) fail("invalid_trigger_id");
    if (trigger.used) fail("exchanged_trigger_id");
    if (this.world.now() - trigger.at > TRIGGER_MS) fail("expired_trigger_id");
    trigger.used = true;
    const modal = new Modal({ ...view, id: this.world.id("V"), app_id: app.id });
    this.#modals.set(trigger.person, { ...trigger, modal });
    return modal;
  }

  modalOf(person: Person): Modal | undefined {
    return this.#modals.get(person)?.modal;
  }

  closeModal(person: Person): void {
    this.#modals.delete(person);
  }

  /** The modal closes unless the app fails to answer, or answers with errors. */
  async submit(person: Person, typed: Record<string, string>): Promise<Outcome> {
    const open = this.#modals.get(person);
    if (!open) throw new Error(`${person.name} has no modal open`);
    const { app, origin, modal } = open;
    modal.fill(typed);
    if (Object.keys(modal.errors).length > 0) return { ok: false, reason: "not_submitted" };
    const view = { ...modal.json, state: modal.state };
    const payload = { type: "view_submission", ...origin, trigger_id: this.#trigger({ app, person, origin }), view };
    const outcome = await this.#send(app, payload);
    const { response_action, errors } = record(parseJson(outcome.body ?? ""));
    if (response_action === "errors")
      for (const [id, text] of Object.entries(record(errors))) modal.errors[id] = string(text);
    else if (outcome.ok) this.closeModal(person);
    return outcome;
  }

  #trigger(trigger: Omit<Trigger, "at">): string {
    const { world } = this;
    const id = `${world.seconds()}.${secret()}`;
    this.#triggers.set(id, { ...trigger, at: world.now() });
    world.at(world.now() + RESPONSE_MS, () => this.#triggers.delete(id));
    return id;
  }

  #send(app: App, payload: Json): Promise<Outcome> {
    const accepts_response_payload = payload.type === "view_submission";
    if (app.socketMode) return app.sockets.send({ type: "interactive", payload, accepts_response_payload });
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
