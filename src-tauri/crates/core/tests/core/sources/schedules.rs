use futures_util::future::join_all;
use serde_json::json;
use switchboard_api::{limits::*, *};

use crate::support::{Rig, WINDOW, request};

const BERLIN: &str = "Europe/Berlin";

fn time(text: &str) -> Timestamp {
    text.parse().unwrap()
}

fn named<O: Operation>() -> O {
    request(json!({"name": "nightly"}))
}

fn adding(cron: &str, tz: &str) -> AddSchedule {
    request(json!({"name": "nightly", "cron": cron, "tz": tz, "channel": "ops", "text": "Tidy up"}))
}

async fn scheduled(cron: &str, tz: &str, now: &str) -> Rig {
    let rig = Rig::new().await;
    rig.clock.set(time(now));
    rig.owner(adding(cron, tz)).await;
    rig
}

async fn schedule(rig: &Rig) -> Schedule {
    rig.owner(ListSchedules {}).await.remove(0)
}

async fn wake_at(rig: &Rig, now: Timestamp) {
    rig.clock.set(now);
    rig.fire_schedules().await.unwrap();
}

async fn end_runs(rig: &Rig) {
    rig.owner(request::<StopTodos>(json!({"selection": {"queue": "ops"}}))).await;
}

/// When it fires, in UTC, over these hours with the machine awake and every run ending at once.
async fn firings(cron: &str, tz: &str, from: &str, hours: u64) -> Vec<String> {
    let rig = scheduled(cron, tz, from).await;
    for _ in 0..hours * 4 {
        wake_at(&rig, rig.now().after_seconds(15 * MINUTE)).await;
        end_runs(&rig).await;
    }
    rig.all_todos()
        .await
        .iter()
        .map(|todo| todo.received_at.to_string()[5..16].to_owned())
        .collect()
}

#[tokio::test]
async fn a_time_that_spring_leaves_out_fires_once_as_the_gap_ends() {
    let fired = firings("30 2 * * *", BERLIN, "2027-03-27T00:00:00Z", 50).await;
    assert_eq!(fired, ["03-27T01:30", "03-28T01:00", "03-29T00:30"]);
}

#[tokio::test]
async fn a_time_that_autumn_repeats_fires_once() {
    let fired = firings("30 2 * * *", BERLIN, "2027-10-30T00:00:00Z", 50).await;
    assert_eq!(fired, ["10-30T00:30", "10-31T00:30", "11-01T01:30"]);
    let listed = firings("30 1,2 * * *", "America/New_York", "2027-11-07T04:00:00Z", 5).await;
    assert_eq!(listed, ["11-07T05:30", "11-07T07:30"]);
}

#[tokio::test]
async fn an_hourly_schedule_keeps_its_pace_through_both_changes() {
    let spring = firings("@hourly", BERLIN, "2027-03-27T23:30:00Z", 3).await;
    assert_eq!(spring, ["03-28T00:00", "03-28T01:00", "03-28T02:00"]);
    let autumn = firings("@hourly", BERLIN, "2027-10-30T23:30:00Z", 3).await;
    assert_eq!(autumn, ["10-31T00:00", "10-31T01:00", "10-31T02:00"]);
}

#[tokio::test]
async fn waking_in_the_repeated_hour_does_not_fire_twice() {
    let rig = scheduled("30 2 * * *", BERLIN, "2027-10-30T22:00:00Z").await;
    wake_at(&rig, time("2027-10-31T01:10:00Z")).await;
    assert_eq!(rig.all_todos().await.len(), 1);
    assert_eq!(schedule(&rig).await.next_at, Some(time("2027-11-01T01:30:00Z")));
}

#[tokio::test]
async fn three_days_asleep_become_one_firing() {
    let rig = scheduled("@hourly", BERLIN, "2027-01-04T09:10:00Z").await;
    rig.clock.set(rig.now().after_seconds(3 * DAY));
    assert!(join_all((0..5).map(|_| rig.fire_schedules())).await.iter().all(Result::is_ok));
    let todos = rig.all_todos().await;
    assert_eq!(todos.len(), 1);
    let todo = serde_json::to_value(&todos[0]).unwrap();
    assert_eq!(
        [&todo["user_id"], &todo["queue"], &todo["text"]],
        ["schedule:nightly", "ops", "Tidy up"]
    );
    let schedule = schedule(&rig).await;
    assert_eq!((schedule.next_at, schedule.skipped), (Some(time("2027-01-07T10:00:00Z")), 0));
}

#[tokio::test]
async fn a_restart_neither_loses_a_firing_nor_repeats_one() {
    let mut rig = scheduled("0 9 * * *", "UTC", "2027-01-04T08:00:00Z").await;
    rig.clock.set(time("2027-01-06T09:00:00Z"));
    for _ in 0..2 {
        rig.restart().await;
        rig.fire_schedules().await.unwrap();
        end_runs(&rig).await;
        assert_eq!(rig.all_todos().await.len(), 1);
    }
}

#[tokio::test]
async fn a_running_core_fires_by_itself() {
    let rig = scheduled("0 9 * * *", "UTC", "2027-01-04T08:00:00Z").await;
    rig.clock.set(time("2027-01-04T09:00:00Z"));
    let mut changes = rig.changes();
    rig.start("http://127.0.0.1:1".to_owned()).await.unwrap();
    while !changes.next().await.contains(&Topic::Sources) {}
    assert_eq!(rig.all_todos().await.len(), 1);
    rig.close().await;
}

