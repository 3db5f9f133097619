//! The engine, tested through its public interface against the rules in `domain`.
#![cfg(test)]

mod analysis;
mod boards;
mod connect_four;
mod duel;
mod gomoku;
mod levels;
mod minimax;
mod puzzles;
mod reversi;
mod solved;
