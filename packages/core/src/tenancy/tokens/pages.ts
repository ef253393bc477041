/** The most that Slack gives in one page. */
export const PAGE_SIZE = 999;

export interface Paged {
  response_metadata?: { next_cursor?: string | null };
}

/** A page may be empty and still have a successor, so only this ends a list. */
export const nextCursor = (page: Paged): string | undefined => page.response_metadata?.next_cursor || undefined;

/** The pages of one of Slack's lists, each read when it is asked for. */
export async function* pagesOf<Page extends Paged>(
  read: (cursor: string | undefined) => Promise<Page>,
  most = Number.POSITIVE_INFINITY,
): AsyncGenerator<Page> {
  let cursor: string | undefined;
  for (let count = 0; count < most; count++) {
    const page = await read(cursor);
    yield page;
    cursor = nextCursor(page);
    if (!cursor) return;
  }
}
