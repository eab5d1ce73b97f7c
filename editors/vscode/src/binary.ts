import { execFile } from "node:child_process";
import * as os from "node:os";
import * as path from "node:path";
import { promisify } from "node:util";

import * as vscode from "vscode";

import { setting } from "./settings";

/** The command that runs the server. If there is none, the user has been told what to do. */
export async function findBinary(home: string): Promise<string | undefined> {
  const chosen = setting("path").trim();
  const name = process.platform === "win32" ? "boxmend.exe" : "boxmend";
  const command = chosen ? resolve(chosen) : path.join(home, "dist", name);
  try {
    await promisify(execFile)(command, ["--version"], {
      cwd: home,
      timeout: 30_000,
    });
    return command;
  } catch (error) {
    const cause = (error as NodeJS.ErrnoException).code ?? "no answer";
    const advice = chosen
      ? "Correct the setting boxmend.path, or clear it to use the bundled server."
      : "Install the extension's build for this platform, or set boxmend.path to a boxmend binary.";
    void offerSettings(`boxmend cannot run ${command} (${cause}). ${advice}`);
    return undefined;
  }
}

/** Only a trusted workspace may supply the file that a relative path names. */
function resolve(chosen: string): string {
  if (/^~[/\\]/.test(chosen)) {
    return path.join(os.homedir(), chosen.slice(2));
  }
  const folder = vscode.workspace.workspaceFolders?.[0];
  return folder && vscode.workspace.isTrusted && /[/\\]/.test(chosen)
    ? path.resolve(folder.uri.fsPath, chosen)
    : chosen;
}

async function offerSettings(message: string): Promise<void> {
  if (await vscode.window.showErrorMessage(message, "Open Settings")) {
    await vscode.commands.executeCommand(
      "workbench.action.openSettings",
      "boxmend.path",
    );
  }
}
