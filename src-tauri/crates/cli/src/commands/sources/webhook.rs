//! `webhook`.

use std::path::PathBuf;

use switchboard_api::*;

use crate::{
    client::call,
    commands::{example, given, one_of},
    exit::Exit,
    files::read_text,
    output::{Output, fields, remark, state, warn, when},
};

/// Turn signed deliveries from GitHub and other services into todos
#[derive(clap::Subcommand)]
#[command(after_help = example("switchboard webhook add repo --kind github --channel triage"))]
pub enum Command {
    /// Add a webhook. Its todos are held for your approval unless you say otherwise
    #[command(after_help = example(
        "switchboard webhook add repo --kind github --channel triage --event issues.opened --allow octocat"
    ))]
    Add(Add),
    /// List webhooks
    #[command(after_help = example("switchboard webhook list"))]
    List,
    /// List a webhook's latest deliveries, and say which were ignored or refused
    #[command(after_help = example("switchboard webhook deliveries repo"))]
    Deliveries { name: Name },
    /// Revoke a webhook and delete its secret. What it sent is held if pending and stopped if claimed
    #[command(after_help = example("switchboard webhook remove repo"))]
    Remove { name: Name },
}

#[derive(clap::Args)]
pub struct Add {
    /// The end of its URL, /hooks/NAME
    name: Name,
    /// How its deliveries are signed
    #[arg(long, value_parser = one_of::<WebhookKind>(), ignore_case = true)]
    kind: WebhookKind,
    /// The queue to send to
    #[arg(long, value_name = "QUEUE")]
    channel: Name,
    /// Take only this event, such as issues or issues.opened; repeat for more [default: all]
    #[arg(long = "event", value_name = "EVENT")]
    events: Vec<String>,
    /// Do not hold what this GitHub login causes; repeat for more
    #[arg(long, value_name = "LOGIN")]
    allow: Vec<String>,
    /// Hold nothing: whoever can cause an event can put an agent to work
    #[arg(long)]
    auto: bool,
    /// What the agent should do with each delivery
    #[arg(long, value_name = "TEXT")]
    instruction: Option<String>,
    /// A file that holds the signing secret [default: generate one and show it once]
    #[arg(long, value_name = "FILE")]
    secret_file: Option<PathBuf>,
    /// Move all webhooks to this port; 0 picks a free one [default: the last one, else 7375]
    #[arg(long, value_name = "N")]
    port: Option<u16>,
}

impl Command {
    pub async fn run(self, output: Output) -> Result<Exit> {
        match self {
            Self::Add(add) => add.run(output).await,
            Self::List => {
                let webhooks = call(ListWebhooks {}).await?;
                let mut problems: Vec<_> =
                    webhooks.iter().filter_map(|hook| hook.problem.as_deref()).collect();
                problems.dedup();
                problems.into_iter().for_each(warn);
                output.list(
                    &webhooks,
                    "No webhooks yet. `switchboard webhook add --help` shows how to add one.",
                    ["name", "state", "kind", "queue", "url", "last used", "held", "events"],
                    |hook| {
                        [
                            (&hook.name).into(),
                            state(if hook.problem.is_some() { "problem" } else { "active" }),
                            hook.kind.into(),
                            (&hook.channel).into(),
                            (&hook.url).into(),
                            when(hook.last_used_at).into(),
                            held(hook).into(),
                            events(hook).into(),
                        ]
                    },
                )
            }
            Self::Deliveries { name } => deliveries(output, name).await,
            Self::Remove { name } => output.show(&call(RemoveWebhook { name }).await?, |hook| {
                format!("Removed {}.", hook.name)
            }),
        }
    }
}

impl Add {
    async fn run(self, output: Output) -> Result<Exit> {
        let Self {
            name,
            kind,
            channel,
            events: wanted,
            allow,
            auto,
            instruction,
            secret_file,
            port,
        } = self;
        let request = AddWebhook {
            name,
            kind,
            channel,
            allow: given(allow),
            auto: Some(auto),
            events: given(wanted),
            secret: secret_file.as_deref().map(read_text).transpose()?.map(Secret::from),
            instruction,
            port,
        };
        output.show(&call(request).await?, |AddedWebhook { webhook, secret }| {
            let mut lines = vec![
                ("URL", (&webhook.url).into()),
                ("Queue", (&webhook.channel).into()),
                ("Events", events(webhook).into()),
                ("Held", held(webhook).into()),
            ];
            lines.extend(secret.as_ref().map(|secret| ("Secret", secret.expose().into())));
            fields(lines).then(format!(
                "{}A service on the internet needs a tunnel to that port, which serves nothing but webhooks.",
                if secret.is_some() { "The secret is shown only now. " } else { "" }
            ))
        })
    }
}

async fn deliveries(output: Output, name: Name) -> Result<Exit> {
    let deliveries = call(ListDeliveries { name: name.clone() }).await?;
    let exit = output.list(
        &deliveries,
        "No delivery has made a todo yet.",
        ["when", "todo", "caused by", "event"],
        |Delivery { at, event, actor, todo_id }| {
            [when(*at).into(), todo_id.into(), actor.as_deref().unwrap_or("").into(), event.into()]
        },
    )?;
    if !output.json {
        let hook = call(ListWebhooks {}).await?.into_iter().find(|hook| hook.name == name);
        if let Some(event) = hook.and_then(|hook| hook.last_ignored) {
            remark(&format!("Last ignored: {event}"));
        }
        let route = format!("/hooks/{name}");
        for refusal in
            call(ListRefusals {}).await?.iter().filter(|refusal| refusal.route == route).take(5)
        {
            remark(&format!("Refused {}: {}", when(refusal.at), refusal.message));
        }
    }
    Ok(exit)
}

fn held(hook: &Webhook) -> String {
    match &hook.allow[..] {
        _ if hook.auto => "none".to_owned(),
        [] => "all".to_owned(),
        logins => format!("all but {}", listed(logins)),
    }
}

fn events(hook: &Webhook) -> String {
    if hook.events.is_empty() { "all".to_owned() } else { listed(&hook.events) }
}
