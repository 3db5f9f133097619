//! Connect Four's opening book: the exact score of every position of up to eight pieces.
//!
//! Its file has a signed byte for each position of eight pieces, in the order of their keys, with
//! mirror images counted once. The scores of earlier positions follow from those.

use std::sync::OnceLock;

use domain::Seat;
use domain::line::{LineBoard, LineRules};

use super::bits::Bits;
use super::entry::Entry;
use super::node::Node;
use super::shape::Shape;
use super::standard::{ConnectFour, PackedEntry};

const PLIES: usize = 8;

static BOOK: OnceLock<Option<Book>> = OnceLock::new();

/// For each number of pieces, the keys of the positions in order, and their scores.
struct Book(Vec<Vec<(u64, i8)>>);

/// Whether the book has this position.
pub fn covers(board: &LineBoard) -> bool {
    board.rules() == LineRules::CONNECT_FOUR && board.piece_count() <= PLIES
}

/// Takes the book's file, and returns whether the book is now in use. Only a browser needs to call
/// this, as any other build has the file inside it.
pub fn load(file: &[u8]) -> bool {
    BOOK.get_or_init(|| Book::read(file)).is_some()
}

/// As [`crate::connect_four::Solver::score`], for an unfinished game.
pub fn score(board: &LineBoard) -> Option<i32> {
    covers(board).then_some(())?;
    #[cfg(not(target_family = "wasm"))]
    load(include_bytes!("../../../data/connect-four.book"));
    let positions = &BOOK.get()?.as_ref()?.0[board.piece_count()];
    find(positions, &Node::new(&ConnectFour, board)).map(i32::from)
}

/// The positions whose scores make up the file, in its order.
pub fn last_positions() -> Vec<LineBoard> {
    let board_of = |node: &Node<u64>| {
        let owner = |cell| {
            let holds = |pieces: u64| pieces >> ConnectFour.index(cell) & 1 == 1;
            Seat::BOTH.into_iter().zip([node.mine, node.theirs]).find(|it| holds(it.1))
        };
        let cells: Vec<_> = ConnectFour.rules().cells().map(|it| Some(owner(it)?.0)).collect();
        LineBoard::from_position(ConnectFour.rules(), &cells).expect("it was reached by play")
    };
    positions()[PLIES].iter().map(board_of).collect()
}

impl Book {
    fn read(file: &[u8]) -> Option<Self> {
        let mut positions = positions();
        let last = positions.pop().filter(|last| last.len() == file.len())?;
        let mut plies = vec![last.iter().map(key).zip(file.iter().map(|&it| it as i8)).collect()];
        for nodes in positions.iter().rev() {
            let next: &Vec<_> = &plies[0];
            let score = |node: &Node<u64>| match node.winning_moves(&ConnectFour).any() {
                true => Some(21 - node.ply as i8 / 2),
                false => children(node).filter_map(|child| Some(-find(next, &child)?)).max(),
            };
            let scores = nodes.iter().map(|node| Some((key(node), score(node)?)));
            plies.insert(0, scores.collect::<Option<_>>()?);
        }
        Some(Self(plies))
    }
}

/// For each number of pieces, the unfinished positions in the order of their keys.
fn positions() -> Vec<Vec<Node<u64>>> {
    let mut plies = vec![vec![Node::new(&ConnectFour, &LineBoard::new(ConnectFour.rules()))]];
    for ply in 0..PLIES {
        let mut next: Vec<_> = plies[ply].iter().flat_map(children).collect();
        next.sort_by_cached_key(key);
        next.dedup_by_key(|node| key(node));
        plies.push(next);
    }
    plies
}

/// The positions after each move that does not win.
fn children(node: &Node<u64>) -> impl Iterator<Item = Node<u64>> {
    let mut moves = ConnectFour.playable(node.filled()) & !node.my_threats;
    std::iter::from_fn(move || Some(node.after(&ConnectFour, 1 << moves.pop()?)))
}

fn key(node: &Node<u64>) -> u64 {
    PackedEntry::key_of(ConnectFour.canonical([node.mine, node.theirs], node.ply), true)
}

fn find(positions: &[(u64, i8)], node: &Node<u64>) -> Option<i8> {
    Some(positions[positions.binary_search_by_key(&key(node), |it| it.0).ok()?].1)
}
