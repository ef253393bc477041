CREATE TABLE "feeds" (
	"id" text PRIMARY KEY NOT NULL,
	"workspace_id" text NOT NULL,
	"app_id" text,
	"client_id" text NOT NULL,
	"client_secret_sealed" text NOT NULL,
	"signing_secret_sealed" text,
	"app_token_sealed" text,
	"events" text NOT NULL,
	"created_at" timestamp (3) with time zone NOT NULL
);
--> statement-breakpoint
CREATE TABLE "index_concerns" (
	"workspace_id" text NOT NULL,
	"owner" text NOT NULL,
	"conversation" text NOT NULL,
	"ts" text NOT NULL,
	"reason" text NOT NULL,
	"root" text NOT NULL,
	"at" timestamp (3) with time zone NOT NULL,
	"removed" boolean NOT NULL,
	"seq" bigserial NOT NULL,
	"taken_at" timestamp (3) with time zone NOT NULL,
	"brief" boolean NOT NULL,
	CONSTRAINT "index_concerns_workspace_id_owner_conversation_ts_reason_pk" PRIMARY KEY("workspace_id","owner","conversation","ts","reason")
);
--> statement-breakpoint
CREATE TABLE "index_listeners" (
	"workspace_id" text NOT NULL,
	"conversation" text NOT NULL,
	"owner" text NOT NULL,
	"since" timestamp (3) with time zone NOT NULL,
	CONSTRAINT "index_listeners_workspace_id_conversation_owner_pk" PRIMARY KEY("workspace_id","conversation","owner")
);
--> statement-breakpoint
CREATE TABLE "index_messages" (
	"workspace_id" text NOT NULL,
	"conversation" text NOT NULL,
	"ts" text NOT NULL,
	"thread_ts" text,
	"in_channel" boolean NOT NULL,
	"changed_at" timestamp (3) with time zone NOT NULL,
	"version" text NOT NULL,
	"revised_at" timestamp (3) with time zone,
	"deleted" boolean NOT NULL,
	"heard_by_bot" boolean NOT NULL,
	"heard_by_feed" boolean NOT NULL,
	"seq" bigserial NOT NULL,
	"taken_at" timestamp (3) with time zone NOT NULL,
	"brief" boolean NOT NULL,
	CONSTRAINT "index_messages_workspace_id_conversation_ts_pk" PRIMARY KEY("workspace_id","conversation","ts")
);
--> statement-breakpoint
CREATE TABLE "index_outages" (
	"id" bigserial PRIMARY KEY NOT NULL,
	"workspace_id" text,
	"app" text,
	"cause" text NOT NULL,
	"starts_at" timestamp (3) with time zone NOT NULL,
	"ends_at" timestamp (3) with time zone
);
--> statement-breakpoint
CREATE TABLE "index_periods" (
	"workspace_id" text NOT NULL,
	"member_id" text NOT NULL,
	"conversation" text NOT NULL,
	"starts_at" timestamp (3) with time zone NOT NULL,
	"ends_at" timestamp (3) with time zone NOT NULL,
	"taken_at" timestamp (3) with time zone NOT NULL,
	"brief" boolean NOT NULL,
	CONSTRAINT "index_periods_workspace_id_member_id_conversation_starts_at_ends_at_pk" PRIMARY KEY("workspace_id","member_id","conversation","starts_at","ends_at")
);
--> statement-breakpoint
CREATE TABLE "index_reads" (
	"workspace_id" text NOT NULL,
	"member_id" text NOT NULL,
	"conversation" text NOT NULL,
	"thread_ts" text NOT NULL,
	"before" text NOT NULL,
	"starts_at" timestamp (3) with time zone NOT NULL,
	"ends_at" timestamp (3) with time zone NOT NULL,
	"older" integer NOT NULL,
	"rank" integer NOT NULL,
	"connection_id" text,
	"wanted_at" timestamp (3) with time zone,
	"due_at" timestamp (3) with time zone NOT NULL,
	"failures" integer NOT NULL,
	"error" text,
	CONSTRAINT "index_reads_workspace_id_member_id_conversation_thread_ts_before_pk" PRIMARY KEY("workspace_id","member_id","conversation","thread_ts","before")
);
--> statement-breakpoint
CREATE TABLE "index_receivers" (
	"id" text PRIMARY KEY NOT NULL,
	"workspace_id" text,
	"alive_at" timestamp (3) with time zone NOT NULL,
	"open" boolean NOT NULL
);
--> statement-breakpoint
ALTER TABLE "members" ADD COLUMN "feed_since" timestamp (3) with time zone;--> statement-breakpoint
ALTER TABLE "members" ADD COLUMN "feed_declined" boolean DEFAULT false NOT NULL;--> statement-breakpoint
ALTER TABLE "feeds" ADD CONSTRAINT "feeds_workspace_id_workspaces_id_fk" FOREIGN KEY ("workspace_id") REFERENCES "public"."workspaces"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "index_concerns" ADD CONSTRAINT "index_concerns_workspace_id_workspaces_id_fk" FOREIGN KEY ("workspace_id") REFERENCES "public"."workspaces"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "index_listeners" ADD CONSTRAINT "index_listeners_workspace_id_workspaces_id_fk" FOREIGN KEY ("workspace_id") REFERENCES "public"."workspaces"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "index_messages" ADD CONSTRAINT "index_messages_workspace_id_workspaces_id_fk" FOREIGN KEY ("workspace_id") REFERENCES "public"."workspaces"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "index_outages" ADD CONSTRAINT "index_outages_workspace_id_workspaces_id_fk" FOREIGN KEY ("workspace_id") REFERENCES "public"."workspaces"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "index_periods" ADD CONSTRAINT "index_periods_workspace_id_workspaces_id_fk" FOREIGN KEY ("workspace_id") REFERENCES "public"."workspaces"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "index_reads" ADD CONSTRAINT "index_reads_workspace_id_workspaces_id_fk" FOREIGN KEY ("workspace_id") REFERENCES "public"."workspaces"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "index_receivers" ADD CONSTRAINT "index_receivers_workspace_id_workspaces_id_fk" FOREIGN KEY ("workspace_id") REFERENCES "public"."workspaces"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
CREATE INDEX "index_concerns_thread" ON "index_concerns" USING btree ("workspace_id","conversation","root");--> statement-breakpoint
CREATE INDEX "index_messages_changed" ON "index_messages" USING btree ("workspace_id","conversation","changed_at");--> statement-breakpoint
CREATE INDEX "index_messages_thread" ON "index_messages" USING btree ("workspace_id","conversation","thread_ts");--> statement-breakpoint
CREATE INDEX "index_outages_workspace" ON "index_outages" USING btree ("workspace_id");