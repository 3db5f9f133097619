use yew::prelude::*;

use super::icon;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub title: AttrValue,
    #[prop_or("grid")]
    pub icon: &'static str,
    /// A paragraph or a button that shows the way on.
    #[prop_or_default]
    pub children: Html,
}

/// Stands in for a list with nothing in it.
#[component]
pub fn Empty(props: &Props) -> Html {
    html! {
        <div class="state">
            <span class="state-mark">{ icon(props.icon) }</span>
            <p class="state-title">{ props.title.clone() }</p>
            { props.children.clone() }
        </div>
    }
}
