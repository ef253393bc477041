CREATE TABLE "index_marks" (
	"connection_id" text PRIMARY KEY NOT NULL,
	"workspace_id" text NOT NULL,
	"until" timestamp (3) with time zone NOT NULL,
	"searched_until" timestamp (3) with time zone NOT NULL,
	"seq" bigint NOT NULL,
	"floor" timestamp (3) with time zone NOT NULL,
	"given" text[] NOT NULL
);
--> statement-breakpoint
ALTER TABLE "index_marks" ADD CONSTRAINT "index_marks_connection_id_connections_id_fk" FOREIGN KEY ("connection_id") REFERENCES "public"."connections"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "index_marks" ADD CONSTRAINT "index_marks_workspace_id_workspaces_id_fk" FOREIGN KEY ("workspace_id") REFERENCES "public"."workspaces"("id") ON DELETE cascade ON UPDATE no action;