// Generated from the api crate by `scripts/generate`. Do not edit.

export interface Operations {
  "status": { input: GetStatus; output: Status };
  "attention.list": { input: ListAttention; output: Array<Attention> };
  "attention.dismiss": { input: DismissFailures; output: Done };
  "activity": { input: GetActivity; output: Activity };
  "send": { input: Dispatch; output: Dispatched };
  "runs.list": { input: ListTodos; output: TodoPage };
  "runs.get": { input: GetTodo; output: Todo };
  "runs.resolve": { input: ResolveTodo; output: TodoId };
  "runs.stop": { input: StopTodo; output: Run };
  "runs.retry": { input: RetryTodo; output: Run };
  "runs.approve": { input: ApproveTodo; output: Run };
  "runs.stop_many": { input: StopTodos; output: Changed };
  "runs.retry_many": { input: RetryTodos; output: Changed };
  "runs.approve_many": { input: ApproveTodos; output: Changed };
  "runs.prune": { input: PruneTodos; output: Changed };
  "runs.output": { input: GetLiveOutput; output: LiveOutput };
  "work.claim_next": { input: ClaimNext; output: Claimed };
  "work.claim": { input: Claim; output: Claimed };
  "work.heartbeat": { input: Heartbeat; output: Renewed };
  "work.complete": { input: Complete; output: Run };
  "work.fail": { input: Fail; output: Run };
  "work.release": { input: Release; output: Run };
  "queue.list": { input: ListQueues; output: Array<Queue> };
  "queue.set": { input: SetQueue; output: Queue };
  "queue.pause": { input: PauseQueue; output: Queue };
  "queue.resume": { input: ResumeQueue; output: Queue };
  "queue.remove": { input: RemoveQueue; output: Done };
  "queue.pause_all": { input: PauseAll; output: Changed };
  "queue.resume_all": { input: ResumeAll; output: Changed };
  "agent.add": { input: AddAgent; output: Agent };
  "agent.list": { input: ListAgents; output: Array<Agent> };
  "agent.remove": { input: RemoveAgent; output: Agent };
  "endpoint.vend": { input: VendEndpoint; output: VendedEndpoint };
  "endpoint.replace": { input: ReplaceEndpoint; output: VendedEndpoint };
  "endpoint.list": { input: ListEndpoints; output: Array<Endpoint> };
  "endpoint.revoke": { input: RevokeEndpoint; output: Endpoint };
  "sender.add": { input: AddSender; output: AddedSender };
  "sender.list": { input: ListSenders; output: Array<Sender> };
  "sender.revoke": { input: RevokeSender; output: Array<Sender> };
  "revoke_all": { input: RevokeAll; output: Changed };
  "refusal.list": { input: ListRefusals; output: Array<Refusal> };
  "launcher.add": { input: AddLauncher; output: AddedLauncher };
  "launcher.list": { input: ListLaunchers; output: Array<Launcher> };
  "launcher.resume": { input: ResumeLauncher; output: Launcher };
  "launcher.remove": { input: RemoveLauncher; output: Launcher };
  "launcher.presets": { input: ListPresets; output: Array<Preset> };
  "client.list": { input: ListClients; output: Array<Client> };
  "client.connect": { input: ConnectClient; output: ConnectedClient };
  "client.disconnect": { input: DisconnectClient; output: Client };
  "doctor": { input: RunDoctor; output: Array<Check> };
  "schedule.add": { input: AddSchedule; output: Schedule };
  "schedule.list": { input: ListSchedules; output: Array<Schedule> };
  "schedule.preview": { input: PreviewSchedule; output: Firings };
  "schedule.pause": { input: PauseSchedule; output: Schedule };
  "schedule.resume": { input: ResumeSchedule; output: Schedule };
  "schedule.run": { input: RunSchedule; output: Run };
  "schedule.remove": { input: RemoveSchedule; output: Schedule };
  "webhook.add": { input: AddWebhook; output: AddedWebhook };
  "webhook.list": { input: ListWebhooks; output: Array<Webhook> };
  "webhook.deliveries": { input: ListDeliveries; output: Array<Delivery> };
  "webhook.remove": { input: RemoveWebhook; output: Webhook };
  "lan.get": { input: GetLan; output: LanDetails };
  "lan.on": { input: LanOn; output: Lan };
  "lan.off": { input: LanOff; output: Done };
  "session.get": { input: GetSession; output: Session };
  "session.login": { input: BeginLogin; output: LoginAttempt };
  "session.link": { input: BeginLink; output: LoginAttempt };
  "session.finish": { input: FinishLogin; output: Session };
  "session.cancel": { input: CancelLogin; output: Done };
  "session.logout": { input: Logout; output: Session };
  "session.reset": { input: ResetOwner; output: Session };
  "approval.list": { input: ListApprovals; output: Array<Approval> };
  "approval.answer": { input: AnswerApproval; output: Done };
  "audit.list": { input: ListAudit; output: Array<AuditEntry> };
  "backup": { input: Backup; output: BackedUp };
  "settings.get": { input: GetSettings; output: Settings };
  "settings.set": { input: SetSettings; output: Settings };
}

