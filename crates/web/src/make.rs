//! New puzzles.

use std::sync::Mutex;
use std::time::Duration;

use rotamatch_core::tiles::{DesignError, Shape};
use rotamatch_io::tiles::{self as format, DesignRequest, Matching, Outline, Refusal, Vocabulary};

use crate::event::{Outcome, PAUSE, now, post, watched, written};
use crate::message::{ChosenBoard, Event, Fault, Order, Quiz, QuizRim, Rim};

/// After this long, a design says what would make it quicker.
const LONG: Duration = Duration::from_secs(4);

fn board(outline: &str, sides: usize) -> Outcome<(Outline, Shape)> {
    let shape = [Shape::Triangle, Shape::Square, Shape::Hexagon]
        .into_iter()
        .find(|shape| shape.sides() == sides);
    Ok((outline.parse().map_err(Fault::new)?, shape.ok_or(Fault::new("no such shape"))?))
}

pub(crate) fn cells(outline: &str, sides: usize) -> Outcome<usize> {
    let (outline, shape) = board(outline, sides)?;
    outline.cells(shape).map_err(Fault::new)
}

fn quiz_request(order: &Order, ordered: &Quiz) -> Outcome<DesignRequest> {
    let mut quiz = format::Quiz::new(format::read_pairs(ordered.pairs.as_bytes())?);
    quiz.rim = match ordered.rim {
        QuizRim::Blank => format::QuizRim::Blank,
        QuizRim::Decoys => format::QuizRim::Decoys(format::read_words(&ordered.decoys)),
        QuizRim::Answers => format::QuizRim::Answers,
    };
    let wanted = (!order.board.is_empty()).then(|| board(&order.board, order.sides)).transpose()?;
    let (outline, shape) = wanted.unzip();
    let (outline, shape) = quiz.board(outline, shape)?;
    let mut request = DesignRequest::new(outline, shape);
    request.quiz = Some(quiz);
    Ok(request)
}

pub(crate) fn choose_board(order: &Order) -> Outcome<ChosenBoard> {
    let ordered = order.quiz.as_ref().ok_or(Fault::new("there are no questions"))?;
    let DesignRequest { outline, shape, quiz, .. } = quiz_request(order, ordered)?;
    Ok(ChosenBoard {
        outline: outline.to_string(),
        sides: shape.sides(),
        pieces: outline.cells(shape).map_err(Fault::new)?,
        used: outline.seams(shape).map_err(Fault::new)?,
        pairs: quiz.map_or(0, |quiz| quiz.pairs.len()),
    })
}

fn words_request(order: &Order) -> Outcome<DesignRequest> {
    let (outline, shape) = board(&order.board, order.sides)?;
    let mut request = DesignRequest::new(outline, shape);
    request.options.matching = Some(if order.halves { Matching::Halves } else { Matching::Same });
    // Stars read in any language. There are more of them than in any of the words.
    let stars = order.words.iter().map(|word| word.matches('★').count()).max().unwrap_or(0);
    request.options.border = (order.rim == Rim::Stars).then(|| "★".repeat(stars + 1));
    request.options.uniform_border = Some(order.rim == Rim::Uniform);
    request.has_frame = order.rim == Rim::Frame;
    request.spares = Some(order.spares);
    request.labels = Some(Vocabulary::Words(order.words.clone()));
    request.target = Some(format::read_target(&order.difficulty).map_err(Fault::new)?);
    Ok(request)
}

pub(crate) fn design(order: &Order) -> Outcome {
    let (mut request, help) = match &order.quiz {
        Some(quiz) => (quiz_request(order, quiz)?, "give more different answers"),
        None => (
            words_request(order)?,
            "choose an easier level, a smaller board, or stars round the outside",
        ),
    };
    request.seed = order.seed.into();
    request.title = Some(order.title.clone());
    let control = watched(move |_, elapsed| {
        let advice =
            if elapsed < LONG { String::new() } else { format!("; to make it quicker, {help}") };
        format!("designing, {} s{advice}", elapsed.as_secs()).into()
    });
    let last = Mutex::new(f64::MIN);
    let drafted = |draft| {
        if let Ok(mut last) = last.lock()
            && now() - *last >= PAUSE
        {
            *last = now();
            post(&Event::Design(written(|out| format::write_file(out, &draft, &[]))));
        }
    };
    let designed = request.design(&control, drafted).map_err(|refusal| match refusal {
        Refusal::Request(fault) => fault.into(),
        Refusal::Design(DesignError::NoLabels, _) => Fault::new("type some words first"),
        Refusal::Design(DesignError::TooFewLabels(needed), _) => Fault::new(format!(
            "{} needs {needed} words on this board, and there are {}: add {} more",
            order.difficulty,
            order.words.len(),
            needed - order.words.len()
        )),
        Refusal::Design(error, _) => {
            Fault::new(format!("{error}: try again, or choose another board"))
        }
        Refusal::Quiz(error) => Fault::new(format!("{error}: {help}")),
    })?;
    post(&Event::Notes(designed.notes()));
    post(&Event::Design(written(|out| designed.write_file(out))));
    Ok(())
}
