//! What a stone on an empty cell would make: a pattern along each line, and a threat over all four.

use std::sync::LazyLock;

/// What a stone makes along one line, weakest first. A closed run can only become a four with one
/// way to five. An open two or three is wider the more cells there are that improve it.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Pattern {
    Dead,
    ClosedOne,
    OpenOne,
    ClosedTwo,
    OpenTwo,
    WideTwo,
    WidestTwo,
    ClosedThree,
    OpenThree,
    WideThree,
    Four,
    OpenFour,
    Five,
}

pub const PATTERNS: usize = Pattern::Five as usize + 1;

/// What a stone makes along all four lines, weakest first. "Plus" means that another line has an
/// open two or a closed three, so that the attack can go on.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Threat {
    #[default]
    None,
    DoubleTwo,
    Three,
    ThreePlus,
    DoubleThree,
    Four,
    FourPlus,
    FourThree,
    /// Or two fours. Either wins unless the opponent can make five at once.
    OpenFour,
    Five,
}

pub const THREATS: usize = Threat::Five as usize + 1;

/// A cell's patterns for one side, four bits for each direction.
pub type Lines = u16;

/// The four cells on either side of a cell along a line, in order, with two bits each: 0 is empty,
/// 1 and 2 are the sides' stones, and 3 is off the board.
pub type Window = u16;

pub fn unpack(lines: Lines) -> [usize; 4] {
    [0, 4, 8, 12].map(|shift| usize::from(lines >> shift & 15))
}

/// For each [`Window`], the first side's pattern in the low four bits and the second's in the high.
pub static BY_WINDOW: LazyLock<Box<[u8; 1 << 16]>> = LazyLock::new(|| {
    let mut known = vec![None; 1 << 18];
    let mut table = Box::new([0; 1 << 16]);
    for (window, entry) in table.iter_mut().enumerate() {
        for side in 0..2 {
            let (mut own, mut empty) = (1 << 4, 0);
            for (nth, place) in [0, 1, 2, 3, 5, 6, 7, 8].into_iter().enumerate() {
                let content = window >> (2 * nth) & 3;
                own |= usize::from(content == side + 1) << place;
                empty |= usize::from(content == 0) << place;
            }
            *entry |= (classify(own, empty, &mut known) as u8) << (4 * side);
        }
    }
    table
});

/// A line of nine cells is judged by what one more stone can make of it.
fn classify(own: usize, empty: usize, known: &mut [Option<Pattern>]) -> Pattern {
    use Pattern::*;
    if let Some(pattern) = known[own << 9 | empty] {
        return pattern;
    }
    if (0..5).any(|start| own >> start & 31 == 31) {
        return Five;
    }
    let mut ways = [0; PATTERNS];
    for cell in (0..9).map(|place| 1 << place).filter(|cell| empty & cell != 0) {
        ways[classify(own | cell, empty ^ cell, known) as usize] += 1;
    }
    let to =
        |from: Pattern, up_to: Pattern| ways[from as usize..=up_to as usize].iter().sum::<u8>();
    let pattern = match (to(Five, Five), to(OpenFour, OpenFour), to(OpenThree, WideThree)) {
        (2.., ..) => OpenFour,
        (1, ..) => Four,
        (_, 2.., _) => WideThree,
        (_, 1, _) => OpenThree,
        _ if to(Four, Four) > 0 => ClosedThree,
        (.., 4..) => WidestTwo,
        (.., 3) => WideTwo,
        (.., 1..) => OpenTwo,
        _ if to(ClosedThree, ClosedThree) > 0 => ClosedTwo,
        _ if to(OpenTwo, WidestTwo) > 0 => OpenOne,
        _ if to(ClosedTwo, ClosedTwo) > 0 => ClosedOne,
        _ => Dead,
    };
    *known[own << 9 | empty].insert(pattern)
}

pub fn threat_of(lines: Lines) -> Threat {
    use Pattern::*;
    let count = |from: Pattern, up_to: Pattern| {
        unpack(lines).iter().filter(|it| (from as usize..=up_to as usize).contains(it)).count()
    };
    match (count(Four, Four), count(OpenThree, WideThree), count(OpenTwo, ClosedThree)) {
        _ if count(Five, Five) > 0 => Threat::Five,
        _ if count(OpenFour, OpenFour) > 0 => Threat::OpenFour,
        (2.., ..) => Threat::OpenFour,
        (1, 1.., _) => Threat::FourThree,
        (1, _, 1..) => Threat::FourPlus,
        (1, ..) => Threat::Four,
        (_, 2.., _) => Threat::DoubleThree,
        (_, 1, 1..) => Threat::ThreePlus,
        (_, 1, _) => Threat::Three,
        (.., 2..) => Threat::DoubleTwo,
        _ => Threat::None,
    }
}