export type Activity = { 
/**
 * Oldest first, with no gaps.
 */
buckets: Array<Bucket>, 
/**
 * Who sent to which queue in that time.
 */
inflows: Array<Inflow>, 
/**
 * Who holds work from which queue now.
 */
holdings: Array<Holding>, };

export type AddAgent = { name: Name, };

export type AddLauncher = { agent: Name, queues: Array<Name>, options: LaunchOptions, };

export type AddSchedule = { name: Name, cron: string, 
/**
 * An IANA zone. The machine's when absent.
 */
tz?: string, channel: Name, text: string, };

export type AddSender = { subject: Name, channel?: Name, scopes?: Array<Scope>, expires?: Lifetime, rate?: number, };

export type AddWebhook = { name: Name, kind: WebhookKind, channel: Name, 
/**
 * GitHub logins whose events are not held.
 */
allow?: Array<string>, 
/**
 * Hold nothing.
 */
auto?: boolean, 
/**
 * The events that make todos, such as `issues` or `issues.opened`. All of them when absent.
 */
events?: Array<string>, 
/**
 * What the agent should do with each delivery.
 */
instruction?: string, 
/**
 * Generated when absent.
 */
secret?: Secret, 
/**
 * Moves the listener that all webhooks share. 0 picks a free port.
 */
port?: number, };

export type AddedLauncher = { agent_created: boolean, agent: Name, slug: string, state: LauncherState, paused_reason: string | null, 
/**
 * When a pause for the day's cap ends.
 */
paused_until: Timestamp | null, queues: Array<Name>, preset: string | null, 
/**
 * Exactly what is started.
 */
command: Array<string>, dir: string, edit: boolean, concurrency: number, timeout_seconds: number, per_day: number, launched_today: number, running: number, };

/**
 * The one answer that holds a sender's token.
 */
export type AddedSender = { token: Secret, 
/**
 * The `/ingress` URL.
 */
url: string, 
/**
 * A shell line that works when pasted.
 */
curl: string, 
/**
 * How to use it from another machine, while the LAN is on.
 */
lan: Elsewhere | null, subject: Name, channel: Name | null, scopes: Array<Scope>, 
/**
 * It comes from `SWITCHBOARD_INGRESS_TOKENS`.
 */
from_environment: boolean, prefix: string, state: GrantState, 
/**
 * The grant in one plain sentence.
 */
summary: string, rate: number | null, created_at: Timestamp, expires_at: Timestamp | null, ended_at: Timestamp | null, last_used_at: Timestamp | null, };

export type AddedWebhook = { 
/**
 * Shown once, and only if it was generated.
 */
secret: Secret | null, name: Name, kind: WebhookKind, channel: Name, url: string, allow: Array<string>, auto: boolean, events: Array<string>, instruction: string | null, created_at: Timestamp, last_used_at: Timestamp | null, 
/**
 * The latest event that made no todo: a ping, or one outside `events`. In memory only.
 */
last_ignored: string | null, 
/**
 * Why it cannot receive deliveries just now.
 */
problem: string | null, };

export type Agent = { name: Name, created_at: Timestamp, 
/**
 * How many of its endpoints are active.
 */
endpoints: number, };

