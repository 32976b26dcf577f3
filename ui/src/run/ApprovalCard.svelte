<script lang="ts">
  import ShieldAlert from "@lucide/svelte/icons/shield-alert";
  import ShieldCheck from "@lucide/svelte/icons/shield-check";
  import ShieldX from "@lucide/svelte/icons/shield-x";
  import Problem from "../Problem.svelte";
  import type { RunId } from "../protocol";
  import { seen, SEEN_MS } from "../seen.svelte";
  import { isPressed } from "../shortcuts";
  import { Task } from "../task.svelte";
  import { send } from "../transport";
  import ApprovalFacts from "./ApprovalFacts.svelte";
  import { handFocusBack } from "./focus";
  import { KEYS, spoken, written } from "./keys";
  import type { ApprovalEntry } from "./run.svelte";
  import { RISK } from "./wording";

  const { run, entry, pending }: { run: RunId; entry: ApprovalEntry; pending: boolean } = $props();
  const { id, risk, allowable } = $derived(entry.approval);
  const plan = $derived(entry.plan?.());
  const DECISION = { approved: "Approved", rejected: "Rejected", voided: "Approval withdrawn" };
  const choice = new Task();
  const isSeen = seen(() => (pending ? id : undefined));
  let reason = $state("");
  let reasonField = $state<HTMLElement | null>();
  let rejectButton = $state<HTMLElement | null>();

  const approve = () => choice.run(() => send({ command: "approve", run, id }));

  /** The keys work wherever the chat is scrolled to, so they approve only a card that has been in sight. */
  function hearKeys(card: HTMLElement) {
    let seenFrom = Infinity;
    const observer = new IntersectionObserver((changes) => {
      seenFrom = changes.at(-1)?.isIntersecting ? performance.now() + SEEN_MS : Infinity;
    });
    const hear = (event: KeyboardEvent) => {
      if (event.repeat || choice.busy || document.querySelector("dialog:modal")) return;
      if (isPressed(KEYS.reject, event)) requestAnimationFrame(() => (reasonField ?? rejectButton)?.focus());
      if (!isPressed(KEYS.approve, event)) return;
      if (performance.now() >= seenFrom) void approve();
      else card.scrollIntoView({ block: "nearest" });
    };
    observer.observe(card);
    addEventListener("keydown", hear, true);
    return () => {
      observer.disconnect();
      removeEventListener("keydown", hear, true);
    };
  }

  function reject(event: SubmitEvent) {
    event.preventDefault();
    void choice.run(() => send({ command: "reject", run, id, reason: reason.trim() || null }));
  }
</script>

{#if pending}
  <section
    class="approval waiting stack"
    aria-label="Approval"
    aria-live="polite"
    {@attach hearKeys}
    {@attach handFocusBack}
  >
    <h3 class="row warn"><ShieldAlert size={16} />{RISK[risk]}. Go ahead?</h3>
    <ApprovalFacts approval={entry.approval} {plan} outlined={pending} />
    <form class="stack" onsubmit={reject}>
      {#if !plan}
        <input
          aria-label="Reason for rejecting"
          placeholder="To reject: what to do instead, then Enter"
          bind:this={reasonField}
          bind:value={reason}
        />
      {/if}
      <div class="row">
        <button
          type="button"
          class="button primary"
          disabled={choice.busy || !isSeen()}
          aria-keyshortcuts={spoken(KEYS.approve)}
          onclick={approve}
        >
          {plan ? "Approve all rows" : "Approve"}
        </button>
        <button class="button" disabled={choice.busy} bind:this={rejectButton}>Reject</button>
      </div>
      <p class="keys row meta">
        <span>{written(KEYS.approve)}</span><span>{written(KEYS.reject)}</span>
      </p>
    </form>
    {#if allowable}
      <button
        class="link always"
        title="You can revoke this in Settings, under Approvals"
        disabled={choice.busy || !isSeen()}
        onclick={() => choice.run(() => send({ command: "always_allow", run, id }))}
      >
        Always allow this on this site
      </button>
    {/if}
    <Problem text={choice.problem} />
  </section>
{:else}
  <details>
    <summary class="row muted">
      {#if entry.decision === "approved"}<ShieldCheck size={14} />{:else}<ShieldX size={14} />{/if}
      <span class="clip">
        {entry.decision ? DECISION[entry.decision] : "Not answered"}: {entry.reason ?? RISK[risk].toLowerCase()}
      </span>
    </summary>
    <div class="past stack">
      <ApprovalFacts approval={entry.approval} {plan} outlined={pending} />
      {#if entry.reason}<p class="prose">{entry.decision === "rejected" ? "You said: " : ""}{entry.reason}</p>{/if}
    </div>
  </details>
{/if}

<style>
  section {
    gap: 10px;
    margin: 6px 0;
  }
  .button {
    flex: 1;
  }
  .keys {
    margin-top: -4px;
  }
  .keys span {
    flex: 1;
    text-align: center;
  }
  .always {
    align-self: center;
    font-size: 12px;
  }
  summary {
    height: 28px;
    padding: 0 6px;
  }
  summary:hover {
    background: var(--sunken);
  }
  .past {
    margin: 4px 6px 10px 12px;
    padding-left: 15px;
    border-left: 1px solid var(--line);
  }
</style>
