// The menus and keys by which the engine's actions are reached.

import { nextDiagnostic } from "@codemirror/lint";
import type { EditorView, KeyBinding } from "@codemirror/view";

import { perform, performKind, realign } from "./edits";
import { type Action, engine } from "./engine";
import { type Item, showMenu } from "./menu";
import { byId, make, say, warn } from "./page";

export const REWRITE = "refactor.rewrite.boxmend.";

const IS_APPLE = /Mac|iPhone|iPad/.test(navigator.userAgent);
/** On a Mac, Alt alone with an arrow moves by words. */
const MOVE = IS_APPLE ? "Ctrl-Alt" : "Alt";

/** The keys of single actions, by the last part of their kind. They end as they do in VS Code. */
const ACTION_KEYS: Partial<Record<string, string>> = {
  addBoxRight: "Mod-k ArrowRight",
  addBoxBelow: "Mod-k ArrowDown",
  insertBox: "Mod-k i",
  deleteBox: "Mod-k d",
  deleteConnector: "Mod-k x",
  reverseArrow: "Mod-k r",
  addTableColumn: "Mod-k Shift-ArrowRight",
  addTableRow: "Mod-k Shift-ArrowDown",
  drawBox: "Mod-k b",
  tidy: "Mod-k t",
  moveLeft: `${MOVE}-ArrowLeft`,
  moveRight: `${MOVE}-ArrowRight`,
  moveUp: `${MOVE}-ArrowUp`,
  moveDown: `${MOVE}-ArrowDown`,
};
const CONNECT_KEY = "Mod-k c";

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
  const spellStroke = (stroke: string) =>
    stroke.split("-").map(spellPart).join(" ");
  return key.split(" ").map(spellStroke).join(", ");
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
  if (actions[0]?.refusal) {
    warn(actions[0].refusal);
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
  binding(CONNECT_KEY, (view) => {
    showActions(view, { kind: `${REWRITE}connect` });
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
    "Add a box beside or below": "Mod-k →/↓",
    "Connect to a box": CONNECT_KEY,
    "Move a box": `${MOVE}-arrows`,
    "Next cell of a table": "Tab",
    "Leave the editor": "Esc Tab",
  };
  const entries = Object.entries(keys).flatMap(([title, key]) => [
    make("dt", title),
    make("dd", make("kbd", spell(key))),
  ]);
  byId("key-list", HTMLElement).replaceChildren(...entries);
}
