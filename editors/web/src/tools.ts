// The menus and keys by which the engine's actions are reached.

import { nextDiagnostic } from "@codemirror/lint";
import type { EditorView, KeyBinding } from "@codemirror/view";

import { perform, performKind, realign } from "./edits";
import { type Action, engine } from "./engine";
import { type Item, showMenu } from "./menu";
import { byId, make, say } from "./page";

export const REWRITE = "refactor.rewrite.boxmend.";

/** The keys of single actions, by the last part of their kind. */
const ACTION_KEYS: Partial<Record<string, string>> = {
  drawBox: "Alt-b",
};

const IS_APPLE = /Mac|iPhone|iPad/.test(navigator.userAgent);

function spell(key: string): string {
  const names: Partial<Record<string, string>> = {
    Mod: IS_APPLE ? "⌘" : "Ctrl",
    Alt: IS_APPLE ? "⌥" : "Alt",
    ArrowLeft: "←",
    ArrowRight: "→",
    ArrowUp: "↑",
    ArrowDown: "↓",
  };
  const spellPart = (part: string) =>
    names[part] ?? (part.length === 1 ? part.toUpperCase() : part);
  return key.split("-").map(spellPart).join(" ");
}

/** Opens the menu of the actions at the selection, under `anchor` or else at the cursor. */
export function showActions(
  view: EditorView,
  { kind = "", anchor }: { kind?: string; anchor?: DOMRect },
): void {
  const at = view.state.selection.main;
  const actions = engine.actions(view.state.doc, at, kind);
  if (!actions) {
    return;
  }
  const item = (action: Action): Item => {
    const key = ACTION_KEYS[action.kind.replace(REWRITE, "")];
    return {
      title: action.title,
      keys: key && spell(key),
      run() {
        perform(view, at, action);
        view.focus();
      },
    };
  };
  const groups = ["quickfix", REWRITE].map((prefix) =>
    actions.filter((action) => action.kind.startsWith(prefix)).map(item),
  );
  if (groups.flat().length === 0) {
    say(
      "Put the cursor in a box or on a line, or select some text to draw a box around.",
    );
    return;
  }
  // By the next frame, the cursor has been scrolled into view.
  requestAnimationFrame(() => {
    const under =
      anchor ?? view.coordsAtPos(at.head) ?? view.dom.getBoundingClientRect();
    showMenu("Actions", groups, under);
  });
}

function binding(key: string, run: (view: EditorView) => void): KeyBinding {
  return {
    key,
    run(view) {
      run(view);
      return true;
    },
  };
}

export const toolKeys: KeyBinding[] = [
  binding("Mod-Enter", realign),
  binding("Mod-.", (view) => {
    showActions(view, {});
  }),
  binding("F8", nextDiagnostic),
  ...Object.entries(ACTION_KEYS).map(([name, key = ""]) =>
    binding(key, (view) => {
      performKind(view, REWRITE + name);
    }),
  ),
];

export function showKeys(): void {
  const keys = {
    Realign: "Mod-Enter",
    "Fix or draw at the cursor": "Mod-.",
    "Next finding": "F8",
  };
  const entries = Object.entries(keys).flatMap(([title, key]) => [
    make("dt", title),
    make("dd", make("kbd", spell(key))),
  ]);
  byId("key-list", HTMLElement).replaceChildren(...entries);
}
