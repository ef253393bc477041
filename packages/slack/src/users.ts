/** Slack itself writes under two IDs, and marks neither as a bot. */
export const isSystemUser = (id: string | undefined): boolean => id === "USLACKBOT" || id === "USLACK";
