//! Native dialogs, for what must work when the window does not.

use tauri::AppHandle;
use tauri_plugin_dialog::{
    DialogExt, MessageDialogButtons as Buttons, MessageDialogKind as Kind, MessageDialogResult,
};
use tokio::sync::oneshot;

pub enum Choice {
    First,
    Second,
}

pub async fn failure(handle: &AppHandle, title: &str, message: &str) {
    show(handle, Kind::Error, title, message, Buttons::Ok).await;
}

pub async fn confirm(handle: &AppHandle, title: &str, message: &str, verb: &str) -> bool {
    let buttons = Buttons::OkCancelCustom(verb.into(), "Cancel".into());
    show(handle, Kind::Warning, title, message, buttons).await.is_some_and(|label| label == verb)
}

/// The last label, like closing the dialog, chooses neither of the others.
pub async fn choose(
    handle: &AppHandle,
    title: &str,
    message: &str,
    [first, second, neither]: [&str; 3],
) -> Option<Choice> {
    let buttons = Buttons::YesNoCancelCustom(first.into(), second.into(), neither.into());
    match show(handle, Kind::Error, title, message, buttons).await? {
        label if label == first => Some(Choice::First),
        label if label == second => Some(Choice::Second),
        _ => None,
    }
}

/// The label of the button that was pressed.
async fn show(
    handle: &AppHandle,
    kind: Kind,
    title: &str,
    message: &str,
    buttons: Buttons,
) -> Option<String> {
    let dialog = handle.dialog().message(message).title(title).kind(kind).buttons(buttons);
    match answer(|done| dialog.show_with_result(done)).await? {
        MessageDialogResult::Custom(label) => Some(label),
        _ => None,
    }
}

/// Waits for a dialog that answers through a callback.
pub async fn answer<T: Send + 'static>(open: impl FnOnce(Box<dyn FnOnce(T) + Send>)) -> Option<T> {
    let (sender, receiver) = oneshot::channel();
    open(Box::new(move |value| drop(sender.send(value))));
    receiver.await.ok()
}
