//! SQL for todos, their messages and their attempts.

mod find;
mod list;
mod prune;
mod search;
mod write;

#[cfg(test)]
pub(crate) use self::write::CLAIMED;
pub(crate) use self::{find::*, list::*, prune::*, search::*};