export type Answer = Reply | Receipt;

export type AnswerApproval = { id: number, approve: boolean, };

/**
 * A code for programs, and a sentence for people that names the cause and what to do.
 */
export type ApiError = { error: ErrorCode, message: string, };

/**
 * A CLI command that is waiting for the owner's say.
 */
export type Approval = { id: number, operation: string, proposal: Proposal, 
/**
 * The process that asks, then its parent, and so on up.
 */
processes: Array<Process>, expires_at: Timestamp, };

export type ApproveTodo = { id: string, };

export type ApproveTodos = { selection: Selection, };

export type Attempt = { 
/**
 * Counts every claim of the todo from 1, across retries.
 */
number: number, agent: Name, started_at: Timestamp, ended_at?: Timestamp, 
/**
 * Absent while the attempt is running.
 */
outcome?: Outcome, note?: string, error?: string, 
/**
 * A reply that is not the todo's: it came too late, or the todo was retried.
 */
reply?: string, 
/**
 * The end of what a launched command printed. Only the owner is shown it.
 */
output?: string, cost_usd?: number, };

/**
 * Something that needs the owner.
 */
export type Attention = { message: string, cause: Cause, };

export type AuditEntry = { seq: number, at: Timestamp, actor: string, owner: string, 
/**
 * `noun.verb`
 */
action: string, todo_id: TodoId | null, detail: string | null, };

export type BackedUp = { path: string, bytes: number, };

/**
 * Copies the store to a file that does not exist yet.
 */
export type Backup = { 
/**
 * Absolute, since the server's working folder is not the caller's.
 */
path: string, };

/**
 * Begins a sign-in at this provider, and links it if that succeeds.
 */
export type BeginLink = { provider: Provider, };

/**
 * Begins a sign-in at the linked provider.
 */
export type BeginLogin = Record<symbol, never>;

export type Bucket = { start: Timestamp, received: number, completed: number, failed: number, 
/**
 * The mean time from arrival to first claim.
 */
wait_ms: number | null, };

export type CancelLogin = { id: number, };

export type Cause = { "kind": "failed", queue: Name, count: number, } | { "kind": "held", queue: Name, count: number, } | { "kind": "stalled", queue: Name, } | { "kind": "unserved", queue: Name, } | { "kind": "launcher_paused", agent: Name, capped: boolean, } | { "kind": "endpoint_expiring", slug: string, } | { "kind": "sender_expiring", subject: Name, prefix: string, } | { "kind": "storage" } | { "kind": "lan_down" } | { "kind": "webhooks_down" };

/**
 * How many things an operation changed.
 */
export type Changed = { count: number, };

export type Check = { name: string, verdict: Verdict, detail: string, 
/**
 * What to do, when the verdict is not `ok`.
 */
fix: string | null, };

export type Claim = { id: string, 
/**
 * 1 to 86400. Default: the queue's.
 */
lease_ttl_seconds?: number, };

export type ClaimNext = { 
/**
 * Default: any of your queues.
 */
queue?: Name, 
/**
 * Default 25, at most 50.
 */
wait_seconds?: number, 
/**
 * 1 to 86400. Default: the queue's.
 */
lease_ttl_seconds?: number, };

export type Claimed = { empty: boolean, todo?: Todo, lease_token?: Secret, };

export type Client = { client: ClientKind, 
/**
 * The product's name.
 */
title: string, installed: boolean, 
/**
 * The file that connecting would change.
 */
path: string, 
/**
 * Its endpoint, while it is connected.
 */
slug: string | null, last_used_at: Timestamp | null, };

export type ClientKind = "claude-code" | "codex" | "gemini" | "cursor" | "vscode" | "opencode" | "claude-desktop";

export type Complete = { id: string, lease_token: Secret, 
/**
 * Your whole answer to the sender. If the todo has a `schema`, JSON text that matches it.
 */
reply: string, output?: string, cost_usd?: number, };

export type ConnectClient = { client: ClientKind, queues: Array<Name>, 
/**
 * Queues that it may dispatch to.
 */
send_to?: Array<Name>, expires?: Lifetime, 
/**
 * Where the caller's environment puts the client's configuration.
 */
path?: string, };

