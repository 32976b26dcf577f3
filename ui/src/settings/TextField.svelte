<!-- An optional setting: empty means none. -->
<script lang="ts">
  let {
    label,
    placeholder,
    value = $bindable(),
  }: { label: string; placeholder: string; value: string | null } = $props();
</script>

<label class="field">
  <span>{label}</span>
  <input
    {placeholder}
    spellcheck="false"
    bind:value={() => value ?? "", (text: string) => (value = text.trim() === "" ? null : text)}
  />
</label>
