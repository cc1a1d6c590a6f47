//! A response that was stored as a chat service gave it: in a message, a list of them or a reply.

use serde_json::Value;

/// The text of the model's last message, if `field` is JSON that holds one.
pub(super) fn last_message(field: &str) -> Option<String> {
    let is_json = field.starts_with(['{', '[']) && field.contains("\"content\"");
    is_json.then(|| message_in(&serde_json::from_str(field).ok()?)).flatten()
}

fn message_in(value: &Value) -> Option<String> {
    match value {
        Value::Array(items) => items.iter().rev().find_map(message_in),
        Value::Object(object) => match object.get("role").map(Value::as_str) {
            Some(Some("assistant" | "model")) => {
                Some(text_of(object.get("content").or(object.get("parts"))?))
            }
            Some(_) => None,
            None => object.values().find_map(message_in),
        },
        _ => None,
    }
}

/// A message's content is a text, or a list of parts of which some are texts.
fn text_of(content: &Value) -> String {
    match content {
        Value::Array(parts) => {
            let shown = parts.iter().filter(|part| part["thought"] != true);
            shown.filter_map(|part| part["text"].as_str()).collect::<Vec<_>>().join("\n")
        }
        _ => content.as_str().unwrap_or_default().into(),
    }
}

#[test]
fn only_the_models_last_words_are_taken() {
    for (field, expected) in [
        (
            r#"[{"role":"assistant","content":"a"},{"role":"assistant","content":"b"},{"role":"user","content":"c"}]"#,
            Some("b"),
        ),
        (
            r#"{"choices":[{"message":{"role":"assistant","content":"a\nb"}}],"created":1712345678}"#,
            Some("a\nb"),
        ),
        (
            r#"{"role":"assistant","content":[{"type":"thinking","thinking":"a"},{"type":"text","text":"b"}]}"#,
            Some("b"),
        ),
        (r#"{"role":"assistant","content":null,"reasoning_content":"a"}"#, Some("")),
        (r#"{"content":[[1,2],[2,1]]}"#, None),
    ] {
        assert_eq!(last_message(field).as_deref(), expected, "{field}");
    }
}
