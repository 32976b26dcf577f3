<script lang="ts">
  import icon from "../../../assets/icons/icon.svg";

  const { model, onsettings }: { model: string | undefined; onsettings: () => void } = $props();
</script>

<div class="welcome stack">
  <img src={icon} alt="" width="40" height="40" />
  <h1>What should Tiller do?</h1>
  <p class="muted">
    It works in the tab on the left, checks every step against the page, and asks you before anything risky.
  </p>
  {#if model === undefined}
    <p class="muted">
      Plain steps such as <q>Click "Save"</q> need no set-up. For goals in your own words,
      <button class="link" onclick={onsettings}>add a model</button>.
    </p>
  {/if}
</div>

<style>
  .welcome {
    padding: 9vh 6px 14px;
  }
  h1 {
    margin-top: 6px;
    font-size: 19px;
    letter-spacing: -0.01em;
  }
  q {
    color: var(--ink);
    white-space: nowrap;
    quotes: none;
  }
</style>
