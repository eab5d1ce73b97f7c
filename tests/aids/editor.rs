//! An editor that asks for one operation by its kind, as a key does.

use serde_json::{Value, json};

use crate::client::{Buffer, Client, literal_support};
use crate::text::{applied, offset, place, range};

pub struct Editor {
    client: Client,
}

impl Editor {
    pub fn start() -> Self {
        let mut actions = literal_support();
        actions["disabledSupport"] = json!(true);
        let capabilities = json!({
            "textDocument": {"codeAction": actions},
            "window": {"showDocument": {"support": true}},
        });
        let client = Client::with(json!({"capabilities": capabilities}));
        Self { client }
    }

    fn ask(&mut self, kind: &str, language: &str, marked: &str) -> (Buffer, Vec<Value>) {
        let start = marked.find('«').unwrap();
        let text = marked.replacen('«', "", 1);
        let end = text.find('»').unwrap_or(start);
        let text = text.replacen('»', "", 1);
        let buffer = self.client.open_as("untitled:drawing", language, &text);
        let selection = range(place(&text, start), place(&text, end));
        let kind = format!("refactor.rewrite.boxmend.{kind}");
        let actions = self.client.actions(&buffer, selection, Some(&kind));
        self.client.close(&buffer);
        (buffer, actions)
    }

    /// What is listed under a kind, in a Markdown document.
    pub fn titles(&mut self, kind: &str, marked: &str) -> Vec<String> {
        let actions = self.ask(kind, "markdown", marked).1.into_iter();
        actions
            .map(|action| action["title"].as_str().unwrap().to_owned())
            .collect()
    }

    /// The document after an operation, or why it is refused. `request` is a kind's last word, and
    /// may go on to the end of a title. `«` marks the cursor, or with `»` the selection.
    pub fn perform(
        &mut self,
        request: &str,
        language: &str,
        marked: &str,
    ) -> Result<String, String> {
        let (kind, choice) = request.split_once(' ').unwrap_or((request, ""));
        let (buffer, actions) = self.ask(kind, language, marked);
        let is_chosen = |action: &&Value| action["title"].as_str().unwrap().ends_with(choice);
        let action = actions.iter().find(is_chosen).expect(request);
        if let Some(why) = action["disabled"]["reason"].as_str() {
            return Err(why.to_owned());
        }
        let mut text = applied(&buffer.text, &action["edit"]["changes"][&buffer.uri]);
        let selection = &action["command"]["arguments"][0]["range"];
        if !selection.is_null() {
            let [start, end] = ["start", "end"].map(|key| offset(&text, &selection[key]));
            if end > start {
                text.insert(end, '»');
            }
            text.insert(start, '«');
        }
        Ok(text)
    }

    /// Like `perform`, for a diagram that has a Markdown fence to itself.
    pub fn in_fence(&mut self, request: &str, diagram: &str) -> Result<String, String> {
        let text = self.perform(request, "markdown", &format!("```\n{diagram}\n```\n"))?;
        Ok(text["```\n".len()..text.len() - "\n```\n".len()].to_owned())
    }
}
