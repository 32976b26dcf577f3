<!-- Rows of text under their headers. A dash stands for an empty cell. -->
<script lang="ts">
  /** Rows are drawn this many at a time, as they are scrolled to. */
  const PAGE = 200;
  const { label, columns, rows }: { label: string; columns: string[]; rows: string[][] } = $props();
  let drawn = $state(PAGE);

  function scrolled({ currentTarget: box }: { currentTarget: HTMLElement }) {
    if (drawn < rows.length && box.scrollHeight - box.scrollTop < 3 * box.clientHeight) drawn += PAGE;
  }
</script>

<!-- The keyboard must be able to scroll it. -->
<!-- svelte-ignore a11y_no_noninteractive_tabindex -->
<div class="grid" role="group" aria-label={label} tabindex="0" onscroll={scrolled}>
  <table>
    <thead>
      <tr>
        {#each columns as name, index (index)}<th>{name}</th>{/each}
      </tr>
    </thead>
    <tbody>
      {#each rows.slice(0, drawn) as row, index (index)}
        <tr>
          {#each row as cell, index (index)}
            <td><div class={["prose", { muted: cell === "" }]}>{cell || "—"}</div></td>
          {/each}
        </tr>
      {/each}
    </tbody>
  </table>
</div>

<style>
  /* Wrapped and never cut, since this may be what the user approves. */
  td div {
    width: max-content;
    max-width: 240px;
  }
  td {
    vertical-align: top;
  }
</style>
