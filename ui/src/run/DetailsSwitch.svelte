<script lang="ts">
  import { details } from "./switch.svelte";
</script>

<button
  class="row meta"
  role="switch"
  aria-checked={details.shown}
  title="Show every ladder attempt, the candidates, and the model's prompt and reply"
  onclick={() => (details.shown = !details.shown)}
>
  <span class="track"></span>Details
</button>

<style>
  button {
    align-self: flex-start;
    gap: 7px;
    height: 24px;
    font-weight: 600;
    outline-offset: 2px;
  }
  .track {
    width: 24px;
    padding: 2px;
    border-radius: 7px;
    background: var(--muted);
  }
  .track::after {
    content: "";
    display: block;
    width: 10px;
    height: 10px;
    border-radius: 50%;
    background: var(--surface);
  }
  [aria-checked="true"] .track {
    background: var(--accent-ink);
  }
  [aria-checked="true"] .track::after {
    margin-left: auto;
  }
</style>
