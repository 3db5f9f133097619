fn main() {
    gridfold_frontend::pages::start(gridfold_frontend::pages::game_page);
}
