<script lang="ts">
  import { count } from "../format";
  import Problem from "../Problem.svelte";
  import type { DataFormat, JsonValue, RunId } from "../protocol";
  import { Task } from "../task.svelte";
  import { ask } from "../transport";
  import { scrollable } from "./focus";
  import { isFlagged, tables } from "./table";

  const MOST_ROWS = 500;
  const { run, data, flagged }: { run: RunId; data: JsonValue; flagged: string[] } = $props();
  const shown = $derived(tables(data));
  const saving = new Task();
  let saved = $state<string>();

  const save = (format: DataFormat) =>
    saving.run(async () => (saved = (await ask({ command: "save_data", run, format }, "saved")).path));
</script>

<section class="data stack" aria-label="Extracted data">
  {#each shown as { title, columns, rows }, index (index)}
    {#if shown.length > 1 && title}<h3 class="prose">{title}</h3>{/if}
    {#if rows.length > 0}
      <div class="grid" role="group" aria-label={title || "Table"} {@attach scrollable}>
        <table>
          <thead>
            <tr>
              {#each columns as name (name)}<th>{name}</th>{/each}
            </tr>
          </thead>
          <tbody>
            {#each rows.slice(0, MOST_ROWS) as row, index (index)}
              <tr>
                {#each row as cell, index (index)}
                  <td class={["clip", { muted: cell.text === null }]} title={cell.text}>
                    {#if isFlagged(cell, flagged)}<mark title="Not found on the page">
                        {cell.text}
                      </mark>{:else}{cell.text ?? "—"}{/if}
                  </td>
                {/each}
              </tr>
            {/each}
          </tbody>
        </table>
      </div>
    {/if}
    {#if rows.length > MOST_ROWS}<p class="meta">
        The first {MOST_ROWS} rows are shown. A saved file has them all.
      </p>{/if}
  {/each}
  {#if flagged.length > 0}
    <p class="warn">
      {count(flagged.length, "marked value")} could not be found on the page. Check before you rely on this.
    </p>
  {/if}
  <div class="row">
    <span class="meta grow">
      {count(
        shown.reduce((sum, table) => sum + table.rows.length, 0),
        "row",
      )}
    </span>
    <button class="button small" disabled={saving.busy} onclick={() => save("csv")}>Save as CSV</button>
    <button class="button small" disabled={saving.busy} onclick={() => save("json")}>Save as JSON</button>
  </div>
  {#if saved}<p class="meta prose" role="status">Saved to {saved}</p>{/if}
  <Problem text={saving.problem} />
</section>

<style>
  .data {
    margin: 8px 0 4px;
  }
  td {
    max-width: 220px;
  }
  mark {
    background: var(--warn-soft);
    color: var(--warn);
    text-decoration: underline wavy;
  }
</style>