export type ConnectedClient = { slug: string, agent: Name, agent_created: boolean, path: string, backup: string | null, 
/**
 * Set when the file is in a git work tree: it names this variable, which must hold `token`.
 */
token_variable: string | null, token: Secret | null, };

export type Delivery = { at: Timestamp, event: string, actor: string | null, todo_id: TodoId, };

export type DisconnectClient = { client: ClientKind, };

/**
 * Stops a queue's failures so far from needing the owner. The todos stay failed.
 */
export type DismissFailures = { queue: Name, };

/**
 * Turns a message into a todo. Every adapter submits through this.
 */
export type Dispatch = { message: Message, 
/**
 * The same key and message rejoin the same run.
 */
key?: string, 
/**
 * The todo that an agent is working on while it dispatches.
 */
parent_id?: string, };

export type Dispatched = { answer: Answer, 
/**
 * The key named a run that already existed.
 */
replayed: boolean, 
/**
 * The run as it stood at the time of the answer. A text command may make none.
 */
run: Run | null, };

/**
 * The answer of an operation that has nothing to say.
 */
export type Done = Record<symbol, never>;

/**
 * How to use a new credential from another machine.
 */
export type Elsewhere = { url: string, fingerprint: string, 
/**
 * Shell lines that work when pasted there. They hold the credential.
 */
commands: Array<Secret>, };

export type Endpoint = { slug: string, agent: Name, url: string, queues: Array<Name>, verbs: Array<Verb>, send_to: Array<Name>, 
/**
 * It belongs to a launcher, and its credential was never shown.
 */
launcher: boolean, 
/**
 * What the MCP client last called itself.
 */
client: string | null, 
/**
 * Claims that are waiting for work now.
 */
listening: number, 
/**
 * Todos that it holds now, which revoking would put back in the queue.
 */
leases: number, prefix: string, state: GrantState, 
/**
 * The grant in one plain sentence.
 */
summary: string, rate: number | null, created_at: Timestamp, expires_at: Timestamp | null, ended_at: Timestamp | null, last_used_at: Timestamp | null, };

/**
 * What an endpoint may do. On a vend an absent field takes its default; on a replace it carries over.
 */
export type EndpointTerms = { queues?: Array<Name>, verbs?: Array<Verb>, send_to?: Array<Name>, expires?: Lifetime, 
/**
 * Requests a second; 0 lifts the limit.
 */
rate?: number, };

export type ErrorCode = "invalid" | "unauthorized" | "forbidden" | "not_found" | "method_not_allowed" | "conflict" | "lease_lost" | "too_large" | "timeout" | "rate_limited" | "queue_full" | "disabled" | "unavailable" | "failed" | "no_server";

export type Fail = { id: string, lease_token: Secret, 
/**
 * What went wrong.
 */
error: string, 
/**
 * False if another attempt cannot help.
 */
retry?: boolean, output?: string, cost_usd?: number, };

/**
 * Waits for the attempt to end. A caller that hangs up cancels it.
 */
export type FinishLogin = { id: number, };

export type Firings = { 
/**
 * The expression in words.
 */
description: string, tz: string, 
/**
 * The next three firings, in words.
 */
upcoming: Array<string>, };

/**
 * The last `buckets` periods of `bucket_minutes` each.
 */
export type GetActivity = { bucket_minutes: number, buckets: number, };

export type GetLan = Record<symbol, never>;

/**
 * The end of what the command that is working on this todo has printed so far.
 */
export type GetLiveOutput = { id: TodoId, };

export type GetSession = Record<symbol, never>;

export type GetSettings = Record<symbol, never>;

export type GetStatus = Record<symbol, never>;

export type GetTodo = { id: string, 
/**
 * Seconds to wait for the todo to end.
 */
wait?: number, };

export type GrantState = "active" | "revoked" | "expired";

export type Health = "idle" | "working" | "paused" | "unserved" | "stalled";

export type Heartbeat = { id: string, lease_token: Secret, 
/**
 * Progress, shown to the owner.
 */
note?: string, 
/**
 * 1 to 86400. Default: as claimed.
 */
lease_ttl_seconds?: number, output?: string, cost_usd?: number, };

