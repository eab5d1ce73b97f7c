//! An editor that lets each key change the text, and then asks the server to make room.

use std::ops::Range;

use serde_json::{Value, json};

use crate::client::{Buffer, Client};
use crate::text::{offset, place, position};

pub const CURSOR: char = '‸';

/// How an editor differs from the plainest one.
#[derive(Clone, Copy, Debug, Default)]
pub struct Habits {
    /// Keys come faster than replies, so those are dropped.
    pub is_hurried: bool,
    /// Enter repeats the indent and any quote or comment marks, and drops spaces after the cursor.
    pub continues_lines: bool,
    pub uses_crlf: bool,
}

pub struct Typist<'a> {
    client: &'a mut Client,
    pub buffer: Buffer,
    pub cursor: usize,
    habits: Habits,
    /// The presses of Tab whose answers were dropped.
    pub open_tabs: usize,
}

impl<'a> Typist<'a> {
    pub fn open(client: &'a mut Client, name: &str, marked: &str, habits: Habits) -> Self {
        let marked = marked.replace('\n', habits.line_end());
        let uri = format!("untitled:{name}");
        let buffer = client.open_as(&uri, "", &marked.replace(CURSOR, ""));
        let cursor = marked.find(CURSOR).unwrap();
        Self {
            client,
            buffer,
            cursor,
            habits,
            open_tabs: 0,
        }
    }

    /// The text, with the cursor in it and `\n` for each line end.
    pub fn marked(&self) -> String {
        let mut text = self.buffer.text.clone();
        text.insert(self.cursor, CURSOR);
        let line_end = self.habits.line_end();
        assert_eq!(text.matches(line_end).count(), text.matches('\n').count());
        text.replace(line_end, "\n")
    }

    pub fn keys(&mut self, keys: &str) {
        for key in keys.chars() {
            if key == '⌦' {
                self.settle();
            }
            let (before, after) = self.buffer.text.split_at(self.cursor);
            let length = |glyph: Option<char>| glyph.unwrap().len_utf8();
            match key {
                '⌫' if before.ends_with("\r\n") => self.replace(self.cursor - 2..self.cursor, ""),
                '⌫' => self.replace(self.cursor - length(before.chars().last())..self.cursor, ""),
                '⌦' => self.replace(self.cursor..self.cursor + length(after.chars().next()), ""),
                '⏎' => self.enter(),
                '⇥' => self.tab("tab"),
                '⇤' => self.tab("backTab"),
                _ => self.replace(self.cursor..self.cursor, &key.to_string()),
            }
            if key == '⌦' {
                self.press("delete");
            } else if !self.habits.is_hurried {
                self.settle();
            }
        }
        self.settle();
    }

    fn tab(&mut self, key: &str) {
        if self.habits.is_hurried {
            let params = json!({"key": key, "openTabs": self.open_tabs});
            assert!(!self.ask("boxmend/press", params).is_null());
            self.open_tabs += 1;
        } else {
            assert!(self.press(key));
        }
    }

    /// Whether the server took the key.
    pub fn press(&mut self, key: &str) -> bool {
        let reply = self.ask(
            "boxmend/press",
            json!({"key": key, "openTabs": self.open_tabs}),
        );
        self.open_tabs = 0;
        if !reply.is_null() {
            self.apply(&reply["edits"]);
            self.cursor = offset(&self.buffer.text, &reply["cursor"]);
        }
        !reply.is_null()
    }

    pub fn replace(&mut self, bytes: Range<usize>, text: &str) {
        self.cursor = bytes.start + text.len();
        self.client.edit(&mut self.buffer, bytes, text);
    }

    pub fn settle(&mut self) {
        if self.open_tabs > 0 {
            self.press("typed");
            return;
        }
        let edits = self.ask("textDocument/onTypeFormatting", json!({"ch": " "}));
        self.apply(&edits);
    }

    pub fn ask(&mut self, method: &str, mut params: Value) -> Value {
        let (line, character) = place(&self.buffer.text, self.cursor);
        params["position"] = position(line, character);
        self.client.request(method, self.buffer.params(params))
    }

    fn enter(&mut self) {
        let (before, after) = self.buffer.text.split_at(self.cursor);
        let (mut text, mut end) = (self.habits.line_end().to_owned(), self.cursor);
        if self.habits.continues_lines {
            let line = before.rsplit('\n').next().unwrap().chars();
            text.extend(line.take_while(|&glyph| " >/*".contains(glyph)));
            end += after.len() - after.trim_start_matches(' ').len();
        }
        self.replace(self.cursor..end, &text);
    }

    /// An editor moves the cursor with every edit that ends at or before it.
    fn apply(&mut self, edits: &Value) {
        let cursor = self.cursor;
        let mut changes = Vec::new();
        for edit in edits.as_array().unwrap().iter().rev() {
            let [start, end] =
                ["start", "end"].map(|it| offset(&self.buffer.text, &edit["range"][it]));
            let text = edit["newText"].as_str().unwrap();
            assert!(end <= cursor || cursor <= start, "an edit spans the cursor");
            if end <= cursor {
                self.cursor = self.cursor + text.len() - (end - start);
            }
            changes.push(self.buffer.replace(start..end, text));
        }
        self.client.change(&mut self.buffer, json!(changes));
    }
}

impl Habits {
    fn line_end(self) -> &'static str {
        if self.uses_crlf { "\r\n" } else { "\n" }
    }
}
