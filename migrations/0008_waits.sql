CREATE TABLE "index_waits" (
	"workspace_id" text NOT NULL,
	"conversation" text NOT NULL,
	"thread_ts" text NOT NULL,
	"until" timestamp (3) with time zone,
	"connection_id" text,
	"for_inbox" boolean DEFAULT false NOT NULL,
	"known_from" timestamp (3) with time zone,
	"read_at" timestamp (3) with time zone,
	"checked_at" timestamp (3) with time zone NOT NULL,
	"begun_at" timestamp (3) with time zone,
	"reached" text,
	CONSTRAINT "index_waits_workspace_id_conversation_thread_ts_pk" PRIMARY KEY("workspace_id","conversation","thread_ts")
);
--> statement-breakpoint
ALTER TABLE "index_messages" ADD COLUMN "first_seq" bigint;--> statement-breakpoint
ALTER TABLE "index_messages" ADD COLUMN "edited_at" timestamp (3) with time zone;--> statement-breakpoint
ALTER TABLE "index_waits" ADD CONSTRAINT "index_waits_workspace_id_workspaces_id_fk" FOREIGN KEY ("workspace_id") REFERENCES "public"."workspaces"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
-- The check for lost events now does the work of these jobs.
DELETE FROM "jobs" WHERE "kind" IN ('mentions.pass', 'mentions at start');
