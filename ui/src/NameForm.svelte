<!-- Asks for a workflow's name, and shows why it was refused. -->
<script lang="ts">
  import Problem from "./Problem.svelte";
  import { Task } from "./task.svelte";

  interface Props {
    name: string;
    action: string;
    onsave: (name: string) => Promise<unknown>;
    oncancel: () => void;
  }
  let { name, action, onsave, oncancel }: Props = $props();
  const saving = new Task();

  function submit(event: SubmitEvent) {
    event.preventDefault();
    void saving.run(() => onsave(name.trim()));
  }

  function select(field: HTMLInputElement) {
    field.focus();
    field.select();
  }
</script>

<form class="stack" onsubmit={submit}>
  <div class="row">
    <input
      aria-label="Workflow name"
      placeholder="A name for the workflow"
      spellcheck="false"
      bind:value={name}
      onkeydown={(event) => {
        if (event.key === "Escape") oncancel();
      }}
      {@attach select}
    />
    <button class="button primary" disabled={saving.busy || name.trim() === ""}>{action}</button>
    <button type="button" class="button" onclick={oncancel}>Cancel</button>
  </div>
  <Problem text={saving.problem} />
</form>
