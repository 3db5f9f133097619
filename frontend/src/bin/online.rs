use gridfold_frontend::{host, pages};

fn main() {
    match host::is_embedded() {
        true => gridfold_frontend::start(yew::html! { <pages::Embedded /> }),
        false => pages::start(pages::any_page),
    }
}
