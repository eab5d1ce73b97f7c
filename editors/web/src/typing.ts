// Joins the engine's answer to each keystroke, so that no crooked state is shown or undone to.

import { EditorState, type Transaction } from "@codemirror/state";
import { type Command, EditorView, keymap } from "@codemirror/view";

import { specOf } from "./edits";
import { type Key, engine } from "./engine";
import { byId } from "./page";

const live = byId("live", HTMLInputElement);

function isTyping(transaction: Transaction): boolean {
  // Changing the line under an input method would end its composition.
  if (transaction.isUserEvent("input.type.compose")) {
    return false;
  }
  // A pasted diagram stays as it came until Realign is pressed.
  let isWithinRow = true;
  transaction.changes.iterChanges((_a, _b, _c, _d, inserted) => {
    isWithinRow &&= inserted.lines === 1;
  });
  return transaction.isUserEvent("input.paste") ||
    transaction.isUserEvent("input.drop")
    ? isWithinRow
    : transaction.isUserEvent("input") || transaction.isUserEvent("delete");
}

const withKeystroke = EditorState.transactionFilter.of((transaction) => {
  if (!live.checked || !transaction.docChanged || !isTyping(transaction)) {
    return transaction;
  }
  const { startState, changes, newDoc, newSelection } = transaction;
  engine.follow(startState.doc, changes, newDoc);
  const key = transaction.isUserEvent("delete.forward") ? "delete" : "typed";
  const edit = engine.press(newDoc, newSelection.main.head, key);
  if (!edit) {
    return transaction;
  }
  const answer = EditorState.create({ doc: newDoc }).changes(edit.changes);
  engine.follow(newDoc, answer, answer.apply(newDoc));
  return [transaction, { ...specOf(edit), sequential: true }];
});

/** Most keyboards of phones compose every word, as input methods do. */
const afterComposing = EditorView.domEventObservers({
  compositionend(_event, view) {
    // The editor reads the last of the composed text after this event.
    setTimeout(() => {
      const { doc, selection } = view.state;
      const edit =
        live.checked &&
        !view.compositionStarted &&
        engine.press(doc, selection.main.head, "typed");
      if (edit) {
        view.dispatch(specOf(edit));
      }
    });
  },
});

/** In a table, goes from cell to cell. Anywhere else, and after Escape, Tab leaves the editor. */
function tab(key: Key): Command {
  return (view) => {
    const { doc, selection } = view.state;
    const edit = live.checked && engine.press(doc, selection.main.head, key);
    if (edit) {
      view.dispatch({ ...specOf(edit), scrollIntoView: true });
    }
    return Boolean(edit);
  };
}

export const liveRealign = [
  withKeystroke,
  afterComposing,
  keymap.of([{ key: "Tab", run: tab("tab"), shift: tab("backTab") }]),
];
