use domain::{
    Cell, column_label,
    line::{LineRules, Placement},
};
use yew::prelude::*;

use super::words;
use crate::host;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub rules: LineRules,
    /// The ends of each winning line.
    pub lines: Vec<(Cell, Cell)>,
    pub children: Html,
}

/// What is drawn around and over the cells: the labels of the notation, and the winning lines.
///
/// `pages/device.html` prerenders the same markup.
#[component]
pub fn Frame(props: &Props) -> Html {
    let rules = props.rules;
    let node = use_node_ref();
    use_effect_with((node.clone(), rules), |(node, rules)| {
        host::set_variable(node, "--rows", rules.rows());
        host::set_variable(node, "--columns", rules.columns());
    });

    let labels = |edge: &'static str, count: i32, label: &dyn Fn(i32) -> String| {
        html! {
            <div class={classes!("board-labels", edge)} aria-hidden="true">
                for at in 0..count { <span>{ label(at) }</span> }
            </div>
        }
    };
    let row = |row| words::row_label(rules.placement(), row);
    let (rows, columns) = (rules.rows(), rules.columns());
    let edges = match rules.placement() {
        Placement::Anywhere => html! {
            <>{ labels("board-top", columns, &column_label) }{ labels("board-start", rows, &row) }</>
        },
        Placement::Sides => html! {
            <>
                { labels("board-top board-sides", 2, &|at| ["L", "R"][at as usize].into()) }
                { labels("board-start", rows, &row) }
                { labels("board-end", rows, &row) }
            </>
        },
        Placement::Drop => labels("board-top", columns, &|column| (column + 1).to_string()),
    };
    let line = |&(from, to): &(Cell, Cell)| {
        let path = format!("M{}.5 {}.5L{}.5 {}.5", from.column, from.row, to.column, to.row);
        html! { <path d={path} pathLength="1" /> }
    };

    html! {
        // Left and right are part of the rules, except where pieces go anywhere.
        <div ref={node} class="board folded" dir={(rules.placement() != Placement::Anywhere).then_some("ltr")}>
            { edges }
            { props.children.clone() }
            <svg class="board-lines" viewBox={format!("0 0 {columns} {rows}")} aria-hidden="true">
                { for props.lines.iter().map(line) }
            </svg>
        </div>
    }
}
