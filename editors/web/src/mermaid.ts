// The dialog through which Mermaid comes in and goes out.

import type { EditorView } from "@codemirror/view";

import { replaceAll } from "./edits";
import { engine } from "./engine";
import { loadLayout } from "./layout";
import { byId, copy, say, warn } from "./page";

const dialog = byId("mermaid", HTMLDialogElement);
const field = byId("mermaid-text", HTMLTextAreaElement);
const note = byId("mermaid-note", HTMLElement);
const accept = byId("mermaid-accept", HTMLButtonElement);

/** What was last in the dialog to be drawn, so that closing it loses nothing. */
let source = `\
flowchart LR
    Hive -->|combs| Extractor
    Extractor --> Jars
    Extractor --> Wax
`;

function tell(text: string, className = ""): void {
  note.textContent = text;
  note.className = className;
}

function open(title: string, text: string, verb: string): void {
  byId("mermaid-title", HTMLElement).textContent = title;
  field.value = text;
  accept.textContent = verb;
  dialog.showModal();
  field.select();
}

export function importMermaid(view: EditorView): void {
  field.readOnly = false;
  open("From Mermaid", source, "Draw as text");
  tell("A flowchart or a sequence. Its drawing replaces the editor's text.");
  accept.onclick = async () => {
    await loadLayout();
    const outcome = engine.fromMermaid(field.value);
    if (!outcome || "refusal" in outcome) {
      tell(outcome?.refusal ?? "The engine could not draw this.", "warning");
      return;
    }
    dialog.close();
    replaceAll(view, outcome.text);
    say("Drawn. Undo brings back what was here.");
    view.focus();
  };
}

export function exportMermaid(view: EditorView): void {
  const charts = engine.mermaid(view.state.doc);
  if (!charts) {
    return;
  }
  if (charts.length === 0) {
    warn("There are no boxes here to make a flowchart of.");
    return;
  }
  field.readOnly = true;
  open("To Mermaid", charts.join("\n"), "Copy Mermaid");
  tell(charts.length > 1 ? "Each drawing is a flowchart of its own." : "");
  accept.onclick = async () => {
    if (await copy(field.value)) {
      tell("Copied.");
    } else {
      field.select();
      tell("The browser refused the clipboard. Copy the selection.", "warning");
    }
  };
}

field.addEventListener("input", () => {
  source = field.value;
});
byId("mermaid-close", HTMLButtonElement).addEventListener("click", () => {
  dialog.close();
});
