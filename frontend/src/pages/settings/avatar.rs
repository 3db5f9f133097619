//! Choosing and removing an avatar.

use domain::{Refusal, reasons};
use js_sys::Promise;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;
use web_sys::{Blob, HtmlElement, HtmlInputElement};
use yew::prelude::*;

use crate::{
    api::{operation, use_task},
    host, t,
    ui::form::{self, Command},
};

operation!(SetAvatar, "queries/settings.graphql");

#[derive(PartialEq, Properties)]
pub struct AvatarFieldProps {
    pub url: AttrValue,
    pub on_change: Callback<()>,
}

#[component]
pub fn AvatarField(AvatarFieldProps { url, on_change }: &AvatarFieldProps) -> Html {
    let (task, chooser) = (use_task(), use_node_ref());
    let choose = {
        let chooser = chooser.clone();
        move |_| _ = chooser.cast::<HtmlElement>().map(|chooser| chooser.click())
    };
    let upload = {
        let (task, on_change) = (task.clone(), on_change.clone());
        move |event: Event| {
            let chooser: HtmlInputElement = event.target_unchecked_into();
            let Some(file) = chooser.files().and_then(|files| files.get(0)) else { return };
            // Otherwise choosing the same file again would fire no `change` event.
            chooser.set_value("");
            let on_change = on_change.clone();
            task.run(async move {
                let image = crop_to_square(&file)
                    .await
                    .ok_or_else(|| Refusal::from(reasons::AVATAR_UNREADABLE))?;
                Command::new::<SetAvatar>(
                    set_avatar::Variables { image: Some(image) },
                    t!("avatar-changed"),
                    &on_change,
                )
                .run()
                .await
            });
        }
    };
    let remove = Command::new::<SetAvatar>(
        set_avatar::Variables { image: None },
        t!("avatar-removed"),
        on_change,
    );
    html! {
        <>
            <div class="avatar-field">
                <img class="avatar avatar-large" src={url} alt={t!("avatar-yours")} width="88" height="88" />
                <div class="stack stack-tight">
                    <div class="cluster">
                        <input ref={chooser} type="file" accept="image/png,image/jpeg,image/webp" hidden=true onchange={upload} />
                        <button type="button" class="button" aria-disabled={task.aria_disabled()} onclick={choose}>{ t!("avatar-choose") }</button>
                        if is_upload(url) {
                            { remove.button(&task, "button-quiet", t!("avatar-remove")) }
                        }
                    </div>
                    <p class="field-hint">{ t!("avatar-hint") }</p>
                </div>
            </div>
            { form::alert(&task) }
        </>
    }
}

/// The server generates SVG, and never stores an upload as that.
fn is_upload(url: &str) -> bool {
    !url.ends_with(".svg")
}

/// A little more than the server keeps.
const SIDE: f64 = 256.0;

#[wasm_bindgen]
extern "C" {
    type Bitmap;
    type Canvas;
    type Context;

    /// It applies the picture's EXIF orientation.
    #[wasm_bindgen(js_name = createImageBitmap)]
    fn decode(file: &Blob) -> Promise;
    #[wasm_bindgen(method, getter)]
    fn width(this: &Bitmap) -> f64;
    #[wasm_bindgen(method, getter)]
    fn height(this: &Bitmap) -> f64;
    #[wasm_bindgen(method)]
    fn close(this: &Bitmap);

    #[wasm_bindgen(method, js_name = getContext)]
    fn context(this: &Canvas, kind: &str) -> Option<Context>;
    #[wasm_bindgen(method, catch, js_name = toDataURL)]
    fn data_url(this: &Canvas, media_type: &str, quality: f64) -> Result<String, JsValue>;

    #[wasm_bindgen(method, setter = imageSmoothingQuality)]
    fn set_smoothing(this: &Context, quality: &str);
    #[wasm_bindgen(method, catch, js_name = drawImage)]
    fn draw(
        this: &Context,
        bitmap: &Bitmap,
        x: f64,
        y: f64,
        width: f64,
        height: f64,
    ) -> Result<(), JsValue>;
}

/// Shrinking in the browser keeps a phone's photo within the server's limits, and drops its metadata.
///
/// Returns the middle square as WebP, or as PNG where the browser writes no WebP, in base 64. `None` when
/// the file is no picture that the browser can read.
async fn crop_to_square(file: &Blob) -> Option<String> {
    let bitmap: Bitmap = JsFuture::from(decode(file)).await.ok()?.unchecked_into();
    let zoom = SIDE / bitmap.width().min(bitmap.height());
    let (width, height) = (zoom * bitmap.width(), zoom * bitmap.height());

    let canvas = host::document().create_element("canvas").ok()?;
    for side in ["width", "height"] {
        canvas.set_attribute(side, &SIDE.to_string()).ok()?;
    }
    let canvas: Canvas = canvas.unchecked_into();
    let context = canvas.context("2d")?;
    context.set_smoothing("high");
    context.draw(&bitmap, (SIDE - width) / 2.0, (SIDE - height) / 2.0, width, height).ok()?;
    bitmap.close();

    let url = canvas.data_url("image/webp", 0.95).ok()?;
    Some(url.split_once(',')?.1.into())
}
