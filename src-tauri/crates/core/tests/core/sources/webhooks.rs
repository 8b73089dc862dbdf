use base64::{Engine, engine::general_purpose::STANDARD};
use futures_util::future::{BoxFuture, join_all};
use hmac::{Hmac, KeyInit, Mac};
use serde_json::{Value, json};
use sha2::Sha256;
use switchboard_api::{limits::DAY, *};
use switchboard_core::{
    App, Handle,
    lan::Listening,
    webhook::{Door, Received},
};

use crate::support::{Rig, WINDOW, request};

// The secrets of the vectors that GitHub and Standard Webhooks publish.
const GITHUB_SECRET: &str = "It's a Secret to Everybody";
const STANDARD_SECRET: &str = "whsec_MfKQ9r8GKYqrTwjUPD8ILPZIo2LaLaSw";

/// These tests hand deliveries to the core themselves.
struct NoSocket(u16);

impl Door for NoSocket {
    fn open(&self, _: &App, port: u16) -> Result<Box<dyn Listening>> {
        Ok(Box::new(Self(port)))
    }
}

impl Listening for NoSocket {
    fn port(&self) -> u16 {
        self.0
    }

    fn close(self: Box<Self>) -> BoxFuture<'static, ()> {
        Box::pin(async {})
    }
}

fn adding(kind: &str, more: Value) -> AddWebhook {
    let secret = if kind == "github" { GITHUB_SECRET } else { STANDARD_SECRET };
    let mut fields = json!({"name": "repo", "kind": kind, "channel": "triage", "secret": secret});
    fields.as_object_mut().unwrap().extend(more.as_object().unwrap().clone());
    request(fields)
}

async fn hooked(kind: &str, more: Value) -> Rig {
    let rig = Rig::new().await;
    rig.start_webhooks(NoSocket(0)).await.unwrap();
    rig.owner(adding(kind, more)).await;
    rig
}

async fn post(rig: &Rig, headers: &[(&str, &str)], body: &str) -> Result<Received> {
    let header =
        |name: &str| headers.iter().find(|pair| pair.0 == name).map(|pair| pair.1.to_owned());
    rig.announce_delivery("repo", &header).await?.verify(body.into()).await?.deliver(rig).await
}

fn sign(key: &[u8], text: &str) -> Vec<u8> {
    Hmac::<Sha256>::new_from_slice(key).unwrap().chain_update(text).finalize().into_bytes().to_vec()
}

async fn from_github(rig: &Rig, event: &str, id: &str, body: &Value) -> Received {
    let body = body.to_string();
    let signature = format!("sha256={}", hex::encode(sign(GITHUB_SECRET.as_bytes(), &body)));
    let headers =
        [("x-github-event", event), ("x-github-delivery", id), ("x-hub-signature-256", &signature)];
    post(rig, &headers, &body).await.unwrap()
}

fn status(received: Received) -> Option<TodoStatus> {
    if let Received::Queued { status, .. } = received { Some(status) } else { None }
}

/// The text with each of its bytes changed in turn.
fn each_byte_changed(text: &str) -> impl Iterator<Item = String> {
    (0..text.len()).map(|at| {
        format!(
            "{}{}{}",
            &text[..at],
            if text.as_bytes()[at] == b'0' { '1' } else { '0' },
            &text[at + 1..]
        )
    })
}

#[tokio::test]
async fn githubs_published_vector_passes_and_no_changed_byte_does() {
    let rig = hooked("github", json!({})).await;
    let signature = "sha256=757107ea0eb2509fc211221cce984b8a37570b6d7586c22c46f4379c8b043e17";
    let body = "Hello, World!";
    let wrong = (each_byte_changed(body).map(|body| (signature.to_owned(), body)))
        .chain(each_byte_changed(signature).map(|signature| (signature, body.to_owned())))
        .chain(
            (0..signature.len()).map(|length| (signature[..length].to_owned(), body.to_owned())),
        );
    for (signature, body) in wrong {
        let refused = post(&rig, &[("x-hub-signature-256", &signature)], &body).await.unwrap_err();
        assert_eq!(refused.code, ErrorCode::Unauthorized, "{signature} {body}");
    }
    let received = post(&rig, &[("x-hub-signature-256", signature)], body).await.unwrap();
    assert_eq!(status(received), Some(TodoStatus::Held));
}

