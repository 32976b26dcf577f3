<!-- A file or folder: chosen in the system's dialog, or typed. -->
<script lang="ts">
  import Problem from "./Problem.svelte";
  import { Task } from "./task.svelte";
  import { choosePath, type PathKind } from "./transport";

  interface Props {
    label: string;
    kind: PathKind;
    value: string;
    placeholder: string;
    required?: boolean;
  }
  let { label, kind, value = $bindable(), placeholder, required = false }: Props = $props();
  const id = $props.id();
  const choosing = new Task();

  const choose = () => choosing.run(async () => (value = (await choosePath(kind, label)) ?? value));
</script>

<div class="field">
  <span><label for={id}>{label}</label></span>
  <div class="row">
    <input {id} {placeholder} {required} title={value} spellcheck="false" bind:value />
    <button type="button" class="button" aria-label="Choose: {label}" disabled={choosing.busy} onclick={choose}>
      Choose…
    </button>
  </div>
  <Problem text={choosing.problem} />
</div>
