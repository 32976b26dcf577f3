/** How long something that comes unasked must show before it can be answered. */
export const SEEN_MS = 600;

/**
 * Whether what `shown` names has been there long enough to be seen. Until then its buttons stay disabled, so that they
 * cannot take a click that was meant for what was there before.
 */
export function seen(shown: () => string | number | undefined): () => boolean {
  const showing = $derived(shown());
  let isSeen = $state(false);
  $effect(() => {
    if (showing === undefined) return;
    const timer = setTimeout(() => (isSeen = true), SEEN_MS);
    return () => {
      clearTimeout(timer);
      isSeen = false;
    };
  });
  return () => isSeen;
}
