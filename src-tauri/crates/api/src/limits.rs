//! Every fixed limit and default, in one place.

pub const KIB: usize = 1024;
pub const MIB: usize = 1024 * KIB;

pub const DEFAULT_PORT: u16 = 7373;
pub const DEFAULT_LAN_PORT: u16 = 7374;
pub const DEFAULT_WEBHOOK_PORT: u16 = 7375;
pub const DEFAULT_REDIRECT_PORT: u16 = 7376;

pub const INGRESS_BODY_BYTES: usize = MIB;
pub const MCP_BODY_BYTES: usize = 4 * MIB;
pub const WEBHOOK_BODY_BYTES: usize = 25 * MIB;
pub const TEXT_BYTES: usize = MIB;
pub const REPLY_BYTES: usize = MIB;
pub const CONTEXT_BYTES: usize = 4 * KIB;
pub const THREAD_BYTES: usize = 256;
pub const KEY_BYTES: usize = 256;
/// Notes and errors are remarks: longer ones are shortened, never refused.
pub const REMARK_CHARS: usize = 8_000;
/// How much of the end of a launched command's output is kept.
pub const OUTPUT_BYTES: usize = 16 * KIB;
/// Less than the 128 of any JSON, so that a todo still parses with its schema inside it.
pub const SCHEMA_DEPTH: usize = 100;
pub const SCHEMA_OBJECTS: usize = 10_000;
pub const NAME_CHARS: usize = 64;
pub const MCP_RESULT_CHARS: usize = 30_000;

pub const QUEUES: usize = 1_000;
pub const DEFAULT_MAX_PENDING: u32 = 100_000;
pub const FAMILY_DEPTH: u32 = 8;
pub const FAMILY_SIZE: u32 = 50;
pub const EARLIER_TURNS: u32 = 20;
pub const DEFAULT_PAGE: u32 = 50;
pub const MAX_PAGE: u32 = 200;

pub const CONNECTIONS: u64 = 16_384;
pub const DEFAULT_RATE: u32 = 1_000;
pub const DEFAULT_BURST: u32 = 10_000;

pub const MINUTE: u64 = 60;
pub const HOUR: u64 = 60 * MINUTE;
pub const DAY: u64 = 24 * HOUR;

pub const HEADER_SECONDS: u64 = 10;
pub const BODY_SECONDS: u64 = 30;
pub const DEFAULT_WAIT_SECONDS: u64 = 240;
pub const MAX_WAIT_SECONDS: u64 = HOUR;
/// Agent clients give up on a silent tool call after 60 s, and the server must time out first.
pub const MAX_MCP_WAIT_SECONDS: u64 = 50;
pub const DEFAULT_CLAIM_WAIT_SECONDS: u64 = 25;
pub const DEFAULT_LEASE_SECONDS: u64 = 30 * MINUTE;
pub const DEFAULT_ATTEMPTS: u32 = 3;
pub const DEFAULT_BACKOFF_SECONDS: u64 = 30;
pub const MAX_BACKOFF_SECONDS: u64 = 15 * MINUTE;
pub const FREE_RELEASES: u32 = 3;
pub const GRACE_SECONDS: u64 = 60;
pub const STALLED_SECONDS: u64 = 5 * MINUTE;
pub const KEY_SECONDS: u64 = 12 * HOUR;
pub const DRAIN_SECONDS: u64 = 10;
pub const CREDENTIAL_SECONDS: u64 = 90 * DAY;
pub const EXPIRY_NOTICE_SECONDS: u64 = 7 * DAY;
pub const APPROVAL_SECONDS: u64 = 120;
pub const SESSION_SECONDS: u64 = 30 * DAY;
