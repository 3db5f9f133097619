//! The fixed limits on a request. `docs/configuration.md` lists them for operators.

use std::time::Duration;

/// Bytes in an HTTP body or a socket message. Room for a marking board with 10,000 ships.
pub const BODY_BYTES: usize = 4 << 20;
/// Values in the JSON of a request, and how many of them may be objects or lists. The largest
/// marking board has 330,000 and 120,000.
pub const JSON_VALUES: usize = 400_000;
pub const JSON_CONTAINERS: usize = 130_000;
pub const BODY_TIME: Duration = Duration::from_secs(30);
/// Bytes in the text of a query. Large values belong in variables.
pub const QUERY_BYTES: usize = 100_000;
/// Brackets of any kind open at once in a query, and fragments spread inside one another.
pub const NESTING: usize = 48;
/// Fields inside one another. The standard introspection query needs 15.
pub const DEPTH: usize = 20;
/// Fields, spreads and directives in a query once its fragments are written out.
pub const EXPANDED_SIZE: usize = 2_000;
pub const ALIASES: usize = 50;
pub const NAME_BYTES: usize = 128;
/// Values in a query's arguments once its fragments are written out. Its text has room for 50,000.
pub const ARGUMENT_VALUES: usize = 60_000;
/// A query's longest argument times its parts. Validation compares the fields that share a key, and
/// copies an argument for each conflict.
pub const COMPARED_VALUES: usize = 200_000;
/// Values in the second and later uses of a request's variables.
pub const COPIED_VALUES: usize = 100_000;
/// Games, events, cells and the like in one reply.
pub const REPLY_ITEMS: usize = 100_000;
/// Fields of those items, all told.
pub const REPLY_VALUES: usize = 500_000;
/// Estimated from the query. The standard introspection query comes to about a quarter of this.
pub const INTROSPECTION_VALUES: usize = 200_000;
/// A reply with more than this counts towards a quota of the whole node.
pub const LARGE_REPLY_ITEMS: usize = 2_500;

/// The games in `viewerData`. Ordinary ones have 1 to 5 KB each.
pub const EXPORT_BYTES: usize = 48 * MIB;

pub const PAGE: i32 = 100;
pub const DEFAULT_PAGE: i32 = 20;
pub const EVENT_PAGE: i32 = 1_000;

pub const IDEMPOTENCY_KEY_CHARS: usize = 200;
pub const REPORT_CHARS: usize = 1_000;

pub const ANALYSIS_MS: i32 = 2_000;
pub const DEFAULT_ANALYSIS_MS: i32 = 300;

pub const HEADER_BYTES: usize = 64 << 10;
/// How long a connection may take to send a request's headers, or stay idle between two requests.
pub const HEADERS: Duration = Duration::from_secs(20);
/// How long a connection may go without taking any of what is sent to it.
pub const UNREAD_TIME: Duration = Duration::from_secs(60);

pub const OPERATIONS_PER_SOCKET: usize = 100;
/// Every message of an operation repeats its id.
pub const OPERATION_ID_BYTES: usize = 256;
/// A socket's other queries wait their turn.
pub const QUERIES_AT_ONCE: usize = 2;
pub const CONNECTION_INIT: Duration = Duration::from_secs(10);
/// How long a socket may stay silent, pongs included, or refuse to take a message.
pub const SOCKET_SILENCE: Duration = Duration::from_secs(25);

/// Unfinished games in which one player sits. Their agenda can show them all.
pub const OPEN_GAMES: u64 = PAGE as u64;

/// How many people may share one address by default: a school.
pub const PEOPLE_PER_ADDRESS: u32 = 300;
/// Sockets and event streams, one for each tab.
pub const CONNECTIONS_PER_PERSON: usize = 4;
/// Connections that have not become sockets. A browser opens up to six.
pub const HTTP_CONNECTIONS_PER_PERSON: usize = 6;
pub const SUBSCRIPTIONS_PER_PERSON: usize = 25;

pub const MIB: usize = 1 << 20;
/// Memory for the large bodies and messages that are arriving, and as much for unread replies.
pub const BUFFERS_PER_NODE: usize = 48 * MIB;
pub const BUFFERS_PER_ADDRESS: usize = 16 * MIB;
/// Memory for large requests while they run. The heaviest that the other limits allow fits.
pub const LARGE_PER_NODE: usize = 224 * MIB;
/// Memory for marking boards with many ships. The cache of games fills two thirds of it at most.
pub const LARGE_BOARDS_PER_NODE: usize = 120 * MIB;
/// Memory for requests of a few kilobytes while they run.
pub const MEDIUM_PER_ADDRESS: usize = 64 * MIB;
