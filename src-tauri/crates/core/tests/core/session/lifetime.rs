//! Sessions and attempts, against the clock.

use std::pin::pin;

use futures_util::FutureExt;
use switchboard_api::{limits::*, *};

use super::provider;
use crate::support::{Rig, WINDOW};

async fn signed_in(rig: &Rig) -> bool {
    rig.owner(GetSession {}).await.signed_in
}

#[tokio::test]
async fn a_session_lasts_thirty_days_across_restarts_and_its_end_is_announced() {
    let mut rig = Rig::new().await;
    let start = rig.now();
    assert_eq!(provider::link(&rig).await.expires_at, Some(start.after_seconds(30 * DAY)));
    rig.jump(30 * DAY as i64 - 1).await;
    rig.restart().await;
    assert!(signed_in(&rig).await);

    let mut changes = rig.changes();
    rig.jump(1).await;
    assert!(changes.next().now_or_never().unwrap().contains(&Topic::Session));
    assert!(!signed_in(&rig).await);

    rig.clock.set(start);
    rig.restart().await;
    assert!(!signed_in(&rig).await, "setting the clock back revives nothing");
    let attempt = rig.owner(BeginLogin {}).await;
    assert!(provider::finish(&rig, attempt).await.unwrap().signed_in);
    let audit = rig.owner(ListAudit::default()).await;
    let actions = audit.iter().rev().filter_map(|entry| entry.action.strip_prefix("session."));
    assert_eq!(actions.collect::<Vec<_>>(), ["link", "login", "expire", "login"]);
}

#[tokio::test]
async fn a_session_that_ran_out_while_the_app_was_closed_is_over() {
    let mut rig = Rig::new().await;
    provider::link(&rig).await;
    rig.clock.set(rig.now().after_seconds(30 * DAY));
    rig.restart().await;
    assert!(!signed_in(&rig).await);
}

#[tokio::test]
async fn an_attempt_ends_when_cancelled_or_after_ten_minutes() {
    let rig = Rig::new().await;
    let link = provider::start(&rig).await;

    let id = rig.owner(link.clone()).await.id;
    let (ended, _) =
        tokio::join!(rig.call(&WINDOW, FinishLogin { id }), rig.owner(CancelLogin { id }));
    assert!(ended.unwrap_err().message.contains("cancelled"));

    let id = rig.owner(link.clone()).await.id;
    let mut waiting = pin!(rig.call(&WINDOW, FinishLogin { id }));
    for seconds in [0, 599, 1] {
        assert!(waiting.as_mut().now_or_never().is_none());
        rig.jump(seconds).await;
    }
    assert_eq!(waiting.await.unwrap_err().code, ErrorCode::Timeout);

    let unclaimed = rig.owner(link).await;
    rig.jump(30).await;
    assert!(provider::finish(&rig, unclaimed).await.is_err());
    assert_eq!(rig.owner(GetSession {}).await.owner.issuer, None);
}

#[tokio::test]
async fn a_change_of_provider_fails_if_the_session_ends_first() {
    let rig = Rig::new().await;
    let owner = provider::link(&rig).await.owner;
    rig.jump(30 * DAY as i64 - 1).await;
    let attempt = rig.owner(provider::start(&rig).await).await;
    rig.jump(1).await;
    assert_eq!(provider::finish(&rig, attempt).await.unwrap_err().code, ErrorCode::Forbidden);
    assert_eq!(rig.owner(GetSession {}).await.owner, owner);
}

#[tokio::test]
async fn signing_out_or_resetting_ends_the_attempt_under_way() {
    let rig = Rig::new().await;
    provider::link(&rig).await;
    let attempt = rig.owner(BeginLogin {}).await;
    rig.owner(Logout {}).await;
    assert!(provider::finish(&rig, attempt).await.is_err());

    let attempt = rig.owner(BeginLogin {}).await;
    rig.owner(ResetOwner {}).await;
    assert!(provider::finish(&rig, attempt).await.is_err());
    assert_eq!(rig.owner(GetSession {}).await.owner.issuer, None);
}
