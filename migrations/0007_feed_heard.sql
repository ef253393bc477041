ALTER TABLE "feeds" ADD COLUMN "unheard_since" timestamp (3) with time zone;--> statement-breakpoint
ALTER TABLE "feeds" ADD COLUMN "heard_at" timestamp (3) with time zone;