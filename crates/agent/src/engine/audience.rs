//! Whoever listens to an engine's events.

use parking_lot::Mutex;
use tiller_protocol::Event;
use tokio::sync::mpsc::{self, UnboundedReceiver, UnboundedSender};

#[derive(Default)]
pub struct Audience(Mutex<Vec<UnboundedSender<Event>>>);

impl Audience {
    pub fn join(&self) -> UnboundedReceiver<Event> {
        let (sender, receiver) = mpsc::unbounded_channel();
        self.0.lock().push(sender);
        receiver
    }

    pub fn show(&self, event: &Event) {
        self.0.lock().retain(|listener| listener.send(event.clone()).is_ok());
    }
}
