<script lang="ts">
  import ChevronDown from "@lucide/svelte/icons/chevron-down";
  import ChevronUp from "@lucide/svelte/icons/chevron-up";
  import type { Method } from "../protocol";
  import { METHOD, METHODS } from "../run/wording";

  let { order = $bindable() }: { order: Method[] } = $props();
  const rows = $derived([...new Set([...order, ...METHODS])]);

  // A method that is switched back on returns to its usual place, ahead of the dearer ones.
  function toggle(method: Method) {
    const dearer = order.findIndex((other) => METHODS.indexOf(other) > METHODS.indexOf(method));
    order = order.includes(method) ? without(method) : order.toSpliced(dearer < 0 ? order.length : dearer, 0, method);
  }

  const move = (method: Method, to: number) => (order = without(method).toSpliced(to, 0, method));
  const without = (method: Method) => order.filter((other) => other !== method);
</script>

<ol aria-label="Order of methods">
  {#each rows as method (method)}
    {const place = $derived(order.indexOf(method))}
    <li>
      <label class="row grow">
        <input
          type="checkbox"
          checked={place >= 0}
          onchange={() => {
            toggle(method);
          }}
        />
        <b>{method}</b><span class="meta">{METHOD[method]}</span>
      </label>
      <button
        type="button"
        class="icon-button"
        aria-label="Try {method} earlier"
        disabled={place < 1}
        onclick={() => move(method, place - 1)}
      >
        <ChevronUp size={14} />
      </button>
      <button
        type="button"
        class="icon-button"
        aria-label="Try {method} later"
        disabled={place < 0 || place === order.length - 1}
        onclick={() => move(method, place + 1)}
      >
        <ChevronDown size={14} />
      </button>
    </li>
  {/each}
</ol>

<style>
  ol {
    padding: 3px 3px 3px 10px;
    border: 1px solid var(--line);
    border-radius: 8px;
  }
  li {
    display: flex;
    align-items: center;
    padding: 1px 0;
  }
  .meta {
    line-height: 1.2;
  }
  b {
    flex: none;
    width: 66px;
    font-weight: 500;
  }
  .icon-button {
    width: 24px;
    height: 27px;
  }
</style>
