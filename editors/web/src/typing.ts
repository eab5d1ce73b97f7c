// Joins the engine's answer to each keystroke, so that no crooked state is shown or undone to.

import { EditorState, type Transaction } from "@codemirror/state";

import { specOf } from "./edits";
import { engine } from "./engine";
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

export const liveRealign = EditorState.transactionFilter.of((transaction) => {
  if (!live.checked || !transaction.docChanged || !isTyping(transaction)) {
    return transaction;
  }
  const { startState, changes, newDoc, newSelection } = transaction;
  engine.follow(startState.doc, changes, newDoc);
  const edit = engine.afterTyping(newDoc, newSelection.main.head);
  if (!edit || edit.changes.length === 0) {
    return transaction;
  }
  const answer = EditorState.create({ doc: newDoc }).changes(edit.changes);
  engine.follow(newDoc, answer, answer.apply(newDoc));
  return [transaction, { ...specOf(edit), sequential: true }];
});
