fn main() {
    gridfold_frontend::start::<gridfold_frontend::battleship::MarkingApp>();
}
