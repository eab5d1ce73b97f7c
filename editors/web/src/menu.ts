// The page's one pop-up menu.

import { button, byId, make } from "./page";

export interface Item {
  title: string;
  /** The keys that do the same. */
  keys?: string;
  run: () => void;
}

/** What the menu opens under, in the window's coordinates. */
type Anchor = Pick<DOMRect, "left" | "bottom">;

const MARGIN = 8;
const menu = byId("menu", HTMLElement);

function entry({ title, keys, run }: Item): HTMLElement {
  const element = button(() => {
    menu.hidePopover();
    run();
  }, title);
  if (keys) {
    const hint = make("kbd", keys);
    hint.ariaHidden = "true";
    element.append(hint);
  }
  element.role = "menuitem";
  element.tabIndex = -1;
  return element;
}

export function showMenu(name: string, groups: Item[][], anchor: Anchor): void {
  const filled = groups.filter((group) => group.length > 0);
  const entries = filled.flatMap((group) => [make("hr"), ...group.map(entry)]);
  menu.replaceChildren(...entries.slice(1));
  menu.ariaLabel = name;
  menu.showPopover();

  const { width, height } = menu.getBoundingClientRect();
  const within = (start: number, room: number) =>
    `${String(Math.max(MARGIN, Math.min(start, room - MARGIN)))}px`;
  menu.style.left = within(anchor.left, innerWidth - width);
  menu.style.top = within(anchor.bottom + 4, innerHeight - height);
  menu.querySelector("button")?.focus();
}

menu.addEventListener("keydown", (event) => {
  const entries = [...menu.querySelectorAll("button")];
  const at = entries.findIndex((entry) => entry === document.activeElement);
  const steps: Partial<Record<string, number>> = {
    ArrowDown: at + 1,
    ArrowUp: at - 1,
    Home: 0,
    End: -1,
  };
  const next = steps[event.key];
  if (next !== undefined) {
    event.preventDefault();
    entries.at(next % entries.length)?.focus();
  } else if (event.key === "Tab") {
    menu.hidePopover();
  } else if (event.key.length === 1) {
    const fromNext = [...entries.slice(at + 1), ...entries];
    const initial = event.key.toUpperCase();
    fromNext.find((entry) => entry.textContent.startsWith(initial))?.focus();
  }
});
