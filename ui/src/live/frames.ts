import type { Size } from "../protocol";
import { nextFrame } from "../transport";

/**
 * Draws the live tab's pictures until `signal` aborts. Each is drawn in a display frame of its own while the next is
 * fetched, so nothing queues up, and a still page costs nothing.
 */
export async function drawFrames(canvas: HTMLCanvasElement, signal: AbortSignal, drawn: (viewport: Size) => void) {
  const context = canvas.getContext("2d", { alpha: false });
  if (!context) throw new Error("The window cannot draw the live tab.");
  let coming = decodeNext(null);
  while (!signal.aborted) {
    const { number, viewport, picture } = await coming;
    coming = decodeNext(number);
    if (!picture) continue;
    await new Promise(requestAnimationFrame);
    if (canvas.width !== picture.width || canvas.height !== picture.height) {
      canvas.width = picture.width;
      canvas.height = picture.height;
    }
    context.drawImage(picture, 0, 0);
    picture.close();
    drawn(viewport);
  }
}

async function decodeNext(shown: number | null) {
  const frame = await nextFrame(shown);
  const picture = await createImageBitmap(frame.jpeg).catch((error: unknown) => {
    console.warn("Skipped a damaged picture of the live tab.", error);
  });
  return { ...frame, picture };
}
