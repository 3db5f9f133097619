use gridfold_frontend::{games::reversi, play::local::series};

fn main() {
    series::start(series::Kind {
        default_board: reversi::default_board(),
        game_key: "v1.reversi-game",
        score_key: "v1.reversi-score",
    });
}
