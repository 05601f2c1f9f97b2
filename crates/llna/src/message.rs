//! An error's whole story, with its typed hints.

use std::error::Error as StdError;

use netio::{Hint, Message};

use crate::error::Error;

/// What `error` and its sources say, for a front to word with [`Message::worded`].
pub fn message_of(error: &(dyn StdError + 'static)) -> Message {
    let own = match error.downcast_ref() {
        Some(Error::Source(inner)) => return message_of(&**inner),
        Some(Error::File(inner)) => return inner.message(),
        Some(Error::Task(cause)) => return Message::from(&**cause).hint("; choose ", Hint::Task),
        Some(Error::Network { name, cause }) => {
            return Message::from(format!("{name}: ")).then(message_of(&**cause));
        }
        _ if let Some(error) = error.downcast_ref::<netio::Error>() => error.message(),
        _ if let Some(message) = error.downcast_ref::<Message>() => message.clone(),
        _ => error.to_string().into(),
    };
    match error.source() {
        Some(source) => own.then(": ").then(message_of(source)),
        None => own,
    }
}
