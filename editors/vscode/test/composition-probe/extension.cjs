const vscode = require("vscode");

exports.activate = () =>
  vscode.commands.registerCommand("probe.composition", () => {
    let state = "free";
    try {
      vscode.commands.registerCommand("compositionStart", () => {}).dispose();
    } catch {
      state = "taken";
    }
    const line = vscode.window.activeTextEditor.selection.active.line + 1;
    vscode.window.setStatusBarMessage(`Composition is ${state} on ${line}`);
  });
