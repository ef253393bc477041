import type { Rate } from "../faults/limits.ts";
import type { App } from "../model/app.ts";
import type { Channel } from "../model/channel.ts";
import type { SlackFile } from "../model/file.ts";
import type { Grant, Token } from "../model/grant.ts";
import type { Installation } from "../model/installation.ts";
import { fail, failWith, type Json, parseJson } from "../model/json.ts";
import type { Message } from "../model/message.ts";
import type { Person } from "../model/person.ts";
import type { Workspace } from "../model/workspace.ts";
import type { World } from "../model/world.ts";

export interface Method {
  rate: Rate;
  /** Left out where no scope is needed, or where it depends on the conversation. */
  scope?: string;
  run(call: Call): Json;
}
export type Methods = Record<string, Method>;

/** An argument that is JSON, or in a form body a string of JSON. */
export const structured = (value: unknown): unknown => (typeof value === "string" ? parseJson(value) : value);
export const truthy = (value: unknown): boolean => ["true", "1"].includes(String(value));

/** One authenticated call: its arguments, and what its caller can see. */
export class Call {
  readonly grant: Grant;
  readonly installation: Installation;
  readonly world: World;
  readonly app: App;
  readonly me: Person;
  readonly isBot: boolean;

  constructor(
    readonly token: Token,
    readonly args: Json,
    readonly viaMcp = false,
  ) {
    this.grant = token.grant;
    this.installation = this.grant.installation;
    this.world = this.installation.world;
    this.app = this.installation.app;
    this.me = this.grant.person;
    this.isBot = this.grant.kind === "bot";
  }

  text(name: string): string {
    return String(this.args[name] ?? "");
  }

  required(name: string): string {
    return this.text(name) || failWith("invalid_arguments", `missing required field: ${name}`);
  }

  flag(name: string): boolean {
    return truthy(this.args[name]);
  }

  list(name: string, fallback = ""): string[] {
    const value = structured(this.args[name]);
    const items = Array.isArray(value) ? value.map(String) : (this.text(name) || fallback).split(",");
    return items.map((item) => item.trim()).filter(Boolean);
  }

  limit(fallback: number, max: number): number {
    const limit = Number(this.text("limit"));
    if (!Number.isInteger(limit) || limit < 0) fail("invalid_limit");
    return Math.min(limit || fallback, max);
  }

  has(scope: string): boolean {
    return this.grant.scopes.has(scope) && !this.grant.withdrawn.has(scope);
  }

  need(scope: string): void {
    if (!this.has(scope)) fail("missing_scope", { needed: scope, provided: [...this.grant.scopes].join() });
  }

  /** Draws on a limit that all of this app's tokens in the workspace share. */
  spend(what: string, rate: Rate): void {
    this.world.limits.spend(`${this.app.id} ${this.installation.id} ${what}`, rate);
  }

  /** The workspace of a call that lists things. Only an org token has to name it. */
  team(): Workspace {
    if (!this.installation.org) return this.installation.home;
    const team = this.world.workspaces.get(this.text("team_id") || fail("missing_argument", { arg: "team_id" }));
    return team && this.reaches(team) ? team : fail("team_access_not_granted");
  }

  reaches(team: Workspace): boolean {
    return this.installation.teams.has(team) && this.me.teams.includes(team);
  }

  sees(channel: Channel): boolean {
    if (channel.members.has(this.me)) return !channel.named || channel.shared || this.reaches(channel.workspace);
    return channel.kind === "channels" && !this.me.guest && this.reaches(channel.workspace);
  }

  /** A bot reads only where it is a member; a person also reads any public channel. */
  reads(channel: Channel): boolean {
    return this.sees(channel) && (!this.isBot || channel.members.has(this.me));
  }

  seesFile(file: SlackFile): boolean {
    return file.owner === this.me || file.shares.some((message) => this.reads(message.channel));
  }

  channel(id = this.required("channel")): Channel {
    const channel = this.world.channels.get(id);
    if (channel && this.sees(channel)) return channel;
    const { org, teams } = this.installation;
    const withheld = channel && org && channel.workspace.org === org && !teams.has(channel.workspace);
    return fail(withheld ? "team_access_not_granted" : "channel_not_found");
  }

  message(tsArgument: string): Message {
    return this.channel().find(this.required(tsArgument)) ?? fail("message_not_found");
  }

  /** Colleagues, and outsiders from an organization that shares a conversation with the caller's. */
  person(id: string): Person {
    const person = this.world.people.get(id);
    return person && this.installation.home.knows(person) ? person : fail("user_not_found");
  }
}
