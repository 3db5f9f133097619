fn main() {
    gridfold_frontend::start::<gridfold_frontend::device::App>();
}
