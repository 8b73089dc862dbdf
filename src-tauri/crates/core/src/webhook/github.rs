//! GitHub's bodies and events.

use std::borrow::Cow;

use percent_encoding::percent_decode_str;
use switchboard_api::{Error, Result, counted, input};

use super::{
    payload::{Fields, one_line},
    summary::Summary,
};

const COMMITS_SHOWN: usize = 10;

/// The JSON, which a form carries in its one field. The body decides, since `curl -d` calls
/// everything a form.
pub(super) fn payload(body: &str) -> Result<Cow<'_, str>> {
    let Some(form) = body.strip_prefix("payload=") else { return Ok(body.into()) };
    let field = form.split('&').next().unwrap_or_default().replace('+', " ");
    let bytes: Cow<'_, [u8]> = percent_decode_str(&field).into();
    Ok(input::decode(&bytes, None, "the payload")?.into_owned().into())
}

/// GitHub keeps adding events, so only the usual slips are refused: each would match nothing.
pub(super) fn check_event_name(event: &str) -> Result<()> {
    let typed = event.split('.').next().unwrap_or_default();
    let meant = match typed {
        "issue" => "issues",
        "comment" | "comments" | "issue_comments" | "issues_comment" => "issue_comment",
        "pr" | "prs" | "pull" | "pullrequest" | "pull_requests" => "pull_request",
        "pushes" | "commit" | "commits" => "push",
        "workflow" | "workflows" | "workflow_runs" => "workflow_run",
        "releases" => "release",
        _ => return Ok(()),
    };
    Err(Error::invalid(format!("GitHub has no event {typed}. It calls that one {meant}.")))
}

pub(super) fn summarise(name: &str, payload: &Fields<'_>) -> Summary {
    let action = payload.line("action");
    let conclusion = payload.object(name).line("conclusion");
    let levels = [Some(one_line(name)), action.clone(), conclusion];
    let event = levels.into_iter().flatten().collect::<Vec<_>>().join(".");
    let actor = payload.object("sender").line("login");
    let repository = payload.object("repository");
    let place = repository.line("full_name");
    let action = action.unwrap_or_else(|| "changed".to_owned()).replace('_', " ");
    let mut summary = match name {
        "issues" => discussion(format!("Issue {action}"), payload, "issue", "issue"),
        "issue_comment" => discussion(format!("Comment {action}"), payload, "issue", "comment"),
        "pull_request" => pull_request(&action, payload),
        "pull_request_review" => {
            discussion(format!("Review {action}"), payload, "pull_request", "review")
        }
        "pull_request_review_comment" => {
            discussion(format!("Review comment {action}"), payload, "pull_request", "comment")
        }
        "push" => push(payload),
        "workflow_run" => workflow_run(&action, payload),
        _ => Summary {
            headline: format!("GitHub event {event}"),
            facts: vec![("Link", link(&repository, "html_url"))],
            ..Summary::default()
        },
    };
    summary.headline.extend(place.iter().map(|place| format!(" ({place})")));
    summary.facts.splice(..0, [("Repository", place), ("Caused by", actor.clone())]);
    Summary { event, actor, ..summary }
}

/// Something `written` on the issue or pull request that is the `subject`, or that subject itself.
fn discussion(what: String, payload: &Fields<'_>, subject: &str, written: &str) -> Summary {
    let (subject, written) = (payload.object(subject), payload.object(written));
    let number = subject.line("number").or_else(|| payload.line("number"));
    let about = [number.map(|number| format!("#{number}")), subject.line("title")];
    Summary {
        headline: format!("{what}: {}", about.into_iter().flatten().collect::<Vec<_>>().join(" ")),
        facts: vec![
            ("Written by", written.object("user").line("login")),
            ("Label", payload.object("label").line("name")),
            ("Link", link(&written, "html_url").or_else(|| link(&subject, "html_url"))),
        ],
        excerpt: written.text("body"),
        ..Summary::default()
    }
}

fn pull_request(action: &str, payload: &Fields<'_>) -> Summary {
    let pull = payload.object("pull_request");
    let action = match action {
        "closed" if pull.is_true("merged") => "merged",
        "synchronize" => "updated",
        action => action,
    };
    let mut summary =
        discussion(format!("Pull request {action}"), payload, "pull_request", "pull_request");
    summary.facts.extend([
        ("From", pull.object("head").line("label")),
        ("Into", pull.object("base").line("ref")),
        ("Diff", link(&pull, "diff_url")),
    ]);
    summary
}

fn push(payload: &Fields<'_>) -> Summary {
    let full = payload.line("ref").unwrap_or_default();
    let target = full
        .strip_prefix("refs/heads/")
        .map_or_else(|| full.replacen("refs/tags/", "tag ", 1), str::to_owned);
    let commits = payload.list("commits");
    let how = if payload.is_true("forced") { "Force push" } else { "Push" };
    let commit = |json: &&serde_json::value::RawValue| {
        let commit = Fields::of(json.get());
        let id: String = commit.line("id").unwrap_or_default().chars().take(7).collect();
        let subject = commit.text("message").and_then(|text| text.lines().next().map(one_line));
        ("Commit", subject.map(|subject| format!("{id} {subject}")))
    };
    Summary {
        headline: match commits.len() {
            _ if payload.is_true("deleted") => format!("Deleted {target}"),
            0 => format!("{how} to {target}"),
            count => format!("{how} of {} to {target}", counted(count as u64, "commit")),
        },
        facts: std::iter::once(("Link", link(payload, "compare")))
            .chain(commits.iter().rev().take(COMMITS_SHOWN).map(commit))
            .collect(),
        ..Summary::default()
    }
}

fn workflow_run(action: &str, payload: &Fields<'_>) -> Summary {
    let run = payload.object("workflow_run");
    let name = run.line("name").or_else(|| payload.object("workflow").line("name"));
    let outcome = match run.line("conclusion").as_deref() {
        Some("failure") => "failed".to_owned(),
        Some("success") => "passed".to_owned(),
        other => other.unwrap_or(action).replace('_', " "),
    };
    Summary {
        headline: format!("Workflow {outcome}: {}", name.unwrap_or_default()),
        facts: vec![
            ("Title", run.line("display_title")),
            ("Branch", run.line("head_branch")),
            ("Commit", run.line("head_sha")),
            ("Link", link(&run, "html_url")),
        ],
        ..Summary::default()
    }
}

fn link(fields: &Fields<'_>, name: &str) -> Option<String> {
    let url = url::Url::parse(&fields.text(name)?).ok()?;
    matches!(url.scheme(), "https" | "http").then(|| url.into())
}
