// Mermaid's layout: a second WebAssembly module, which the page doesn't wait for.

import init, * as layout from "../generated/mermaid.js";

let isLoaded = false;

/** After a failure, the next call tries again. */
export async function loadLayout(): Promise<void> {
  try {
    await init({ module_or_path: "mermaid.wasm" });
    isLoaded = true;
  } catch (error) {
    console.error(error);
  }
}

/** The engine calls this, and tells the visitor if there is no answer. */
export function layOut(source: string, isAscii: boolean): string | undefined {
  try {
    return isLoaded ? layout.layOut(source, isAscii) : undefined;
  } catch (error) {
    layout.__wbg_reset_state();
    throw error;
  }
}