export type HistoryEntry = { role: Role, text: string, };

export type Holding = { queue: Name, agent: Name, count: number, };

export type Inflow = { user_id: string, queue: Name, count: number, last_at: Timestamp, };

export type IngressState = "enabled" | "disabled";

export type Lan = { url: string, 
/**
 * SHA-256 of the certificate, in lower-case hex.
 */
fingerprint: string, 
/**
 * Why it is not listening just now.
 */
problem: string | null, };

export type LanDetails = { lan: Lan | null, 
/**
 * PEM, for clients that take a CA file.
 */
certificate: string | null, 
/**
 * This machine's addresses, to pick from.
 */
addresses: Array<string>, };

export type LanOff = Record<symbol, never>;

export type LanOn = { 
/**
 * An IP address or a name of this machine, with or without `:port`.
 */
address: string, 
/**
 * The owner's own certificate chain and key, both PEM.
 */
certificate?: string, key?: Secret, 
/**
 * Make a new self-signed certificate and key, whatever is in use.
 */
new_certificate?: boolean, };

/**
 * What to run and within which bounds. Exactly one of `preset` and `command` is given.
 */
export type LaunchOptions = { preset?: string, 
/**
 * The program and its arguments. No shell reads them.
 */
command?: Array<string>, 
/**
 * The preset that `command` is a variant of: it gets the same prompt and is read the same way.
 */
like?: string, 
/**
 * Absolute. An empty folder of Switchboard's own when absent.
 */
dir?: string, concurrency?: number, timeout?: number, per_day?: number, 
/**
 * Lets a preset change files.
 */
edit?: boolean, 
/**
 * The caller's PATH, which a desktop app does not inherit.
 */
search_path?: string, };

export type Launcher = { agent: Name, slug: string, state: LauncherState, paused_reason: string | null, 
/**
 * When a pause for the day's cap ends.
 */
paused_until: Timestamp | null, queues: Array<Name>, preset: string | null, 
/**
 * Exactly what is started.
 */
command: Array<string>, dir: string, edit: boolean, concurrency: number, timeout_seconds: number, per_day: number, launched_today: number, running: number, };

export type LauncherState = "active" | "paused";

export type Level = "idle" | "working" | "attention" | "stopped";

/**
 * How long something lasts: a credential, or a finished todo under retention.
 */
export type Lifetime = "forever" | { "seconds": number };

export type ListAgents = Record<symbol, never>;

export type ListApprovals = Record<symbol, never>;

export type ListAttention = Record<symbol, never>;

/**
 * Lists the audit record, newest first.
 */
export type ListAudit = { limit?: number, 
/**
 * Only entries older than the one with this `seq`.
 */
before?: number, 
/**
 * Leave out the entries about single todos.
 */
without_todos?: boolean, };

export type ListClients = Record<symbol, never>;

/**
 * The latest deliveries that made a todo, newest first. Refused ones are in `refusal.list`.
 */
export type ListDeliveries = { name: Name, };

export type ListEndpoints = Record<symbol, never>;

export type ListLaunchers = Record<symbol, never>;

export type ListPresets = { search_path?: string, };

export type ListQueues = Record<symbol, never>;

export type ListRefusals = Record<symbol, never>;

export type ListSchedules = Record<symbol, never>;

export type ListSenders = Record<symbol, never>;

/**
 * Lists todos, newest first.
 */
export type ListTodos = { queue?: Name, status?: TodoStatus, 
/**
 * 50 by default, 200 at most.
 */
limit?: number, 
/**
 * The last page's `next_cursor`.
 */
cursor?: string, 
/**
 * Words that the text or the reply must all contain.
 */
search?: string, 
/**
 * Only this thread of `queue`.
 */
thread?: string, };

export type ListWebhooks = Record<symbol, never>;

export type LiveOutput = { output: string | null, };

/**
 * The caller opens `url` in the system browser, then waits with `session.finish`.
 */
export type LoginAttempt = { id: number, url: string, redirect_uri: string, };

export type Logout = Record<symbol, never>;

/**
 * A request for work. `null` means absent.
 */
