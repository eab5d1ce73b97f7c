// Shows the findings as squiggles with quick fixes, and as a list beside the editor.

import { type Diagnostic, setDiagnostics } from "@codemirror/lint";
import type { EditorView } from "@codemirror/view";

import { perform } from "./edits";
import { type Finding, engine } from "./engine";
import { button, byId, make } from "./page";
import { showActions } from "./tools";

const MAX_LISTED = 100;

function squiggle(finding: Finding): Diagnostic {
  // The fixes are looked for only when the message is shown.
  const renderMessage = (view: EditorView) => {
    const actions = engine.actions(view.state.doc, finding, "quickfix") ?? [];
    const fixes = actions.map((action) =>
      button(() => {
        perform(view, finding, action);
        view.focus();
      }, action.title),
    );
    return make("div", make("div", finding.message), ...fixes);
  };
  return { ...finding, renderMessage };
}

function listItem(view: EditorView, finding: Finding): HTMLElement {
  const line = view.state.doc.lineAt(finding.from).number;
  const title = make(
    "b",
    `Line ${String(line)} · ${finding.rule ?? "not checked"}`,
  );
  const visit = () => {
    view.dispatch({
      selection: { anchor: finding.from },
      scrollIntoView: true,
    });
    view.focus();
    showActions(view, { kind: "quickfix" });
  };
  return make("li", button(visit, title, finding.message));
}

function summary(view: EditorView, findings?: Finding[]): string {
  if (!findings) {
    return "Not checked.";
  }
  if (findings.length > MAX_LISTED) {
    return `The first ${String(MAX_LISTED)}:`;
  }
  if (findings.length > 0) {
    return "";
  }
  return view.state.doc.length > 0
    ? "Nothing is out of line."
    : "Paste a diagram to check it.";
}

export function showFindings(view: EditorView): void {
  const { doc } = view.state;
  const checked = engine.findings(doc);
  const findings = checked ?? [];
  view.dispatch(setDiagnostics(view.state, findings.map(squiggle)));

  const items = findings
    .slice(0, MAX_LISTED)
    .map((finding) => listItem(view, finding));
  byId("finding-list", HTMLElement).replaceChildren(...items);
  byId("count", HTMLElement).textContent =
    findings.length > 0 ? String(findings.length) : "";
  byId("no-findings", HTMLElement).textContent = summary(view, checked);
  const format = checked && engine.isMarkdown(doc) ? "Markdown" : "Plain text";
  byId("format", HTMLElement).textContent = checked ? format : "";
}
