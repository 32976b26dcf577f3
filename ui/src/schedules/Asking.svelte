<!-- A scheduled run's approval. It hears no keys, since those are for the run in the tab. -->
<script lang="ts">
  import ShieldAlert from "@lucide/svelte/icons/shield-alert";
  import { moment } from "../format";
  import Problem from "../Problem.svelte";
  import type { RunId, WaitingApproval } from "../protocol";
  import ApprovalFacts from "../run/ApprovalFacts.svelte";
  import { RISK } from "../run/wording";
  import { seen } from "../seen.svelte";
  import { Task } from "../task.svelte";
  import { send } from "../transport";

  interface Props {
    run: RunId;
    waiting: WaitingApproval;
    onlook: () => void;
    onanswer: () => void;
  }
  const { run, waiting, onlook, onanswer }: Props = $props();
  const { approval, deadline_ms } = $derived(waiting);
  const choice = new Task();
  const isSeen = seen(() => `${run} ${String(approval.id)}`);

  async function answer(approve: boolean) {
    if (await choice.run(() => send({ command: "answer_scheduled", run, id: approval.id, approve }))) onanswer();
  }
</script>

<section class="approval waiting stack" aria-label="Approval" aria-live="polite">
  <h3 class="row warn"><ShieldAlert size={16} />{RISK[approval.risk]}. Go ahead?</h3>
  <ApprovalFacts {approval} />
  <div class="row">
    <button class="button primary" disabled={choice.busy || !isSeen()} onclick={() => answer(true)}>Approve</button>
    <button class="button" disabled={choice.busy || !isSeen()} onclick={() => answer(false)}>Reject</button>
  </div>
  <p class="row meta">
    <span class="grow">Deadline: {moment(deadline_ms)}</span>
    <button class="link" onclick={onlook}>See the page</button>
  </p>
  <Problem text={choice.problem} />
</section>

<style>
  section {
    gap: 10px;
  }
  .button {
    flex: 1;
  }
</style>
