//! `/analysis`: a board to try moves on, with the engine's view, a review and the explorer.

mod board;
mod evaluating;
mod explorer;
mod fair_play;
mod graph;
mod import_dialog;
mod judgement;
mod notes;
mod ranking;
mod reducer;
mod review;
mod reviewing;
mod screen;
mod setup_dialog;
mod words;

pub use screen::AnalysisScreen;
