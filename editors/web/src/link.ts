// A link carries its text in the fragment, which browsers send to no server: deflated, in base64url.

import { MAX_LENGTH } from "./engine";

const PREFIX = "#text=";
/** A UTF-16 unit takes up to three bytes. */
const MAX_BYTES = 3 * MAX_LENGTH;

export async function toFragment(text: string): Promise<string> {
  const stream = new Blob([text])
    .stream()
    .pipeThrough(new CompressionStream("deflate"));
  const bytes = new Uint8Array(await new Response(stream).arrayBuffer());
  const base64 = btoa(
    Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""),
  );
  return (
    PREFIX +
    base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "")
  );
}

/** Rejects a fragment that is not ours, is cut short or damaged, or unpacks past the limit. */
export async function fromFragment(fragment: string): Promise<string> {
  if (!fragment.startsWith(PREFIX)) {
    throw new Error("not a link to a diagram");
  }
  const base64 = fragment
    .slice(PREFIX.length)
    .replaceAll("-", "+")
    .replaceAll("_", "/");
  const bytes = Uint8Array.from(atob(base64), (byte) => byte.charCodeAt(0));
  let room = MAX_BYTES;
  const limit = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, output) {
      room -= chunk.length;
      if (room < 0) {
        throw new Error("past the limit");
      }
      output.enqueue(chunk);
    },
  });
  const stream = new Blob([bytes])
    .stream()
    .pipeThrough(new DecompressionStream("deflate"));
  return new Response(stream.pipeThrough(limit)).text();
}
