// Small helpers for the page's own elements. Users' text only ever becomes text nodes.

export function byId<T extends HTMLElement>(id: string, type: new () => T): T {
  const found = document.getElementById(id);
  if (!(found instanceof type)) {
    throw new Error(`the page has no #${id}`);
  }
  return found;
}

export function make<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const element = document.createElement(tag);
  element.append(...children);
  return element;
}

export function button(
  run: () => void,
  ...children: (Node | string)[]
): HTMLButtonElement {
  const element = make("button", ...children);
  element.addEventListener("click", run);
  return element;
}

const message = byId("message", HTMLElement);

export function say(text: string): void {
  message.textContent = text;
  message.className = "";
}

export function warn(text: string): void {
  message.textContent = text;
  message.className = "warning";
}

/** Whether `text` reached the clipboard, which a browser may refuse. */
export async function copy(text: string): Promise<boolean> {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    return false;
  }
}
