fn main() {
    gridfold_frontend::start::<gridfold_frontend::play::local::marking::App>();
}
