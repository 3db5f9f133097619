use crate::host;

/// Enough that a screen reader still finds a message after a quick burst of others.
const KEPT: u32 = 3;

/// Has screen readers say `text`, even if it is what they said last.
pub fn announce(text: &str) {
    let (Some(region), Ok(line)) =
        (host::element("announcer"), host::document().create_element("p"))
    else {
        return;
    };
    line.set_text_content(Some(text));
    let _ = region.append_child(&line);
    if let Some(oldest) =
        region.first_element_child().filter(|_| region.child_element_count() > KEPT)
    {
        oldest.remove();
    }
}
