fn main() {
    gridfold_frontend::start::<gridfold_frontend::ui::Loading>();
}
