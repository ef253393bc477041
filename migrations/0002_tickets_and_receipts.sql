CREATE TABLE "fingerprints" (
	"id" text PRIMARY KEY NOT NULL,
	"workspace_id" text NOT NULL,
	"connection_id" text NOT NULL,
	"conversations" text[] NOT NULL,
	"runs" integer NOT NULL,
	"packed" text NOT NULL,
	"at" timestamp (3) with time zone NOT NULL
);
--> statement-breakpoint
CREATE TABLE "ledger_outbox" (
	"changed_at" timestamp (3) with time zone NOT NULL,
	"ledger_id" text NOT NULL,
	"version" integer NOT NULL,
	"row" jsonb NOT NULL,
	CONSTRAINT "ledger_outbox_changed_at_ledger_id_version_pk" PRIMARY KEY("changed_at","ledger_id","version")
);
--> statement-breakpoint
CREATE TABLE "ledger_stream" (
	"id" text PRIMARY KEY NOT NULL,
	"seen_at" timestamp (3) with time zone NOT NULL
);
--> statement-breakpoint
CREATE TABLE "mention_claims" (
	"workspace_id" text NOT NULL,
	"mention_id" text NOT NULL,
	"inbox_id" text NOT NULL,
	"leased_until" timestamp (3) with time zone,
	CONSTRAINT "mention_claims_mention_id_inbox_id_pk" PRIMARY KEY("mention_id","inbox_id")
);
--> statement-breakpoint
CREATE TABLE "mention_inboxes" (
	"id" text PRIMARY KEY NOT NULL,
	"workspace_id" text NOT NULL,
	"connection_id" text NOT NULL,
	"identity" text NOT NULL,
	"opened_at" timestamp (3) with time zone NOT NULL,
	"used_at" timestamp (3) with time zone NOT NULL,
	"gap_at" timestamp (3) with time zone
);
--> statement-breakpoint
CREATE TABLE "mentions" (
	"id" text PRIMARY KEY NOT NULL,
	"workspace_id" text NOT NULL,
	"conversation" text NOT NULL,
	"ts" text NOT NULL,
	"thread_ts" text,
	"author" text NOT NULL,
	"direct" boolean NOT NULL,
	"written_at" timestamp (3) with time zone NOT NULL,
	"taken_at" timestamp (3) with time zone,
	"checked_at" timestamp (3) with time zone,
	CONSTRAINT "mentions_message" UNIQUE("workspace_id","conversation","ts")
);
--> statement-breakpoint
CREATE TABLE "relay_runs" (
	"id" text PRIMARY KEY NOT NULL,
	"workspace_id" text NOT NULL,
	"connection_id" text NOT NULL,
	"person" text NOT NULL,
	"conversation" text NOT NULL,
	"thread_ts" text NOT NULL,
	"handled" text[] NOT NULL,
	"continued" integer DEFAULT 0 NOT NULL,
	"used_at" timestamp (3) with time zone NOT NULL
);
--> statement-breakpoint
ALTER TABLE "private_reads" ADD COLUMN "unfingerprinted_at" timestamp (3) with time zone;--> statement-breakpoint
ALTER TABLE "private_reads" ADD COLUMN "overflowed_at" timestamp (3) with time zone;--> statement-breakpoint
ALTER TABLE "ledger" ADD COLUMN "version" integer DEFAULT 1 NOT NULL;--> statement-breakpoint
ALTER TABLE "members" ADD COLUMN "relay_id" text;--> statement-breakpoint
ALTER TABLE "members" ADD COLUMN "away" boolean DEFAULT false NOT NULL;--> statement-breakpoint
ALTER TABLE "members" ADD COLUMN "away_at" timestamp (3) with time zone;--> statement-breakpoint
ALTER TABLE "members" ADD COLUMN "away_offered_at" timestamp (3) with time zone;--> statement-breakpoint
ALTER TABLE "receipts" ADD COLUMN "key_hash" text;--> statement-breakpoint
ALTER TABLE "receipts" ADD COLUMN "content_hash" text;--> statement-breakpoint
ALTER TABLE "receipts" ADD COLUMN "delivered" boolean DEFAULT false NOT NULL;--> statement-breakpoint
ALTER TABLE "receipts" ADD COLUMN "edited_ts" text;--> statement-breakpoint
ALTER TABLE "receipts" ADD COLUMN "replaced_sealed" text;--> statement-breakpoint
ALTER TABLE "tickets" ADD COLUMN "replies_sealed" text;--> statement-breakpoint
ALTER TABLE "tickets" ADD COLUMN "reply_count" integer DEFAULT 0 NOT NULL;--> statement-breakpoint
ALTER TABLE "tickets" ADD COLUMN "replies_shown" integer DEFAULT 0 NOT NULL;--> statement-breakpoint
ALTER TABLE "tickets" ADD COLUMN "answer_unread" boolean DEFAULT false NOT NULL;--> statement-breakpoint
ALTER TABLE "tickets" ADD COLUMN "unanswered" text[];--> statement-breakpoint
ALTER TABLE "workspaces" ADD COLUMN "manifest_version" integer DEFAULT 1 NOT NULL;--> statement-breakpoint
ALTER TABLE "workspaces" ADD COLUMN "uninstalled_at" timestamp (3) with time zone;--> statement-breakpoint
ALTER TABLE "workspaces" ADD COLUMN "relay_id" text;--> statement-breakpoint
ALTER TABLE "fingerprints" ADD CONSTRAINT "fingerprints_workspace_id_workspaces_id_fk" FOREIGN KEY ("workspace_id") REFERENCES "public"."workspaces"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "fingerprints" ADD CONSTRAINT "fingerprints_connection_id_connections_id_fk" FOREIGN KEY ("connection_id") REFERENCES "public"."connections"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "mention_claims" ADD CONSTRAINT "mention_claims_workspace_id_workspaces_id_fk" FOREIGN KEY ("workspace_id") REFERENCES "public"."workspaces"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "mention_claims" ADD CONSTRAINT "mention_claims_mention_id_mentions_id_fk" FOREIGN KEY ("mention_id") REFERENCES "public"."mentions"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "mention_claims" ADD CONSTRAINT "mention_claims_inbox_id_mention_inboxes_id_fk" FOREIGN KEY ("inbox_id") REFERENCES "public"."mention_inboxes"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "mention_inboxes" ADD CONSTRAINT "mention_inboxes_workspace_id_workspaces_id_fk" FOREIGN KEY ("workspace_id") REFERENCES "public"."workspaces"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "mention_inboxes" ADD CONSTRAINT "mention_inboxes_connection_id_connections_id_fk" FOREIGN KEY ("connection_id") REFERENCES "public"."connections"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "mentions" ADD CONSTRAINT "mentions_workspace_id_workspaces_id_fk" FOREIGN KEY ("workspace_id") REFERENCES "public"."workspaces"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "relay_runs" ADD CONSTRAINT "relay_runs_workspace_id_workspaces_id_fk" FOREIGN KEY ("workspace_id") REFERENCES "public"."workspaces"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "relay_runs" ADD CONSTRAINT "relay_runs_connection_id_connections_id_fk" FOREIGN KEY ("connection_id") REFERENCES "public"."connections"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
CREATE INDEX "fingerprints_connection" ON "fingerprints" USING btree ("connection_id","at");--> statement-breakpoint
CREATE INDEX "mention_inboxes_workspace" ON "mention_inboxes" USING btree ("workspace_id");--> statement-breakpoint
CREATE INDEX "relay_runs_thread" ON "relay_runs" USING btree ("workspace_id","conversation","thread_ts");--> statement-breakpoint
CREATE UNIQUE INDEX "receipts_key" ON "receipts" USING btree ("connection_id","key_hash") WHERE fingerprint is not null and key_hash is not null;--> statement-breakpoint
CREATE INDEX "receipts_scheduled" ON "receipts" USING btree ("workspace_id") WHERE undo->>'scheduled' is not null;--> statement-breakpoint
-- What was read before this version has no fingerprints.
UPDATE "private_reads" SET "unfingerprinted_at" = "at";
--> statement-breakpoint
-- Triggers count and queue the ledger's changes, so that no writer can leave one out. Importing an older backup
-- applies this again, and finds the functions still there.
CREATE OR REPLACE FUNCTION "ledger_next_version"() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
	NEW."version" := OLD."version" + 1;
	RETURN NEW;
