//! Every operation, once: its name, request, answer and the action that the policy decides on.

use serde::{Serialize, de::DeserializeOwned};

use crate::*;

/// What an operation does, as far as the policy cares.
#[derive(Debug, Clone, Copy, PartialEq, Eq, strum::VariantArray)]
pub enum Action {
    Dispatch,
    ListTodos,
    ReadTodo,
    StopTodo,
    ClaimNext,
    Claim,
    Heartbeat,
    Complete,
    Fail,
    Release,
    /// An endpoint hears when one of its queues has work.
    Listen,
    /// The owner looks at what is live, or takes power away. It works while signed out.
    Safeguard,
    /// The owner signs in or out, under settings that were already approved.
    SignIn,
    /// The signed-in owner runs the place, granting nothing.
    Manage,
    /// The signed-in owner grants power, restores it or deletes records.
    Grant,
    /// The owner changes who can sign in. It works while signed out.
    Recover,
    /// The owner answers a request for approval, in the window only.
    Arbitrate,
}

impl Action {
    /// Whether the window must approve this when it comes from the CLI.
    pub fn needs_approval(self) -> bool {
        matches!(self, Self::Grant | Self::Recover)
    }
}

pub trait Operation: Serialize + DeserializeOwned + Send + Sync + 'static {
    const NAME: &'static str;
    const ACTION: Action;
    type Output: Serialize + DeserializeOwned + Send + 'static;
}

/// Calls the given macro with the catalog, as `name: Request => Answer, Action;` lines.
#[macro_export]
macro_rules! catalog {
    ($visit:ident) => {
        $visit! {
            "status": GetStatus => Status, Safeguard;
            "attention.list": ListAttention => Vec<Attention>, Manage;
            "attention.dismiss": DismissFailures => Done, Manage;
            "activity": GetActivity => Activity, Manage;

            "send": Dispatch => Dispatched, Dispatch;
            "runs.list": ListTodos => TodoPage, ListTodos;
            "runs.get": GetTodo => Todo, ReadTodo;
            "runs.resolve": ResolveTodo => TodoId, Manage;
            "runs.stop": StopTodo => Run, StopTodo;
            "runs.retry": RetryTodo => Run, Manage;
            "runs.approve": ApproveTodo => Run, Grant;
            "runs.stop_many": StopTodos => Changed, Manage;
            "runs.retry_many": RetryTodos => Changed, Manage;
            "runs.approve_many": ApproveTodos => Changed, Grant;
            "runs.prune": PruneTodos => Changed, Grant;
            "runs.output": GetLiveOutput => LiveOutput, Manage;

            "work.claim_next": ClaimNext => Claimed, ClaimNext;
            "work.claim": Claim => Claimed, Claim;
            "work.heartbeat": Heartbeat => Renewed, Heartbeat;
            "work.complete": Complete => Run, Complete;
            "work.fail": Fail => Run, Fail;
            "work.release": Release => Run, Release;

            "queue.list": ListQueues => Vec<Queue>, Manage;
            "queue.set": SetQueue => Queue, Manage;
            "queue.pause": PauseQueue => Queue, Manage;
            "queue.resume": ResumeQueue => Queue, Grant;
            "queue.remove": RemoveQueue => Done, Manage;
            "queue.pause_all": PauseAll => Changed, Manage;
            "queue.resume_all": ResumeAll => Changed, Grant;

            "agent.add": AddAgent => Agent, Manage;
            "agent.list": ListAgents => Vec<Agent>, Manage;
            "agent.remove": RemoveAgent => Agent, Manage;
            "endpoint.vend": VendEndpoint => VendedEndpoint, Grant;
            "endpoint.replace": ReplaceEndpoint => VendedEndpoint, Grant;
            "endpoint.list": ListEndpoints => Vec<Endpoint>, Safeguard;
            "endpoint.revoke": RevokeEndpoint => Endpoint, Safeguard;
            "sender.add": AddSender => AddedSender, Grant;
            "sender.list": ListSenders => Vec<Sender>, Safeguard;
            "sender.revoke": RevokeSender => Vec<Sender>, Safeguard;
            "revoke_all": RevokeAll => Changed, Safeguard;
            "refusal.list": ListRefusals => Vec<Refusal>, Manage;

            "launcher.add": AddLauncher => AddedLauncher, Grant;
            "launcher.list": ListLaunchers => Vec<Launcher>, Manage;
            "launcher.resume": ResumeLauncher => Launcher, Grant;
            "launcher.remove": RemoveLauncher => Launcher, Safeguard;
            "launcher.presets": ListPresets => Vec<Preset>, Manage;
            "client.list": ListClients => Vec<Client>, Manage;
            "client.connect": ConnectClient => ConnectedClient, Grant;
            "client.disconnect": DisconnectClient => Client, Manage;
            "doctor": RunDoctor => Vec<Check>, Manage;

            "schedule.add": AddSchedule => Schedule, Grant;
            "schedule.list": ListSchedules => Vec<Schedule>, Manage;
            "schedule.preview": PreviewSchedule => Firings, Manage;
            "schedule.pause": PauseSchedule => Schedule, Manage;
            "schedule.resume": ResumeSchedule => Schedule, Grant;
            "schedule.run": RunSchedule => Run, Manage;
            "schedule.remove": RemoveSchedule => Schedule, Manage;
            "webhook.add": AddWebhook => AddedWebhook, Grant;
            "webhook.list": ListWebhooks => Vec<Webhook>, Manage;
            "webhook.deliveries": ListDeliveries => Vec<Delivery>, Manage;
            "webhook.remove": RemoveWebhook => Webhook, Safeguard;
            "lan.get": GetLan => LanDetails, Manage;
            "lan.on": LanOn => Lan, Grant;
            "lan.off": LanOff => Done, Manage;

            "session.get": GetSession => Session, SignIn;
            "session.login": BeginLogin => LoginAttempt, SignIn;
            "session.link": BeginLink => LoginAttempt, Recover;
            "session.finish": FinishLogin => Session, SignIn;
            "session.cancel": CancelLogin => Done, SignIn;
            "session.logout": Logout => Session, SignIn;
            "session.reset": ResetOwner => Session, Recover;
            "approval.list": ListApprovals => Vec<Approval>, Arbitrate;
            "approval.answer": AnswerApproval => Done, Arbitrate;

            "audit.list": ListAudit => Vec<AuditEntry>, Manage;
            "backup": Backup => BackedUp, Manage;
            "settings.get": GetSettings => Settings, Manage;
            "settings.set": SetSettings => Settings, Grant;
        }
    };
}

macro_rules! define {
    ($($name:literal: $request:ident => $output:ty, $action:ident;)*) => {
        $(impl Operation for $request {
            const NAME: &'static str = $name;
            const ACTION: Action = Action::$action;
            type Output = $output;
        })*

        /// Each operation's name and action.
        pub const OPERATIONS: &[(&str, Action)] = &[$(($name, Action::$action)),*];
    };
}

catalog!(define);
