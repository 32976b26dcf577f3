<!-- Chooses a spreadsheet for a workflow, and shows what the Engine would do with it. -->
<script lang="ts">
  import { type Conversation, inWindow } from "../chat/conversation.svelte";
  import DryRun from "../chat/DryRun.svelte";
  import { count } from "../format";
  import PathField from "../PathField.svelte";
  import Problem from "../Problem.svelte";
  import type { BatchPreview, BatchRequest, RowChoice, WorkflowSummary } from "../protocol";
  import { ask, sentence } from "../transport";
  import type { Source } from "./batch.svelte";
  import Columns from "./Columns.svelte";
  import Earlier from "./Earlier.svelte";
  import Rows from "./Rows.svelte";

  /** So that a path is not looked for at every letter. */
  const REST_MS = 300;
  const { workflow, conversation }: { workflow: WorkflowSummary; conversation: Conversation } = $props();
  let sheet = $state("");
  let attachments = $state("");
  let worksheet = $state<string>();
  let sources = $state.raw<Source[]>([]);
  let choice = $state<RowChoice>("resume");
  let again = $state<number[]>([]);
  let preview = $state.raw<BatchPreview>();
  let problem = $state<string | null>(null);
  let previewed = $state.raw<object>();

  const ranBefore = $derived(Boolean(preview?.earlier));
  const request = $derived.by((): BatchRequest => {
    const given = sources.filter(({ parameter }) => workflow.parameters.some(({ name }) => name === parameter));
    const pairs = (kind: Source["kind"]) =>
      Object.fromEntries(given.filter((each) => each.kind === kind).map(({ parameter, text }) => [parameter, text]));
    return {
      run: inWindow({ workflow: { name: workflow.name, revision: null, values: pairs("value") } }),
      sheet: sheet.trim(),
      worksheet,
      columns: pairs("column"),
      attachments: attachments.trim() || undefined,
      rows: ranBefore ? choice : "all",
      again: ranBefore && choice !== "restart" ? [...again] : [],
    };
  });

  // Asked again after a run too, which may have done some of the rows.
  const question = $derived({ request, busy: conversation.busy });
  $effect(() => {
    const asked = question;
    if (asked.request.sheet === "" || asked.busy) return;
    const answered = (answer: BatchPreview | undefined, why: string | null) => {
      if (asked === question) [previewed, preview, problem] = [asked, answer, why];
    };
    const timer = setTimeout(() => {
      ask({ command: "preview_batch", request: asked.request }, "batch_preview").then(
        (reply) => {
          answered(reply.preview, null);
        },
        (error: unknown) => {
          answered(undefined, sentence(error));
        },
      );
    }, REST_MS);
    return () => {
      clearTimeout(timer);
    };
  });

  const rows = $derived(preview?.rows.filter(({ runs }) => runs).length ?? 0);
  const ready = $derived(previewed === question && preview?.problems.length === 0 && rows > 0);

  function choose(path: string) {
    sheet = path;
    [preview, problem, worksheet] = [undefined, null, undefined];
    [sources, choice, again] = [[], "resume", []];
  }

  function start(limit?: number) {
    void conversation.startBatch({ ...request, limit });
    // "All rows again" and "I checked" are each said for one batch.
    [choice, again] = ["resume", []];
  }
</script>

<div class="setup stack">
  <PathField label="Spreadsheet" kind="sheet" placeholder="A CSV or .xlsx file" bind:value={() => sheet, choose} />
  {#if workflow.parameters.some(({ file }) => file)}
    <PathField
      label="Attachments folder"
      kind="folder"
      placeholder="Where the files that the rows name are"
      bind:value={attachments}
    />
  {/if}
  <Problem text={problem} />
  {#if preview}
    {#if preview.worksheets.length > 1}
      <label class="field">
        <span>Worksheet</span>
        <select
          bind:value={
            () => worksheet ?? preview?.worksheet ?? "", (name: string) => ([worksheet, sources] = [name, []])
          }
        >
          {#each preview.worksheets as name (name)}<option value={name}>{name}</option>{/each}
        </select>
      </label>
    {/if}
    <Columns {preview} parameters={workflow.parameters} bind:sources />
    {#if preview.earlier}<Earlier counts={preview.earlier} rows={preview.rows} bind:choice bind:again />{/if}
    <Rows plan={preview} />
    {#each preview.problems as text, index (index)}<Problem {text} />{/each}
    <DryRun {conversation} />
    <div class="row">
      <button
        class={["button", { primary: !ranBefore }]}
        disabled={!ready}
        onclick={() => {
          start(1);
        }}
      >
        Try the first row
      </button>
      <button
        class={["button", { primary: ranBefore }]}
        disabled={!ready}
        onclick={() => {
          start();
        }}
      >
        Run {count(rows, "row")}
      </button>
    </div>
  {/if}
</div>

<style>
  .setup {
    gap: 10px;
  }
  .button {
    flex: 1;
  }
</style>
