//! What the analyses of a game's positions say about its moves.

use domain::{Cell, Seat};
use engine::{Analysis, CellAnalysis, Evaluation, Verdict};

use crate::games::grid::GridBoard;

/// The fall in value, on a scale from -1 to 1, from which a move is doubtful.
const DOUBTFUL_FALL: f32 = 0.6;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum MistakeKind {
    /// Proven, as are the next two.
    WinToDraw,
    WinToLoss,
    DrawToLoss,
    /// A win was proven, but nothing is known of the move that was played.
    MissedWin,
    /// The move is proven to lose, but the better one is not proven to hold.
    AllowedLoss,
    /// By estimates alone.
    Doubtful,
}

impl MistakeKind {
    fn between(best: Evaluation, played: Evaluation) -> Option<Self> {
        match (best.verdict, played.verdict) {
            (Verdict::Win, Verdict::Draw) => Some(Self::WinToDraw),
            (Verdict::Win, Verdict::Loss) => Some(Self::WinToLoss),
            (Verdict::Draw, Verdict::Loss) => Some(Self::DrawToLoss),
            (Verdict::Loss, _) | (_, Verdict::Win) => None,
            (Verdict::Win, Verdict::Unknown) => Some(Self::MissedWin),
            (Verdict::Unknown, Verdict::Loss) => Some(Self::AllowedLoss),
            _ => (best.value - played.value >= DOUBTFUL_FALL).then_some(Self::Doubtful),
        }
    }

    pub fn is_proven(self) -> bool {
        matches!(self, Self::WinToDraw | Self::WinToLoss | Self::DrawToLoss)
    }

    pub fn sign(self) -> &'static str {
        if self.is_proven() { "??" } else { "?" }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Mistake {
    /// How many moves came before it.
    pub index: usize,
    pub kind: MistakeKind,
    pub better: Cell,
    /// The moves that are as good as `better`, and it too.
    pub good: Vec<Cell>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct GameReview {
    /// What each position is worth to the first seat, from the start to the end, where it has been analysed.
    pub values: Vec<Option<f32>>,
    pub mistakes: Vec<Mistake>,
}

impl GameReview {
    /// `analyses` are those of the game's last positions, latest first. They are read in that
    /// order, because what is proven about a position also holds for the move that led to it.
    pub fn of(game: &GridBoard, analyses: &[Analysis]) -> Self {
        let moves = game.history();
        let mut review = Self { values: vec![None; moves.len() + 1], mistakes: Vec::new() };
        let mut next: Option<(Seat, Evaluation)> = None;
        for (index, analysis) in (0..=moves.len()).rev().zip(analyses) {
            let mut position = analysis.evaluation;
            if let Some(piece) = moves.get(index) {
                let proven = next.filter(|(_, it)| it.verdict != Verdict::Unknown);
                let proven =
                    proven.map(|(seat, it)| if seat == piece.seat { it } else { reversed(it) });
                let own = analysis.cells.iter().find(|it| it.cell == piece.cell);
                let played = proven.or(own.map(|it| it.evaluation)).unwrap_or(position);
                let other = analysis.cells.iter().find(|it| it.cell != piece.cell);
                review.mistakes.extend(other.and_then(|other| {
                    let kind = MistakeKind::between(other.evaluation, played)?;
                    let is_good = |it: &&CellAnalysis| {
                        it.cell != piece.cell
                            && MistakeKind::between(other.evaluation, it.evaluation).is_none()
                    };
                    let good = analysis.cells.iter().filter(is_good).map(|it| it.cell).collect();
                    Some(Mistake { index, kind, better: other.cell, good })
                }));
                position = best_of(analysis, piece.cell, played);
            }
            let mover = moves.get(index).map_or(game.side_to_move(), |piece| piece.seat);
            let sign = if mover == Seat::First { 1.0 } else { -1.0 };
            review.values[index] = Some(sign * position.value);
            next = Some((mover, position));
        }
        review.mistakes.reverse();
        review
    }

    /// The sign of each move up to the last mistake.
    pub fn signs(&self) -> Vec<&'static str> {
        let mut signs = Vec::new();
        for mistake in &self.mistakes {
            signs.resize(mistake.index, "");
            signs.push(mistake.kind.sign());
        }
        signs
    }
}

/// A position's value for the other player.
fn reversed(position: Evaluation) -> Evaluation {
    let verdict = match position.verdict {
        Verdict::Win => Verdict::Loss,
        Verdict::Loss => Verdict::Win,
        same => same,
    };
    Evaluation { verdict, plies_to_end: None, value: -position.value }
}

/// The position's value, given what has since been learnt about the move on `cell`.
fn best_of(analysis: &Analysis, cell: Cell, played: Evaluation) -> Evaluation {
    let others = analysis.cells.iter().filter(|it| it.cell != cell).map(|it| it.evaluation);
    let mut all = others.chain([played]);
    let best = all.clone().max_by(|a, b| a.value.total_cmp(&b.value)).unwrap_or(played);
    let is_open = best.verdict != Verdict::Win && all.any(|it| it.verdict == Verdict::Unknown);
    if is_open { Evaluation { verdict: Verdict::Unknown, ..best } } else { best }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::pages::analysis::state::AnalysisState;

    /// With `is_hurried`, each search stops at once. Otherwise every move is proven.
    fn reviewed(query: &str, is_hurried: bool) -> GameReview {
        let game = AnalysisState::open(query).unwrap().game;
        let analyse = |count| engine::analyse(&game.after_moves(count).position(), || is_hurried);
        GameReview::of(&game, &(0..=game.history().len()).rev().map(analyse).collect::<Vec<_>>())
    }

    fn kinds(review: &GameReview) -> Vec<(usize, MistakeKind)> {
        review.mistakes.iter().map(|mistake| (mistake.index, mistake.kind)).collect()
    }

    #[test]
    fn the_moves_that_change_the_result_are_marked() {
        let review = reviewed("moves=a1,a2,b2,b1,c1,c3,a3", false);

        assert_eq!(kinds(&review), [(1, MistakeKind::DrawToLoss)]);
        assert_eq!(review.mistakes[0].better.to_string(), "b2");
        assert_eq!(review.values, [0., 0., 1., 1., 1., 1., 1., 1.].map(Some));
        assert_eq!(review.signs(), ["", "??"]);
    }

    #[test]
    fn a_win_can_be_let_go_to_a_draw_or_to_a_loss() {
        let last = |moves| kinds(&reviewed(moves, false)).pop();

        assert_eq!(last("moves=a1,a2,b1,b2,c3"), Some((4, MistakeKind::WinToLoss)));
        assert_eq!(last("moves=a1,a2,b1,b2,c2"), Some((4, MistakeKind::WinToDraw)));
        assert_eq!(last("moves=a1,b2,c3,b1,b3,a3,c1,c2,a2"), None);
    }

    #[test]
    fn without_a_proof_no_move_is_said_to_change_the_result() {
        let review = reviewed("placement=drop&rows=7&columns=8&inARow=4&moves=4,4,5,5,6,6,7", true);

        assert!(kinds(&review).contains(&(3, MistakeKind::AllowedLoss)), "{review:?}");
        assert!(review.mistakes.iter().all(|mistake| !mistake.kind.is_proven()));
    }
}
