CREATE TABLE "ledger_marks" (
	"workspace_id" text PRIMARY KEY NOT NULL,
	"up_to" timestamp (3) with time zone NOT NULL,
	"tidied_at" timestamp (3) with time zone NOT NULL
);
--> statement-breakpoint
CREATE TABLE "ledger_readers" (
	"workspace_id" text NOT NULL,
	"conversation" text NOT NULL,
	"connection_id" text NOT NULL,
	"at" timestamp (3) with time zone NOT NULL,
	CONSTRAINT "ledger_readers_workspace_id_conversation_connection_id_pk" PRIMARY KEY("workspace_id","conversation","connection_id")
);
--> statement-breakpoint
CREATE TABLE "ledger_totals" (
	"workspace_id" text NOT NULL,
	"reach" text NOT NULL,
	"facet" text NOT NULL,
	"since" timestamp (3) with time zone NOT NULL,
	"key" text NOT NULL,
	"calls" integer NOT NULL,
	"refusals" integer NOT NULL,
	"holds" integer NOT NULL,
	"slack_calls" integer NOT NULL,
	CONSTRAINT "ledger_totals_key" PRIMARY KEY("workspace_id","reach","facet","since","key")
);
--> statement-breakpoint
CREATE TABLE "allowances" (
	"workspace_id" text NOT NULL,
	"connection_id" text NOT NULL,
	"reason" text NOT NULL,
	"destination" text NOT NULL,
	"expires_at" timestamp (3) with time zone NOT NULL,
	CONSTRAINT "allowances_connection_id_reason_destination_pk" PRIMARY KEY("connection_id","reason","destination")
);
--> statement-breakpoint
CREATE TABLE "connections" (
	"id" text PRIMARY KEY NOT NULL,
	"workspace_id" text NOT NULL,
	"kind" text NOT NULL,
	"member_id" text,
	"name" text NOT NULL,
	"client_id" text,
	"redirect_uri" text,
	"identities" text[] NOT NULL,
	"level" text NOT NULL,
	"approval" text NOT NULL,
	"key_hash" text,
	"channels" jsonb,
	"approver" text,
	"ask_person" text,
	"ask_channel" text,
	"expires_at" timestamp (3) with time zone,
	"revoked_at" timestamp (3) with time zone,
	"created_at" timestamp (3) with time zone NOT NULL,
	CONSTRAINT "connections_key_hash_unique" UNIQUE("key_hash")
);
--> statement-breakpoint
CREATE TABLE "private_reads" (
	"workspace_id" text NOT NULL,
	"connection_id" text NOT NULL,
	"conversation" text NOT NULL,
	"at" timestamp (3) with time zone NOT NULL,
	CONSTRAINT "private_reads_connection_id_conversation_pk" PRIMARY KEY("connection_id","conversation")
);
--> statement-breakpoint
CREATE TABLE "directory_entries" (
	"workspace_id" text NOT NULL,
	"id" text NOT NULL,
	"kind" text NOT NULL,
	"name" text NOT NULL,
	"handle" text NOT NULL,
	"real_name" text NOT NULL,
	"key" text NOT NULL,
	"handle_key" text,
	"real_key" text,
	"retired" boolean NOT NULL,
	"shared" boolean NOT NULL,
	"bot" boolean NOT NULL,
	"guest" boolean NOT NULL,
	"teams" text[] NOT NULL,
	"seen_at" timestamp (3) with time zone NOT NULL,
	CONSTRAINT "directory_entries_workspace_id_id_pk" PRIMARY KEY("workspace_id","id")
);
--> statement-breakpoint
CREATE TABLE "directory_lists" (
	"workspace_id" text NOT NULL,
	"kind" text NOT NULL,
	"teams" text[] NOT NULL,
	"cursor" text,
	"pages" integer NOT NULL,
	"started_at" timestamp (3) with time zone NOT NULL,
	"complete_at" timestamp (3) with time zone,
	CONSTRAINT "directory_lists_workspace_id_kind_pk" PRIMARY KEY("workspace_id","kind")
);
--> statement-breakpoint
CREATE TABLE "clients" (
	"id" text PRIMARY KEY NOT NULL,
	"name" text NOT NULL,
	"redirect_uris" jsonb NOT NULL,
	"seen_at" timestamp (3) with time zone NOT NULL,
	"fresh_until" timestamp (3) with time zone,
	"used_at" timestamp (3) with time zone
);
--> statement-breakpoint
CREATE TABLE "codes" (
	"hash" text PRIMARY KEY NOT NULL,
	"workspace_id" text NOT NULL,
	"member_id" text NOT NULL,
	"consent" jsonb NOT NULL,
	"connection_id" text,
	"expires_at" timestamp (3) with time zone NOT NULL
);
--> statement-breakpoint
CREATE TABLE "grants" (
	"connection_id" text PRIMARY KEY NOT NULL,
	"workspace_id" text NOT NULL,
	"secret_hash" text NOT NULL,
	"resource" text NOT NULL,
	"generation" integer DEFAULT 0 NOT NULL,
	"rotated_at" jsonb NOT NULL,
	CONSTRAINT "grants_secret_hash_unique" UNIQUE("secret_hash")
);
--> statement-breakpoint
CREATE TABLE "sessions" (
	"hash" text PRIMARY KEY NOT NULL,
	"workspace_id" text NOT NULL,
	"member_id" text NOT NULL,
	"expires_at" timestamp (3) with time zone NOT NULL
);
--> statement-breakpoint
CREATE TABLE "sign_ins" (
	"state_hash" text PRIMARY KEY NOT NULL,
	"workspace_id" text NOT NULL,
	"browser_hash" text NOT NULL,
	"purpose" jsonb NOT NULL,
	"expires_at" timestamp (3) with time zone NOT NULL
);
--> statement-breakpoint
CREATE TABLE "jobs" (
	"id" text PRIMARY KEY NOT NULL,
	"kind" text NOT NULL,
	"workspace_id" text,
	"subject" text NOT NULL,
	"due_at" timestamp (3) with time zone NOT NULL,
	"lease_until" timestamp (3) with time zone,
	"version" integer DEFAULT 0 NOT NULL,
	"failures" integer DEFAULT 0 NOT NULL
);
--> statement-breakpoint
CREATE TABLE "ledger" (
	"id" text PRIMARY KEY NOT NULL,
	"workspace_id" text NOT NULL,
	"at" timestamp (3) with time zone NOT NULL,
	"kind" text NOT NULL,
	"member_id" text,
	"connection_id" text,
	"client" text NOT NULL,
	"identity" text,
	"tool" text NOT NULL,
	"conversations" text[] NOT NULL,
	"conversation_kinds" text[] NOT NULL,
	"decision" text,
	"reasons" text[] NOT NULL,
	"approver" text,
	"outcome" text NOT NULL,
	"duration_ms" integer,
	"slack_calls" integer DEFAULT 0 NOT NULL,
	"receipt_id" text,
	"detail" jsonb
);
--> statement-breakpoint
CREATE TABLE "members" (
	"id" text PRIMARY KEY NOT NULL,
	"workspace_id" text NOT NULL,
	"slack_user_id" text NOT NULL,
	"name" text NOT NULL,
	"time_zone" text DEFAULT 'UTC' NOT NULL,
	"role" text DEFAULT 'member' NOT NULL,
	"slack_admin" boolean DEFAULT false NOT NULL,
	"guest" boolean DEFAULT false NOT NULL,
	"teams" text[] NOT NULL,
	"status" text DEFAULT 'active' NOT NULL,
	"created_at" timestamp (3) with time zone NOT NULL,
	"checked_at" timestamp (3) with time zone
);
--> statement-breakpoint
CREATE TABLE "slack_tokens" (
	"id" text PRIMARY KEY NOT NULL,
	"workspace_id" text NOT NULL,
	"owner" text NOT NULL,
	"access_token_sealed" text NOT NULL,
	"refresh_token_sealed" text,
	"expires_at" timestamp (3) with time zone,
	"scopes" text[] NOT NULL,
	"level" text,
	"serial" text DEFAULT '' NOT NULL,
	"lease_until" timestamp (3) with time zone,
	"updated_at" timestamp (3) with time zone NOT NULL
);
--> statement-breakpoint
CREATE TABLE "receipts" (
	"id" text PRIMARY KEY NOT NULL,
	"workspace_id" text NOT NULL,
	"connection_id" text NOT NULL,
	"member_id" text,
	"tool" text NOT NULL,
	"identity" text NOT NULL,
	"state" text NOT NULL,
	"fingerprint" text,
	"match_until" timestamp (3) with time zone NOT NULL,
	"conversation" text,
	"subject" text,
	"thread_ts" text,
	"undo" jsonb,
	"summary" text,
	"ticket_id" text,
	"at" timestamp (3) with time zone NOT NULL
);
--> statement-breakpoint
CREATE TABLE "rules" (
	"id" text PRIMARY KEY NOT NULL,
	"workspace_id" text NOT NULL,
	"verdict" text NOT NULL,
	"access" text NOT NULL,
	"where_by" text NOT NULL,
	"where_value" text NOT NULL,
	"who_by" text NOT NULL,
	"who_value" text,
	"identity" text,
	"created_at" timestamp (3) with time zone NOT NULL
);
--> statement-breakpoint
CREATE TABLE "install_states" (
	"state_hash" text PRIMARY KEY NOT NULL,
	"workspace_id" text NOT NULL,
	"expires_at" timestamp (3) with time zone NOT NULL
);
--> statement-breakpoint
CREATE TABLE "setup_links" (
	"secret_hash" text PRIMARY KEY NOT NULL,
	"kind" text NOT NULL,
	"workspace_id" text,
	"slug" text,
	"expires_at" timestamp (3) with time zone NOT NULL
);
--> statement-breakpoint
CREATE TABLE "tickets" (
	"id" text PRIMARY KEY NOT NULL,
	"workspace_id" text NOT NULL,
	"connection_id" text NOT NULL,
	"member_id" text,
	"kind" text NOT NULL,
	"state" text NOT NULL,
	"content_sealed" text NOT NULL,
	"result_sealed" text,
	"people" text[] NOT NULL,
	"settled_by" text,
	"receipt_id" text,
	"conversation" text,
	"ts" text,
	"thread_ts" text,
	"direct" boolean DEFAULT false NOT NULL,
	"doubted_ts" text,
	"listened_at" timestamp (3) with time zone,
	"remind_at" timestamp (3) with time zone,
	"created_at" timestamp (3) with time zone NOT NULL,
	"expires_at" timestamp (3) with time zone NOT NULL,
	"ended_at" timestamp (3) with time zone
);
--> statement-breakpoint
CREATE TABLE "secrets" (
	"id" text PRIMARY KEY NOT NULL,
	"value_sealed" text NOT NULL
);
--> statement-breakpoint
CREATE TABLE "workspaces" (
	"id" text PRIMARY KEY NOT NULL,
	"slug" text NOT NULL,
	"name" text NOT NULL,
	"team_id" text,
	"enterprise_id" text,
	"org_wide" boolean DEFAULT false NOT NULL,
	"slack_url" text,
	"app_id" text,
	"client_id" text,
	"client_secret_sealed" text,
	"signing_secret_sealed" text,
	"app_token_sealed" text,
	"pkce" boolean DEFAULT false NOT NULL,
	"send_secret" boolean DEFAULT false NOT NULL,
	"rotation" boolean DEFAULT false NOT NULL,
	"events" text DEFAULT 'http' NOT NULL,
	"events_proved_at" timestamp (3) with time zone,
	"events_heard_at" timestamp (3) with time zone,
	"bot_user_id" text,
	"setup_done_at" timestamp (3) with time zone,
	"open_signup" boolean DEFAULT false NOT NULL,
	"settings" jsonb NOT NULL,
	"created_at" timestamp (3) with time zone NOT NULL,
	CONSTRAINT "workspaces_slug_unique" UNIQUE("slug")
);
--> statement-breakpoint
ALTER TABLE "ledger_marks" ADD CONSTRAINT "ledger_marks_workspace_id_workspaces_id_fk" FOREIGN KEY ("workspace_id") REFERENCES "public"."workspaces"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "ledger_readers" ADD CONSTRAINT "ledger_readers_workspace_id_workspaces_id_fk" FOREIGN KEY ("workspace_id") REFERENCES "public"."workspaces"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "ledger_totals" ADD CONSTRAINT "ledger_totals_workspace_id_workspaces_id_fk" FOREIGN KEY ("workspace_id") REFERENCES "public"."workspaces"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "allowances" ADD CONSTRAINT "allowances_workspace_id_workspaces_id_fk" FOREIGN KEY ("workspace_id") REFERENCES "public"."workspaces"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "allowances" ADD CONSTRAINT "allowances_connection_id_connections_id_fk" FOREIGN KEY ("connection_id") REFERENCES "public"."connections"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "connections" ADD CONSTRAINT "connections_workspace_id_workspaces_id_fk" FOREIGN KEY ("workspace_id") REFERENCES "public"."workspaces"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "connections" ADD CONSTRAINT "connections_member_id_members_id_fk" FOREIGN KEY ("member_id") REFERENCES "public"."members"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "private_reads" ADD CONSTRAINT "private_reads_workspace_id_workspaces_id_fk" FOREIGN KEY ("workspace_id") REFERENCES "public"."workspaces"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "private_reads" ADD CONSTRAINT "private_reads_connection_id_connections_id_fk" FOREIGN KEY ("connection_id") REFERENCES "public"."connections"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "directory_entries" ADD CONSTRAINT "directory_entries_workspace_id_workspaces_id_fk" FOREIGN KEY ("workspace_id") REFERENCES "public"."workspaces"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "directory_lists" ADD CONSTRAINT "directory_lists_workspace_id_workspaces_id_fk" FOREIGN KEY ("workspace_id") REFERENCES "public"."workspaces"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "codes" ADD CONSTRAINT "codes_workspace_id_workspaces_id_fk" FOREIGN KEY ("workspace_id") REFERENCES "public"."workspaces"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "codes" ADD CONSTRAINT "codes_member_id_members_id_fk" FOREIGN KEY ("member_id") REFERENCES "public"."members"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "grants" ADD CONSTRAINT "grants_connection_id_connections_id_fk" FOREIGN KEY ("connection_id") REFERENCES "public"."connections"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "grants" ADD CONSTRAINT "grants_workspace_id_workspaces_id_fk" FOREIGN KEY ("workspace_id") REFERENCES "public"."workspaces"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "sessions" ADD CONSTRAINT "sessions_workspace_id_workspaces_id_fk" FOREIGN KEY ("workspace_id") REFERENCES "public"."workspaces"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "sessions" ADD CONSTRAINT "sessions_member_id_members_id_fk" FOREIGN KEY ("member_id") REFERENCES "public"."members"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "sign_ins" ADD CONSTRAINT "sign_ins_workspace_id_workspaces_id_fk" FOREIGN KEY ("workspace_id") REFERENCES "public"."workspaces"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "jobs" ADD CONSTRAINT "jobs_workspace_id_workspaces_id_fk" FOREIGN KEY ("workspace_id") REFERENCES "public"."workspaces"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "ledger" ADD CONSTRAINT "ledger_workspace_id_workspaces_id_fk" FOREIGN KEY ("workspace_id") REFERENCES "public"."workspaces"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "members" ADD CONSTRAINT "members_workspace_id_workspaces_id_fk" FOREIGN KEY ("workspace_id") REFERENCES "public"."workspaces"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "slack_tokens" ADD CONSTRAINT "slack_tokens_workspace_id_workspaces_id_fk" FOREIGN KEY ("workspace_id") REFERENCES "public"."workspaces"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "receipts" ADD CONSTRAINT "receipts_workspace_id_workspaces_id_fk" FOREIGN KEY ("workspace_id") REFERENCES "public"."workspaces"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "rules" ADD CONSTRAINT "rules_workspace_id_workspaces_id_fk" FOREIGN KEY ("workspace_id") REFERENCES "public"."workspaces"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "install_states" ADD CONSTRAINT "install_states_workspace_id_workspaces_id_fk" FOREIGN KEY ("workspace_id") REFERENCES "public"."workspaces"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "setup_links" ADD CONSTRAINT "setup_links_workspace_id_workspaces_id_fk" FOREIGN KEY ("workspace_id") REFERENCES "public"."workspaces"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "tickets" ADD CONSTRAINT "tickets_workspace_id_workspaces_id_fk" FOREIGN KEY ("workspace_id") REFERENCES "public"."workspaces"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "tickets" ADD CONSTRAINT "tickets_connection_id_connections_id_fk" FOREIGN KEY ("connection_id") REFERENCES "public"."connections"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
CREATE INDEX "connections_member" ON "connections" USING btree ("workspace_id","member_id");--> statement-breakpoint
CREATE INDEX "directory_key" ON "directory_entries" USING btree ("workspace_id","kind","key","id");--> statement-breakpoint
CREATE INDEX "directory_handle" ON "directory_entries" USING btree ("workspace_id","handle_key") WHERE handle_key is not null;--> statement-breakpoint
CREATE INDEX "directory_real" ON "directory_entries" USING btree ("workspace_id","real_key") WHERE real_key is not null;--> statement-breakpoint
CREATE INDEX "clients_seen" ON "clients" USING btree ("seen_at");--> statement-breakpoint
CREATE INDEX "sessions_member" ON "sessions" USING btree ("member_id");--> statement-breakpoint
CREATE INDEX "jobs_due" ON "jobs" USING btree ("due_at");--> statement-breakpoint
CREATE INDEX "jobs_workspace" ON "jobs" USING btree ("workspace_id");--> statement-breakpoint
CREATE INDEX "ledger_time" ON "ledger" USING btree ("workspace_id","at","id");--> statement-breakpoint
CREATE INDEX "ledger_member" ON "ledger" USING btree ("member_id","at");--> statement-breakpoint
CREATE INDEX "ledger_connection" ON "ledger" USING btree ("connection_id","at");--> statement-breakpoint
CREATE INDEX "ledger_client" ON "ledger" USING btree ("workspace_id","client","at");--> statement-breakpoint
CREATE INDEX "ledger_tool" ON "ledger" USING btree ("workspace_id","tool","at");--> statement-breakpoint
CREATE INDEX "ledger_outcome" ON "ledger" USING btree ("workspace_id","outcome","at") WHERE outcome <> 'ok';--> statement-breakpoint
CREATE INDEX "ledger_conversations" ON "ledger" USING gin ("conversations");--> statement-breakpoint
CREATE UNIQUE INDEX "members_person" ON "members" USING btree ("workspace_id","slack_user_id");--> statement-breakpoint
CREATE INDEX "members_name" ON "members" USING btree ("workspace_id","name");--> statement-breakpoint
CREATE INDEX "slack_tokens_workspace" ON "slack_tokens" USING btree ("workspace_id");--> statement-breakpoint
CREATE UNIQUE INDEX "receipts_once" ON "receipts" USING btree ("connection_id","fingerprint") WHERE fingerprint is not null;--> statement-breakpoint
CREATE INDEX "receipts_connection" ON "receipts" USING btree ("connection_id","at");--> statement-breakpoint
CREATE INDEX "receipts_subject" ON "receipts" USING btree ("workspace_id","subject");--> statement-breakpoint
CREATE INDEX "rules_workspace" ON "rules" USING btree ("workspace_id");--> statement-breakpoint
CREATE INDEX "setup_links_workspace" ON "setup_links" USING btree ("workspace_id");--> statement-breakpoint
CREATE INDEX "tickets_member" ON "tickets" USING btree ("workspace_id","member_id","created_at");--> statement-breakpoint
CREATE INDEX "tickets_connection" ON "tickets" USING btree ("connection_id","created_at");--> statement-breakpoint
CREATE INDEX "tickets_conversation" ON "tickets" USING btree ("workspace_id","conversation");