// Keeps the text across reloads. Each tab has its own, and a new tab starts from the latest.

import { warn } from "./page";

const KEY = "boxmend.text";

export function savedText(): string | null {
  try {
    return sessionStorage.getItem(KEY) ?? localStorage.getItem(KEY);
  } catch {
    return null;
  }
}

export function save(text: string): void {
  try {
    sessionStorage.setItem(KEY, text);
    localStorage.setItem(KEY, text);
  } catch {
    warn(
      "The browser would not store this text. Copy it before you reload or leave.",
    );
  }
}
