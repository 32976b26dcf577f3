<!-- HTTP sign-in. -->
<script lang="ts">
  import Problem from "../../Problem.svelte";
  import type { PopupAnswer } from "../../protocol";
  import Sheet from "./Sheet.svelte";

  interface Props {
    origin: string;
    proxy: boolean;
    refused: boolean;
    onanswer: (answer?: PopupAnswer) => void;
  }
  const { origin, proxy, refused, onanswer }: Props = $props();
  let [user, password] = $state(["", ""]);
  const exposed = $derived(/^http:\/\/(?!(localhost|127\.0\.0\.1|\[::1\])(:\d+)?$)/.test(origin));
</script>

<Sheet
  title="Sign in to {proxy ? 'the proxy ' : ''}{origin.replace(/^\w+:\/\//, '')}"
  text="It asks for a user name and password. Tiller does not save them."
  accept="Sign in"
  refuse="Cancel"
  onanswer={(accepted: boolean) => {
    onanswer(accepted ? { kind: "sign_in", user, password } : undefined);
  }}
>
  {#if exposed}<p class="warn">The connection is not encrypted, so others on the network could read them.</p>{/if}
  <Problem text={refused ? "That user name or password was refused. Check them and try again." : null} />
  <label class="field"><span>User name</span><input autocomplete="off" spellcheck="false" bind:value={user} /></label>
  <label class="field"><span>Password</span><input type="password" autocomplete="off" bind:value={password} /></label>
</Sheet>
