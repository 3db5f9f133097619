fn main() {
    wasm_bindgen_futures::spawn_local(async {
        gridfold_frontend::host::turn().await;
        gridfold_frontend::start(yew::html! { <gridfold_frontend::pages::App /> });
    });
}
