//! Picture files, to pixels and back.

use std::io::Cursor;

use anyhow::{Result, anyhow, bail};
use base64::prelude::{BASE64_STANDARD, Engine};
use image::codecs::jpeg::JpegEncoder;
use image::{DynamicImage, ImageDecoder, ImageError, ImageFormat, ImageReader, RgbImage, imageops};
use rotamatch_io::photo::Picture;

const MOST_MEGAPIXELS: u64 = 120;

pub(super) struct Photograph {
    /// Upright, and no larger than a reading needs.
    pixels: RgbImage,
    /// Of the upright original.
    width: usize,
}

impl Photograph {
    pub(super) fn decode(file: &[u8]) -> Result<Self> {
        let Ok(format @ (ImageFormat::Jpeg | ImageFormat::Png)) = image::guess_format(file) else {
            bail!("this is no JPEG or PNG picture: export it as one of those");
        };
        let damaged = |error: ImageError| anyhow!("the picture is damaged: {error}");
        // The decoder would fill what is missing with grey.
        if format == ImageFormat::Jpeg && !is_whole_jpeg(file) {
            bail!("the picture is damaged: the file is cut short");
        }
        let reader = ImageReader::with_format(Cursor::new(file), format);
        let mut decoder = reader.into_decoder().map_err(damaged)?;
        let (width, height) = decoder.dimensions();
        if u64::from(width) * u64::from(height) > MOST_MEGAPIXELS * 1_000_000 {
            bail!(
                "the picture has {width}x{height} pixels, and at most {MOST_MEGAPIXELS} million are read"
            );
        }
        let orientation = decoder.orientation().map_err(damaged)?;
        let mut pixels = DynamicImage::from_decoder(decoder).map_err(damaged)?.into_rgb8();
        let reduction = width.max(height) / Picture::AMPLE_SIDE as u32;
        if reduction > 1 {
            pixels =
                imageops::thumbnail(&pixels, width.div_ceil(reduction), height.div_ceil(reduction));
        }
        let stored_width = pixels.width();
        let mut upright = DynamicImage::from(pixels);
        upright.apply_orientation(orientation);
        let width = if upright.width() == stored_width { width } else { height };
        Ok(Self { pixels: upright.into_rgb8(), width: width as usize })
    }

    pub(super) fn picture(&self) -> Result<Picture> {
        let picture = Picture::new(self.pixels.width() as usize, self.pixels.to_vec())?;
        Ok(picture.standing_for(self.width))
    }

    /// The pixels alone, without what the camera noted, such as where it was.
    pub(super) fn data_url(&self) -> Result<String> {
        let mut jpeg = Vec::new();
        JpegEncoder::new(&mut jpeg).encode_image(&self.pixels)?;
        Ok(format!("data:image/jpeg;base64,{}", BASE64_STANDARD.encode(jpeg)))
    }
}

/// Whether the picture's first scan is followed by the mark of its end. A thumbnail has such marks too, but lies
/// within one of the segments before that scan.
fn is_whole_jpeg(file: &[u8]) -> bool {
    const START_OF_SCAN: u8 = 0xda;
    const END_OF_IMAGE: [u8; 2] = [0xff, 0xd9];
    let mut rest = &file[2..];
    while let &[0xff, marker, high, low, ..] = rest
        && marker != START_OF_SCAN
    {
        let length =
            if marker == 0xff { 1 } else { 2 + usize::from(u16::from_be_bytes([high, low])) };
        rest = rest.get(length..).unwrap_or_default();
    }
    rest.windows(2).any(|pair| pair == END_OF_IMAGE)
}