END $$;--> statement-breakpoint
CREATE OR REPLACE FUNCTION "ledger_to_outbox"() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
	IF EXISTS (SELECT FROM "ledger_stream") THEN
		INSERT INTO "ledger_outbox" ("changed_at", "ledger_id", "version", "row")
		VALUES (clock_timestamp(), NEW."id", NEW."version", to_jsonb(NEW) || jsonb_build_object(
			'workspace', (SELECT "slug" FROM "workspaces" WHERE "id" = NEW."workspace_id"),
			'slack_user', (SELECT "slack_user_id" FROM "members" WHERE "id" = NEW."member_id")));
	END IF;
	RETURN NULL;
END $$;--> statement-breakpoint
CREATE TRIGGER "ledger_version" BEFORE UPDATE ON "ledger" FOR EACH ROW
	WHEN (OLD.* IS DISTINCT FROM NEW.*) EXECUTE FUNCTION "ledger_next_version"();--> statement-breakpoint
CREATE TRIGGER "ledger_inserted" AFTER INSERT ON "ledger" FOR EACH ROW EXECUTE FUNCTION "ledger_to_outbox"();--> statement-breakpoint
CREATE TRIGGER "ledger_updated" AFTER UPDATE ON "ledger" FOR EACH ROW
	WHEN (OLD."version" <> NEW."version") EXECUTE FUNCTION "ledger_to_outbox"();
