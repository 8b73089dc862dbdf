//! What the tray's menu says, with no toolkit in sight.

use jiff::tz::TimeZone;
use switchboard_api::{Credential, Endpoint, GrantState, Name, Sender, Status, Timestamp, shorten};

use super::command::Command;

/// More grants of a kind than this are split into alphabetical submenus, to fit a small screen.
const AT_TOP_LEVEL: usize = 10;
const PER_SUBMENU: usize = 20;
const LABEL_CHARS: usize = 80;

#[derive(Debug, Clone, PartialEq)]
pub enum Entry {
    Text(String),
    Item(&'static str, Command),
    Submenu(String, Vec<Entry>),
    Separator,
}

struct Grant<'a> {
    name: &'a Name,
    credential: &'a Credential,
    revoke: Command,
}

pub fn menu(status: &Status, endpoints: &[Endpoint], senders: &[Sender]) -> Vec<Entry> {
    let mut menu = vec![
        Entry::Text(status.headline.clone()),
        Entry::Separator,
        Entry::Item("Open", Command::Open),
    ];
    menu.extend(status.signed_in.then_some(if status.all_paused {
        Entry::Item("Resume all", Command::ResumeAll)
    } else {
        Entry::Item("Pause all", Command::PauseAll)
    }));
    menu.extend(section(
        "Agents",
        endpoints.iter().map(|Endpoint { agent, credential, slug, .. }| Grant {
            name: agent,
            credential,
            revoke: Command::RevokeEndpoint { slug: slug.clone() },
        }),
    ));
    menu.extend(section(
        "Senders",
        senders.iter().map(|Sender { subject, credential, .. }| Grant {
            name: subject,
            credential,
            revoke: Command::RevokeSender {
                subject: subject.clone(),
                prefix: credential.prefix.clone(),
            },
        }),
    ));
    menu.extend([
        Entry::Separator,
        Entry::Item("Revoke everything…", Command::RevokeAll),
        Entry::Item("Quit", Command::Quit),
    ]);
    menu
}

fn section<'a>(heading: &str, grants: impl Iterator<Item = Grant<'a>>) -> Vec<Entry> {
    let mut grants: Vec<_> =
        grants.filter(|grant| grant.credential.state == GrantState::Active).collect();
    if grants.is_empty() {
        return Vec::new();
    }
    grants.sort_by_key(|grant| (grant.name, grant.credential.created_at));

    let submenus = |some: &[Grant]| some.iter().map(|grant| submenu(grant, &grants)).collect();
    let entries: Vec<_> = if grants.len() <= AT_TOP_LEVEL {
        submenus(&grants)
    } else {
        let size = PER_SUBMENU.max(grants.len().isqrt());
        let range = |some: &[Grant]| format!("{} – {}", some[0].name, some[some.len() - 1].name);
        grants.chunks(size).map(|some| Entry::Submenu(range(some), submenus(some))).collect()
    };
    [vec![Entry::Separator, Entry::Text(heading.to_owned())], entries].concat()
}

fn submenu(Grant { name, credential, revoke }: &Grant, all: &[Grant]) -> Entry {
    let has_namesake = all.iter().filter(|other| other.name == *name).nth(1).is_some();
    let label =
        if has_namesake { format!("{name} ({}…)", credential.prefix) } else { name.to_string() };
    let entries = vec![
        Entry::Text(shorten(&credential.summary, LABEL_CHARS).to_string()),
        Entry::Text(last_use(credential.last_used_at)),
        Entry::Separator,
        Entry::Item("Revoke", revoke.clone()),
    ];
    Entry::Submenu(label, entries)
}

/// A date and not an age, which would need a timer to stay true.
fn last_use(at: Option<Timestamp>) -> String {
    at.map_or("Never used".to_owned(), |at| {
        let local = jiff::Timestamp::from(at).to_zoned_datetime(TimeZone::system());
        local.strftime("Last used %-d %b, %H:%M").to_string()
    })
}
