import * as vscode from "vscode";

interface Settings {
  path: string;
  realignOnSave: boolean;
  liveRealign: boolean;
  liveDelay: number;
  fixSourceFiles: boolean;
  fixEditedOnly: boolean;
  formatter: boolean;
  settings: Record<string, unknown>;
}

/** A setting's value. The manifest gives each a default. */
export function setting<Key extends keyof Settings>(
  key: Key,
  document?: vscode.TextDocument,
): Settings[Key] {
  const settings = vscode.workspace.getConfiguration("boxmend", document);
  return settings.get(key) as Settings[Key];
}

export function onDidChangeSettings(
  keys: (keyof Settings)[],
  listener: () => unknown,
): vscode.Disposable {
  return vscode.workspace.onDidChangeConfiguration((event) => {
    if (keys.some((key) => event.affectsConfiguration(`boxmend.${key}`))) {
      listener();
    }
  });
}
