// Applies the engine's edits, each as one step of undo, and marks the rows that they changed.

import { isolateHistory } from "@codemirror/commands";
import {
  StateField,
  type Transaction,
  type TransactionSpec,
} from "@codemirror/state";
import { Decoration, type DecorationSet, EditorView } from "@codemirror/view";

import { type Action, type Edit, type Span, engine } from "./engine";
import { say, warn } from "./page";

const ENGINE_EDIT = "boxmend";
const changedRow = Decoration.line({ class: "changed-row" });

function rowsChangedBy({ changes, newDoc }: Transaction): DecorationSet {
  const starts = new Set<number>();
  changes.iterChangedRanges((_from, _to, from, to) => {
    const last = newDoc.lineAt(to).number;
    for (let row = newDoc.lineAt(from).number; row <= last; row++) {
      starts.add(newDoc.line(row).from);
    }
  });
  return Decoration.set([...starts].map((start) => changedRow.range(start)));
}

/** The marks last until the text next changes. */
export const changedRows = StateField.define<DecorationSet>({
  create: () => Decoration.none,
  update(rows, transaction) {
    if (transaction.isUserEvent(ENGINE_EDIT)) {
      return rowsChangedBy(transaction);
    }
    return transaction.docChanged ? Decoration.none : rows;
  },
  provide: (field) => EditorView.decorations.from(field),
});

export function specOf({ changes, selection }: Edit): TransactionSpec {
  return {
    changes,
    selection: selection
      ? { anchor: selection.from, head: selection.to }
      : undefined,
  };
}

/** Gives how many rows changed. */
export function apply(view: EditorView, edit: Edit): number {
  view.dispatch({
    ...specOf(edit),
    userEvent: ENGINE_EDIT,
    annotations: isolateHistory.of("full"),
    scrollIntoView: true,
  });
  return view.state.field(changedRows).size;
}

export function replaceAll(view: EditorView, text: string): void {
  view.dispatch({
    changes: { from: 0, to: view.state.doc.length, insert: text },
    selection: { anchor: 0 },
    annotations: isolateHistory.of("full"),
    scrollIntoView: true,
  });
}

export function rows(count: number): string {
  return count === 1 ? "1 row" : `${String(count)} rows`;
}

export function realign(view: EditorView): void {
  const edit = engine.realigned(view.state.doc);
  if (!edit) {
    return;
  }
  const done =
    edit.changes.length > 0
      ? `Realigned ${rows(apply(view, edit))}.`
      : "Nothing to realign.";
  const isSound = engine.findings(view.state.doc)?.length === 0;
  say(
    isSound
      ? done
      : `${done} The findings that are left need a look: pick one for its fixes.`,
  );
}

export function convert(view: EditorView, lines: "Unicode" | "ASCII"): void {
  const outcome = engine.converted(view.state.doc, lines === "Unicode");
  if (!outcome) {
    return;
  }
  const {
    edit,
    refusals: [refusal],
  } = outcome;
  const done =
    edit.changes.length > 0 ? `Converted ${rows(apply(view, edit))}.` : "";
  if (refusal) {
    warn(`${done} ${refusal}`);
  } else {
    say(done || `There are no lines to convert to ${lines}.`);
  }
}

export function perform(view: EditorView, at: Span, action: Action): void {
  const outcome = engine.resolve(view.state.doc, at, action);
  if (outcome && "refusal" in outcome) {
    warn(outcome.refusal);
  } else if (outcome) {
    say(`${action.title}: ${rows(apply(view, outcome))} changed.`);
  }
}

/** Performs the action of this kind at the selection, or says why not. */
export function performKind(view: EditorView, kind: string): void {
  const at = view.state.selection.main;
  const [action] = engine.actions(view.state.doc, at, kind) ?? [];
  if (action) {
    perform(view, at, action);
  }
}
