/** Why a database cannot be opened. Its message is for the operator, and names the fix. */
export class DatabaseProblem extends Error {
  override name = "DatabaseProblem";
}

/** The driver's own codes, the socket's, and PostgreSQL's for a lost, closing, starting or full server or disk. */
const DOWN = /^(CONNECT|QUERY_TIMEOUT|QUEUE_TIMEOUT|ECONN|ENOTFOUND|EAI_AGAIN|EPIPE|ETIMEDOUT|08|57P0|53100|53300)/;

/** Whether a query failed because the database is out of reach, rather than through a fault of its own. */
export function databaseIsDown(error: unknown): boolean {
  if (!(error instanceof Error)) return false;
  const { code = "", syscall } = error as NodeJS.ErrnoException;
  return syscall === "connect" || DOWN.test(code) || databaseIsDown(error.cause);
}