export type Message = { 
/**
 * The request. It reaches the agent exactly as sent.
 */
text: string, 
/**
 * The queue; `default` when absent or blank.
 */
channel?: string, 
/**
 * Todos of one thread are handed out one at a time. Up to 256 bytes.
 */
thread?: string, 
/**
 * Answer with a receipt as soon as the todo is on disk.
 */
async?: boolean, 
/**
 * Earlier turns of the conversation.
 */
history?: Array<HistoryEntry>, 
/**
 * Seconds to wait for the reply; 240 when absent.
 */
wait?: number, 
/**
 * Higher goes first; 0 when absent.
 */
priority?: number, 
/**
 * Seconds after which a todo that was never claimed fails.
 */
expires?: number, 
/**
 * A JSON Schema that the reply must match.
 */
schema?: unknown, 
/**
 * Strings passed on to the agent, 4 KiB at most.
 */
context?: { [key in string]: string }, 
/**
 * Never read `text` as a `/sb` command.
 */
literal?: boolean, };

/**
 * Trimmed, lower-cased and composed, so that names which look the same are the same.
 */
export type Name = string;

export type Outcome = "completed" | "failed" | "released" | "lapsed" | "revoked" | "stopped";

export type Owner = { name: string, 
/**
 * With `subject`, present once an identity is linked.
 */
issuer?: string, subject?: string, email?: string, };

export type PauseAll = Record<symbol, never>;

export type PauseQueue = { name: Name, };

export type PauseSchedule = { name: Name, };

export type Preset = { name: string, 
/**
 * The product's name.
 */
title: string, 
/**
 * Where its program is, if it is installed.
 */
program: string | null, command: Array<string>, edit_command: Array<string>, };

export type PreviewSchedule = { cron: string, tz?: string, };

export type Process = { pid: number, name: string, program: string | null, folder: string | null, };

/**
 * Exactly what a request would get, with its defaults filled in.
 */
export type Proposal = { title: string, 
/**
 * Label and value.
 */
terms: Array<[string, string]>, };

export type Provider = { issuer: string, client_id: string, 
/**
 * If absent, the linked client keeps the one it has. A blank one removes it.
 */
client_secret?: Secret, 
/**
 * If absent, the linked client keeps the one it has. 0 picks a free one each time.
 */
redirect_port?: number, };

export type ProviderPreset = { name: string, 
/**
 * The issuer, or its shape with the parts to fill in in capitals.
 */
issuer: string, 
/**
 * What to register at the provider.
 */
instructions: string, needs_secret: boolean, };

/**
 * Deletes the todos that ended more than `older_than` seconds ago, with their records.
 */
export type PruneTodos = { older_than: number, };

export type Queue = { name: Name, health: Health, paused: boolean, held: number, pending: number, claimed: number, completed: number, failed: number, stopped: number, 
/**
 * Since when claimable work has waited with nothing claimed.
 */
waiting_since: Timestamp | null, lease_seconds: number, max_attempts: number, backoff_seconds: number, max_pending: number, };

/**
 * The todo is on disk and has not ended.
 */
export type Receipt = { runId: TodoId, runUrl: string, threadKey: string, 
/**
 * Why nothing may happen soon.
 */
warning?: string, };

/**
 * A request that was turned away. The latest are kept in memory only.
 */
export type Refusal = { at: Timestamp, 
/**
 * `/ingress`, `/runs`, `/mcp` or `/hooks/<name>`.
 */
route: string, 
/**
 * Who it was, where that is known.
 */
caller: string | null, error: ErrorCode, message: string, };

export type Release = { id: string, lease_token: Secret, 
/**
 * For whoever claims it next.
 */
note?: string, };

/**
 * Revokes the agent's endpoints. Its history stays.
 */
export type RemoveAgent = { name: Name, };

export type RemoveLauncher = { agent: Name, };

/**
 * Forgets a queue that holds no todos and that no grant names.
 */
export type RemoveQueue = { name: Name, };

export type RemoveSchedule = { name: Name, };

export type RemoveWebhook = { name: Name, };

export type Renewed = { lease_expires_at: Timestamp, stop_requested: boolean, };

export type ReplaceEndpoint = { slug: string, terms: EndpointTerms, };

/**
 * The run has ended, or a text command was answered.
 */