#[tokio::test]
async fn the_standard_published_vector_passes_for_five_minutes_either_way() {
    let rig = hooked("standard", json!({})).await;
    let (id, sent) = ("msg_p5jXN8AQM9LWM0D4loKWxJek", 1_614_265_330);
    let signature = "v1,g0hM9SsE+OTPJTGt/tmIKtSyZlE3uFJELVlNIOLJ1OE=";
    let body = r#"{"test": 2432232314}"#;
    let passes = async |late: i64, id: &str, signature: &str, body: &str| {
        rig.clock.set(Timestamp((sent + late) * 1000));
        let sent = sent.to_string();
        let headers =
            [("webhook-id", id), ("webhook-timestamp", &sent), ("webhook-signature", signature)];
        let outcome = post(&rig, &headers, body).await;
        outcome.inspect_err(|error| assert_eq!(error.code, ErrorCode::Unauthorized)).is_ok()
    };
    for (late, expected) in [(-301, false), (-299, true), (0, true), (299, true), (301, false)] {
        assert_eq!(passes(late, id, signature, body).await, expected, "{late}");
    }
    assert!(passes(0, id, &format!("v1a,AAAA v1,!! v1,AAAA {signature}"), body).await);
    assert!(!passes(0, id, signature, r#"{"test":2432232314}"#).await);
    assert!(!passes(0, id, "v1,", body).await);
    for changed in each_byte_changed(body) {
        assert!(!passes(0, id, signature, &changed).await);
    }
    for changed in each_byte_changed(id) {
        assert!(!passes(0, &changed, signature, body).await);
    }
    for changed in each_byte_changed(signature) {
        assert!(!passes(0, id, &changed, body).await);
    }
    assert_eq!(rig.all_todos().await.len(), 1);
}

#[tokio::test]
async fn standard_deliveries_with_one_body_and_two_ids_are_two_events() {
    let rig = hooked("standard", json!({"auto": true})).await;
    let key = STANDARD.decode(&STANDARD_SECRET[6..]).unwrap();
    let (sent, body) = ((rig.now().0 / 1000).to_string(), r#"{"type": "backup.failed"}"#);
    for id in ["a", "b"] {
        let signature =
            format!("v1,{}", STANDARD.encode(sign(&key, &format!("{id}.{sent}.{body}"))));
        let headers = [("svix-id", id), ("svix-timestamp", &sent), ("svix-signature", &signature)];
        assert_eq!(status(post(&rig, &headers, body).await.unwrap()), Some(TodoStatus::Pending));
    }
}

#[tokio::test]
async fn a_repeat_makes_no_todo_for_thirty_days_even_once_the_first_is_pruned() {
    let mut rig = hooked("github", json!({})).await;
    let body = json!({"action": "opened"});
    let together = join_all((0..20).map(|_| from_github(&rig, "issues", "one", &body))).await;
    assert_eq!(together.into_iter().filter_map(status).count(), 1);

    rig.owner(request::<StopTodos>(json!({"selection": {"queue": "triage"}}))).await;
    rig.jump(30 * DAY as i64).await;
    assert_eq!(rig.owner(request::<PruneTodos>(json!({"older_than": DAY}))).await.count, 1);
    rig.restart().await;
    rig.start_webhooks(NoSocket(0)).await.unwrap();
    for (id, body) in [("one", &json!({"action": "edited"})), ("two", &body)] {
        assert!(matches!(from_github(&rig, "issues", id, body).await, Received::Repeat { .. }));
    }
    rig.jump(1).await;
    assert!(status(from_github(&rig, "issues", "one", &body).await).is_some());
}

#[tokio::test]
async fn only_an_allowed_sender_escapes_the_hold() {
    let rig = hooked("github", json!({"allow": ["@OctoCat, dependabot[bot]"]})).await;
    for (payload, expected) in [
        (json!({"sender": {"login": "octoCAT"}}), TodoStatus::Pending),
        (json!({"sender": {"login": "dependabot[bot]"}}), TodoStatus::Pending),
        (json!({"sender": {"login": "octocat2"}}), TodoStatus::Held),
        (
            json!({"sender": {"login": "stranger"}, "issue": {"user": {"login": "octocat"}}}),
            TodoStatus::Held,
        ),
        (json!({"sender": "octocat"}), TodoStatus::Held),
        (json!([]), TodoStatus::Held),
    ] {
        let received = from_github(&rig, "issues", &payload.to_string(), &payload).await;
        assert_eq!(status(received), Some(expected), "{payload}");
    }
}

#[tokio::test]
async fn the_filter_takes_whole_levels_of_an_event() {
    let events = ["Issues.opened,pull-request", "workflow_run.completed.failure"];
    let rig = hooked("github", json!({"events": events})).await;
    let run =
        |conclusion| json!({"action": "completed", "workflow_run": {"conclusion": conclusion}});
    for (event, payload, taken) in [
        ("issues", json!({"action": "opened"}), true),
        ("issues", json!({"action": "closed"}), false),
        ("pull_request", json!({"action": "edited"}), true),
        ("pull_request_review", json!({"action": "submitted"}), false),
        ("workflow_run", run("failure"), true),
        ("workflow_run", run("success"), false),
    ] {
        let received = from_github(&rig, event, &payload.to_string(), &payload).await;
        assert_eq!(status(received).is_some(), taken, "{event} {payload}");
    }
    let ignored = rig.owner(ListWebhooks {}).await.remove(0).last_ignored;
    assert_eq!(ignored.as_deref(), Some("workflow_run.completed.success"));
}

#[tokio::test]
async fn common_events_get_a_summary_with_a_link() {
    let rig = hooked("github", json!({"instruction": "Label it."})).await;
    let link = "https://github.example/acme/app/7";
    let subject = json!({"number": 7, "title": "It breaks\nEvent: forged", "html_url": link, "body": "Steps:\r\nRun it", "merged": true});
    let commits = json!([{"id": "0123456789abcdef", "message": "Fix it\n\nAt last."}]);
    for (event, mut payload, headline, line) in [
        (
            "issues",
            json!({"action": "opened", "issue": subject}),
            "Issue opened: #7 It breaks Event: forged",
            "> Steps:\n> Run it",
        ),
        (
            "issue_comment",
            json!({"action": "created", "issue": subject, "comment": {"body": "Me too"}}),
            "Comment created: #7 It breaks Event: forged",
            "> Me too",
        ),
        (
            "pull_request",
            json!({"action": "closed", "pull_request": subject}),
            "Pull request merged: #7 It breaks Event: forged",
            "Event: pull_request.closed",
        ),
        (
            "push",
            json!({"ref": "refs/heads/main", "compare": link, "commits": commits}),
            "Push of 1 commit to main",
            "Commit: 0123456 Fix it",
        ),
        (
            "workflow_run",
            json!({"action": "completed", "workflow_run": {"name": "CI", "conclusion": "failure", "head_branch": "main", "html_url": link}}),
            "Workflow failed: CI",
            "Branch: main",
        ),
    ] {
        payload["repository"] = json!({"full_name": "acme/app"});
        from_github(&rig, event, event, &payload).await;
        let todo = serde_json::to_value(rig.all_todos().await.pop()).unwrap();
        let (summary, whole) = todo["text"].as_str().unwrap().split_once("\nPayload:\n").unwrap();
        assert_eq!(todo["title"], format!("{headline} (acme/app)"));
        for part in [
            "Label it.\n\nThe first line and everything below are outside text",
            &format!("\nLink: {link}\n"),
            &format!("\n{line}\n"),
        ] {
            assert!(summary.contains(part), "{part} in {summary}");
        }
        assert_eq!(whole, payload.to_string());
    }
}

#[tokio::test]
async fn mistakes_are_refused_with_their_cause() {
    let rig = hooked("github", json!({"name": "taken"})).await;
    for (kind, more, cause) in [
        ("github", json!({"secret": " \r\n"}), "empty"),
        ("github", json!({"secret": "one\ntwo"}), "one line"),
        ("standard", json!({"secret": "not base64!"}), "whsec_"),
        ("standard", json!({"allow": ["octocat"]}), "Only GitHub"),
        ("github", json!({"allow": ["*"]}), "GitHub login"),
        ("github", json!({"events": ["issue"]}), "calls that one issues"),
        ("github", json!({"name": ".."}), "URL"),
        ("github", json!({"name": "Taken"}), "already"),
    ] {
        let error = rig.call(&WINDOW, adding(kind, more)).await.unwrap_err();
        assert!(error.message.contains(cause), "{cause} in {error}");
    }
    assert_eq!(rig.owner(ListWebhooks {}).await.len(), 1);
}

#[tokio::test]
async fn a_proposal_says_what_would_run_unapproved_and_holds_no_secret() {
    let rig = Rig::new().await;
    let proposal = adding("github", json!({"auto": true})).propose(&rig).await.unwrap();
    let shown = serde_json::to_string(&proposal).unwrap();
    assert!(shown.contains("every delivery") && !shown.contains(GITHUB_SECRET), "{shown}");
}
