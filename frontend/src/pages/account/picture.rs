//! Makes a small square of a chosen file, so that a phone's photo neither breaks the server's
//! limits nor takes long to send. Its metadata never leaves the device.

use js_sys::Promise;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;
use web_sys::Blob;

use crate::host;

/// A little more than the server keeps.
const SIDE: f64 = 256.0;

#[wasm_bindgen]
extern "C" {
    type Bitmap;
    type Canvas;
    type Context;

    /// It turns the picture upright.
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

/// The middle square as WebP, or as PNG where the browser writes no WebP, in base 64. `None` when
/// the file is no picture that the browser can read.
pub async fn square(file: &Blob) -> Option<String> {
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
