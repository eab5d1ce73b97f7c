// Puts the page together.

import {
  history,
  historyKeymap,
  insertNewline,
  redo,
  redoDepth,
  standardKeymap,
  undo,
  undoDepth,
} from "@codemirror/commands";
import {
  EditorView,
  type ViewUpdate,
  drawSelection,
  keymap,
  lineNumbers,
  placeholder,
} from "@codemirror/view";

import { trueCells } from "./cells";
import { changedRows, convert, realign, replaceAll } from "./edits";
import { engine } from "./engine";
import { EXAMPLES, FIRST_EXAMPLE } from "./examples";
import { showFindings } from "./findings";
import { loadLayout } from "./layout";
import { fromFragment, toFragment } from "./link";
import { showMenu } from "./menu";
import { exportMermaid, importMermaid } from "./mermaid";
import { byId, copy, say, warn } from "./page";
import { save, savedText } from "./storage";
import { showActions, showKeys, toolKeys } from "./tools";
import { liveRealign } from "./typing";

const saved = savedText();
/** The text of the link in the address bar. It is not stored over the visitor's own until edited. */
let linked: string | undefined;

const view = new EditorView({
  parent: byId("editor", HTMLElement),
  doc: saved ?? FIRST_EXAMPLE,
  extensions: [
    EditorView.contentAttributes.of({ "aria-label": "Diagram" }),
    placeholder("Paste a diagram, or Markdown with fences."),
    lineNumbers(),
    drawSelection(),
    history(),
    keymap.of([
      ...toolKeys,
      { key: "Enter", run: insertNewline },
      ...standardKeymap,
      ...historyKeymap,
    ]),
    trueCells,
    changedRows,
    liveRealign,
    EditorView.updateListener.of(onUpdate),
  ],
});

function onUpdate({
  docChanged,
  changes,
  startState,
  state,
}: ViewUpdate): void {
  byId("undo", HTMLButtonElement).disabled = undoDepth(state) === 0;
  byId("redo", HTMLButtonElement).disabled = redoDepth(state) === 0;
  if (!docChanged) {
    return;
  }
  say("");
  engine.follow(startState.doc, changes, state.doc);
  showFindings(view);
  const text = state.doc.toString();
  if (text !== linked) {
    linked = undefined;
    if (location.hash) {
      window.history.replaceState(
        null,
        "",
        location.pathname + location.search,
      );
    }
    save(text);
  }
}

async function openLink(): Promise<void> {
  if (!location.hash) {
    return;
  }
  try {
    linked = view.state.toText(await fromFragment(location.hash)).toString();
  } catch {
    warn("This link is broken, cut short or too large. Your own text is kept.");
    return;
  }
  if (linked !== view.state.doc.toString()) {
    replaceAll(view, linked);
    if (savedText() !== null) {
      say("Opened from a link. Undo brings back your own text.");
    }
  }
}

async function share(): Promise<void> {
  linked = view.state.doc.toString();
  window.history.replaceState(null, "", await toFragment(linked));
  say(
    (await copy(location.href))
      ? "Link copied. It carries the text itself."
      : "The link is in the address bar.",
  );
}

async function copyText(): Promise<void> {
  if (await copy(view.state.doc.toString())) {
    say("Copied.");
    return;
  }
  view.dispatch({ selection: { anchor: 0, head: view.state.doc.length } });
  view.focus();
  warn(
    "The browser refused the clipboard. The text is selected for you to copy.",
  );
}

function onClick(id: string, run: (anchor: DOMRect) => unknown): void {
  const button = byId(id, HTMLButtonElement);
  button.addEventListener("click", () => run(button.getBoundingClientRect()));
}

onClick("realign", () => {
  realign(view);
});
onClick("copy", copyText);
onClick("share", share);
onClick("undo", () => undo(view));
onClick("redo", () => redo(view));
onClick("draw", (anchor) => {
  showActions(view, { anchor });
});
onClick("convert", (anchor) => {
  const item = (title: string, run: (view: EditorView) => void) => ({
    title,
    run() {
      run(view);
    },
  });
  const groups = [
    [
      item("To Unicode lines", () => {
        convert(view, "Unicode");
      }),
      item("To ASCII lines", () => {
        convert(view, "ASCII");
      }),
    ],
    [item("From Mermaid…", importMermaid), item("To Mermaid…", exportMermaid)],
  ];
  showMenu("Convert", groups, anchor);
});
onClick("examples", (anchor) => {
  const items = Object.entries(EXAMPLES).map(([title, text]) => ({
    title,
    run() {
      replaceAll(view, text);
      say("Undo brings back what was here.");
      view.focus();
    },
  }));
  showMenu("Examples", [items], anchor);
});
addEventListener("hashchange", () => void openLink());

showKeys();
if (saved === null && !location.hash) {
  say("This one is crooked. Press Realign, or paste your own.");
}
await Promise.all([engine.load(), openLink()]);
showFindings(view);
await loadLayout();
