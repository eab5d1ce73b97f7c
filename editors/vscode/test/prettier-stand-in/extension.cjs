const process = require("node:process");
const vscode = require("vscode");
const prettier = require(process.env.PRETTIER);

exports.activate = () =>
  vscode.languages.registerDocumentFormattingEditProvider("markdown", {
    async provideDocumentFormattingEdits(document) {
      const whole = new vscode.Range(0, 0, document.lineCount, 0);
      const options = { parser: "markdown" };
      const text = await prettier.format(document.getText(), options);
      return [vscode.TextEdit.replace(whole, text)];
    },
  });
