fn main() {
    gridfold_frontend::play::local::marking::start();
}