export type Reply = { 
/**
 * The agent's reply or, where there is none, the reason.
 */
reply: string, run?: Run, };

/**
 * Unlinks the identity and revokes every credential. The todos stay.
 */
export type ResetOwner = Record<symbol, never>;

/**
 * Finds the one todo whose id begins with `prefix`.
 */
export type ResolveTodo = { prefix: string, };

export type ResumeAll = Record<symbol, never>;

export type ResumeLauncher = { agent: Name, };

export type ResumeQueue = { name: Name, };

export type ResumeSchedule = { name: Name, };

export type RetryTodo = { id: string, };

/**
 * Given a queue, retries its failed todos, but for those that a revoked credential sent.
 */
export type RetryTodos = { selection: Selection, };

/**
 * Revokes every endpoint, launcher, sender and webhook.
 */
export type RevokeAll = Record<symbol, never>;

export type RevokeEndpoint = { slug: string, };

/**
 * Revokes every token of the subject, or the one with this prefix.
 */
export type RevokeSender = { subject: Name, prefix?: string, };

export type Role = "user" | "assistant";

export type Run = { id: TodoId, status: TodoStatus, };

export type RunDoctor = Record<symbol, never>;

/**
 * Fires the schedule now.
 */
export type RunSchedule = { name: Name, };

export type Schedule = { name: Name, cron: string, channel: Name, text: string, paused: boolean, next_at: Timestamp | null, last_run: TodoId | null, 
/**
 * Firings that were skipped because `last_run` was unfinished.
 */
skipped: number, 
/**
 * The expression in words.
 */
description: string, tz: string, 
/**
 * The next three firings, in words.
 */
upcoming: Array<string>, };

export type Scope = "dispatch" | "runs:own" | "runs:read" | "runs:write";

/**
 * A credential in the clear. It has no `Display`, its `Debug` is blank and the store cannot bind
 * it, so it leaves only by `expose` or inside the one answer that reveals it.
 */
export type Secret = string;

export type SecretStorage = "keyring" | "files" | "waiting";

/**
 * The todos of a bulk action. Those that it does not apply to are passed over.
 */
export type Selection = { "ids": Array<TodoId> } | { "queue": Name };

export type Sender = { subject: Name, channel: Name | null, scopes: Array<Scope>, 
/**
 * It comes from `SWITCHBOARD_INGRESS_TOKENS`.
 */
from_environment: boolean, prefix: string, state: GrantState, 
/**
 * The grant in one plain sentence.
 */
summary: string, rate: number | null, created_at: Timestamp, expires_at: Timestamp | null, ended_at: Timestamp | null, last_used_at: Timestamp | null, };

export type Session = { owner: Owner, signed_in: boolean, expires_at: Timestamp | null, 
/**
 * The linked provider, without its secret.
 */
provider: Provider | null, has_client_secret: boolean, presets: Array<ProviderPreset>, };

export type SetQueue = { name: Name, lease_seconds?: number, max_attempts?: number, backoff_seconds?: number, 
/**
 * 0 lifts the limit.
 */
max_pending?: number, };

/**
 * Changes the settings that are given.
 */
export type SetSettings = { port?: number, retention?: Lifetime, notifications?: boolean, onboarded?: boolean, };

export type Settings = { 
/**
 * Takes effect at the next start.
 */
port: number, 
/**
 * How long ended todos are kept.
 */
retention: Lifetime, notifications: boolean, 
/**
 * The window's first run has been finished or skipped.
 */
onboarded: boolean, };

export type Status = { version: string, url: string, home: string, ingress: IngressState, owner: Owner, signed_in: boolean, secrets: SecretStorage, lan: Lan | null, 
/**
 * The desktop app is the server, so commands that grant power need approval in its window.
 */
approvals: boolean, level: Level, 
/**
 * One line for the tray, the window and the CLI.
 */
headline: string, pending: number, claimed: number, held: number, 
/**
 * How many things need the owner.
 */
attention: number, 
/**
 * There are queues, and every one is paused.
 */
all_paused: boolean, 
/**
 * The setting, which the tray must honour while signed out too.
 */
notifications: boolean, };

