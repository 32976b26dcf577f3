<!-- A field for each of a workflow's parameters. -->
<script lang="ts">
  import type { SvelteMap } from "svelte/reactivity";
  import PathField from "../PathField.svelte";
  import type { ParameterSummary } from "../protocol";

  interface Props {
    parameters: ParameterSummary[];
    value: (parameter: ParameterSummary) => string;
    /** Takes what is typed, by name. */
    typed: SvelteMap<string, string>;
    /** It has a password already, which a blank field keeps. */
    isKept?: (name: string) => boolean;
  }
  const { parameters, value, typed, isKept = () => false }: Props = $props();
</script>

{#each parameters as parameter (parameter.name)}
  {const { name, label, file, password } = $derived(parameter)}
  {#if file}
    <PathField
      {label}
      kind="file"
      placeholder={parameter.default ? `A file, such as ${parameter.default}` : "A file"}
      required
      bind:value={() => value(parameter), (path: string) => typed.set(name, path)}
    />
  {:else}
    <label class="field">
      <span>{label}</span>
      {#if parameter.default?.includes("\n")}
        <textarea rows="4" bind:value={() => value(parameter), (text: string) => typed.set(name, text)}></textarea>
      {:else}
        <input
          type={password || isKept(name) ? "password" : "text"}
          required={password && !isKept(name)}
          placeholder={isKept(name) ? "Kept as it is" : undefined}
          spellcheck="false"
          bind:value={() => value(parameter), (text: string) => typed.set(name, text)}
        />
      {/if}
    </label>
  {/if}
{/each}
