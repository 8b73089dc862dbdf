//! The queue's rules: those that need a clock one by one, and all together against a model.

mod backoff;
mod desk;
mod lapses;
mod lifetimes;
mod model;
mod threads;