export type StopMode = "soft" | "hard";

export type StopTodo = { id: string, mode?: StopMode, };

export type StopTodos = { selection: Selection, mode?: StopMode, };

/**
 * Milliseconds since 1970 in the store, RFC 3339 on the wire.
 */
export type Timestamp = string;

/**
 * One durable piece of work. Lists leave out `text`, `history`, `reply`, `schema`, `context`,
 * `earlier` and `attempts`.
 */
export type Todo = { id: TodoId, queue: Name, status: TodoStatus, title: string, text?: string, history?: Array<HistoryEntry>, user_id: string, channel_id: string, thread_key: string, 
/**
 * The thread's own name, unless it is `default`.
 */
thread?: string, received_at: Timestamp, priority: number, attempt: number, max_attempts: number, agent?: Name, lease_expires_at?: Timestamp, 
/**
 * A soft stop is waiting for the holder.
 */
stop_requested?: boolean, available_at?: Timestamp, expires_at?: Timestamp, finished_at?: Timestamp, reply?: string, error?: string, schema?: unknown, context?: { [key in string]: string }, parent_id?: TodoId, blocked_by?: TodoId, earlier?: Array<Turn>, attempts?: Array<Attempt>, 
/**
 * What the owner can do with it now. Only the owner is told.
 */
actions?: Array<TodoAction>, 
/**
 * The fields that were cut to fit an agent's context.
 */
truncated?: Array<string>, };

export type TodoAction = "approve" | "retry" | "stop";

/**
 * `td_` and 14 hex digits. The number is the todo's row id and rises with arrival time, so ids
 * need no index of their own and are not reused after a prune or a restore.
 */
export type TodoId = string;

export type TodoPage = { todos: Array<Todo>, next_cursor: string | null, };

export type TodoStatus = "held" | "pending" | "claimed" | "completed" | "failed" | "stopped_soft" | "stopped_hard";

/**
 * What has changed. It only prompts a new read: the store is the record.
 */
export type Topic = "todos" | "queues" | "grants" | "launchers" | "output" | "sources" | "refusals" | "session" | "approvals" | "settings";

/**
 * A completed turn of the same thread and sender.
 */
export type Turn = { text: string, reply: string, };

export type VendEndpoint = { agent: Name, terms: EndpointTerms, };

/**
 * The one answer that holds an endpoint's credential.
 */
export type VendedEndpoint = { token: Secret, 
/**
 * A `.mcp.json` block that holds the credential.
 */
mcp_json: unknown, 
/**
 * The same block, safe to commit: it names `token_variable`.
 */
mcp_json_env: unknown, token_variable: string, 
/**
 * How to use it from another machine, while the LAN is on.
 */
lan: Elsewhere | null, 
/**
 * The agent was new, and this registered it.
 */
agent_created: boolean, slug: string, agent: Name, url: string, queues: Array<Name>, verbs: Array<Verb>, send_to: Array<Name>, 
/**
 * It belongs to a launcher, and its credential was never shown.
 */
launcher: boolean, 
/**
 * What the MCP client last called itself.
 */
client: string | null, 
/**
 * Claims that are waiting for work now.
 */
listening: number, 
/**
 * Todos that it holds now, which revoking would put back in the queue.
 */
leases: number, prefix: string, state: GrantState, 
/**
 * The grant in one plain sentence.
 */
summary: string, rate: number | null, created_at: Timestamp, expires_at: Timestamp | null, ended_at: Timestamp | null, last_used_at: Timestamp | null, };

export type Verb = "list_todos" | "get_todo" | "claim_next" | "claim" | "heartbeat" | "complete" | "fail" | "release" | "dispatch";

export type Verdict = "ok" | "warning" | "problem";

export type Webhook = { name: Name, kind: WebhookKind, channel: Name, url: string, allow: Array<string>, auto: boolean, events: Array<string>, instruction: string | null, created_at: Timestamp, last_used_at: Timestamp | null, 
/**
 * The latest event that made no todo: a ping, or one outside `events`. In memory only.
 */
last_ignored: string | null, 
/**
 * Why it cannot receive deliveries just now.
 */
problem: string | null, };

export type WebhookKind = "github" | "standard";
