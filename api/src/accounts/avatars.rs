//! Avatars: one generated from the player's id, or an upload that is decoded and encoded afresh.

use std::fmt::Write;
use std::io::Cursor;
use std::net::IpAddr;
use std::sync::Arc;

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use domain::{PlayerId, Refusal, reasons};
use image::imageops::FilterType;
use image::{DynamicImage, ImageDecoder, ImageError, ImageFormat, ImageReader, Limits};

use super::Accounts;
use super::tables::player;
use crate::platform::error::Result;
use crate::platform::quotas::{Activity, Actor};

/// As base 64 this still fits in a request.
const MAX_BYTES: usize = 3_000_000;
const MAX_SIDE: u32 = 5_000;
const SIDE: u32 = 192;
/// A progressive JPEG keeps two bytes for each of its samples, besides the picture itself.
const WORKING_COPIES: usize = 3;

impl Accounts {
    /// `image` is a file in base 64. `None` goes back to the generated avatar.
    pub async fn set_avatar(
        self: &Arc<Self>,
        id: PlayerId,
        from: IpAddr,
        image: Option<String>,
    ) -> Result<player::Model> {
        self.platform.quotas.spend(Activity::Upkeep, Actor::Player(id))?;
        reasons::NEEDS_ACCOUNT.when(self.account(id).await?.is_guest)?;
        let accounts = self.clone();
        let convert = move || image.map(|image| accounts.convert_avatar(from, &image)).transpose();
        let png = self.image_workers.run(convert).await?.map_err(|error| error.within("image"))?;
        self.players.set_avatar(id, png, self.platform.now()).await?;
        self.platform.store.note_erasure();
        self.account(id).await
    }

    fn convert_avatar(&self, from: IpAddr, base64: &str) -> Result<Vec<u8>> {
        let file = BASE64_STANDARD.decode(base64).map_err(|_| reasons::AVATAR_UNREADABLE)?;
        if file.len() > MAX_BYTES {
            return Err(too_large().into());
        }
        let decoder = open(&file).map_err(refusal)?;
        let _memory = self
            .platform
            .resources
            .picture(from, WORKING_COPIES * decoder.total_bytes() as usize)?;
        Ok(square_png(decoder).map_err(refusal)?)
    }
}

fn too_large() -> Refusal {
    reasons::AVATAR_TOO_LARGE.with("megabytes", MAX_BYTES / 1_000_000).with("pixels", MAX_SIDE)
}

fn refusal(error: ImageError) -> Refusal {
    match error {
        ImageError::Limits(_) => too_large(),
        _ => reasons::AVATAR_UNREADABLE.into(),
    }
}

/// Reads the header alone.
fn open(file: &[u8]) -> Result<impl ImageDecoder, ImageError> {
    let mut limits = Limits::default();
    (limits.max_image_width, limits.max_image_height) = (Some(MAX_SIDE), Some(MAX_SIDE));
    limits.max_alloc = Some(4 * u64::from(MAX_SIDE * MAX_SIDE));
    let mut reader = ImageReader::new(Cursor::new(file)).with_guessed_format()?;
    reader.limits(limits.clone());
    let decoder = reader.into_decoder()?;
    limits.reserve(decoder.total_bytes())?;
    Ok(decoder)
}

/// The upright middle square of a picture. Encoding it again drops its metadata.
fn square_png(mut decoder: impl ImageDecoder) -> Result<Vec<u8>, ImageError> {
    let orientation = decoder.orientation()?;
    let picture = DynamicImage::from_decoder(decoder)?;

    let side = picture.width().min(picture.height());
    // Cropping a large picture first would copy it, and enlarging a thin one first would be huge.
    let (left, top) = ((picture.width() - side) / 2, (picture.height() - side) / 2);
    let picture = if side < SIDE { picture.crop_imm(left, top, side, side) } else { picture };
    let mut avatar = picture.resize_to_fill(SIDE, SIDE, FilterType::Triangle);
    avatar.apply_orientation(orientation);
    let mut png = Cursor::new(Vec::new());
    avatar.into_rgba8().write_to(&mut png, ImageFormat::Png)?;
    Ok(png.into_inner())
}

/// An SVG of a mirrored five-by-five board, in a hue of the player's own.
pub fn generated_avatar(player: PlayerId) -> String {
    let bits = player.bits();
    let hue = (bits >> 32) % 360;
    let mut pieces = String::new();
    for (row, column) in (0..5).flat_map(|row| (0..5).map(move |column: i64| (row, column))) {
        let is_middle = (row, column) == (2, 2);
        if is_middle || bits >> (row * 3 + column.min(4 - column)) & 1 == 1 {
            _ = write!(
                pieces,
                r#"<circle cx="{}" cy="{}" r="4.4"/>"#,
                16 + 10 * column,
                16 + 10 * row
            );
        }
    }
    format!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 72 72"><path fill="hsl({hue} 50% 88%)" d="M0 0h72v72H0z"/><g fill="hsl({hue} 55% 34%)">{pieces}</g></svg>"#
    )
}
