-- A key that was made without an approver could only be in mode never, and kept it when it was given one later.
-- One that was made with an approver is in mode never by an admin's choice.
UPDATE "connections" SET "approval" = 'leaks'
WHERE "kind" = 'key'
	AND "approval" = 'never'
	AND (
		"approver" IS NULL
		OR "id" IN (
			SELECT "detail"->>'connection' FROM "ledger"
			WHERE "workspace_id" = "connections"."workspace_id" AND "tool" = 'key.approver'
			EXCEPT
			SELECT "detail"->>'connection' FROM "ledger"
			WHERE "workspace_id" = "connections"."workspace_id" AND "tool" = 'key.create' AND "detail"->>'approver' IS NOT NULL
		)
	);--> statement-breakpoint
UPDATE "connections" SET "approval" = 'risky' WHERE "kind" = 'console';
