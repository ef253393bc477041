ALTER TABLE "tickets" ADD COLUMN "card_retry_at" timestamp (3) with time zone;--> statement-breakpoint
ALTER TABLE "tickets" ADD COLUMN "lease_until" timestamp (3) with time zone;--> statement-breakpoint
UPDATE "tickets" SET "card_retry_at" = "remind_at", "remind_at" = NULL WHERE "kind" = 'write';--> statement-breakpoint
UPDATE "tickets" SET "lease_until" = "remind_at", "remind_at" = NULL WHERE "kind" = 'relay';
