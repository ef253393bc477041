ALTER TABLE "connections" ADD COLUMN "maker_id" text;--> statement-breakpoint
UPDATE "connections" SET "maker_id" = "ledger"."member_id"
FROM "ledger"
WHERE "connections"."kind" = 'key'
	AND "ledger"."workspace_id" = "connections"."workspace_id"
	AND "ledger"."kind" = 'change'
	AND "ledger"."tool" = 'key.create'
	AND "ledger"."detail"->>'connection' = "connections"."id";
