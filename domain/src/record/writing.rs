//! Writes any game as move text, in the manner of chess's PGN.

use super::tags;
use crate::Game;

const LINE_WIDTH: usize = 80;

/// The values of a game's `Rules`, `Result` and `Termination` tags. The last is empty until it ends.
pub fn summary(game: &Game) -> [String; 3] {
    let ending = game.outcome().map_or("", |outcome| outcome.reason.label());
    [tags::rules(&game.settings().rules), tags::result(game.outcome()).into(), ending.into()]
}

/// The caller's tags, the game's own, and then its moves.
pub fn move_text(game: &Game, extra_tags: &[(&str, &str)]) -> String {
    let [rules, result, ending] = summary(game);
    let own = [("Name", game.settings().name.as_str()), ("Rules", &rules), ("Result", &result)];
    let ending = game.outcome().map(|_| ("Termination", ending.as_str()));
    let mut text = String::new();
    for (name, value) in extra_tags.iter().copied().chain(own).chain(ending) {
        let value = value.replace('\\', "\\\\").replace('"', "\\\"").replace(char::is_control, " ");
        text += &format!("[{name} \"{value}\"]\n");
    }

    let mut room = 0;
    for part in game.board().move_text().into_iter().chain([result.clone()]) {
        let fits = part.len() < room;
        room = if fits { room - 1 } else { LINE_WIDTH }.saturating_sub(part.len());
        text.push(if fits { ' ' } else { '\n' });
        text += &part;
    }
    text + "\n"
}

/// `1. b2 a1`, `2. c3` and so on, for a game whose turns alternate.
pub(crate) fn numbered(moves: &[String]) -> Vec<String> {
    (1..).zip(moves.chunks(2)).map(|(turn, pair)| format!("{turn}. {}", pair.join(" "))).collect()
}
