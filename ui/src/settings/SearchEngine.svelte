<script lang="ts">
  const ENGINES = {
    DuckDuckGo: "https://duckduckgo.com/?q=%s",
    Google: "https://www.google.com/search?q=%s",
    Bing: "https://www.bing.com/search?q=%s",
    "Brave Search": "https://search.brave.com/search?q=%s",
    Kagi: "https://kagi.com/search?q=%s",
  };
  let { url = $bindable() }: { url: string | null } = $props();
  const choice = $derived(url === null ? "none" : Object.values(ENGINES).includes(url) ? url : "other");
  const choose = (value: string) => (url = value === "none" ? null : value === "other" ? "" : value);
</script>

<label class="field">
  <span>Search engine</span>
  <select bind:value={() => choice, choose}>
    {#each Object.entries(ENGINES) as [name, address] (name)}<option value={address}>{name}</option>{/each}
    <option value="other">Another…</option>
    <option value="none">None: addresses only</option>
  </select>
</label>
{#if choice === "other"}
  <label class="field">
    <span>Its address, with %s in place of the words</span>
    <input required spellcheck="false" placeholder="https://search.example.com/?q=%s" bind:value={url} />
  </label>
{/if}
