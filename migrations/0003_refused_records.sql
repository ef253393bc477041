CREATE TABLE "ledger_refused" (
	"changed_at" timestamp (3) with time zone NOT NULL,
	"ledger_id" text NOT NULL,
	"version" integer NOT NULL,
	"row" jsonb NOT NULL,
	"status" integer NOT NULL,
	CONSTRAINT "ledger_refused_changed_at_ledger_id_version_pk" PRIMARY KEY("changed_at","ledger_id","version")
);
--> statement-breakpoint
ALTER TABLE "ledger_stream" ADD COLUMN "fault" text;--> statement-breakpoint
-- A streamed change now also gives the Slack ID of the member that it was about.
CREATE OR REPLACE FUNCTION "ledger_to_outbox"() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
	IF EXISTS (SELECT FROM "ledger_stream") THEN
		INSERT INTO "ledger_outbox" ("changed_at", "ledger_id", "version", "row")
		VALUES (clock_timestamp(), NEW."id", NEW."version", to_jsonb(NEW) || jsonb_build_object(
			'workspace', (SELECT "slug" FROM "workspaces" WHERE "id" = NEW."workspace_id"),
			'slack_user', (SELECT "slack_user_id" FROM "members" WHERE "id" = NEW."member_id"),
			'subject_slack_user', (SELECT "slack_user_id" FROM "members" WHERE "id" = NEW."detail"->>'member')));
	END IF;
	RETURN NULL;
END $$;
