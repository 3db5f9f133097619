use gridfold_frontend::{games::line, play::local::series};

fn main() {
    series::start(series::Kind {
        default_board: line::default_board(),
        game_key: "v1.device-game",
        score_key: "v1.device-score",
    });
}
