import type { Child, PropsWithChildren } from "hono/jsx";
import { Tile } from "./content.tsx";
import { Button } from "./form.tsx";
import type { IconName } from "./icons.tsx";

export interface Column<Row> {
  /** Leave it out for the column of buttons. */
  title?: string;
  cell(row: Row): Child;
  /** Aligns to the end, as numbers should. */
  end?: boolean;
}

interface TableProps<Row> {
  /** Names it for a screen reader. */
  label: string;
  rows: Row[];
  columns: Column<Row>[];
  /** Shown in place of no rows: an `Empty` that says what to do next. */
  empty: Child;
  /** Addresses of other pages, where there are any. */
  first?: string;
  next?: string;
}

/** On a phone each row becomes a list of labelled values. */
export function Table<Row>({ label, rows, columns, empty, first, next }: TableProps<Row>) {
  const align = (column: Column<Row>) => (column.end || !column.title ? "end" : undefined);
  return (
    <>
      {rows.length === 0 ? (
        empty
      ) : (
        <section class="table" aria-label={label} tabindex={0}>
          <table>
            <thead>
              <tr>
                {columns.map((column) => (
                  <th scope="col" class={align(column)}>
                    {column.title ?? <span class="unseen">Actions</span>}
                  </th>
                ))}
              </tr>
            </thead>
            <tbody>
              {rows.map((row) => (
                <tr>
                  {columns.map((column) => (
                    <td data-label={column.title} class={align(column)}>
                      <div class={column.title ? undefined : "row"}>{column.cell(row)}</div>
                    </td>
                  ))}
                </tr>
              ))}
            </tbody>
          </table>
        </section>
      )}
      {(first || next) && (
        <nav class="row paging" aria-label={`Pages of ${label}`}>
          {first && (
            <Button href={first} icon="back" compact>
              First page
            </Button>
          )}
          {next && (
            <Button href={next} icon="next" compact>
              Next page
            </Button>
          )}
        </nav>
      )}
    </>
  );
}

export function Empty({ icon, title, children }: PropsWithChildren<{ icon: IconName; title: string }>) {
  return (
    <div class="empty">
      <Tile icon={icon} />
      <strong>{title}</strong>
      <div>{children}</div>
    </div>
  );
}
