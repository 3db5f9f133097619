use yew::{html::ChildrenProps, prelude::*};

use crate::host;

/// Draws its children in the header, which is prerendered and lies outside the app.
#[component]
pub fn AccountSlot(props: &ChildrenProps) -> Html {
    host::element("account")
        .map(|slot| create_portal(props.children.clone(), slot))
        .unwrap_or_default()
}
