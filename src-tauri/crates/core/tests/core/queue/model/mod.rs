//! Random histories, played on the real core and on a plain model that must agree at every step.

mod play;
mod rules;
mod steps;
mod verify;

use proptest::test_runner::{Config, RngAlgorithm, TestRng, TestRunner};

#[test]
fn the_queue_does_what_the_model_does() {
    let cases = std::env::var("SOAK_HISTORIES").map_or(24, |count| count.parse().unwrap());
    let config =
        Config { cases, max_shrink_iters: 200, failure_persistence: None, ..Config::default() };
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build().unwrap();
    TestRunner::new_with_rng(config, TestRng::deterministic_rng(RngAlgorithm::ChaCha))
        .run(&steps::history(), |history| {
            runtime.block_on(play::play(history));
            Ok(())
        })
        .unwrap_or_else(|failure| panic!("{failure}"));
}
