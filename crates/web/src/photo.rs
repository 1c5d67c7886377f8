//! Photographs, which the browser has decoded.

use rotamatch_io::photo::{self, Fit, Picture};

use crate::event::{Outcome, post};
use crate::message::{Block, Event, Reading};

fn picture(width: usize, rgba: &[u8]) -> Outcome<Picture> {
    let rgb = rgba.as_chunks().0.iter().flat_map(|&[red, green, blue, _]| [red, green, blue]);
    Ok(Picture::new(width, rgb.collect())?)
}

pub(crate) fn guess_corners(width: usize, rgba: &[u8]) -> Outcome {
    post(&Event::Corners(photo::guess_corners(&picture(width, rgba)?)));
    Ok(())
}

pub(crate) fn read(width: usize, rgba: &[u8], block: &Block) -> Outcome {
    let &Block { corners, across, down, kinds, has_halves } = block;
    let fit = if has_halves { Fit::Halves } else { Fit::Same };
    let block = photo::Block { corners, across, down };
    let reading = photo::read(&picture(width, rgba)?, block, kinds, fit)?;
    post(&Event::Reading(Reading {
        ranking: reading.ranking.iter().map(|edge| (edge.card, edge.side)).collect(),
        doubtful: reading.doubtful.len(),
        cards: reading.cards,
        places: reading.places,
    }));
    Ok(())
}