#[tokio::test]
async fn a_clock_set_back_repeats_nothing_unless_it_had_been_days_ahead() {
    let rig = scheduled("0 9 * * *", "UTC", "2027-01-04T08:00:00Z").await;
    wake_at(&rig, time("2027-01-04T09:00:00Z")).await;
    end_runs(&rig).await;
    wake_at(&rig, time("2027-01-04T08:30:00Z")).await;
    rig.owner(named::<PauseSchedule>()).await;
    rig.owner(named::<ResumeSchedule>()).await;
    wake_at(&rig, time("2027-01-04T09:00:00Z")).await;
    assert_eq!(rig.all_todos().await.len(), 1);

    wake_at(&rig, time("2037-01-04T10:00:00Z")).await;
    wake_at(&rig, time("2027-01-04T10:00:00Z")).await;
    assert_eq!(schedule(&rig).await.next_at, Some(time("2027-01-05T09:00:00Z")));
}

#[tokio::test]
async fn a_firing_is_skipped_while_the_last_run_is_unfinished() {
    let rig = scheduled("@hourly", "UTC", "2027-01-04T08:30:00Z").await;
    for _ in 0..3 {
        wake_at(&rig, rig.now().after_seconds(HOUR)).await;
    }
    assert_eq!((rig.all_todos().await.len(), schedule(&rig).await.skipped), (1, 2));
    let refused = rig.call(&WINDOW, named::<RunSchedule>()).await.unwrap_err();
    assert_eq!(refused.code, ErrorCode::Conflict);

    end_runs(&rig).await;
    rig.fire_schedules().await.unwrap();
    assert_eq!(rig.all_todos().await.len(), 1, "a skipped firing is not made up for");
    wake_at(&rig, rig.now().after_seconds(HOUR)).await;
    assert_eq!((rig.all_todos().await.len(), schedule(&rig).await.skipped), (2, 0));
}

#[tokio::test]
async fn a_firing_that_meets_a_full_queue_waits_for_room() {
    let rig = scheduled("@hourly", "UTC", "2027-01-04T08:30:00Z").await;
    rig.owner(request::<SetQueue>(json!({"name": "ops", "max_pending": 1}))).await;
    let message = json!({"text": "In the way", "channel": "ops", "async": true});
    rig.owner(request::<Dispatch>(json!({"message": message}))).await;
    rig.clock.set(time("2027-01-04T09:00:00Z"));
    assert_eq!(rig.fire_schedules().await.unwrap_err().code, ErrorCode::QueueFull);
    end_runs(&rig).await;
    rig.fire_schedules().await.unwrap();
    assert_eq!(rig.all_todos().await.len(), 2);
}

#[tokio::test]
async fn a_paused_schedule_fires_only_when_told_to() {
    let rig = scheduled("@daily", "UTC", "2027-01-04T08:00:00Z").await;
    assert!(rig.owner(named::<PauseSchedule>()).await.paused);
    wake_at(&rig, time("2027-01-09T08:00:00Z")).await;
    let resumed = rig.owner(named::<ResumeSchedule>()).await;
    assert_eq!(resumed.next_at, Some(time("2027-01-10T00:00:00Z")));
    rig.fire_schedules().await.unwrap();
    assert!(rig.all_todos().await.is_empty());

    let run = rig.owner(named::<RunSchedule>()).await;
    let after = schedule(&rig).await;
    assert_eq!((after.last_run, after.next_at), (Some(run.id), resumed.next_at));
}

#[tokio::test]
async fn expressions_read_as_people_type_them() {
    let rig = Rig::new().await;
    for (cron, next) in [
        ("0 9 * * 7", "Sunday 10 January 2027 at 09:00 CET"),
        ("0 9 * * 0", "Sunday 10 January 2027 at 09:00 CET"),
        (" '0\t9  * * sat-sun'\n", "Saturday 9 January 2027 at 09:00 CET"),
        ("“30 9 * jul ?”", "Thursday 1 July 2027 at 09:30 CEST"),
        ("@Daily", "Tuesday 5 January 2027 at 00:00 CET"),
        ("5/20 * * * *", "Monday 4 January 2027 at 10:05 CET"),
        ("0 0 29 2 *", "Tuesday 29 February 2028 at 00:00 CET"),
        ("0 9 L * *", "Sunday 31 January 2027 at 09:00 CET"),
        ("0 9 6 * MON", "Wednesday 6 January 2027 at 09:00 CET"),
        ("0 9 */2 * MON", "Monday 11 January 2027 at 09:00 CET"),
    ] {
        let preview: PreviewSchedule = request(json!({"cron": cron, "tz": " europe/berlin"}));
        let firings = rig.owner(preview).await;
        assert_eq!(
            (&*firings.upcoming[0], firings.upcoming.len(), &*firings.tz),
            (next, 3, BERLIN),
            "{cron}"
        );
    }
}

#[tokio::test]
async fn mistakes_are_refused_with_their_cause() {
    let rig = Rig::new().await;
    for (cron, tz, cause) in [
        ("0 0 9 * * *", "UTC", "needs 5 fields and has 6"),
        ("0 9 * *", "UTC", "needs 5 fields and has 4"),
        ("", "UTC", "needs 5 fields"),
        ("@reboot", "UTC", "@hourly"),
        ("0 0 30 2 *", "UTC", "never fire"),
        ("0 24 * * *", "UTC", "its hour is \"24\". Use 0-23"),
        ("0 9 * * monday", "UTC", "SUN-SAT"),
        ("0 22-2 * * *", "UTC", "from low to high"),
        ("*/90 * * * *", "UTC", "starts again after 60"),
        ("@daily", "Berlin", "Europe/Berlin"),
        ("@daily", "EST", "America/New_York"),
    ] {
        let error = rig.call(&WINDOW, adding(cron, tz)).await.unwrap_err();
        assert!(
            error.code == ErrorCode::Invalid && error.message.contains(cause),
            "{cron}: {error}"
        );
    }
    assert!(rig.owner(ListSchedules {}).await.is_empty());
}
